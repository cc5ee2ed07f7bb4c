/** A daily round: starts it as the home page asked, and keeps the wins that the server states. */

import { noteBegun, noteWins } from "../../daily/history.js";
import { byId } from "../../shared/dom.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountDaily(page) {
  const { game } = page;
  game.on("connection", (state) => state === "live" && obeyAddress(page));
  game.on("snapshot", () => noteBoard(game));
  game.on("diff", (diff) => "started_at" in diff && noteBoard(game));
  game.onMessage("daily", ({ wins }) => game.me !== null && noteWins(game.id, game.me, wins));
  page.mountWhen(
    () => game.me !== null && (game.state.settings.daily || game.latest("daily") !== undefined),
    () => import("./result.js"),
  );
}

/**
 * So that the home page can lead back here, and can ask how it ended.
 * @param {Game} game
 */
function noteBoard({ id, me: player, state }) {
  if (player === null) return;
  const { date, difficulty } = state.settings;
  noteBegun(id, date && difficulty && state.started_at ? { date, difficulty, player } : null);
}

/**
 * `?start` and `?invite` are obeyed once, so that a reload does neither.
 * @param {Page} page
 */
async function obeyAddress({ game, connection, note }) {
  const wish = location.search;
  if (wish !== "?start" && wish !== "?invite") return;
  history.replaceState(history.state, "", location.pathname);
  const { settings, started_at, deal } = game.state;
  if (game.role !== "host" || !settings.daily || started_at !== null) return;
  if (wish === "?invite") byId("open-invite").click();
  else note.report(await connection.command({ type: "start", deal }));
}
