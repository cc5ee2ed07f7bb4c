/** A round's figures, what helped it along, and each player's part. */

import { badge } from "../shared/badge.js";
import { byId, html } from "../shared/dom.js";
import { count, duration, nameOf, number, percent } from "../shared/format.js";

/** @import { Report } from "../protocol.js" */

/** @param {Report} report */
export function showStats(report) {
  byId("figures").replaceChildren(
    ...figures(report).map(([name, value, meaning]) =>
      html(
        "div",
        {},
        html("dt", {}, name),
        html("dd", {}, value),
        html("dd", { class: "meaning" }, meaning),
      ),
    ),
  );
  byId("aids").replaceChildren(...aids(report).map((aid) => html("li", { class: "chip" }, aid)));

  const tallies = report.result.tallies.toSorted(
    (a, b) => b.points - a.points || b.cells - a.cells,
  );
  const opened = tallies.reduce((sum, { cells }) => sum + cells, 0);
  byId("tallies").replaceChildren(
    ...tallies.map(({ player, cells, flags, mines, points }) =>
      html(
        "tr",
        {},
        html(
          "th",
          { scope: "row" },
          badge(player),
          html("bdi", {}, nameOf(report.players, player)),
        ),
        ...[percent(cells / (opened || 1)), ...[cells, flags, mines, points].map(number)].map(
          (text) => html("td", {}, text),
        ),
      ),
    ),
  );
}

/** @param {Report} report */
function figures({ moves, started_at, ended_at, bbbv, bbbv_solved }) {
  // An abandoned round has no end, so its last move stands in.
  const time = started_at === null ? 0 : (ended_at ?? moves.at(-1)?.at ?? started_at) - started_at;
  const solved = bbbv_solved === bbbv ? "" : `${number(bbbv_solved)} / `;
  return [
    ["Time", duration(time), count(moves.length, "move")],
    ["3BV", bbbv === null ? "–" : solved + number(bbbv), "fewest digs needed"],
    ["3BV/s", time > 0 ? ((bbbv_solved * 1000) / time).toFixed(2) : "–", "the team’s speed"],
    [
      "Efficiency",
      moves.length ? `${Math.round((100 * bbbv_solved) / moves.length)}%` : "–",
      "3BV per move",
    ],
  ];
}

/** @param {Report} report */
function aids({ result, settings, hits, status }) {
  const survived = hits.length > (status === "lost" && !settings.teams ? 1 : 0);
  return [
    result.hints > 0 && count(result.hints, "hint"),
    result.bots && "Bots played",
    settings.lives > 1 && (survived ? "Used extra lives" : "Had extra lives"),
    settings.custom && (settings.daily ? "Daily board" : "Chosen board"),
  ].filter((aid) => aid !== false);
}
