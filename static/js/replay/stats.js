/** A round's figures, what helped it along, and each player's part. */

import { badge } from "../shared/badge.js";
import { byId, html, setText } from "../shared/dom.js";
import { decimal, duration, intl, percent } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender } from "../shared/render.js";
import { number, t, tn } from "../shared/words.js";

/** @import { Report } from "../protocol.js" */

/** @param {import("./replay.js").Replay} replay */
export function mountStats(replay) {
  const { report } = replay;
  const tallies = report.result.tallies.toSorted(
    (a, b) => b.points - a.points || b.cells - a.cells,
  );
  const opened = tallies.reduce((sum, { cells }) => sum + cells, 0);

  onRender(() => {
    for (const [id, text] of Object.entries(figures(report))) setText(byId(id), text);
    keyed(
      byId("aids"),
      aids(report),
      (aid) => aid,
      (aid) => html("li", { class: "chip" }, aid),
    );
    keyed(
      byId("tallies"),
      tallies,
      ({ player }) => player,
      ({ player }) => playerRow("tally-row", player),
      (row, { player, cells, flags, mines, points }) =>
        fillRow(row, [
          replay.nameOf(player),
          percent(cells / (opened || 1)),
          ...[cells, flags, mines, points].map(number),
        ]),
    );
  });
}

/**
 * A table's row that begins with a player's badge.
 * @param {string} template
 * @param {number} player
 */
export function playerRow(template, player) {
  const row = copy(template);
  row.children[0].prepend(badge(player));
  return row;
}

/**
 * @param {Element} row
 * @param {string[]} texts the player's name, and then each cell
 */
export function fillRow(row, texts) {
  row.querySelectorAll("bdi, td").forEach((cell, index) => {
    setText(cell, texts[index]);
  });
}

/**
 * By the id of the element that shows each.
 * @param {Report} report
 */
function figures({ moves, started_at, ended_at, bbbv, bbbv_solved, race }) {
  const outAt = race?.boards.find(({ team }) => team === race.team)?.out_at;
  // An abandoned round has no end, so its last move stands in.
  const end = outAt ?? ended_at ?? moves.at(-1)?.at;
  const time = started_at === null ? 0 : Math.max((end ?? started_at) - started_at, 0);
  const solved = bbbv_solved === bbbv ? "" : `${number(bbbv_solved)} / `;
  // Chords and openings can take this past 100%.
  const efficiency = intl(Intl.NumberFormat, { style: "percent" });
  return {
    time: duration(time),
    moves: tn("{n} move", "{n} moves", moves.length),
    bbbv: bbbv === null ? "–" : solved + number(bbbv),
    pace: time > 0 ? decimal((bbbv_solved * 1000) / time, 2) : "–",
    efficiency: moves.length ? efficiency.format(bbbv_solved / moves.length) : "–",
  };
}

/** @param {Report} report */
function aids({ result, settings, hits, status }) {
  const survived = hits.length > (status === "lost" && !settings.teams ? 1 : 0);
  return [
    result.hints > 0 && tn("{n} hint", "{n} hints", result.hints),
    result.bots && t("Bots played"),
    settings.lives > 1 && (survived ? t("Used extra lives") : t("Had extra lives")),
    settings.custom && (settings.daily ? t("Daily board") : t("Chosen board")),
  ].filter((aid) => aid !== false);
}
