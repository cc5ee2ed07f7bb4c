/** The start of a race or a daily round: the card that waits for it, and the countdown. */

import styles from "../../../../css/race.css" with { type: "css" };
import { button, byId, html, icon, refill, setText } from "../../../shared/dom.js";
import { isHere } from "../seats.js";
import { everySecondLeft, secondsLeft } from "../ticker.js";
import { teamPicker } from "./teams.js";

/** @import { Problem } from "../../../protocol.js" */
/** @import { Page } from "../../page.js" */
/** @import { Game } from "../../state/game.js" */

document.adoptedStyleSheets.push(styles);

const PEEKING =
  "Watchers can see the boards in this race, so a racer could peek by the watch link.";

/** @param {Page} page */
export function mountStart(page) {
  const { game } = page;
  const card = byId("lineup");
  const body = html("div", { class: "stack" });
  const actions = html("div", { class: "row" });
  const problem = html("p", { id: "lineup-problem", class: "error", role: "alert" });
  card.append(body, html("footer", { class: "stack" }, problem, actions));
  /** @param {Promise<Problem | null>} sent */
  const report = async (sent) => setText(problem, (await sent)?.message ?? "");

  game.track(
    () => {
      const { race, players, round } = game.state;
      return game.awaitingStart && !game.over && [round, race, players, game.presence.online];
    },
    () => {
      const waits = game.awaitingStart && !game.over;
      if (!waits && card.contains(document.activeElement)) byId("board").focus();
      card.hidden = !waits;
      setText(problem, "");
      refill(body, waits ? explain(game, report) : []);
      refill(actions, waits ? offerStart(game, report) : []);
    },
  );
  mountCountdown(page);
}

/**
 * The host may, and any player while no host is here.
 * @param {Game} game
 */
export function mayStart(game) {
  const hostIsHere = game.state.players.some((player) => player.host && isHere(game, player));
  return game.role === "host" || (game.role === "player" && !hostIsHere);
}

/**
 * Resolves to the refusal, unless it is only that someone else was quicker.
 * @param {Game} game
 */
export async function startRound(game) {
  const refusal = await game.connection.command({ type: "start", deal: game.state.deal });
  return game.awaitingStart ? refusal : null;
}

/**
 * @param {Game} game
 * @param {(sent: Promise<Problem | null>) => void} report
 */
function explain(game, report) {
  const { race, settings } = game.state;
  const [title, text] = race
    ? ["Teams", "Each team gets the same minefield. The first to clear it wins."]
    : [
        `The daily board of ${settings.date}`,
        `Everyone gets these mines, and no guess is needed. A mine stuns for ${settings.stun} s. The table ranks by mines hit, then by time.`,
      ];
  return [
    html("header", {}, html("h2", { id: "lineup-title" }, title), html("small", {}, text)),
    ...(race && settings.show_boards ? [html("p", { class: "aside" }, PEEKING)] : []),
    ...(race ? [teamPicker(game, race, report)] : []),
  ];
}

/**
 * @param {Game} game
 * @param {(sent: Promise<Problem | null>) => void} report
 */
function offerStart(game, report) {
  const { race, players } = game.state;
  if (!mayStart(game)) return [html("p", { class: "waiting-for" }, "Waiting for the start…")];
  const here = players.filter((player) => isHere(game, player)).map(({ id }) => id);
  const manned = race?.boards.filter((team) => team.players.some((id) => here.includes(id)));
  const short = manned !== undefined && manned.length < 2;
  const start = button(
    { id: "start-round", class: short ? "button" : "button primary" },
    () => report(startRound(game)),
    icon("play"),
    race ? "Start the race" : "Start",
  );
  const invite = button(
    { id: "lineup-invite", class: short ? "button primary" : "button" },
    () => byId("open-invite").click(),
    race ? "Invite rivals" : "Invite a crew",
  );
  const addBot = button(
    { id: "lineup-bot", class: "button" },
    () => report(game.connection.command({ type: "add_bot" })),
    "Add a bot",
  );
  // Start comes first, so that it does not slide under the finger that added a bot.
  return [start, ...(race && game.role === "host" ? [addBot] : []), invite];
}

/** @param {Page} page */
function mountCountdown({ game, note }) {
  const display = byId("countdown");
  let shown = 0;
  everySecondLeft(game, () => {
    // This page's idea of the server's clock may lag a little, which must not show as a 4.
    const seconds = Math.min(secondsLeft(game.startsIn), 3);
    if (seconds === shown) return;
    shown = seconds;
    display.hidden = seconds === 0;
    display.replaceChildren(html("b", {}, String(seconds)));
    if (seconds) note.speak(String(seconds));
    else if (!game.awaitingStart) note.flash("Go!");
  });
}
