/** What a review adds up to, for the replay and for a round's result. */

import { t, tn } from "../../shared/words.js";

/** @import { ReviewedMove } from "../../protocol.js" */

// With fewer digs than this, making only sure ones is no feat.
const DIGS_FOR_PRAISE = 5;

/**
 * A guess or a blunder. Nobody has a choice about the first dig, so it is neither.
 * @param {ReviewedMove} move
 */
export function isRisky({ grade, risk }) {
  return grade !== "first" && grade !== "sure" && risk !== null;
}

/** @param {ReviewedMove[]} moves */
export function summarise(moves) {
  /** @type {Map<number, {sure: number, digs: number}>} */
  const players = new Map();
  for (const { player, grade, risk } of moves) {
    if (grade === "first" || risk === null) continue;
    const { sure, digs } = players.get(player) ?? { sure: 0, digs: 0 };
    players.set(player, { sure: sure + Number(grade === "sure"), digs: digs + 1 });
  }
  /** @param {string} wanted */
  const count = (wanted) => moves.filter(({ grade }) => grade === wanted).length;
  const guesses = moves.filter((move) => isRisky(move) && move.grade !== "blunder");
  return {
    players,
    counts: {
      forced: count("forced"),
      needless: count("needless"),
      blunder: count("blunder"),
      unknown: count("unknown"),
    },
    /** The chance of surviving every guess that was made. A blunder is no matter of luck. */
    luck: guesses.reduce((chance, { risk }) => chance * (1 - (risk ?? 0)), 1),
  };
}

/** @typedef {ReturnType<typeof summarise>} Summary */

/**
 * One line that names nobody.
 * @param {Summary} summary
 */
export function reviewLine({ counts: { needless, blunder, forced, unknown }, players }) {
  if (needless) {
    return tn("{n} guess could have been avoided", "{n} guesses could have been avoided", needless);
  }
  if (blunder) {
    return tn("{n} mine could have been spotted", "{n} mines could have been spotted", blunder);
  }
  if (unknown || players.size === 0) return t("Review the round");
  if (forced) return tn("{n} guess, with no way round it", "{n} guesses, all unavoidable", forced);
  return t("Every move was sure");
}

/**
 * Those who deserve praise: they dug several times, and never guessed without need.
 * @param {ReviewedMove[]} moves
 */
export function faultless(moves) {
  const flawed = moves.filter((move) => isRisky(move) && move.grade !== "forced");
  const blamed = new Set(flawed.map(({ player }) => player));
  return [...summarise(moves).players]
    .filter(([player, { digs }]) => digs >= DIGS_FOR_PRAISE && !blamed.has(player))
    .map(([player]) => player);
}
