/** Why someone cannot move: a mine and its stun, a team that is out, a bot that will not guess. */

import { EXPLODED } from "../../board/cells.js";
import { count, list, unlimitedLives } from "../../shared/format.js";
import { idleReason } from "./seats.js";
import { everySecondLeft, secondsLeft } from "./ticker.js";

/** @import { Diff } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

const MAX_NAMED = 3;
const SIDELINED = {
  out: "Your team is out of lives. Its place depends on how far the others get.",
  outside: "You are not in this race. You can join a team before the next one.",
};

/** @param {Page} page */
export function mountStatus({ game, note }) {
  everySecondLeft(game, () => {
    const stun = secondsLeft(game.stunnedFor(game.me));
    const { sidelined } = game;
    document.body.classList.toggle("stunned", stun > 0 && !sidelined);
    document.body.classList.toggle("held", game.me !== null && !game.over && !game.canMove);
    const stunned = stun ? `You hit a mine, and are stunned for ${stun} s.` : "";
    note.set("status", sidelined ? SIDELINED[sidelined] : stunned);
    const ready = game.startsIn && game.me !== null ? "Get ready, and study the opening." : "";
    note.set("crew", game.over ? "" : ready || stunnedTeammates(game) || waitingBot(game));
  });
  game.on("diff", (diff, _, before) => {
    if (game.state.lives >= before.lives || game.over) return;
    const news = describeHit(game, diff);
    // The status line has it already, and a flash would cover its count.
    if (game.stunnedFor(game.me) || game.sidelined) note.speak(news);
    else note.flash(news);
  });
}

/**
 * @param {Game} game
 * @param {Diff} diff
 */
function describeHit(game, diff) {
  const { settings, lives } = game.state;
  const blasts = (diff.new_owners ?? []).filter(([at]) => game.board.cells[at] === EXPLODED);
  const hitters = [...new Set(blasts.map(([, player]) => player))];
  const stuns = hitters.some((player) => game.stunnedFor(player));
  const stun = stuns ? `: stunned for ${settings.stun} s` : "";
  const left = unlimitedLives(settings) ? "" : ` ${count(lives, "life", "lives")} left.`;
  return `${names(game, hitters)} hit a mine${stun}.${left}`;
}

/** @param {Game} game */
function stunnedTeammates(game) {
  const stunned = game.state.stunned.map(([id]) => id).filter((id) => game.stunnedFor(id));
  if (stunned.length === 0) return "";
  const seconds = secondsLeft(Math.max(...stunned.map((id) => game.stunnedFor(id))));
  return `${names(game, stunned)} hit a mine: stunned for ${seconds} s.`;
}

/** @param {Game} game */
function waitingBot(game) {
  const mates = game.myTeam?.players ?? game.state.players.map(({ id }) => id);
  const bot = game.canMove && mates.find((id) => idleReason(game, id) === "guess");
  return bot ? `${game.nameOf(bot)} sees no safe cell, and leaves the guess to you.` : "";
}

/**
 * @param {Game} game
 * @param {number[]} players
 */
function names(game, players) {
  if (players.length > MAX_NAMED) return count(players.length, "player");
  return list(players.map((player) => game.nameOf(player)));
}
