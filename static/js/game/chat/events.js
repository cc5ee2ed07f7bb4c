/** What the chat tells by itself: who came, who left and who hit a mine. */

import { EXPLODED } from "../../board/cells.js";
import { redraw } from "../../shared/render.js";
import { tn, tx } from "../../shared/words.js";

/** @import { Game } from "../state/game.js" */

/**
 * @typedef {object} ChatEvent
 * @property {number} player
 * @property {(name: Element) => (string | Node)[]} event words it with the player's present name,
 *   so that one which was changed or erased is gone from it
 */

// A reload, or a move to another server, is back within this time and is no news.
const ABSENCE_MS = 5000;

/**
 * @param {Game} game
 * @param {(event: ChatEvent) => void} tell
 */
export function watchEvents(game, tell) {
  watchComingAndGoing(game, tell);
  game.on("diff", ({ new_owners = [] }) => {
    /** @type {Map<number, number>} */
    const hits = new Map();
    for (const [cell, player] of new_owners) {
      if (game.board.cells[cell] === EXPLODED) hits.set(player, (hits.get(player) ?? 0) + 1);
    }
    for (const [player, mines] of hits) {
      const several = (/** @type {Element} */ { textContent: name }) => [
        tn("{name} hit {n} mine", "{name} hit {n} mines", mines, { name }),
      ];
      tell({ player, event: mines > 1 ? several : (name) => tx("{name} hit a mine", { name }) });
    }
  });
}

/**
 * @param {Game} game
 * @param {(event: ChatEvent) => void} tell
 */
function watchComingAndGoing(game, tell) {
  /** @type {Map<number, number>} who counts as here, with the timer that runs if they are not */
  const here = new Map();
  // A server may need a moment to hear who was online elsewhere before this page came.
  let earlier = { seats: new Set(), until: 0 };
  game.on("snapshot", (before) => {
    if (before) return;
    const seats = new Set(game.state.players.map(({ id }) => id));
    earlier = { seats, until: performance.now() + ABSENCE_MS };
  });

  /** @param {number} player */
  const leave = (player) => {
    if (game.connection.state !== "live") return void here.set(player, 0);
    here.delete(player);
    tell({ player, event: (name) => tx("{name} left", { name }) });
    redraw();
  };
  const compare = () => {
    const online = new Set(game.presence.online);
    for (const { id, bot, crowd } of game.state.players) {
      if (!online.has(id) || id === game.me || crowd) continue;
      const known = here.has(id) || (earlier.seats.has(id) && performance.now() < earlier.until);
      clearTimeout(here.get(id));
      here.set(id, 0);
      if (known) continue;
      if (bot) tell({ player: id, event: (name) => tx("{name} joined, as a bot", { name }) });
      else tell({ player: id, event: (name) => tx("{name} joined", { name }) });
    }
    for (const [player, timer] of here) {
      if (online.has(player) || timer) continue;
      here.set(player, setTimeout(leave, ABSENCE_MS, player));
    }
  };
  game.on("presence", compare);
  game.on("diff", ({ players }) => players && compare());
  game.on("connection", (state) => state === "live" && compare());
}
