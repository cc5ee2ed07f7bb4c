/** A daily result as people read it, and the lines that Share passes on. */

import { address } from "../net/addresses.js";
import { clockTime, decimal, difficultyName, duration } from "../shared/format.js";
import { t, tc, tn } from "../shared/words.js";

/** @import { DailyWin } from "../protocol.js" */

/**
 * Always with its tenths, which may decide a place.
 * @param {number} milliseconds
 */
export function resultTime(milliseconds) {
  if (milliseconds < 60_000) return duration(milliseconds);
  return clockTime(milliseconds) + decimal((Math.floor(milliseconds / 100) % 10) / 10, 1).slice(1);
}

/** @param {number} mines */
export function minesHit(mines) {
  return mines ? tn("{n} mine hit", "{n} mines hit", mines) : t("no mines hit");
}

/** @param {{mines: number, milliseconds: number}} result */
export function resultWords({ mines, milliseconds }) {
  return `${resultTime(milliseconds)} · ${minesHit(mines)}`;
}

/** @param {Pick<DailyWin, "difficulty" | "crew">} win */
export function tableName({ difficulty, crew }) {
  const played = crew === "solo" ? tc("daily result", "solo") : tc("daily result", "team");
  return `${difficultyName(difficulty)} · ${played}`;
}

/** @param {number} days */
export function streakWords(days) {
  // Translators: Days in a row with a daily board cleared.
  return days ? tn("{n}-day streak", "{n}-day streak", days) : "";
}

/**
 * Nothing of the board, and no link to the game, whose replay shows the mines.
 * @param {DailyWin} win
 * @param {string[]} boasts
 */
export function shareText(win, boasts) {
  return [
    `${t("Cosweep daily {date}", { date: win.date })} · ${tableName(win)}`,
    `${win.mines ? "💥" : "🚩"} ${resultWords(win)}`,
    boasts.filter(Boolean).join(" · "),
    address("."),
  ]
    .filter(Boolean)
    .join("\n");
}
