/** Which part of the board is in view. Lengths are in device pixels, and cells fall on whole ones. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Point */

// Sizes of a cell, in CSS pixels.
const LARGEST = 96;
export const TOUCHABLE = 16;
const LEGIBLE = 9;

export class Camera {
  rows = 1;
  cols = 1;
  /** Device pixels to a CSS pixel. */
  ratio = 1;
  /** @type {Box} the part of the canvas that may show cells */
  window = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {Point} how far the board may be pulled past its end, and out from under the minimap */
  slack = { x: 0, y: 0 };
  /** The side of a cell. */
  cell = 1;
  /** Where the board's corner is. */
  x = 0;
  y = 0;
  // The same before rounding, so that many small steps add up.
  #exact = { cell: 1, x: 0, y: 0 };

  /** The cell size at which the whole board is in view. */
  get fitting() {
    const { left, top, right, bottom } = this.window;
    const cell = Math.min((right - left) / this.cols, (bottom - top) / this.rows);
    return Math.max(cell >= LEGIBLE * this.ratio ? Math.floor(cell) : cell, 0.01);
  }

  get overflows() {
    return this.cell > this.fitting;
  }

  /** Whether cells stay legible with the whole board in view. */
  get fitsLegibly() {
    return this.fitting >= LEGIBLE * this.ratio;
  }

  /** Whether cells are large enough to read and to aim at. */
  get legible() {
    return this.cell >= LEGIBLE * this.ratio;
  }

  /** Whether they are large enough for a finger. */
  get touchable() {
    return this.cell >= TOUCHABLE * this.ratio;
  }

  /** @returns {Point} */
  get middle() {
    const { left, top, right, bottom } = this.window;
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** @returns {Box} the part of the window that the board fills */
  get shown() {
    const { left, top, right, bottom } = this.window;
    return {
      left: Math.max(left, this.x),
      top: Math.max(top, this.y),
      right: Math.min(right, this.x + this.cols * this.cell),
      bottom: Math.min(bottom, this.y + this.rows * this.cell),
    };
  }

  /**
   * The rows and columns that reach into a box, up to but without `right` and `bottom`.
   * @param {Box} box
   * @returns {Box}
   */
  cellsIn({ left, top, right, bottom }) {
    return {
      left: Math.max(Math.floor((left - this.x) / this.cell), 0),
      top: Math.max(Math.floor((top - this.y) / this.cell), 0),
      right: Math.min(Math.ceil((right - this.x) / this.cell), this.cols),
      bottom: Math.min(Math.ceil((bottom - this.y) / this.cell), this.rows),
    };
  }

  /** @param {Point} point */
  cellAt(point) {
    if (!holds(this.shown, point)) return null;
    const row = Math.floor((point.y - this.y) / this.cell);
    return row * this.cols + Math.floor((point.x - this.x) / this.cell);
  }

  /**
   * @param {number} index
   * @returns {Point}
   */
  centreOf(index) {
    return this.pointAt(Math.floor(index / this.cols), index % this.cols);
  }

  /**
   * The centre of a cell, or a point between cells.
   * @param {number} row
   * @param {number} col
   * @returns {Point}
   */
  pointAt(row, col) {
    return { x: this.x + (col + 0.5) * this.cell, y: this.y + (row + 0.5) * this.cell };
  }

  /** @param {number} index */
  sees(index) {
    return holds(this.window, this.centreOf(index), this.cell / 2);
  }

  /** @returns {Box | null} the corner that the minimap and its frame cover, while it shows */
  get covered() {
    if (!this.overflows || !this.slack.x) return null;
    const { right, bottom } = this.window;
    return { left: right - this.slack.x, top: bottom - this.slack.y, right, bottom };
  }

  /**
   * Whether the middle of a cell is in view, and not under the minimap.
   * @param {number} index
   */
  shows(index) {
    const [centre, covered] = [this.centreOf(index), this.covered];
    return holds(this.window, centre) && !(covered && holds(covered, centre));
  }

  /**
   * The point in view that is nearest to this one, and not under the minimap.
   * @param {Point} point
   * @returns {Point}
   */
  nearestTo(point, margin = 0) {
    const { shown, covered } = this;
    const x = clamp(point.x, shown.left + margin, shown.right - margin);
    const y = clamp(point.y, shown.top + margin, shown.bottom - margin);
    if (!covered || !holds(covered, { x, y }, margin)) return { x, y };
    const sideways = x - covered.left < y - covered.top;
    return sideways ? { x: covered.left - margin, y } : { x, y: covered.top - margin };
  }

  /**
   * As much of a pan as the board's ends allow.
   * @param {number} dx
   * @param {number} dy
   * @returns {Point}
   */
  limit(dx, dy) {
    const { left, top, right, bottom } = this.window;
    const { x, y } = this.#exact;
    return {
      x: confine(x + dx, this.cols * this.cell, left, right, this.slack.x) - x,
      y: confine(y + dy, this.rows * this.cell, top, bottom, this.slack.y) - y,
    };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const exact = this.#exact;
    const step = this.limit(dx, dy);
    exact.x += step.x;
    exact.y += step.y;
    this.x = Math.round(exact.x);
    this.y = Math.round(exact.y);
  }

  /**
   * @param {number} factor
   * @param {Point} about the point that stays where it is
   */
  zoom(factor, about) {
    const exact = this.#exact;
    const [before, fitting] = [this.cell, this.fitting];
    const least = Math.min(fitting, 2 * LEGIBLE * this.ratio);
    exact.cell = clamp(exact.cell * factor, least, LARGEST * this.ratio);
    this.cell = exact.cell >= LEGIBLE * this.ratio ? Math.round(exact.cell) : exact.cell;
    const growth = this.cell / before - 1;
    this.pan((exact.x - about.x) * growth, (exact.y - about.y) * growth);
  }

  /**
   * @param {number} cell
   * @param {Point} about
   */
  zoomTo(cell, about) {
    this.#exact.cell = cell;
    this.zoom(1, about);
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * @param {Box} box
 * @param {Point} point
 */
export function holds({ left, top, right, bottom }, { x, y }, margin = 0) {
  return x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Where a length may start: centred if it fits between `from` and `to`, else covering them.
 * @param {number} start
 * @param {number} length
 * @param {number} from
 * @param {number} to
 * @param {number} slack
 */
function confine(start, length, from, to, slack) {
  if (length <= to - from + 0.001) return (from + to - length) / 2;
  return clamp(start, to - length - slack, from);
}
