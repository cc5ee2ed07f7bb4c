/** The world's board, of which a page holds only the tiles that it has looked at. */

import { Board } from "../board/board.js";
import { HIDDEN, isOpen, OUT_OF_REACH, UNSEEN } from "../board/cells.js";

/** @import { Owner, Run, Tile } from "../protocol.js" */

export class Land extends Board {
  partial = true;
  live = { row: 0, col: 0, rows: 0, cols: 0 };

  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    super(rows, cols);
    this.cells.fill(UNSEEN);
  }

  /**
   * Whether a move may be made here: the cell touches an open one.
   * @param {number} index
   */
  withinReach(index) {
    // Without `neighbours`, since a zoomed-out view asks this of 65,000 cells at once.
    const { cells, cols } = this;
    const col = index % cols;
    for (let middle = index - cols; middle <= index + cols; middle += cols) {
      if (isOpen(cells[middle])) return true;
      if (col > 0 && isOpen(cells[middle - 1])) return true;
      if (col < cols - 1 && isOpen(cells[middle + 1])) return true;
    }
    return false;
  }

  /** @param {number} index */
  pictureAt(index) {
    const symbol = this.at(index);
    return symbol === HIDDEN && !this.withinReach(index) ? OUT_OF_REACH : symbol;
  }

  /** @param {Pick<Tile, "row" | "col" | "rows" | "cols" | "board" | "owners">} tile */
  replace({ row, col, rows, cols, board, owners }) {
    /** @type {Run[]} */
    const runs = Array.from({ length: rows }, (_, at) => [
      this.index(row + at, col),
      board.slice(at * cols, (at + 1) * cols),
    ]);
    this.patch(runs, owners);
  }

  /**
   * @param {Run[]} runs
   * @param {Owner[]} [owners]
   */
  patch(runs, owners) {
    const changed = super.patch(runs, owners);
    // A cell that opens brings its hidden neighbours within reach, so they are drawn again too.
    const around = new Set(changed.flatMap((index) => this.neighbours(index)));
    for (const index of changed) around.delete(index);
    this.onChange([...around].filter((index) => this.cells[index] === HIDDEN));
    return changed;
  }
}
