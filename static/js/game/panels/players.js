/** Who is in the game, what each did in the round that ended, and this player's own name. */

import { badge } from "../../shared/badge.js";
import { button, byId, html, icon, refill, setText } from "../../shared/dom.js";
import { count, number } from "../../shared/format.js";
import { remember } from "../../shared/storage.js";
import { removePlayer } from "./removal.js";

/** @import { Player, Tally } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountPlayers(page) {
  const { game, cursors } = page;
  const draw = () => {
    const { online, watchers } = game.presence;
    const rank = (/** @type {Player} */ { id }) => (id === game.me ? 0 : isHere(game, id) ? 1 : 2);
    const players = game.state.players.toSorted((a, b) => rank(a) - rank(b));
    refill(
      byId("crew"),
      [...players, ...leavers(game)].map((player) => row(player, page)),
    );
    const playing = new Set(game.me === null ? online : [...online, game.me]).size;
    setText(byId("head-count"), `${number(playing)} playing · ${number(watchers)} watching`);
    setText(byId("crew-count"), number(playing));
  };
  const depends = () => {
    const { state, presence } = game;
    return [state.players, state.result, presence.online, presence.watchers, game.me, game.role];
  };
  game.track(depends, draw);
  cursors.onFollow = draw;
  offerRenaming(page);
}

/**
 * @param {Game} game
 * @param {number} player
 */
function isHere(game, player) {
  return player === game.me || game.presence.online.includes(player);
}

/**
 * Those who had a part in the round, but have no seat any more.
 * @param {Game} game
 */
function leavers({ state }) {
  return (state.result?.tallies ?? [])
    .filter(({ player }) => !state.players.some(({ id }) => id === player))
    .map(({ player }) => ({
      id: player,
      name: "A former player",
      host: false,
      bot: false,
      crowd: false,
    }));
}

/**
 * @param {Player} player
 * @param {Page} page
 */
function row(player, page) {
  const { game, cursors } = page;
  const { id, name } = player;
  const here = isHere(game, id);
  const labels = [
    id === game.me && "you",
    player.host && "host",
    player.bot && "bot",
    !here && "away",
  ];
  const { result, players } = game.state;
  const tally = result && (result.tallies.find(({ player }) => player === id) ?? null);
  const followed = cursors.followed === id;
  const follow = button(
    {
      id: `follow-${id}`,
      class: "tool",
      title: `Follow ${name}`,
      "aria-pressed": String(followed),
    },
    () => cursors.follow(followed ? null : id),
    icon("eye"),
  );
  const removable = game.role === "host" && !player.host && players.includes(player);
  return html(
    "li",
    { class: here ? "member" : "member away" },
    badge(id),
    html(
      "div",
      { class: "who" },
      html("bdi", {}, name),
      html("small", {}, labels.filter(Boolean).join(" · ")),
    ),
    here && id !== game.me && follow,
    removable &&
      button(
        { id: `remove-${id}`, class: "tool", title: `Remove ${name}` },
        () => removePlayer(page, player),
        icon("close"),
      ),
    result && html("small", { class: "tally" }, describeTally(tally)),
  );
}

/** @param {Tally | null} tally */
function describeTally(tally) {
  const { cells = 0, flags = 0, mines = 0 } = tally ?? {};
  return `${count(cells, "cell")} · ${count(flags, "flag")} · ${count(mines, "mine")} hit`;
}

/** @param {Page} page */
function offerRenaming({ game, note }) {
  const field = byId("name", HTMLInputElement);
  const current = () => (game.me === null ? "" : game.nameOf(game.me));
  game.track(current, () => {
    if (document.activeElement !== field) field.value = current();
  });
  field.addEventListener("change", async () => {
    const refusal = await game.connection.command({ type: "rename", name: field.value });
    note.report(refusal);
    if (!refusal) remember("name", current());
    field.value = current();
  });
  byId("naming").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!byId("side").classList.contains("open")) byId("board").focus();
  });
}
