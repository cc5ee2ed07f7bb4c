/** What this browser has learnt and played. It is kept apart from its games, and names none. */

import { recall, remember } from "../../shared/storage.js";

/** @import { Difficulty } from "../../protocol.js" */

/**
 * @typedef {object} PlayedRound
 * @property {number} at when it ended, which also tells it from every other
 * @property {Difficulty} difficulty
 * @property {boolean} won
 * @property {number} [milliseconds] with `bbbv`, only for a win that was made alone and unaided
 * @property {number} [bbbv]
 */
/**
 * @typedef {object} Progress
 * @property {string[]} lessons the ids of those that are done
 * @property {number} rung on the puzzles' ladder, from 0
 * @property {number} puzzles how many were solved at the first try
 * @property {PlayedRound[]} rounds oldest first
 */

const FORMAT = "cosweep-progress-1";
const PRESETS = ["beginner", "intermediate", "expert"];
const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);
export const RUNGS_A_LEVEL = 3;
const TOP_RUNG = LEVELS.length * RUNGS_A_LEVEL - 1;
// Besides the best time on each board, which stays for good.
const ROUNDS_KEPT = 5000;
const LESSONS_KEPT = 100;

/** @type {Progress | null} Renders ask in every pass, and the stored list may be long. */
let known = null;
for (const name of ["storage", "pageshow"]) addEventListener(name, () => (known = null));

export function progress() {
  known ??= sound(recall("progress"));
  return known;
}

/** @param {string} id */
export function noteLesson(id) {
  merge({ lessons: [id] });
}

/** @param {PlayedRound} round */
export function noteRound(round) {
  merge({ rounds: [round] });
}

export function puzzleLevel() {
  return LEVELS[Math.floor(progress().rung / RUNGS_A_LEVEL)];
}

/** @param {boolean} right at the first try, and without help */
export function notePuzzle(right) {
  const { rung, puzzles } = progress();
  keep({ ...progress(), rung: rung + (right ? 1 : -1), puzzles: puzzles + Number(right) });
}

/**
 * @param {Difficulty} difficulty
 * @param {PlayedRound[]} rounds
 * @returns {PlayedRound | undefined}
 */
export function fastest(difficulty, rounds) {
  const timed = rounds.filter((round) => round.difficulty === difficulty && round.milliseconds);
  return timed.sort((a, b) => Number(a.milliseconds) - Number(b.milliseconds))[0];
}

export function toFile() {
  return JSON.stringify({ format: FORMAT, ...progress() });
}

/**
 * Adds a saved file to what is here, so that loading loses nothing and twice is harmless.
 * Returns whether it was such a file.
 * @param {string} text
 */
export function loadFile(text) {
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    return false;
  }
  if (content?.format === FORMAT) merge(content);
  return content?.format === FORMAT;
}

/** @param {Partial<Progress>} news */
function merge(news) {
  const [here, there] = [progress(), sound(news)];
  keep({
    lessons: [...here.lessons, ...there.lessons],
    rung: Math.max(here.rung, there.rung),
    puzzles: Math.max(here.puzzles, there.puzzles),
    rounds: [...there.rounds, ...here.rounds],
  });
}

/** @param {Progress} changed */
function keep(changed) {
  known = sound(changed);
  remember("progress", known);
}

/**
 * Whatever makes sense of something stored or loaded, without repeats and within its bounds.
 * @param {any} stored
 * @returns {Progress}
 */
function sound(stored) {
  const items = (/** @type {unknown} */ list) => (Array.isArray(list) ? list : []);
  const whole = (/** @type {any} */ n) => (Number.isSafeInteger(n) && n > 0 ? n : 0);
  /** @type {Map<number, PlayedRound>} */
  const byEnd = new Map();
  for (const round of items(stored?.rounds)) {
    if (!whole(round?.at) || !PRESETS.includes(round.difficulty)) continue;
    const { at, difficulty, won, milliseconds, bbbv } = round;
    const timing = whole(milliseconds) && whole(bbbv) ? { milliseconds, bbbv } : {};
    byEnd.set(at, { at, difficulty, won: won === true, ...timing });
  }
  const rounds = [...byEnd.values()].sort((a, b) => a.at - b.at);
  const bests = PRESETS.map((name) => fastest(/** @type {Difficulty} */ (name), rounds));
  const lessons = items(stored?.lessons).filter((id) => typeof id === "string" && id.length < 40);
  return {
    lessons: [...new Set(lessons)].slice(0, LESSONS_KEPT),
    rung: Math.min(whole(stored?.rung), TOP_RUNG),
    puzzles: whole(stored?.puzzles),
    rounds: rounds.filter(
      (round, at) => rounds.length - at <= ROUNDS_KEPT || bests.includes(round),
    ),
  };
}
