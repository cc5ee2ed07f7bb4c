/** One player in the list: who they are, what holds them up, their points, Follow and Remove. */

import { badge } from "../../../shared/badge.js";
import { button, html, icon, setText } from "../../../shared/dom.js";
import { count, number } from "../../../shared/format.js";
import { removePlayer } from "../removal.js";
import { idleReason, isHere, teamOf } from "../seats.js";
import { secondsLeft } from "../ticker.js";

/** @import { Player } from "../../../protocol.js" */
/** @import { Page } from "../../page.js" */
/** @import { Game } from "../../state/game.js" */

/** @type {Record<string, string>} The other reasons hold for everyone, and show elsewhere. */
const IDLE = {
  guess: "leaves the guess to you",
  first_click: "waits for the first dig",
  busy: "waits for the solver",
};

export class PlayerRow {
  #page;
  #player;
  #name = html("bdi");
  #labels = html("small");
  #points = html("b", { class: "points" });
  #follow;
  #remove;
  #drawn = "";

  /**
   * @param {Page} page
   * @param {Player} player
   */
  constructor(page, player) {
    const { cursors, game } = page;
    const { id } = player;
    this.#page = page;
    this.#player = player;
    const follow = () => cursors.follow(cursors.followed === id ? null : id);
    const remove = () => removePlayer(page, { ...this.#player, name: game.nameOf(id) });
    this.#follow = button({ id: `follow-${id}`, class: "tool" }, follow, icon("eye"));
    this.#remove = button({ id: `remove-${id}`, class: "tool for-hosts" }, remove, icon("close"));
    this.element = html(
      "li",
      { class: "member" },
      player.crowd ? html("span", { class: "badge crowd" }, icon("crew")) : badge(id),
      html("div", { class: "who" }, this.#name, this.#labels),
      this.#points,
      this.#follow,
      this.#remove,
    );
  }

  /** @param {Player} player */
  update(player) {
    const { game, cursors } = this.#page;
    const { id } = player;
    this.#player = player;
    const here = isHere(game, player);
    const name = game.nameOf(id);
    const labels = describe(game, player, here);
    const points = showsPoints(game, id) ? game.pointsOf(id) : null;
    const followed = cursors.followed === id;
    const drawn = JSON.stringify([here, name, labels, points, followed]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    this.element.classList.toggle("away", !here);
    this.element.classList.toggle("stunned", game.stunnedFor(id) > 0);
    setText(this.#name, name);
    setText(this.#labels, labels);
    setText(this.#points, points === null ? "" : number(points));
    this.#points.title = points === null ? "" : `${count(points, "point")} in this round`;
    this.#follow.title = `Follow ${name}`;
    this.#follow.ariaPressed = String(followed);
    this.#follow.classList.toggle("absent", !here || id === game.me || points === null);
    this.#remove.title = `Remove ${name}`;
    this.#remove.classList.toggle("absent", player.host || player.crowd);
  }
}

/**
 * While a race runs, the server tells only of the team whose board this page shows.
 * @param {Game} game
 * @param {number} player
 */
function showsPoints(game, player) {
  const { race } = game.state;
  if (!race) return true;
  if (game.awaitingStart) return false;
  const team = teamOf(game, player);
  return team !== null && (game.over || team === race.team);
}

/**
 * @param {Game} game
 * @param {Player} player
 * @param {boolean} here
 */
function describe(game, { id, host, bot, crowd }, here) {
  const stun = secondsLeft(game.stunnedFor(id));
  if (stun) return `hit a mine · stunned ${stun} s`;
  if (crowd) return here ? "the watchers, by vote" : "the watchers · not voting";
  const team = teamOf(game, id);
  const nobodyHere = game.state.players.every((other) => other.bot || !isHere(game, other));
  return [
    id === game.me && "you",
    host && "host",
    bot && "bot",
    game.state.race && (team ? `team ${team}` : "not racing"),
    here ? IDLE[idleReason(game, id) ?? ""] : bot && nobodyHere ? "waits for a player" : "away",
  ]
    .filter(Boolean)
    .join(" · ");
}
