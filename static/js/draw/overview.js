/** The whole board at one pixel a cell, for the minimap and for looking on from afar. */

import { EXPLODED, FLAG, HIDDEN, MINE, WRONG_FLAG, ZERO } from "../board/cells.js";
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

  /** Brought up to date only when someone looks. */
  get picture() {
    const board = this.#board;
    const ctx = contextOf(this.#canvas);
    for (const row of this.#staleRows) {
      for (let index = row * board.cols; index < (row + 1) * board.cols; index++) {
        this.#pixels[index] = this.#ink(board.at(index), board.playerAt(index) ?? 0);
      }
      ctx.putImageData(this.#image, 0, 0, 0, row, board.cols, 1);
    }
    this.#staleRows.clear();
    return this.#canvas;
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
