/** What an input on a cell does. Mouse, touch, pen and keys all ask here, on every page. */

import { FLAG, HIDDEN, isMarked, isOpen, ZERO } from "../board/cells.js";
import { t, tn } from "../shared/words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Device, Intent } from "../input/input_handler.js" */
/** @import { Ballot, MoveKind, Table, VoteKind } from "./table.js" */

/** @typedef {"dig" | "flag" | "ping"} Tool */
/**
 * @typedef {object} Input
 * @property {Intent} intent
 * @property {number} index
 * @property {Device} device
 * @property {Tool} tool
 * @property {"click" | "both"} chording the player's preference for the mouse
 */
/**
 * A player's action or a watcher's vote, or neither and perhaps the reason why.
 * @typedef {{action?: MoveKind | "ping", vote?: VoteKind, reason?: string}} Decision
 */

/**
 * @param {Table} table
 * @param {Board} board
 * @param {Input} input
 * @returns {Decision}
 */
export function decide(table, board, input) {
  if (table.ballot) return table.over ? {} : decideVote(table, table.ballot, input);
  if (input.intent === "ping" || input.tool === "ping") {
    return table.signal ? { action: "ping" } : {};
  }
  if (table.over || !table.move) return {};
  const kind = kindOf(board, input);
  const reason = table.whyNot?.(kind, input.index) ?? null;
  if (reason !== null) return { reason };
  if (kind !== "chord") return decideOnCell(table, board, kind, input);
  if (input.intent === "primary" && (table.flagless || !chordsByClick(input))) return {};
  return table.flagless ? flagless() : decideChord(board, input);
}

/**
 * The cells that a press holds down. Around a number they go down even if its flags do not match.
 * @param {Table} table
 * @param {Board} board
 * @param {Input} input
 */
export function pushedIn(table, board, input) {
  if (table.over || table.ballot || !table.move || input.tool === "ping") return [];
  const kind = kindOf(board, input);
  if ((table.whyNot?.(kind, input.index) ?? null) !== null) return [];
  const chords = kind === "chord" && (input.intent === "chord" || chordsByClick(input));
  const around = chords && !table.flagless ? board.neighbours(input.index) : [];
  return [input.index, ...around].filter((cell) => board.at(cell) === HIDDEN);
}

/**
 * @param {Board} board
 * @param {Input} input
 * @returns {MoveKind}
 */
function kindOf(board, { intent, index, tool }) {
  if (intent === "chord" || (intent === "primary" && isOpen(board.at(index)))) return "chord";
  return intent === "flag" || tool === "flag" ? "flag" : "reveal";
}

/** @param {Input} input */
function chordsByClick({ device, chording }) {
  return device !== "mouse" || chording === "click";
}

function flagless() {
  return { reason: t("This round is flagless: it has no flags or chords.") };
}

/**
 * @param {Table} table
 * @param {Ballot} ballot
 * @param {Input} input
 * @returns {Decision}
 */
function decideVote(table, ballot, { intent, index }) {
  if (intent !== "primary" && intent !== "flag") return {};
  const vote = intent === "flag" ? "flag" : "dig";
  const reason = ballot.whyNot(vote, index);
  if (reason !== null) return { reason };
  return vote === "flag" && table.flagless ? flagless() : { vote };
}

/**
 * @param {Table} table
 * @param {Board} board
 * @param {"reveal" | "flag"} kind
 * @param {Input} input
 * @returns {Decision}
 */
function decideOnCell(table, board, kind, { index, device }) {
  const symbol = board.at(index);
  if (symbol !== HIDDEN && symbol !== FLAG) return {};
  if (kind === "flag") return table.flagless ? flagless() : { action: "flag" };
  if (symbol === HIDDEN) return { action: "reveal" };
  const cell = board.name(index);
  const reasons = {
    mouse: t("{cell} is flagged. Right-click to take the flag off, and then dig.", { cell }),
    touch: t("{cell} is flagged. Hold it to take the flag off, and then dig.", { cell }),
    keys: t("{cell} is flagged. Press F to take the flag off, and then dig.", { cell }),
  };
  return { reason: reasons[device] };
}

/**
 * @param {Board} board
 * @param {Input} input
 * @returns {Decision}
 */
function decideChord(board, { index, device }) {
  const cell = board.name(index);
  // A mouse chords wherever it sweeps, and has the pushed-in tiles for an answer.
  const idle = (/** @type {string} */ reason) => (device === "keys" ? { reason } : {});
  if (!isOpen(board.at(index))) {
    return idle(t("A chord digs around a number, and {cell} is none.", { cell }));
  }
  const around = board.neighbours(index).map((neighbour) => board.at(neighbour));
  if (!around.includes(HIDDEN)) return idle(t("Nothing is left to dig around {cell}.", { cell }));
  const [needed, marked] = [board.at(index) - ZERO, around.filter(isMarked).length];
  if (needed === marked) return { action: "chord" };
  const reason = tn(
    "A chord at {cell} needs {n} flag around it, not {marked}.",
    "A chord at {cell} needs {n} flags around it, not {marked}.",
    needed,
    { cell, marked },
  );
  return { reason };
}
