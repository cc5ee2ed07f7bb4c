/** The table of standings, with what each player scored in the last round. */

import { html, icon } from "../../../shared/dom.js";
import { count, number } from "../../../shared/format.js";

/** @import { GameState, Standing, Tally } from "../../../protocol.js" */
/** @import { Game } from "../../state/game.js" */

/**
 * @param {Game} game
 * @param {GameState} [last] how the last round ended, if this page saw it
 */
export function standingsTable(game, last) {
  const { standings, standings_rounds } = game.state;
  if (standings.length === 0) {
    const rules =
      "Each safe cell that you dig scores 1, and a mine −5. At the end, a right flag scores 1 and a wrong one −1.";
    return html("small", {}, `The standings start when a round is won or lost. ${rules}`);
  }
  const points = new Map(last?.points);
  const who = html("span", { class: "unseen" }, "Player");
  const columns = [who, ...(last ? [`Round ${last.round}`] : []), "Total"];
  const rows = standings.map((standing) => {
    const { player } = standing;
    const tally = last?.result?.tallies.find((tally) => tally.player === player);
    return html(
      "tr",
      { class: player === game.me && "own" },
      html(
        "th",
        { scope: "row" },
        html("span", { class: "rank" }, number(rank(standing, standings))),
        html("bdi", {}, game.nameOf(player)),
        standing.wins > 0 && racesWon(standing.wins),
        tally && html("small", {}, describeTally(tally)),
      ),
      last && html("td", {}, signed(points.get(player))),
      html("td", {}, html("b", {}, number(standing.points))),
    );
  });
  return html(
    "table",
    { id: "standings" },
    html("caption", {}, `Standings over ${count(standings_rounds, "round")}`),
    html("thead", {}, html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, ...rows),
  );
}

/**
 * Equals share one.
 * @param {Standing} standing
 * @param {Standing[]} standings best first
 */
function rank({ points, wins }, standings) {
  return 1 + standings.findIndex((other) => other.points === points && other.wins === wins);
}

/** @param {number} wins */
function racesWon(wins) {
  const label = `${count(wins, "race")} won`;
  const attributes = { class: "wins", role: "img", title: label, "aria-label": label };
  return html("span", attributes, icon("trophy"), number(wins));
}

/** @param {number | undefined} points */
function signed(points) {
  return points === undefined ? "–" : `${points > 0 ? "+" : ""}${number(points)}`;
}

/** @param {Tally} tally */
function describeTally({ cells, flags, mines }) {
  return `${count(cells, "cell")} · ${count(flags, "flag")} · ${count(mines, "mine")} hit`;
}
