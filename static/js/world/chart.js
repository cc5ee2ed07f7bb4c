/** The whole world from the server's coarse overview, for where this page holds no live cells. */

import { contextOf } from "../draw/sprites.js";

/** @import { Overview } from "../protocol.js" */
/** @import { Palette } from "../draw/palette.js" */

const NEWLY_CLEARED = "#ffc93c";

/**
 * A picture with a pixel for each block.
 * @param {Overview} overview
 * @param {Palette} colours
 * @param {string | null} earlier the digits of an earlier overview, to mark what is new since
 */
export function drawChart({ rows, cols, cleared }, colours, earlier) {
  const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  const ctx = contextOf(canvas);
  ctx.fillStyle = colours.deep;
  ctx.fillRect(0, 0, cols, rows);
  for (let block = 0; block < cleared.length; block++) {
    if (cleared[block] === "0") continue;
    ctx.globalAlpha = Number(cleared[block]) / 9;
    ctx.fillStyle = earlier && cleared[block] > earlier[block] ? NEWLY_CLEARED : colours.land;
    ctx.fillRect(block % cols, Math.floor(block / cols), 1, 1);
  }
  return canvas;
}
