/** Each hidden cell's chance of a mine, as a tint and, where it can be read, a percentage. */

import { FLAG, HIDDEN } from "../board/cells.js";
import { percent } from "../shared/format.js";
import { INK } from "./palette.js";
import { FONT } from "./rulers.js";

const SAFE = "#7df0a6";
// Below this size of a cell, in CSS pixels, a percentage could not be read.
const LABELLED_CELL = 16;
// Below this one, its sign is left out to make room for the digits.
const ROOMY_CELL = 32;

/**
 * @param {import("./brush.js").Brush} brush
 * @param {import("../board/board.js").Board} board
 * @param {number[][]} probability by row and column
 */
export function drawOdds({ ctx, camera }, board, probability) {
  const side = camera.cell;
  const roomy = side >= ROOMY_CELL * camera.ratio;
  ctx.font = `700 ${side * (roomy ? 0.34 : 0.48)}px ${FONT}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  probability.flat().forEach((risk, index) => {
    // A flag that is sure to be right says all that there is to say.
    const doubted = board.at(index) === FLAG ? risk < 1 : board.at(index) === HIDDEN;
    if (!doubted || !camera.sees(index)) return;
    const { x, y } = camera.centreOf(index);
    // From pale yellow to red, and darker too, so that hue is not the only sign.
    ctx.fillStyle = risk === 0 ? SAFE : `hsl(${52 - 48 * risk} 100% ${88 - 24 * risk}%)`;
    ctx.beginPath();
    ctx.roundRect(x - side * 0.45, y - side * 0.45, side * 0.9, side * 0.9, side * 0.16);
    ctx.fill();
    ctx.fillStyle = INK;
    const label = roomy ? percent(risk) : percent(risk).replace(/[^<\d]/g, "");
    if (side >= LABELLED_CELL * camera.ratio) ctx.fillText(label, x, y, side * 0.82);
  });
}
