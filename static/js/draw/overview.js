/** The whole board at one pixel a cell, for the minimap and for looking on from afar. */

import {
  EXPLODED,
  FLAG,
  HIDDEN,
  MINE,
  OUT_OF_REACH,
  UNSEEN,
  WRONG_FLAG,
  ZERO,
} from "../board/cells.js";
import { DANGER } from "./palette.js";
import { playerStyle } from "./player_style.js";
import { contextOf } from "./sprites.js";

/** @import { Board } from "../board/board.js" */
/** @import { Palette } from "./palette.js" */

export class Overview {
  #board;
  #colours;
  #canvas = document.createElement("canvas");
  #image;
  #pixels;
  /** @type {Map<number, number>} */
  #inks = new Map();
  /** @type {Set<number>} */
  #staleRows = new Set();

  /**
   * @param {Board} board
   * @param {Palette} colours
   */
  constructor(board, colours) {
    this.#board = board;
    this.#colours = colours;
    this.#canvas.width = board.cols;
    this.#canvas.height = board.rows;
    this.#image = new ImageData(board.cols, board.rows);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    for (let row = 0; row < board.rows; row++) this.#staleRows.add(row);
  }

  /** @param {number[]} cells */
  invalidate(cells) {
    for (const index of cells) this.#staleRows.add(Math.floor(index / this.#board.cols));
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  draw(ctx, x, y, width, height) {
    const { chart, live, rows, cols } = this.#board;
    const [across, down] = [width / cols, height / rows];
    if (chart) {
      ctx.imageSmoothingEnabled = true;
      ctx.drawImage(
        chart.picture,
        0,
        0,
        cols / chart.block,
        rows / chart.block,
        x,
        y,
        width,
        height,
      );
    }
    const part = live ?? { row: 0, col: 0, rows, cols };
    if (chart?.covers || !part.rows) return;
    this.#update(part.row, part.row + part.rows);
    ctx.imageSmoothingEnabled = across < 2;
    const [left, top] = [x + part.col * across, y + part.row * down];
    const size = /** @type {const} */ ([part.cols * across, part.rows * down]);
    ctx.drawImage(this.#canvas, part.col, part.row, part.cols, part.rows, left, top, ...size);
  }

  /**
   * Rows are brought up to date only when someone looks at them.
   * @param {number} from
   * @param {number} to
   */
  #update(from, to) {
    const board = this.#board;
    const ctx = contextOf(this.#canvas);
    for (let row = from; row < to; row++) {
      if (!this.#staleRows.delete(row)) continue;
      for (let index = row * board.cols; index < (row + 1) * board.cols; index++) {
        if (board.cells[index] === UNSEEN) continue;
        this.#pixels[index] = this.#ink(board.pictureAt(index), board.playerAt(index) ?? 0);
      }
      ctx.putImageData(this.#image, 0, 0, 0, row, board.cols, 1);
    }
  }

  /**
   * @param {number} symbol
   * @param {number} player
   */
  #ink(symbol, player) {
    const key = player * 128 + symbol;
    let ink = this.#inks.get(key);
    if (ink === undefined) {
      ink = pixelOf(this.#colourOf(symbol, player));
      this.#inks.set(key, ink);
    }
    return ink;
  }

  /**
   * @param {number} symbol
   * @param {number} player
   */
  #colourOf(symbol, player) {
    if (symbol === HIDDEN) return this.#colours.tile;
    if (symbol === OUT_OF_REACH) return this.#colours.deep;
    // The world's land has one colour, as on the chart around it. Its flags would be confetti.
    if (this.#board.partial && symbol !== EXPLODED) return this.#colours.land;
    if (symbol === EXPLODED || symbol === WRONG_FLAG) return DANGER;
    if (symbol === MINE) return this.#colours.text;
    if (symbol === FLAG || player) return playerStyle(player).colour;
    return symbol === ZERO ? this.#colours.ground : this.#colours.grid;
  }
}

/** @param {string} colour as #rrggbb */
function pixelOf(colour) {
  const bytes = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}
