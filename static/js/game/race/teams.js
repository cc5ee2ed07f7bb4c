/** A race's teams before its start: who is in which, and the controls that move them. */

import { badge } from "../../shared/badge.js";
import { byId, html, setText } from "../../shared/dom.js";
import { copy } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { t, tc } from "../../shared/words.js";
import { isHere, teamOf } from "../crew/seats.js";

/** @import { Command, Player } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

/** @typedef {(command: Command) => void} Send */

/**
 * Those who sit the race out are team null.
 * @param {Game} game
 * @param {Send} send
 */
export function drawTeams(game, send) {
  const { race, players } = game.state;
  const teams = race ? [...race.boards.map(({ team }) => team), null] : [];
  const create = (/** @type {number | null} */ team) => {
    const box = copy("team");
    const [join] = box.querySelectorAll("button");
    box.id = `team-${team ?? "none"}`;
    join.id = `join-${team ?? "none"}`;
    join.onclick = () => teamOf(game, game.me) === team || send({ type: "team", team });
    return box;
  };
  byId("teams").hidden = !race;
  keyed(byId("teams"), teams, String, create, (box, team) => {
    const [title, join, list] = box.querySelectorAll("h3, button, ul");
    const members = players.filter(({ id, crowd }) => !crowd && teamOf(game, id) === team);
    const own = members.some(({ id }) => id === game.me);
    box.hidden = team === null && game.me === null && members.length === 0;
    box.classList.toggle("own", own);
    setText(title, team ? t("Team {team}", { team }) : t("Not racing"));
    setText(join, team === null ? t("Sit out") : own ? t("Joined") : t("Join"));
    join.ariaDisabled = own ? "true" : null;
    join.ariaLabel = team && !own ? t("Join team {team}", { team }) : null;
    keyed(
      list,
      members,
      ({ id }) => id,
      ({ id }) => createRacer(id, send),
      (row, player) => drawRacer(game, row, player, teams),
    );
  });
}

/**
 * @param {number} player
 * @param {Send} send
 */
function createRacer(player, send) {
  const row = copy("racer");
  const [mover] = row.querySelectorAll("select");
  row.prepend(badge(player));
  mover.id = `move-${player}`;
  mover.onchange = () => send({ type: "team", team: Number(mover.value) || null, player });
  return row;
}

/**
 * @param {Game} game
 * @param {Element} row
 * @param {Player} player
 * @param {(number | null)[]} teams
 */
function drawRacer(game, row, player, teams) {
  const { id, bot } = player;
  const [who, label] = row.querySelectorAll("bdi, small");
  const [mover] = row.querySelectorAll("select");
  const [name, here, own] = [game.nameOf(id), isHere(game, player), id === game.me];
  const labels = [
    own && tc("player", "you"),
    !here && tc("player", "away"),
    bot && tc("player", "bot"),
  ];
  row.classList.toggle("away", !here);
  setText(who, name);
  setText(label, labels.find(Boolean) || "");
  mover.hidden = game.role !== "host" || own;
  mover.title = t("Move {name}", { name });
  keyed(
    mover,
    teams,
    String,
    (team) => html("option", { value: team ?? 0 }),
    (option, team) => setText(option, team ? t("Team {team}", { team }) : t("Sit out")),
  );
  const now = String(teamOf(game, id) ?? 0);
  if (mover.value !== now) mover.value = now;
}
