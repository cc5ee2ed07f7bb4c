/** A race's teams before its start: who is in which, and the controls that move them. */

import { badge } from "../../../shared/badge.js";
import { button, html } from "../../../shared/dom.js";
import { isHere, teamOf } from "../seats.js";

/** @import { Player, Problem, Race } from "../../../protocol.js" */
/** @import { Game } from "../../state/game.js" */

/** @typedef {(team: number | null, player?: number) => void} Move */

/**
 * @param {Game} game
 * @param {Race} race
 * @param {(sent: Promise<Problem | null>) => void} report
 */
export function teamPicker(game, race, report) {
  /** @type {Move} */
  const move = (team, player) => report(game.connection.command({ type: "team", team, player }));
  const teams = [...race.boards.map(({ team }) => team), null];
  const seats = game.state.players.filter(({ crowd }) => !crowd);
  const boxes = teams.map((team) => {
    const members = seats.filter(({ id }) => teamOf(game, id) === team);
    const own = members.some(({ id }) => id === game.me);
    if (team === null && game.me === null && members.length === 0) return null;
    const join = button(
      {
        id: `join-${team ?? "none"}`,
        class: "button small for-players",
        "aria-label": team && `${own ? "Joined" : "Join"} team ${team}`,
        "aria-disabled": own && "true",
      },
      () => own || move(team),
      team === null ? "Sit out" : own ? "Joined" : "Join",
    );
    return html(
      "section",
      { id: `team-${team ?? "none"}`, class: own ? "team own" : "team" },
      html("div", { class: "row" }, html("h3", {}, team ? `Team ${team}` : "Not racing"), join),
      html("ul", {}, ...members.map((player) => member(game, player, teams, move))),
    );
  });
  return html("div", { id: "teams" }, ...boxes);
}

/**
 * @param {Game} game
 * @param {Player} player
 * @param {(number | null)[]} teams
 * @param {Move} move
 */
function member(game, player, teams, move) {
  const { id, bot } = player;
  const here = isHere(game, player);
  const label = id === game.me ? "you" : !here ? "away" : bot && "bot";
  return html(
    "li",
    { class: here ? "row" : "row away" },
    badge(id),
    html("bdi", {}, game.nameOf(id)),
    label && html("small", {}, label),
    game.role === "host" && id !== game.me && mover(game, id, teams, move),
  );
}

/**
 * @param {Game} game
 * @param {number} player
 * @param {(number | null)[]} teams
 * @param {Move} move
 */
function mover(game, player, teams, move) {
  const now = teamOf(game, player);
  const label = `Move ${game.nameOf(player)}`;
  const select = html(
    "select",
    { id: `move-${player}`, "aria-label": label, title: label },
    ...teams.map((team) =>
      html(
        "option",
        { value: team ?? 0, selected: team === now },
        team ? `Team ${team}` : "Sit out",
      ),
    ),
  );
  select.addEventListener("change", () => {
    move(Number(select.value) || null, player);
    // It is drawn anew once the server has moved them, and a refusal leaves it true.
    select.value = String(now ?? 0);
  });
  return select;
}
