/** Votes on the board. Every shape stays inside its hidden cell, so no number is ever covered. */

import { FLAG } from "../board/cells.js";
import { intl } from "../shared/format.js";
import { INK, PAPER } from "./palette.js";
import { FONT } from "./rulers.js";

/** @import { Board } from "../board/board.js" */
/** @import { CellVotes, VoteKind } from "../game/state/votes.js" */
/** @import { Brush } from "./brush.js" */

// From the fewest votes to the most.
const HEAT = ["#ffe9b0", "#ffc772", "#ff9d4d", "#ff7345"];
const OWN = "#5dffc8";
// Paths in a square of 100. A spade and a flag tell the kinds apart, not their colours.
const ICONS = {
  dig: new Path2D("M36 8H64V19H56V46H74V66C74 80 62 88 50 95C38 88 26 80 26 66V46H44V19H36Z"),
  flag: new Path2D("M24 8H36V12L86 35L36 58V94H24Z"),
};
// Below this size of a cell, in CSS pixels, a count could not be read.
const COUNTED_CELL = 26;

/**
 * @param {Brush} brush
 * @param {Board} board
 * @param {CellVotes[]} top most votes first
 */
export function drawHeatMap(brush, board, top) {
  const { ctx, camera, side } = brush;
  const drawn = new Set();
  for (const { index, kind, count } of top) {
    // A cell with votes of both kinds shows the kind that leads.
    if (drawn.has(index) || !camera.sees(index)) continue;
    drawn.add(index);
    const { x, y } = camera.centreOf(index);
    const heat = HEAT[Math.ceil((count / top[0].count) * HEAT.length) - 1];
    // A flag stays in sight, and a vote to dig it takes a corner.
    const [offset, radius] = board.at(index) === FLAG ? [0.22, 0.25] : [0, 0.45];
    const centre = { x: x + side * offset, y: y + side * offset };
    // Round, since a square of these colours is a player's flag.
    ctx.beginPath();
    ctx.arc(centre.x, centre.y, side * radius, 0, 2 * Math.PI);
    ctx.fillStyle = heat;
    ctx.fill();
    if (!camera.legible) continue;
    if (offset || side < COUNTED_CELL * camera.ratio) {
      drawIcon(ctx, kind, centre.x, centre.y, side * radius * 1.3);
    } else {
      drawIcon(ctx, kind, x, y - side * 0.15, side * 0.34);
      ctx.font = `800 ${side * 0.31}px ${FONT}`;
      ctx.textAlign = "center";
      ctx.textBaseline = "alphabetic";
      const votes = intl(Intl.NumberFormat, { notation: "compact" }).format(count);
      ctx.fillText(votes, x, y + side * 0.28, side * 0.52);
    }
  }
}

/**
 * This watcher's vote: a frame, with its kind in a corner.
 * @param {Brush} brush
 * @param {{index: number, kind: VoteKind}} vote
 */
export function drawOwnVote(brush, { index, kind }) {
  const { ctx, camera, side } = brush;
  const { x, y } = camera.centreOf(index);
  ctx.beginPath();
  ctx.roundRect(x - side * 0.44, y - side * 0.44, side * 0.88, side * 0.88, side * 0.14);
  strokeWithEdge(ctx, OWN, side * 0.07);
  ctx.beginPath();
  ctx.roundRect(x - side * 0.48, y - side * 0.48, side * 0.34, side * 0.34, side * 0.12);
  ctx.fillStyle = OWN;
  ctx.fill();
  drawIcon(ctx, kind, x - side * 0.31, y - side * 0.31, side * 0.26);
}

/**
 * The ring on the leading cell, which runs out when the crowd moves.
 * @param {Brush} brush
 * @param {number} index
 * @param {number} share of the ballot's time that is left
 */
export function drawBallotRing({ ctx, camera, side }, index, share) {
  const { x, y } = camera.centreOf(index);
  ctx.beginPath();
  ctx.arc(x, y, side * 0.435, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
  strokeWithEdge(ctx, PAPER, side * 0.08);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} colour
 * @param {number} width
 */
function strokeWithEdge(ctx, colour, width) {
  ctx.strokeStyle = INK;
  ctx.lineWidth = width * 1.6;
  ctx.stroke();
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {VoteKind} kind
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function drawIcon(ctx, kind, x, y, size) {
  ctx.fillStyle = INK;
  ctx.save();
  ctx.translate(x - size / 2, y - size / 2);
  ctx.scale(size / 100, size / 100);
  ctx.fill(ICONS[kind]);
  ctx.restore();
}
