/** Why someone cannot move: a mine and its stun, a team that is out, a bot that will not guess. */

import { EXPLODED } from "../../board/cells.js";
import { unlimitedLives } from "../../shared/format.js";
import { secondsToGo } from "../../shared/render.js";
import { t, tn } from "../../shared/words.js";
import { idleReason, namesOf } from "./seats.js";

/** @import { Diff } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountStatus(page) {
  const { game, note } = page;
  page.render(() => {
    const stunned = secondsToGo(game.stunnedFor(game.me)) > 0;
    document.body.classList.toggle("stunned", stunned && !game.sidelined);
    document.body.classList.toggle("held", game.me !== null && !game.over && !game.canMove);
  });
  note.offer("status", () => (game.loaded ? ownStatus(game) : ""));
  note.offer("crew", () => (game.loaded && !game.over ? crewStatus(game) : ""));
  game.on("diff", (diff, _, before) => {
    if (game.state.lives >= before.lives || game.over) return;
    // A line that counts a stun down says it already, and a flash would cover the count.
    const counted = game.sidelined || game.state.stunned.some(([id]) => game.stunnedFor(id));
    if (counted) note.speak(describeHit(game, diff));
    else note.flash(describeHit(game, diff));
  });
}

/** @param {Game} game */
function ownStatus(game) {
  if (game.sidelined && game.deserted) {
    return t("Nobody with a life left is here, so you can finish the race.");
  }
  if (game.sidelined === "out") {
    return t("Your team is out of lives. Its place depends on how far the others get.");
  }
  if (game.sidelined)
    return t("You are not in this race. You can join a team before the next one.");
  const seconds = secondsToGo(game.stunnedFor(game.me));
  return seconds ? t("You hit a mine, and are stunned for {seconds} s.", { seconds }) : "";
}

/** @param {Game} game */
function crewStatus(game) {
  if (game.startsIn && game.me !== null) return t("Get ready, and study the opening.");
  const stunned = game.state.stunned.map(([id]) => id).filter((id) => game.stunnedFor(id));
  if (stunned.length > 0) {
    return tn(
      "{names} hit a mine: stunned for {seconds} s.",
      "{names} hit a mine: stunned for {seconds} s.",
      stunned.length,
      {
        names: namesOf(game, stunned),
        seconds: secondsToGo(Math.max(...stunned.map((id) => game.stunnedFor(id)))),
      },
    );
  }
  const mates = game.myTeam?.players ?? game.state.players.map(({ id }) => id);
  const bot = game.canMove && mates.find((id) => idleReason(game, id) === "guess");
  if (!bot) return "";
  return t("{name} sees no safe cell, and leaves the guess to you.", { name: game.nameOf(bot) });
}

/**
 * @param {Game} game
 * @param {Diff} diff
 */
function describeHit(game, diff) {
  const { settings, lives } = game.state;
  const blasts = (diff.new_owners ?? []).filter(([at]) => game.board.cells[at] === EXPLODED);
  const hitters = [...new Set(blasts.map(([, player]) => player))];
  const names = namesOf(game, hitters);
  const hit = tn("{names} hit a mine.", "{names} hit a mine.", hitters.length, { names });
  if (unlimitedLives(settings)) return hit;
  return `${hit} ${tn("{n} life left.", "{n} lives left.", lives)}`;
}
