/** Each player's share of the opened cells as it grew, in stacked bands. */

import { playerStyle } from "../draw/player_style.js";
import { byId, setText, svg } from "../shared/dom.js";
import { clockTime } from "../shared/format.js";
import { onRender } from "../shared/render.js";

/** @import { Timeline } from "./timeline.js" */

const WIDTH = 300;
const HEIGHT = 100;
const SAMPLES = 100;

/** @param {import("./replay.js").Replay} replay */
export function mountChart({ timeline }) {
  const span = timeline.timeAt(timeline.moves.length);
  const shares = sample(timeline, span);
  const total = [...shares.values()].reduce((sum, cells) => sum + cells[SAMPLES], 0) || 1;
  /** @type {(cells: number, step: number) => string} */
  const point = (cells, step) =>
    `${(step * WIDTH) / SAMPLES},${(HEIGHT * (1 - cells / total)).toFixed(1)}`;

  let floor = Array(SAMPLES + 1).fill(0);
  const bands = [...shares].map(([player, cells]) => {
    const ceiling = cells.map((own, step) => own + floor[step]);
    const points = [...ceiling.map(point), ...floor.map(point).reverse()].join(" ");
    floor = ceiling;
    return svg("polygon", { points, fill: playerStyle(player).colour });
  });
  const marker = svg("line", { y1: 0, y2: HEIGHT });
  byId("chart", SVGSVGElement).replaceChildren(...bands, marker);
  setText(byId("chart-end"), clockTime(span));

  onRender(() => {
    const x = span ? (WIDTH * timeline.timeAt(timeline.position)) / span : WIDTH;
    for (const end of ["x1", "x2"]) marker.setAttribute(end, String(x));
  });
}

/**
 * For each player, the cells that they had opened at evenly spaced times. The busiest come last,
 * and so on top, as in the table.
 * @param {Timeline} timeline
 * @param {number} span
 */
function sample(timeline, span) {
  /** @type {Map<number, number[]>} */
  const shares = new Map();
  timeline.moves.forEach(({ player, opened }, move) => {
    if (!opened) return;
    const cells = shares.get(player) ?? Array(SAMPLES + 1).fill(0);
    const step = span ? Math.ceil((SAMPLES * timeline.timeAt(move + 1)) / span) : 0;
    cells[Math.min(step, SAMPLES)] += opened;
    shares.set(player, cells);
  });
  for (const cells of shares.values()) {
    for (let step = 1; step <= SAMPLES; step++) cells[step] += cells[step - 1];
  }
  return new Map([...shares].sort(([, a], [, b]) => a[SAMPLES] - b[SAMPLES]));
}
