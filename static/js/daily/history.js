/** This browser's daily boards. They are stored apart from its games, which cannot push them out. */

import { recall, remember } from "../shared/storage.js";
import { addDays, today } from "./calendar.js";

/** @import { Difficulty } from "../protocol.js" */

/**
 * @typedef {object} Win
 * @property {string} date the board's, even if it was finished after midnight
 * @property {Difficulty} difficulty
 * @property {"solo" | "team"} crew
 * @property {number} mines
 * @property {number} milliseconds
 * @property {string} game
 * @property {number} round
 * @property {number[]} players the seats that changed the board
 * @property {boolean} bots whether a bot moved
 */

// Besides the bests, which stay for good.
const KEPT = 3000;

/** @returns {Win[]} newest first */
export function wins() {
  const stored = recall("daily");
  return Array.isArray(stored) ? stored.filter((win) => Date.parse(win?.date)) : [];
}

/**
 * @param {string} date
 * @param {Difficulty} difficulty
 */
export function winOn(date, difficulty) {
  return wins().find((win) => win.date === date && win.difficulty === difficulty);
}

/**
 * Only a board's first win is kept, since after it the mines are known. Returns that one.
 * @param {Win} win
 */
export function noteWin(win) {
  const first = winOn(win.date, win.difficulty);
  if (first) return first;
  const all = [win, ...wins()].sort((a, b) => b.date.localeCompare(a.date));
  const isBest = (/** @type {Win} */ old) => old === best(old.difficulty, old.crew, all);
  remember(
    "daily",
    all.filter((old, place) => place < KEPT || isBest(old)),
  );
  return win;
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
    .filter((win) => win.difficulty === difficulty && win.crew === crew)
    .sort(compareResults)[0];
}

/** Days in a row with a win. Today does not break it until it is over. */
export function streak() {
  const dates = new Set(wins().map(({ date }) => date));
  // A clock that runs behind may have won tomorrow's board already.
  const last = [1, 0, -1].map((days) => addDays(today(), days)).find((date) => dates.has(date));
  let days = 0;
  while (last && dates.has(addDays(last, -days))) days++;
  return days;
}

/** @returns {Partial<Record<Difficulty, {date: string, game: string}>>} */
function begun() {
  return Object(recall("daily-begun"));
}

/**
 * The game in which this browser has begun a board.
 * @param {string} date
 * @param {Difficulty} difficulty
 */
export function begunIn(date, difficulty) {
  const latest = begun()[difficulty];
  return latest?.date === date ? latest.game : null;
}

/**
 * @param {string} game
 * @param {{date: string, difficulty: Difficulty} | null} board null if the game plays none now
 */
export function noteBegun(game, board) {
  const others = Object.entries(begun()).filter(([, begun]) => begun?.game !== game);
  const here = board && { [board.difficulty]: { date: board.date, game } };
  remember("daily-begun", { ...Object.fromEntries(others), ...here });
}
