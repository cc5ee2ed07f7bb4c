/** For fast players: a finished round's 3BV/s, and this browser's best time on such a board. */

import { duration } from "../../../shared/format.js";
import { recall, remember } from "../../../shared/storage.js";
import { recapOf } from "./recap.js";

/** @import { Game } from "../../state/game.js" */

/** @typedef {{board: string, milliseconds: number, round: string, beat?: number}} Best */

const KEPT = 100;

/**
 * Notes a new best on the way. Asking twice about one round gives the same words.
 * @param {Game} game
 */
export function describePace(game) {
  const solved = recapOf(game)?.bbbv_solved;
  const speed =
    solved && game.elapsed ? `${((solved * 1000) / game.elapsed).toFixed(2)} 3BV/s` : "";
  return [speed, describeBest(game)].filter(Boolean).join(" · ");
}

/** @param {Game} game */
function describeBest(game) {
  const { result, status, settings, round } = game.state;
  if (!result?.tallies.some(({ player }) => player === game.me)) return "";
  const { rows, cols, mines, lives, no_guess, flags, custom } = settings;
  const crew = result.tallies.length;
  const board = [rows, cols, mines, crew, lives > 1, no_guess, flags, custom].join();
  const who = crew === 1 ? "alone" : `in a crew of ${crew}`;
  const stored = recall("bests");
  /** @type {Best[]} */
  const bests = Array.isArray(stored) ? stored.filter((best) => best?.milliseconds >= 0) : [];
  let best = bests.find((best) => best.board === board);

  const thisRound = `${game.id}/${round}`;
  const unaided = status === "won" && !result.hints && !result.bots;
  if (unaided && game.elapsed < (best?.milliseconds ?? Infinity)) {
    const others = bests.filter((other) => other !== best);
    best = { board, milliseconds: game.elapsed, round: thisRound, beat: best?.milliseconds };
    remember("bests", [best, ...others].slice(0, KEPT));
  }
  if (!best) return "";
  if (best.round !== thisRound) return `Your best ${who}: ${duration(best.milliseconds)}`;
  if (best.beat === undefined) return `Your best ${who} so far`;
  return `A new best ${who}! It was ${duration(best.beat)}`;
}
