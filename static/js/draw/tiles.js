/** The layer of cells. It paints only those that have changed or have just come into view. */

import { contextOf } from "./sprites.js";

/** @import { Board } from "../board/board.js" */
/** @import { Box, Camera } from "./camera.js" */
/** @import { Overview } from "./overview.js" */
/** @import { Sprites } from "./sprites.js" */

// With more changes than this waiting, it is cheaper to paint all that is in view.
const MAX_STALE = 4000;

export class Tiles {
  canvas = document.createElement("canvas");
  #ctx = contextOf(this.canvas);
  #camera;
  /** @type {number[]} */
  #stale = [];
  /** @type {{x: number, y: number, cell: number} | null} the view that the canvas holds */
  #painted = null;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /** @param {number[]} cells */
  invalidate(cells) {
    if (this.#stale.length + cells.length > MAX_STALE) this.invalidateAll();
    else this.#stale.push(...cells);
  }

  invalidateAll() {
    this.#painted = null;
    this.#stale = [];
  }

  /**
   * @param {Board} board
   * @param {Sprites} sprites
   * @param {Overview} overview
   */
  paint(board, sprites, overview) {
    const { x, y, cell, legible } = this.#camera;
    const { width, height } = this.canvas;
    const last = this.#painted?.cell === cell ? this.#painted : null;
    const moved = !last || last.x !== x || last.y !== y;
    if (!legible) {
      if (moved || this.#stale.length) this.#paintFromAfar(overview);
    } else if (!last) {
      this.#ctx.clearRect(0, 0, width, height);
      this.#paintBox(board, sprites, { left: 0, top: 0, right: width, bottom: height });
    } else {
      if (moved) this.#scroll(board, sprites, x - last.x, y - last.y);
      for (const index of this.#stale) {
        if (this.#isOnCanvas(index)) this.#paintCell(board, sprites, index);
      }
    }
    this.#painted = { x, y, cell };
    this.#stale = [];
  }

  /**
   * Slide what is there already, and fill in the strips that this lays bare.
   * @param {Board} board
   * @param {Sprites} sprites
   * @param {number} dx
   * @param {number} dy
   */
  #scroll(board, sprites, dx, dy) {
    const { width, height } = this.canvas;
    this.#ctx.globalCompositeOperation = "copy";
    this.#ctx.drawImage(this.canvas, dx, dy);
    this.#ctx.globalCompositeOperation = "source-over";
    const all = { left: 0, top: 0, right: width, bottom: height };
    if (dx > 0) this.#paintBox(board, sprites, { ...all, right: Math.min(dx, width) });
    if (dx < 0) this.#paintBox(board, sprites, { ...all, left: Math.max(width + dx, 0) });
    if (dy > 0) this.#paintBox(board, sprites, { ...all, bottom: Math.min(dy, height) });
    if (dy < 0) this.#paintBox(board, sprites, { ...all, top: Math.max(height + dy, 0) });
  }

  /**
   * @param {Board} board
   * @param {Sprites} sprites
   * @param {Box} box
   */
  #paintBox(board, sprites, box) {
    const { left, top, right, bottom } = this.#camera.cellsIn(box);
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        this.#paintCell(board, sprites, board.index(row, col));
      }
    }
  }

  /**
   * @param {Board} board
   * @param {Sprites} sprites
   * @param {number} index
   */
  #paintCell(board, sprites, index) {
    const { x, y, cell, cols } = this.#camera;
    const sprite = sprites.get(board.pictureAt(index), board.playerAt(index));
    this.#ctx.drawImage(sprite, x + (index % cols) * cell, y + Math.floor(index / cols) * cell);
  }

  /** @param {number} index */
  #isOnCanvas(index) {
    const { x, y } = this.#camera.centreOf(index);
    const reach = this.#camera.cell / 2;
    const { width, height } = this.canvas;
    return x > -reach && y > -reach && x < width + reach && y < height + reach;
  }

  /** @param {Overview} overview */
  #paintFromAfar(overview) {
    const { x, y, cell, rows, cols } = this.#camera;
    this.#ctx.clearRect(0, 0, this.canvas.width, this.canvas.height);
    overview.draw(this.#ctx, x, y, cols * cell, rows * cell);
  }
}
