/** Today's board: one press leads to the first of the day's boards that is left. */

import { gameOn } from "../daily/boards.js";
import { today } from "../daily/calendar.js";
import { catchUp } from "../daily/catch_up.js";
import { streak, winOn } from "../daily/history.js";
import { streakWords } from "../daily/words.js";
import { address, gameLink } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { difficultyName } from "../shared/format.js";
import { onRender, redraw, redrawIn } from "../shared/render.js";
import { DIFFICULTIES } from "../shared/rules.js";
import { startGame, startNews } from "../shared/start.js";
import { t, worded } from "../shared/words.js";

export function mountToday() {
  /** @type {import("../protocol.js").Problem | null} */
  let refusal = null;
  catchUp();
  byId("daily-way").onclick = async () => {
    const [difficulty] = boardsLeft();
    if (!difficulty) return location.assign(address("daily"));
    const begun = gameOn(difficulty);
    if (begun) return location.assign(gameLink(begun));
    refusal = null;
    refusal = await startGame({ daily: true, difficulty }, "?start");
    redraw();
  };
  onRender(() => {
    setText(
      byId("daily-way-detail"),
      [progress(), streakWords(streak())].filter(Boolean).join(" · "),
    );
    setText(byId("daily-problem"), refusal ? worded(refusal) : startNews({ daily: true }));
    byId("daily-problem").classList.toggle("error", refusal !== null);
    redrawIn(60_000); // the day may change
  });
}

function boardsLeft() {
  return DIFFICULTIES.filter((difficulty) => !winOn(today(), difficulty));
}

function progress() {
  const left = boardsLeft();
  const [all, done] = [DIFFICULTIES.length, DIFFICULTIES.length - left.length];
  if (done === 0) return t("The same mines for everyone.");
  const count = t("{done} of {all} done", { done, all });
  return left[0] ? `${count} · ${t("Next: {board}", { board: difficultyName(left[0]) })}` : count;
}
