/** The list of players. Nothing in it moves while a pointer is over it. */

import { byId, setText } from "../../../shared/dom.js";
import { number } from "../../../shared/format.js";
import { isHere, teamOf } from "../seats.js";
import { everySecondLeft } from "../ticker.js";
import { PlayerRow } from "./player_row.js";

/** @import { Player } from "../../../protocol.js" */
/** @import { Page } from "../../page.js" */
/** @import { Game } from "../../state/game.js" */

/** @param {Page} page */
export function mountPlayers(page) {
  const { game, cursors } = page;
  const list = byId("crew");
  /** @type {Map<number, PlayerRow>} */
  const rows = new Map();
  let pointedAt = false;
  let frame = 0;

  const draw = () => {
    frame = 0;
    const players = inOrder(game);
    const seated = new Set(players.map(({ id }) => id));
    for (const [id, row] of rows) {
      if (seated.has(id)) continue;
      // It leaves a gap, or the next player's Remove would slide under the pointer.
      row.element.replaceChildren();
      if (pointedAt) continue;
      row.element.remove();
      rows.delete(id);
    }
    players.forEach((player, place) => {
      const row = rows.get(player.id) ?? new PlayerRow(page, player);
      rows.set(player.id, row);
      row.update(player);
      if (!row.element.isConnected) list.append(row.element);
      const there = list.children[place];
      if (!pointedAt && there !== row.element) there.before(row.element);
    });
    showCounts(game);
  };
  const refresh = () => {
    if (!frame) frame = requestAnimationFrame(draw);
  };

  everySecondLeft(game, refresh);
  cursors.onFollow = refresh;
  list.addEventListener("pointerenter", () => {
    pointedAt = true;
  });
  list.addEventListener("pointerleave", () => {
    pointedAt = false;
    refresh();
  });
}

/**
 * This player, then those who are here, by team. Points play no part, so the order is steady.
 * @param {Game} game
 */
function inOrder(game) {
  const keys = (/** @type {Player} */ player) => [
    Number(player.id !== game.me),
    Number(!isHere(game, player)),
    teamOf(game, player.id) ?? Number.MAX_SAFE_INTEGER,
  ];
  return game.state.players
    .map((player) => ({ player, key: keys(player) }))
    .sort((a, b) => a.key[0] - b.key[0] || a.key[1] - b.key[1] || a.key[2] - b.key[2])
    .map(({ player }) => player);
}

/** @param {Game} game */
function showCounts(game) {
  const playing = game.state.players.filter((player) => !player.crowd && isHere(game, player));
  const watching = number(game.presence.watchers);
  setText(byId("head-count"), `${number(playing.length)} playing · ${watching} watching`);
  setText(byId("crew-count"), number(playing.length));
}
