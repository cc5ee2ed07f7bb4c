/** What the lessons draw over the cells: the reach of a number, and the odds of a guess. */

import { isOpen } from "../board/cells.js";
import { PAPER } from "../draw/palette.js";
import { percent } from "../shared/format.js";

/** @import { Brush } from "../draw/brush.js" */
/** @import { Highlights } from "../draw/marks.js" */

const REACH = "#ffd45e";

/**
 * Tints the cells around a number that is ringed alone, which shows what "around" means.
 * @param {Brush} brush
 * @param {import("../board/board.js").Board} board
 * @param {Highlights} highlights
 */
export function drawReach({ ctx, camera }, board, highlights) {
  const [ringed, another] = highlights.filter(([, role]) => role === "proof");
  if (!ringed || another || !isOpen(board.cells[ringed[0]])) return;
  const { x, y } = camera.centreOf(ringed[0]);
  const [side, line] = [camera.cell, 3 * camera.ratio];
  const left = Math.max(x - 1.5 * side, camera.x) + line / 2;
  const top = Math.max(y - 1.5 * side, camera.y) + line / 2;
  const right = Math.min(x + 1.5 * side, camera.x + camera.cols * side) - line / 2;
  const bottom = Math.min(y + 1.5 * side, camera.y + camera.rows * side) - line / 2;
  ctx.save();
  Object.assign(ctx, { fillStyle: `${REACH}30`, strokeStyle: REACH, lineWidth: line });
  ctx.beginPath();
  ctx.roundRect(left, top, right - left, bottom - top, side / 8);
  ctx.fill();
  ctx.stroke();
  ctx.restore();
}

/**
 * @param {Brush} brush
 * @param {Map<number, number>} [odds]
 */
export function drawOdds({ ctx, camera }, odds = new Map()) {
  const font = `700 ${camera.cell * 0.3}px Inter, system-ui, sans-serif`;
  ctx.save();
  Object.assign(ctx, { font, fillStyle: PAPER, textAlign: "center", textBaseline: "middle" });
  for (const [cell, risk] of odds) {
    const { x, y } = camera.centreOf(cell);
    ctx.fillText(percent(risk), x, y, camera.cell * 0.9);
  }
  ctx.restore();
}
