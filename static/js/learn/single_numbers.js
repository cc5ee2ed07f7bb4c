/** What one number proves by itself, said as a beginner needs it. Flags are taken to be true. */

import { FLAG, HIDDEN, isOpen, ZERO } from "../board/cells.js";
import { t } from "../shared/words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Remark } from "./exercise.js" */
/** @typedef {{number: number, cells: number[], role: "safe" | "mine"}} Proof */

/**
 * Each number that settles all its hidden neighbours.
 * @param {Board} board
 * @returns {Proof[]}
 */
export function singleProofs(board) {
  return [...board.cells.keys()].flatMap((number) => {
    const around = board.neighbours(number);
    const cells = around.filter((cell) => board.cells[cell] === HIDDEN);
    if (!isOpen(board.cells[number]) || cells.length === 0) return [];
    const flags = around.filter((cell) => board.cells[cell] === FLAG).length;
    const lacking = board.cells[number] - ZERO - flags;
    if (lacking !== 0 && lacking !== cells.length) return [];
    return { number, cells, role: lacking ? "mine" : "safe" };
  });
}

/**
 * @param {Board} board
 * @param {Proof} proof
 * @param {number} [about] one of its cells
 * @returns {Remark}
 */
export function explain(board, { number, cells, role }, about = cells[0]) {
  const values = { n: board.cells[number] - ZERO, at: board.name(number), cell: board.name(about) };
  return {
    say: () =>
      role === "mine"
        ? t("{cell} is a mine: the {n} at {at} has no other room for it.", values)
        : t("{cell} is safe: the {n} at {at} is already satisfied.", values),
    highlights: [
      [number, "proof"],
      [about, role],
    ],
  };
}
