/** What an input on a cell does in a live game. Mouse, touch, pen and keys all ask here. */

import { FLAG, HIDDEN, isMarked, isOpen, ZERO } from "../../board/cells.js";
import { count } from "../../shared/format.js";
import { preferences } from "../../shared/preferences.js";

/** @import { Device, Intent } from "../../input/input_handler.js" */
/** @import { Game } from "../state/game.js" */
/** @import { VoteKind } from "../state/votes.js" */

/** @typedef {"dig" | "flag" | "ping"} Tool */
/** @typedef {{intent: Intent, index: number, device: Device, tool: Tool}} Input */
/**
 * A player's action or a watcher's vote, or neither and perhaps the reason why.
 * @typedef {{action?: "reveal" | "flag" | "chord" | "ping", vote?: VoteKind, reason?: string}} Decision
 */

/** @type {Record<Device, string>} */
const HOW_TO_FLAG = { mouse: "Right-click", touch: "Hold it", keys: "Press F" };
const FLAGLESS = { reason: "This round is flagless: it has no flags or chords." };

/**
 * @param {Game} game
 * @param {Input} input
 * @returns {Decision}
 */
export function decide(game, input) {
  if (!game.loaded) return {};
  if (game.me !== null && (input.intent === "ping" || input.tool === "ping")) {
    return { action: "ping" };
  }
  if (game.over) return {};
  if (game.me === null) return decideVote(game, input);
  const reason = whyNotNow(game);
  return reason ? { reason } : decideMove(game, input);
}

/**
 * What keeps a seated player from moving in a round that is not over, if anything.
 * @param {Game} game
 */
export function whyNotNow(game) {
  const seconds = (/** @type {number} */ milliseconds) => Math.ceil(milliseconds / 1000);
  const stunned = game.stunnedFor(game.me);
  if (game.awaitingStart) return "The board opens when the round is started.";
  if (game.sidelined === "out") return "Your team is out of lives. The race goes on without it.";
  if (game.sidelined) return "You are not in this race. You can join the next one.";
  if (game.startsIn) return `Not yet: the round starts in ${seconds(game.startsIn)} s.`;
  if (stunned) return `You hit a mine, and are stunned for ${seconds(stunned)} s more.`;
  return null;
}

/**
 * @param {Game} game
 * @param {Input} input
 * @returns {Decision}
 */
function decideVote({ votes, board, state, connection }, { intent, index }) {
  if (!votes.open) {
    const ask = state.settings.knocking ? "a seat" : "the invite link";
    return { reason: `You are watching. To play, ask for ${ask}.` };
  }
  if (intent !== "primary" && intent !== "flag") return {};
  if (connection.state !== "live") return { reason: "Not connected, so that vote was not sent." };
  const vote = intent === "flag" ? "flag" : "dig";
  if (vote === "flag" && !state.settings.flags) return FLAGLESS;
  if (votes.accepts(index, vote)) return { vote };
  const flagged = board.at(index) === FLAG;
  return {
    reason: flagged ? `${board.name(index)} has a flag already.` : "Vote on a hidden cell.",
  };
}

/**
 * @param {Game} game
 * @param {Input} input
 * @returns {Decision}
 */
function decideMove({ board, state }, { intent, index, device, tool }) {
  const symbol = board.at(index);
  const { flags } = state.settings;
  if (intent === "chord") return flags ? decideChord(board, index, device) : FLAGLESS;
  if (intent === "primary" && isOpen(symbol)) {
    const chords = flags && (device !== "mouse" || preferences.chording === "click");
    return chords ? decideChord(board, index, device) : {};
  }
  if (symbol !== HIDDEN && symbol !== FLAG) return {};
  if (intent === "flag" || tool === "flag") return flags ? { action: "flag" } : FLAGLESS;
  if (symbol === HIDDEN) return { action: "reveal" };
  const how = `${HOW_TO_FLAG[device]} to take the flag off, and then dig.`;
  return { reason: `${board.name(index)} is flagged. ${how}` };
}

/**
 * @param {Game["board"]} board
 * @param {number} index
 * @param {Device} device
 * @returns {Decision}
 */
function decideChord(board, index, device) {
  const name = board.name(index);
  // A mouse chords wherever it sweeps, and has the pushed-in tiles for an answer.
  const idle = (/** @type {string} */ reason) => (device === "keys" ? { reason } : {});
  if (!isOpen(board.at(index))) return idle(`A chord digs around a number, and ${name} is none.`);
  const around = board.neighbours(index).map((cell) => board.at(cell));
  if (!around.includes(HIDDEN)) return idle(`Nothing is left to dig around ${name}.`);
  const [needed, marked] = [board.at(index) - ZERO, around.filter(isMarked).length];
  if (needed === marked) return { action: "chord" };
  return { reason: `A chord at ${name} needs ${count(needed, "flag")} around it, not ${marked}.` };
}
