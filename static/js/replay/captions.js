/** The line under a replay's board, which says what the last move did. */

import { cellName } from "../board/cells.js";
import { count, list, nameOf } from "../shared/format.js";

/** @import { Player } from "../protocol.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Timeline} timeline
 * @param {Player[]} players
 */
export function caption({ moves, position, board, exploded }, players) {
  if (position === 0) return "Before the first move.";
  const { type, player, row, col, on, opened, votes } = moves[position - 1];
  const [name, cell] = [nameOf(players, player), cellName(row, col)];
  const chosen = votes ? ` (${count(votes, "vote")})` : "";
  if (type === "flag") return `${name} ${on ? "flagged" : "took the flag off"} ${cell}${chosen}.`;

  const places = exploded.map((index) => board.place(index));
  const where = list(places.map(({ row, col }) => cellName(row, col)));
  const mines =
    type === "reveal" ? "a mine" : `the mine${places.length > 1 ? "s" : ""} at ${where}`;
  const opening = opened ? `, opening ${count(opened, "cell")}` : "";
  const hit = places.length ? `${opened ? "," : ""} and hit ${mines}` : "";
  return `${name} ${type === "chord" ? "chorded" : "dug"} ${cell}${chosen}${opening}${hit}.`;
}
