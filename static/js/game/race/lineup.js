/** The card that waits for a race or a daily round to be started, and the countdown after it. */

import { byId, html, setText } from "../../shared/dom.js";
import { intl } from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { keyed, redraw, secondsToGo } from "../../shared/render.js";
import { number, t, tc, worded } from "../../shared/words.js";
import { isHere, namesOf, teamOf } from "../crew/seats.js";
import styles from "./lineup.css" with { type: "css" };
import markup from "./lineup.html" with { type: "text" };
import { drawTeams } from "./teams.js";

/** @import { Command, Problem } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

document.adoptedStyleSheets.push(styles);

const COUNTDOWN_SECONDS = 3;

/** @param {Page} page */
export function mountLineup(page) {
  const { game } = page;
  place(markup, "lineup");
  /** @type {{refusal: Problem | null, about: string}} it holds until the lineup changes */
  let last = { refusal: null, about: "" };
  const lineup = () => `${game.state.seq} ${game.presence.online}`;
  /** @param {Command} command */
  const send = async (command) => {
    last = { refusal: await game.connection.command(command), about: lineup() };
    redraw();
  };
  byId("start-round").onclick = () => send({ type: "start", deal: game.state.deal });
  byId("lineup-bot").onclick = () => send({ type: "add_bot" });
  byId("lineup-invite").onclick = () => byId("open-invite").click();

  page.render(() => {
    const waits = game.awaitingStart && !game.over;
    if (!waits && byId("lineup").contains(document.activeElement)) byId("board").focus();
    byId("lineup").hidden = !waits;
    if (!waits) return;
    const { refusal, about } = last;
    setText(byId("lineup-problem"), refusal && about === lineup() ? worded(refusal) : "");
    drawCard(game);
    drawTeams(game, send);
  });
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

/** @param {Game} game */
function drawCard(game) {
  const { race, settings, players } = game.state;
  setText(byId("lineup-title"), race ? t("Teams") : dailyName(settings.date ?? ""));
  setText(
    byId("lineup-text"),
    race
      ? t("Each team gets the same minefield. The first to clear it wins.")
      : t(
          "Everyone gets these mines, and no guess is needed. A mine stuns for {seconds} s. The table ranks by mines hit, then by time.",
          { seconds: settings.stun },
        ),
  );
  byId("peeking").hidden = !(race && settings.show_boards);

  const here = players.filter((player) => isHere(game, player));
  const racing = new Set(here.map(({ id }) => teamOf(game, id)).filter(Boolean));
  const needsRivals = race !== null && racing.size < 2;
  // Those on a team who are away, and those who are here on none.
  const leftOut = players
    .filter((seat) => race && !seat.crowd && here.includes(seat) === !teamOf(game, seat.id))
    .map(({ id }) => id);
  const names = namesOf(game, leftOut);
  setText(byId("left-out"), names && t("A start now would leave out {names}.", { names }));

  byId("awaiting-start").hidden = mayStart(game);
  byId("lineup-actions").hidden = !mayStart(game);
  const start = byId("start-round");
  setText(start.children[1], race ? t("Start the race") : tc("verb", "Start"));
  start.classList.toggle("primary", !needsRivals);
  byId("lineup-bot").hidden = !race || game.role !== "host";
  setText(byId("lineup-invite"), race ? t("Invite rivals") : t("Invite a crew"));
  byId("lineup-invite").classList.toggle("primary", needsRivals);
}

/** @param {string} date */
function dailyName(date) {
  const days = intl(Intl.DateTimeFormat, {
    dateStyle: /** @type {const} */ ("long"),
    timeZone: "UTC",
  });
  return t("The daily board of {date}", { date: days.format(Date.parse(date)) });
}

/** @param {Page} page */
function mountCountdown(page) {
  const { game, note, layout, stage } = page;
  let announced = 0;
  page.render(() => {
    // This page's idea of the server's clock may lag a little, which must not show as a 4.
    const seconds = Math.min(secondsToGo(game.startsIn), COUNTDOWN_SECONDS);
    byId("countdown").hidden = seconds === 0;
    // Each second is a new element, so that it pops.
    keyed(byId("countdown"), seconds ? [number(seconds)] : [], String, () => html("b"), setText);
    if (seconds === announced) return;
    if (announced === 0 && game.me !== null && !game.sidelined) {
      // These seconds are for studying the opening, which is in the middle. Nothing may cover it.
      layout.closeDrawer();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      const { board } = game;
      const middle = board.index(board.rows >> 1, board.cols >> 1);
      if (stage.camera.overflows) stage.cameraController.centreOn(middle);
    }
    announced = seconds;
    if (seconds) note.speak(number(seconds));
    else if (!game.awaitingStart) note.flash(t("Go!"));
  });
}
