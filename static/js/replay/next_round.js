/** Tells a reader who has a seat in the game that play goes on without them. */

import { fetchGame } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { onRender, redraw } from "../shared/render.js";
import { visitTo } from "../shared/visits.js";
import { t } from "../shared/words.js";

const ASK_EVERY_MS = 4000;
// The answer holds the whole board, so a large one is asked for less often.
const MS_A_CELL = 0.05;

/** @param {import("./replay.js").Replay} replay */
export function mountNextRound({ game }) {
  const visit = visitTo(game);
  if (!visit?.host && !visit?.player) return;
  /** @type {import("../protocol.js").Snapshot | undefined} */
  let now;

  // A socket would count this reader among the watchers, or as back at the table.
  const ask = async () => {
    const reply = document.hidden ? null : await fetchGame(game);
    if (reply?.problem?.code === "not_found") return;
    now = reply?.value ?? now;
    redraw();
    setTimeout(ask, ASK_EVERY_MS + (now?.board.length ?? 0) * MS_A_CELL);
  };
  ask();

  onRender(() => {
    const text = now?.status === "ongoing" ? news(now) : "";
    setText(byId("next-round"), text);
    byId("to-game").classList.toggle("primary", text !== "");
  });
}

/** @param {import("../protocol.js").Snapshot} snapshot */
function news({ round, started_at }) {
  if (started_at === null) return t("Round {round} is ready to play.", { round });
  return t("Play goes on: round {round} has begun.", { round });
}
