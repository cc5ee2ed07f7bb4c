/** Daily among the ways to play: one press leads to the first of today's boards that is left. */

import { gameOn } from "../daily/boards.js";
import { everyMinute, today } from "../daily/calendar.js";
import { winOn } from "../daily/history.js";
import { address, gameLink } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { DIFFICULTIES } from "../shared/rules.js";
import { startGame } from "../shared/start.js";

export function offerDaily() {
  const next = () => DIFFICULTIES.find((difficulty) => !winOn(today(), difficulty));
  everyMinute(() => {
    const done = DIFFICULTIES.filter((difficulty) => winOn(today(), difficulty)).length;
    const detail = done ? `${done} of ${DIFFICULTIES.length} done` : "Today’s board";
    setText(byId("daily-way-detail"), detail);
  });
  byId("daily-way").addEventListener("click", async () => {
    const difficulty = next();
    if (!difficulty) return location.assign(address("daily"));
    const begun = gameOn(difficulty);
    if (begun) return location.assign(gameLink(begun));
    const refusal = await startGame({ daily: true, difficulty }, "?start");
    if (!refusal) return;
    const problem = byId("settings-problem");
    byId("ways").after(problem);
    setText(problem, refusal.message);
    problem.scrollIntoView({ block: "nearest" });
  });
}
