/** A cell in words, for a screen reader and for inspecting a finished board. */

import { count, nameOf } from "../shared/format.js";
import { EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG, ZERO } from "./cells.js";

/** @import { Player } from "../protocol.js" */
/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @param {number} index
 * @param {Player[]} players
 */
export function describeCell(board, index, players) {
  const player = board.playerAt(index);
  const by = player === undefined ? "" : ` by ${nameOf(players, player)}`;
  return `${board.name(index)}: ${describeSymbol(board.at(index), by)}`;
}

/**
 * @param {number} symbol
 * @param {string} by
 */
function describeSymbol(symbol, by) {
  switch (symbol) {
    case HIDDEN:
      return "hidden";
    case FLAG:
      return `flagged${by}`;
    case WRONG_FLAG:
      return `safe, but flagged${by}`;
    case EXPLODED:
      return `a mine, hit${by}`;
    case MINE:
      return "a mine";
    default: {
      const nearby = symbol === ZERO ? "clear" : `${count(symbol - ZERO, "mine")} nearby`;
      return by ? `${nearby}, opened${by}` : nearby;
    }
  }
}
