/** The border of a sea chart: a chequered frame round the cells in view, and their labels. */

import { columnName } from "../board/cells.js";

/** @import { Camera } from "./camera.js" */
/** @import { Palette } from "./palette.js" */

export const FONT = "Inter, system-ui, sans-serif";
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
// In CSS pixels.
const BAND = 5;
const GAP = 2;
const LETTER = 7;

/**
 * The room that the frame and the labels need on each side, in CSS pixels.
 * @param {number} rows
 * @param {boolean} labelled
 * @param {number} scale of the labels
 */
export function margins(rows, labelled, scale) {
  const edge = BAND + GAP + 1;
  const left = labelled ? edge + (5 + LETTER * String(rows).length) * scale : edge;
  return { left, top: labelled ? edge + 16 * scale : edge, right: edge, bottom: edge };
}

/**
 * A ground for the labels, where the page behind them is transparent.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Camera} camera
 * @param {Palette} colours
 * @param {number} scale of the labels
 */
export function drawPlate(ctx, { shown, ratio, rows }, colours, scale) {
  const room = margins(rows, true, scale);
  const [left, top] = [shown.left - room.left * ratio, shown.top - room.top * ratio];
  const [right, bottom] = [shown.right + room.right * ratio, shown.bottom + room.bottom * ratio];
  ctx.beginPath();
  ctx.roundRect(left, top, right - left, bottom - top, 6 * scale * ratio);
  ctx.rect(shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top);
  ctx.fillStyle = colours.ground;
  ctx.fill("evenodd");
}

/**
 * On a side where the board goes on out of view, the frame is only a hairline.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Camera} camera
 * @param {Palette} colours
 */
export function drawFrame(ctx, camera, colours) {
  const [band, gap, line] = [BAND, GAP, 1].map((css) => Math.round(css * camera.ratio) || 1);
  const { shown, cell, x, y, rows, cols } = camera;
  const length = stepFor(camera, 16) * cell;
  const sides = [
    { upright: false, at: shown.top, out: -1, end: y },
    { upright: false, at: shown.bottom, out: 1, end: y + rows * cell },
    { upright: true, at: shown.left, out: -1, end: x },
    { upright: true, at: shown.right, out: 1, end: x + cols * cell },
  ];
  for (const { upright, at, out, end } of sides) {
    const [from, to] = (upright ? [shown.top, shown.bottom] : [shown.left, shown.right]).map(
      Math.round,
    );
    /** @type {(colour: string, first: number, last: number, near: number, depth: number) => void} */
    const strip = (colour, first, last, near, depth) => {
      const edge = Math.round(at) + out * near;
      ctx.fillStyle = colour;
      if (upright) ctx.fillRect(edge, first, out * depth, last - first);
      else ctx.fillRect(first, edge, last - first, out * depth);
    };
    if (Math.abs(at - end) > 1) {
      strip(colours.label, from, to, 0, line);
      continue;
    }
    strip(colours.ground, from - gap, to + gap, 0, gap);
    strip(colours.frame, from - gap - band, to + gap + band, gap, band);
    for (const [first, last] of chequers(upright ? y : x, length, from, to)) {
      strip(colours.ground, first, last, gap + line, band - 2 * line);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Camera} camera
 * @param {Palette} colours
 * @param {number | null} pointed the cell whose labels stand out
 * @param {number} scale
 */
export function drawLabels(ctx, camera, colours, pointed, scale) {
  const { shown, ratio, cols } = camera;
  const cells = camera.cellsIn(shown);
  const away = (BAND + GAP + 2 + 2 * scale) * ratio;
  /** @type {(text: string, x: number, y: number, strong: boolean) => void} */
  const write = (text, x, y, strong) => {
    ctx.fillStyle = strong || scale > 1 ? colours.text : colours.label;
    ctx.fillText(text, x, y);
    if (strong) ctx.fillText(text, x + ratio / 2, y);
  };
  ctx.font = `600 ${10.5 * scale * ratio}px ${FONT}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "alphabetic";
  // Fonts differ, so a label is given the room of this font's broad letters.
  const broad = ctx.measureText("N".repeat(columnName(cells.right - 1).length)).width / ratio;
  const across = stepFor(camera, broad + 4 * scale);
  for (let col = Math.ceil(cells.left / across) * across; col < cells.right; col += across) {
    const { x } = camera.pointAt(0, col);
    if (x < shown.left || x > shown.right) continue;
    write(columnName(col), x, shown.top - away, pointed !== null && pointed % cols === col);
  }
  ctx.textAlign = "right";
  ctx.textBaseline = "middle";
  const down = stepFor(camera, 15 * scale);
  const pointedRow = pointed === null ? null : Math.floor(pointed / cols);
  for (let row = Math.ceil((cells.top + 1) / down) * down - 1; row < cells.bottom; row += down) {
    const { y } = camera.pointAt(row, 0);
    if (y < shown.top || y > shown.bottom) continue;
    write(String(row + 1), shown.left - away, y, row === pointedRow);
  }
}

/**
 * The fewest cells that are this many CSS pixels long.
 * @param {Camera} camera
 * @param {number} room
 */
function stepFor(camera, room) {
  return STEPS.find((step) => step * camera.cell >= room * camera.ratio) ?? 1000;
}

/**
 * Every other stretch of `length` from `origin`, cut to lie between `from` and `to`.
 * @param {number} origin
 * @param {number} length
 * @param {number} from
 * @param {number} to
 */
function* chequers(origin, length, from, to) {
  const skipped = Math.floor((from - origin) / (2 * length));
  for (let start = origin + skipped * 2 * length; start < to; start += 2 * length) {
    const [first, last] = [Math.max(start, from), Math.min(start + length, to)].map(Math.round);
    if (last > first) yield [first, last];
  }
}
