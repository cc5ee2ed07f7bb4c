/** A cell in words, for a screen reader and for inspecting a finished board. */

import { t, tn } from "../shared/words.js";
import { EXPLODED, FLAG, isOpen, MINE, OUT_OF_REACH, UNSEEN, WRONG_FLAG, ZERO } from "./cells.js";

/**
 * @param {import("./board.js").Board} board
 * @param {number} index
 * @param {(player: number) => string | null | undefined} nameOf
 */
export function describeCell(board, index, nameOf) {
  const [cell, symbol, player] = [board.name(index), board.at(index), board.playerAt(index)];
  const name = player === undefined ? null : nameOf(player);
  if (symbol === MINE) return t("{cell}: a mine", { cell });
  if (symbol === FLAG) {
    return name ? t("{cell}: flagged by {name}", { cell, name }) : t("{cell}: flagged", { cell });
  }
  if (symbol === WRONG_FLAG) {
    if (!name) return t("{cell}: safe, but flagged", { cell });
    return t("{cell}: safe, but flagged by {name}", { cell, name });
  }
  if (symbol === EXPLODED) {
    if (!name) return t("{cell}: a mine, hit", { cell });
    return t("{cell}: a mine, hit by {name}", { cell, name });
  }
  if (symbol === UNSEEN) return t("{cell}: not arrived yet", { cell });
  if (board.pictureAt(index) === OUT_OF_REACH) return t("{cell}: hidden, out of reach", { cell });
  if (!isOpen(symbol)) return t("{cell}: hidden", { cell });
  const nearby =
    symbol === ZERO
      ? t("{cell}: clear", { cell })
      : tn("{cell}: {n} mine nearby", "{cell}: {n} mines nearby", symbol - ZERO, { cell });
  // Translators: {nearby} describes a cell, such as "B2: 1 mine nearby".
  return name ? t("{nearby}, opened by {name}", { nearby, name }) : nearby;
}
