/** The visible board. A cell is its index, counted row by row. */

import { canBeOwned, cellName, FLAG, HIDDEN } from "./cells.js";

/** @import { Owner, Run } from "../protocol.js" */

/** @typedef {{on: boolean, player: number}} OptimisticFlag a flag set or cleared, and not yet confirmed */

// Longer than any input waits for a cell to have been read.
const RECENT_MS = 1000;

export class Board {
  /** @type {Map<number, number>} who flagged a cell or blew it up */
  owners = new Map();
  /** @type {Uint32Array | null} who opened each cell, which only a replay knows */
  diggers = null;
  /** Whether it is too large to hold, so that only the cells of `live` are kept up to date. */
  partial = false;
  /**
   * For a partial board: a coarse picture of all of it, with a pixel for each square of
   * `block` cells. From afar it stands in for the cells outside `live`, or for all if it `covers`.
   * @type {{picture: HTMLCanvasElement, block: number, covers: boolean} | null}
   */
  chart = null;
  /** @type {{row: number, col: number, rows: number, cols: number} | null} null for all */
  live = null;
  /** @type {(cells: number[]) => void} */
  onChange = () => {};
  /** @type {Map<number, OptimisticFlag>} */
  #optimisticFlags = new Map();
  /** @type {{at: number, cells: number[]}[]} the latest changes, oldest first */
  #recent = [];

  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    /** What the server has said. */
    this.cells = new Uint8Array(rows * cols).fill(HIDDEN);
  }

  /**
   * Returns the cells that changed.
   * @param {Run[]} runs
   * @param {Owner[]} [owners]
   */
  patch(runs, owners = []) {
    const changed = [];
    for (const [start, symbols] of runs) {
      for (let offset = 0; offset < symbols.length; offset++) {
        const index = start + offset;
        const symbol = symbols.charCodeAt(offset);
        if (symbol === this.cells[index]) continue;
        if (canBeOwned(this.cells[index]) && !canBeOwned(symbol)) this.owners.delete(index);
        this.cells[index] = symbol;
        changed.push(index);
      }
    }
    const now = performance.now();
    while (now - this.#recent[0]?.at > RECENT_MS) this.#recent.shift();
    this.#recent.push({ at: now, cells: changed });
    for (const [index, player] of owners) this.owners.set(index, player);
    this.onChange(owners.length ? changed.concat(owners.map(([index]) => index)) : changed);
    return changed;
  }

  /**
   * When the cell last changed, by the page's clock, if that was a moment ago.
   * @param {number} index
   */
  changedAt(index) {
    return this.#recent.findLast(({ cells }) => cells.includes(index))?.at ?? -Infinity;
  }

  /**
   * Show a flag set or cleared before the server has agreed. Returns the way to take that back,
   * which leaves whatever the server has said by then.
   * @param {number} index
   * @param {OptimisticFlag} flag
   */
  showOptimisticFlag(index, flag) {
    this.#optimisticFlags.set(index, flag);
    this.onChange([index]);
    return () => {
      if (this.#optimisticFlags.get(index) !== flag) return;
      this.#optimisticFlags.delete(index);
      this.onChange([index]);
    };
  }

  /**
   * The symbol that the player sees.
   * @param {number} index
   */
  at(index) {
    const symbol = this.cells[index];
    if (this.#optimisticFlags.size === 0 || (symbol !== HIDDEN && symbol !== FLAG)) return symbol;
    const flag = this.#optimisticFlags.get(index);
    return flag ? (flag.on ? FLAG : HIDDEN) : symbol;
  }

  /**
   * The symbol to draw.
   * @param {number} index
   */
  pictureAt(index) {
    return this.at(index);
  }

  /**
   * The player whose colour the cell wears.
   * @param {number} index
   */
  playerAt(index) {
    const symbol = this.at(index);
    if (canBeOwned(symbol))
      return this.owners.get(index) ?? this.#optimisticFlags.get(index)?.player;
    return (symbol !== HIDDEN && this.diggers?.[index]) || undefined;
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  index(row, col) {
    return row * this.cols + col;
  }

  /** @param {number} index */
  place(index) {
    return { row: Math.floor(index / this.cols), col: index % this.cols };
  }

  /** @param {number} index */
  name(index) {
    const { row, col } = this.place(index);
    return cellName(row, col);
  }

  /** @param {number} index */
  neighbours(index) {
    const { row, col } = this.place(index);
    const around = [];
    for (let r = Math.max(row - 1, 0); r <= Math.min(row + 1, this.rows - 1); r++) {
      for (let c = Math.max(col - 1, 0); c <= Math.min(col + 1, this.cols - 1); c++) {
        if (r !== row || c !== col) around.push(this.index(r, c));
      }
    }
    return around;
  }
}
