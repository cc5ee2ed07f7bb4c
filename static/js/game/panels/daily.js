/** A daily round: starts it as the home page asked, keeps its result, and shows the win. */

import { noteBegun, noteWin, wins } from "../../daily/history.js";
import { byId } from "../../shared/dom.js";

/** @import { Win } from "../../daily/history.js" */
/** @import { DailyResult } from "../../daily/result.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountDaily(page) {
  const { game } = page;
  game.on("connection", (state) => state === "live" && obeyAddress(page));

  /** @type {DailyResult | null} */
  let panel = null;
  game.track(
    () => [game.state.round, game.state.status, game.state.started_at],
    async () => {
      panel = null;
      byId("daily-result").replaceChildren();
      if (game.me === null) return;
      const { round, settings, status, started_at } = game.state;
      const { date, difficulty } = settings;
      const board = date && difficulty ? { date, difficulty } : null;
      noteBegun(game.id, started_at === null ? null : board);
      const justWon = board && status === "won" && { ...board, ...resultOf(game) };
      // Anyone's Play again must not cost the chance to publish or share.
      const win = justWon || wins().find((old) => old.game === game.id && old.round === round - 1);
      if (!win) return;
      const first = win.players.includes(game.me) ? noteWin(win) : win;
      const loaded = await import("../../daily/result.js").catch(() => null);
      if (!loaded) return page.note.flash("Your result did not load. Try reloading.");
      if (game.state.round !== round) return;
      panel = new loaded.DailyResult(page, win, first);
      byId("daily-result").replaceChildren(panel.element);
      if (justWon) page.layout.showResult();
    },
  );
  game.track(
    () => game.state.players,
    () => panel?.showTerms(),
  );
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

/**
 * @param {Game} game
 * @returns {Omit<Win, "date" | "difficulty">}
 */
function resultOf({ id, state, elapsed }) {
  const tallies = state.result?.tallies ?? [];
  return {
    crew: tallies.length > 1 ? "team" : "solo",
    mines: tallies.reduce((sum, { mines }) => sum + mines, 0),
    milliseconds: elapsed,
    game: id,
    round: state.round,
    players: tallies.map(({ player }) => player),
    bots: Boolean(state.result?.bots),
  };
}
