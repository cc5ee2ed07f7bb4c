/** What ties a game to /learn: the one offer of the lessons, and the record of rounds played. */

import { noteRound, progress } from "../../learn/progress/record.js";
import { byId } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { recall, remember } from "../../shared/storage.js";
import { visits } from "../../shared/visits.js";
import styles from "./offer.css" with { type: "css" };
import markup from "./offer.html" with { type: "text" };

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountLearning(page) {
  const { game } = page;
  game.onMessage("recap", (recap) => game.loaded && keepRound(game, recap));
  const hasPlayed = visits().some((visit) => visit.id !== game.id && (visit.host || visit.player));
  if (!hasPlayed && !progress().lessons.length && !recall("lessons-offered")) offerLessons(page);
}

/**
 * It stands where the first tip would, until its reader moves or closes it.
 * @param {Page} page
 */
function offerLessons(page) {
  const { game, play } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup, "lessons-offer");
  let [closed, shown] = [false, false];
  byId("close-lessons-offer").onclick = () => {
    closed = true;
    byId("board").focus();
  };
  page.render(() => {
    const due = !closed && game.canMove && play.moves.origin === null;
    byId("lessons-offer").hidden = !due;
    if (due && !shown) remember("lessons-offered", true);
    shown ||= due;
  });
}

/**
 * A race is left out, since its ending is not this player's board's.
 * @param {Page["game"]} game
 * @param {import("../../protocol.js").Recap} recap
 */
function keepRound({ state, me, elapsed }, { round, bbbv }) {
  const { settings, result, race, status, ended_at: at } = state;
  const { difficulty, custom, daily } = settings;
  const own = result?.tallies.find(({ player }) => player === me);
  if (round !== state.round || race || !result || !own || !difficulty || !at) return;
  const won = status === "won";
  const unaided = result.tallies.length === 1 && !result.hints && !result.bots && !own.mines;
  const timing =
    won && unaided && (daily || !custom) && bbbv ? { milliseconds: elapsed, bbbv } : {};
  noteRound({ at, difficulty, won, ...timing });
}
