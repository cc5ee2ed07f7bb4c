/** How far to pan, and how far to zoom out, for some cells to be in view and clear of the minimap. */

/** @import { Box, Camera, Point } from "./camera.js" */

/**
 * The box on the canvas that holds these cells.
 * @param {Camera} camera
 * @param {number[]} cells
 * @returns {Box}
 */
export function boundsOf(camera, cells) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const half = camera.cell / 2;
  for (const index of cells) {
    const { x, y } = camera.centreOf(index);
    box.left = Math.min(box.left, x - half);
    box.top = Math.min(box.top, y - half);
    box.right = Math.max(box.right, x + half);
    box.bottom = Math.max(box.bottom, y + half);
  }
  return box;
}

/**
 * The largest size of a cell at which all of these can be in view.
 * @param {Camera} camera
 * @param {number[]} cells
 */
export function sizeToShow(camera, cells) {
  const { left, top, right, bottom } = boundsOf(camera, cells);
  const [cols, rows] = [(right - left) / camera.cell, (bottom - top) / camera.cell];
  const size = Math.min(
    ...clearAreas(camera).map((area) =>
      Math.min((area.right - area.left) / cols, (area.bottom - area.top) / rows),
    ),
  );
  // With the whole board in view there is no minimap to keep clear of.
  return Math.max(size >= 1 ? Math.floor(size) : size, camera.fitting);
}

/**
 * The shortest pan that shows a box, with as much of a margin around it as there is room for.
 * @param {Camera} camera
 * @param {Box} box
 * @param {number} margin
 * @returns {Point}
 */
export function panToShow(camera, box, margin) {
  if (!camera.overflows) return { x: 0, y: 0 };
  const pans = clearAreas(camera).map((area) => {
    const { x, y } = camera.limit(
      shift(box.left, box.right, area.left, area.right, margin),
      shift(box.top, box.bottom, area.top, area.bottom, margin),
    );
    const overhang =
      Math.abs(shift(box.left + x, box.right + x, area.left, area.right, 0)) +
      Math.abs(shift(box.top + y, box.bottom + y, area.top, area.bottom, 0));
    return { x: Math.trunc(x), y: Math.trunc(y), overhang: Math.floor(overhang) };
  });
  pans.sort((a, b) => a.overhang - b.overhang || Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  return pans[0];
}

/**
 * The window to the left of the minimap, and the window above it.
 * @param {Camera} camera
 */
function clearAreas({ window, slack }) {
  return [
    { ...window, right: window.right - slack.x },
    { ...window, bottom: window.bottom - slack.y },
  ];
}

/**
 * How far a stretch must move to lie between `from` and `to`. One that is too long is centred.
 * @param {number} start
 * @param {number} end
 * @param {number} from
 * @param {number} to
 * @param {number} margin
 */
function shift(start, end, from, to, margin) {
  const room = Math.min(margin, (to - from - (end - start)) / 2);
  return Math.max(from + room - start, 0) + Math.min(to - room - end, 0);
}
