/** A daily result as people read it, and the lines that Share passes on. */

import { address } from "../net/addresses.js";
import { capitalised, clockTime, count, duration } from "../shared/format.js";

/** @import { Win } from "./history.js" */

/**
 * Always with its tenths, which may decide a place.
 * @param {number} milliseconds
 */
export function resultTime(milliseconds) {
  if (milliseconds < 60_000) return duration(milliseconds);
  return `${clockTime(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;
}

/** @param {number} mines */
export function minesHit(mines) {
  return `${mines ? count(mines, "mine") : "no mines"} hit`;
}

/** @param {{mines: number, milliseconds: number}} result */
export function resultWords({ mines, milliseconds }) {
  return `${resultTime(milliseconds)} · ${minesHit(mines)}`;
}

/** @param {number} days */
export function streakWords(days) {
  return days ? `${days}-day streak` : "";
}

/**
 * Nothing of the board, and no link to the game, whose replay shows the mines.
 * @param {Win} win
 * @param {string[]} boasts
 */
export function shareText(win, boasts) {
  return [
    `Cosweep daily ${win.date} · ${capitalised(win.difficulty)} · ${win.crew}`,
    `${win.mines ? "💥" : "🚩"} ${resultWords(win)}`,
    boasts.filter(Boolean).join(" · "),
    address("."),
  ]
    .filter(Boolean)
    .join("\n");
}
