/** This browser's daily boards. They are stored apart from its games, which cannot push them out. */

import { recall, remember } from "../shared/storage.js";
import { today } from "./calendar.js";
import { addDays } from "./dates.js";

/** @import { DailyWin, Difficulty } from "../protocol.js" */

/**
 * @typedef {Pick<DailyWin, "date" | "difficulty" | "crew" | "mines" | "milliseconds" | "round">
 *   & {game: string, practice?: boolean}} Win
 * @typedef {{date: string, game: string, player?: number}} Begun
 */

// Besides the bests, which stay for good.
const KEPT = 3000;

/** @type {Win[] | null} Renders ask in every pass, and the stored list may be long. */
let known = null;
for (const name of ["storage", "pageshow"]) addEventListener(name, () => (known = null));

/** @returns {Win[]} newest first */
export function wins() {
  if (known) return known;
  const stored = recall("daily");
  known = Array.isArray(stored) ? stored.filter((win) => Date.parse(win?.date)) : [];
  return known;
}

/**
 * @param {string} date
 * @param {Difficulty} difficulty
 */
export function winOn(date, difficulty) {
  return wins().find((win) => win.date === date && win.difficulty === difficulty);
}

/**
 * Keep those of a game's wins that this player earned. Only a board's first is kept, since after
 * it the mines are known.
 * @param {string} game
 * @param {number} player
 * @param {DailyWin[]} stated
 */
export function noteWins(game, player, stated) {
  for (const { players, date, difficulty, crew, mines, milliseconds, round, practice } of stated) {
    if (!players.includes(player) || winOn(date, difficulty)) continue;
    const win = { date, difficulty, crew, mines, milliseconds, game, round, practice };
    const all = [win, ...wins()].sort((a, b) => b.date.localeCompare(a.date));
    known = all.filter((old, place) => place < KEPT || old === best(old.difficulty, old.crew, all));
    remember("daily", known);
  }
}

/**
 * The tables' order: by fewest mines, and then by time.
 * @param {{mines: number, milliseconds: number}} a
 * @param {{mines: number, milliseconds: number}} b
 */
export function compareResults(a, b) {
  return a.mines - b.mines || a.milliseconds - b.milliseconds;
}

/**
 * @param {Difficulty} difficulty
 * @param {Win["crew"]} crew
 * @returns {Win | undefined}
 */
export function best(difficulty, crew, among = wins()) {
  return among
    .filter((win) => win.difficulty === difficulty && win.crew === crew && !win.practice)
    .sort(compareResults)[0];
}

/** Days in a row with a win. Today does not break it until it is over. */
export function streak() {
  const dates = new Set(wins().map(({ date }) => date));
  const last = dates.has(today()) ? today() : addDays(today(), -1);
  let days = 0;
  while (dates.has(addDays(last, -days))) days++;
  return days;
}

/** @returns {Partial<Record<Difficulty, Begun>>} the latest game begun on each board */
export function begun() {
  return Object(recall("daily-begun"));
}

/**
 * @param {string} game
 * @param {{date: string, difficulty: Difficulty, player: number} | null} board null if the game
 *   plays none now
 */
export function noteBegun(game, board) {
  const others = Object.entries(begun()).filter(([, begun]) => begun?.game !== game);
  const here = board && { [board.difficulty]: { date: board.date, game, player: board.player } };
  remember("daily-begun", { ...Object.fromEntries(others), ...here });
}
