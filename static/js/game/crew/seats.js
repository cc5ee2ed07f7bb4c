/** What several panels ask about a seat. */

import { isolated, list, tn } from "../../shared/words.js";

/** @import { Player } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

const MAX_NAMED = 4;

/**
 * @param {Game} game
 * @param {Player} player
 */
export function isHere(game, { id, crowd }) {
  if (crowd) return game.state.settings.audience === "play";
  return id === game.me || game.presence.online.includes(id);
}

/**
 * Null outside a race, and for those who sit it out.
 * @param {Game} game
 * @param {number | null} player
 */
export function teamOf({ state }, player) {
  return state.race?.boards.find(({ players }) => players.includes(player ?? 0))?.team ?? null;
}

/**
 * The reason that a bot gave for not moving.
 * @param {Game} game
 * @param {number} player
 */
export function idleReason({ presence }, player) {
  return presence.idle?.find(([id]) => id === player)?.[1];
}

/**
 * A few players by name, and more by their number.
 * @param {Game} game
 * @param {number[]} players
 */
export function namesOf(game, players) {
  if (players.length > MAX_NAMED) return tn("{n} player", "{n} players", players.length);
  return list(players.map((player) => isolated(game.nameOf(player))));
}
