/** The line under a replay's board, which says what the last move did. */

import { cellName } from "../board/cells.js";
import { nameOf } from "../shared/format.js";
import { t, tn } from "../shared/words.js";

/** @import { Move, Player } from "../protocol.js" */

/**
 * @param {import("./timeline.js").Timeline} timeline
 * @param {Player[]} players
 */
export function caption({ moves, position, board, exploded }, players) {
  if (position === 0) return t("Before the first move.");
  const move = moves[position - 1];
  const cells = exploded.map((index) => board.name(index));
  return [
    deed(move, nameOf(players, move.player), cells.length > 0),
    move.type === "chord" &&
      cells.length > 0 &&
      tn("That hit the mine at {cells}.", "That hit the mines at {cells}.", cells.length, {
        cells,
      }),
    move.votes && tn("It had {n} vote.", "It had {n} votes.", move.votes),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Move} move
 * @param {string} name
 * @param {boolean} hit
 */
function deed({ type, row, col, on, opened }, name, hit) {
  const who = { name, cell: cellName(row, col) };
  if (type === "flag") {
    return on ? t("{name} flagged {cell}.", who) : t("{name} took the flag off {cell}.", who);
  }
  if (type === "reveal") {
    if (hit) return t("{name} dug {cell} and hit a mine.", who);
    return tn(
      "{name} dug {cell}, opening {n} cell.",
      "{name} dug {cell}, opening {n} cells.",
      opened,
      who,
    );
  }
  if (!opened) return t("{name} chorded {cell}.", who);
  return tn(
    "{name} chorded {cell}, opening {n} cell.",
    "{name} chorded {cell}, opening {n} cells.",
    opened,
    who,
  );
}
