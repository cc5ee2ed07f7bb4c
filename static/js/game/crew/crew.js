/** The list of players: who they are, what holds them up, their points, Follow and Remove. */

import { badge } from "../../shared/badge.js";
import { byId, html, icon, setText } from "../../shared/dom.js";
import { headCount } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed, redraw, secondsToGo } from "../../shared/render.js";
import { number, t, tc, tn } from "../../shared/words.js";
import { removePlayer } from "../host/removal.js";
import styles from "./crew.css" with { type: "css" };
import markup from "./crew.html" with { type: "text" };
import { mountNaming } from "./naming.js";
import { idleReason, isHere, teamOf } from "./seats.js";
import { mountStatus } from "./status.js";

/** @import { Player } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

document.adoptedStyleSheets.push(styles);

/** @param {Page} page */
export function mountCrew(page) {
  const { game } = page;
  place(markup, "crew");
  mountNaming(page);
  mountStatus(page);

  // Nothing moves while a pointer is over the list, or another's Remove would slide under it.
  const list = byId("crew");
  /** @type {number[]} */
  let order = [];
  let pointedAt = false;
  list.onpointerenter = list.onpointerleave = ({ type }) => {
    pointedAt = type === "pointerenter";
    redraw();
  };

  page.render(() => {
    const seats = new Map(inOrder(game).map((player) => [player.id, player]));
    order = [...new Set([...(pointedAt ? order : []), ...seats.keys()])];
    keyed(
      list,
      order.map((id) => ({ id, player: seats.get(id) })),
      ({ id, player }) => (player ? id : `gap ${id}`),
      ({ player }) => (player ? createRow(page, player) : html("li", { class: "member" })),
      (row, { player }) => player && drawRow(page, row, player),
    );
    const playing = [...seats.values()].filter((seat) => !seat.crowd && isHere(game, seat)).length;
    const watching = game.presence.watchers;
    setText(byId("head-count"), headCount(playing, watching));
    setText(byId("crew-count"), number(playing));
    byId("locked").hidden = !game.state.locked;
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

/**
 * @param {Page} page
 * @param {Player} player
 */
function createRow(page, { id, crowd }) {
  const { cursors } = page;
  const row = copy("member");
  const [follow, remove] = row.querySelectorAll("button");
  row.prepend(crowd ? html("span", { class: "badge crowd" }, icon("crew")) : badge(id));
  follow.id = `follow-${id}`;
  follow.onclick = () => cursors.follow(cursors.followed === id ? null : id);
  remove.id = `remove-${id}`;
  remove.onclick = () => removePlayer(page, id);
  return row;
}

/**
 * @param {Page} page
 * @param {Element} row
 * @param {Player} player
 */
function drawRow({ game, cursors }, row, player) {
  const { id } = player;
  const [who, labels, points, follow, remove] = /** @type {NodeListOf<HTMLElement>} */ (
    row.querySelectorAll("bdi, small, b, button")
  );
  const [name, here, scored] = [game.nameOf(id), isHere(game, player), showsPoints(game, id)];
  row.classList.toggle("away", !here);
  row.classList.toggle("stunned", game.stunnedFor(id) > 0);
  setText(who, name);
  setText(labels, describe(game, player, here));
  setText(points, scored ? number(game.pointsOf(id)) : "");
  points.title = scored
    ? tn("{n} point in this round", "{n} points in this round", game.pointsOf(id))
    : "";
  follow.title = t("Follow {name}", { name });
  follow.ariaPressed = String(cursors.followed === id);
  follow.classList.toggle("absent", !here || id === game.me || !scored);
  remove.title = t("Remove {name}", { name });
  remove.classList.toggle("absent", player.host || player.crowd);
}

/**
 * While a race runs, the server tells only of the team whose board this page shows.
 * @param {Game} game
 * @param {number} player
 */
function showsPoints(game, player) {
  const { race } = game.state;
  if (!race) return true;
  const team = teamOf(game, player);
  return !game.awaitingStart && team !== null && (game.over || team === race.team);
}

/**
 * @param {Game} game
 * @param {Player} player
 * @param {boolean} here
 */
function describe(game, player, here) {
  const { id, host, bot, crowd } = player;
  const seconds = secondsToGo(game.stunnedFor(id));
  if (seconds) return t("hit a mine · stunned {seconds} s", { seconds });
  if (crowd) return here ? t("the watchers, by vote") : t("the watchers · not voting");
  const team = teamOf(game, id);
  return [
    id === game.me && tc("player", "you"),
    host && tc("player", "host"),
    bot && tc("player", "bot"),
    game.state.race && (team ? t("team {team}", { team }) : t("not racing")),
    here ? whyIdle(idleReason(game, id)) : whyAway(game, player),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} [reason] the other reasons hold for everyone, and show elsewhere */
function whyIdle(reason) {
  if (reason === "guess") return t("leaves the guess to you");
  if (reason === "first_click") return t("waits for the first dig");
  return reason === "busy" && t("waits for the solver");
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function whyAway(game, { bot }) {
  const waits = bot && game.state.players.every((other) => other.bot || !isHere(game, other));
  return waits ? t("waits for a player") : tc("player", "away");
}
