/** The celebration after a round: its result, places and awards, and the standings. */

import styles from "../../../../css/scores.css" with { type: "css" };
import { badge } from "../../../shared/badge.js";
import { byId, html, icon } from "../../../shared/dom.js";
import { count, list, ordinal, percent } from "../../../shared/format.js";
import { shareSwept } from "../race/bars.js";
import { chooseAwards } from "./awards.js";
import { headline } from "./headline.js";
import { describePace } from "./pace.js";
import { standingsTable } from "./standings.js";

/** @import { GameState, TeamProgress } from "../../../protocol.js" */
/** @import { Page } from "../../page.js" */
/** @import { Game } from "../../state/game.js" */
/** @import { Headline } from "./headline.js" */

/**
 * It is kept through the next round, which a teammate may open before one has read it.
 * @typedef {{state: GameState, headline: Headline, pace: string}} Finished
 */

document.adoptedStyleSheets.push(styles);

// Time to see the finished board and its confetti, before the card covers them.
const CARD_DELAY_MS = 1200;

/** @param {Page} page */
export function mountScores(page) {
  const { game, note } = page;
  /** @type {Finished | null} */
  let last = null;

  const draw = () => {
    const { state } = game;
    const ended = game.over && !state.halted;
    if (ended) last = { state, headline: headline(game), pace: describePace(game) };
    note.set("pace", ended && last ? last.pace : "");
    const parts = [...(last ? summary(game, last) : []), standingsTable(game, last?.state)];
    byId("scores").replaceChildren(...parts);
  };
  game.track(() => {
    const { round, result, standings, standings_rounds, players, race } = game.state;
    return [round, game.over, result, standings, standings_rounds, players, race?.team];
  }, draw);
  game.onMessage("recap", () => game.loaded && draw());
  presentResults(page);
}

/**
 * Brings the result into view when a round ends, and takes it away for the next.
 * @param {Page} page
 */
function presentResults({ game, layout }) {
  let presented = false;
  let timer = 0;
  game.track(
    () => [game.state.round, game.over],
    () => {
      const { status, race, settings, points, halted } = game.state;
      clearTimeout(timer);
      if (!game.over || halted) {
        layout.hideResult();
        if (presented && layout.pane === "scores") layout.select("crew");
        presented = false;
      } else if (race || settings.daily || points.length > 1) {
        // On a phone it would cover the mine that lost the round.
        const inUse = byId("crew-pane").matches(":hover, :focus-within") || layout.pane !== "crew";
        presented = layout.compact ? status === "won" || race !== null : !inUse;
        if (!presented) return;
        if (layout.compact) timer = setTimeout(() => layout.showResult(), CARD_DELAY_MS);
        else layout.showResult();
        byId("scores-pane").scrollTop = 0;
      }
    },
  );
}

/**
 * @param {Game} game
 * @param {Finished} finished
 */
function summary(game, { state, headline, pace }) {
  const earlier = state.round === game.state.round ? "" : `Round ${state.round} · `;
  const head = html(
    "header",
    { class: "result-head", "data-mood": headline.mood },
    html("h2", {}, headline.title),
    html("small", {}, [earlier + headline.detail, pace].filter(Boolean).join(" · ")),
  );
  const places = state.race?.boards
    .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map((team) => placeRow(game, state, team));
  const people = (state.result?.tallies ?? []).filter(({ player }) =>
    game.state.players.some(({ id, bot, crowd }) => id === player && (crowd || !bot)),
  );
  const awards = state.points.length > 1 ? chooseAwards(people) : [];
  return [
    head,
    ...(places ? [html("ul", { id: "places", "aria-label": "Places" }, ...places)] : []),
    html(
      "ul",
      { id: "awards", "aria-label": "Awards" },
      ...awards.map(({ title, why, player }) =>
        html(
          "li",
          { class: "row" },
          badge(player),
          html(
            "p",
            { class: "who" },
            html("b", {}, title),
            html("small", {}, html("bdi", {}, game.nameOf(player)), ` ${why}`),
          ),
          icon("star"),
        ),
      ),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {GameState} state
 * @param {TeamProgress} progress
 */
function placeRow(game, state, progress) {
  const { team, place, players } = progress;
  const ours = players.includes(game.me ?? 0) ? " (yours)" : "";
  const names =
    players.length > 4
      ? count(players.length, "player")
      : list(players.map((id) => game.nameOf(id)));
  return html(
    "li",
    { class: "row" },
    html("span", { class: "stamp", "data-place": place }, place ? ordinal(place) : "–"),
    html("p", { class: "who" }, html("b", {}, `Team ${team}${ours}`), html("small", {}, names)),
    html("b", {}, percent(shareSwept(state, progress))),
  );
}
