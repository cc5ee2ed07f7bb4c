/** Which cells to ask the server for, given those in view. */

/** @import { Box } from "../draw/camera.js" */

const TILE = 32;
const MAX_SIDE = 256;
// Cells beyond the view that are asked for too, so that a pan finds them there.
const MARGIN = 8;

/**
 * Whole tiles around the view, or around its middle if it is larger than a window may be.
 * @param {Box} view in cells
 * @param {{rows: number, cols: number}} board
 */
export function windowFor({ left, top, right, bottom }, board) {
  const [row, rows] = span(top, bottom, board.rows);
  const [col, cols] = span(left, right, board.cols);
  return { row, col, rows, cols };
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} length
 */
function span(from, to, length) {
  const start = Math.max(Math.floor((from - MARGIN) / TILE), 0) * TILE;
  const size = Math.min(Math.ceil((to + MARGIN) / TILE) * TILE, length) - start;
  const excess = Math.max(size - MAX_SIDE, 0);
  return [start + Math.floor(excess / 2 / TILE) * TILE, size - excess];
}

/**
 * The cell that an address such as `#120,45` names, if it is on the board.
 * @param {string} hash
 * @param {{rows: number, cols: number}} [board] one of any size, if it is not known yet
 */
export function placeIn(hash, { rows, cols } = { rows: 1000, cols: 1000 }) {
  const [, row, col] = hash.match(/^#(\d+)(?:,|%2C)(\d+)\b/i)?.map(Number) ?? [];
  return row < rows && col < cols ? { row, col } : null;
}
