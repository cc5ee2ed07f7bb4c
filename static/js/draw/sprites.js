/** A picture of each kind of cell, drawn once at the exact size in device pixels that it is shown. */

import {
  EXPLODED,
  FLAG,
  HIDDEN,
  isOpen,
  MINE,
  OUT_OF_REACH,
  UNSEEN,
  WRONG_FLAG,
  ZERO,
} from "../board/cells.js";
import { DANGER, INK, PAPER } from "./palette.js";
import { POLE, playerStyle, STYLES } from "./player_style.js";

/** @import { Palette } from "./palette.js" */

/** No symbol of the board's: a hidden cell that is being pushed in. */
export const PRESSED = 0;

// Paths in a square of 100. Stroked digits look the same on every system, whatever its fonts.
const DIGITS = [
  "M39 37L53 28V72",
  "M36 39C37 24 64 24 64 41C64 52 46 60 36 72H65",
  "M37 28H63L48 46C70 44 70 73 49 73C43 73 38 70 36 66",
  "M58 72V28L33 61H68",
  "M62 28H41L39 48C50 41 65 46 65 58C65 74 42 77 36 66",
  "M55 27L38.5 51M36 59a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
  "M36 28H65L46 72",
  "M39 37a11 11 0 1 0 22 0a11 11 0 1 0-22 0M37 61a13 12.5 0 1 0 26 0a13 12.5 0 1 0-26 0",
].map((path) => new Path2D(path));
const SPIKES = new Path2D("M50 20V80M20 50H80M30 30L70 70M70 30L30 70");
const HULL = new Path2D("M27 50a23 23 0 1 0 46 0a23 23 0 1 0-46 0");
const GLINT = new Path2D("M38 43a5 5 0 1 0 10 0a5 5 0 1 0-10 0");
const BLAST = new Path2D(
  "M50 5L60 18L76 14L78 30L93 37L84 50L93 63L78 70L76 86L60 82L50 95L40 82L24 86L22 70L7 63L16 50L7 37L22 30L24 14L40 18Z",
);
const SLASH = new Path2D("M22 78L78 22");

export class Sprites {
  /** @type {Map<number, HTMLCanvasElement>} */
  #drawn = new Map();

  /**
   * @param {number} size
   * @param {Palette} colours
   */
  constructor(size, colours) {
    this.size = size;
    this.colours = colours;
  }

  /**
   * @param {number} symbol
   * @param {number} [player]
   */
  get(symbol, player = 0) {
    // The world has thousands of players, whose looks repeat.
    const key = (player && 1 + ((player - 1) % STYLES)) * 128 + symbol;
    let sprite = this.#drawn.get(key);
    if (!sprite) {
      sprite = document.createElement("canvas");
      sprite.width = sprite.height = this.size;
      this.#draw(contextOf(sprite), symbol, player);
      this.#drawn.set(key, sprite);
    }
    return sprite;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} symbol
   * @param {number} player
   */
  #draw(ctx, symbol, player) {
    const { size, colours } = this;
    const { colour } = playerStyle(player);
    ctx.fillStyle = colours.ground;
    ctx.fillRect(0, 0, size, size);
    if (symbol === HIDDEN) this.#raise(ctx, colours.tile, colours.lip, colours.shine);
    else if (symbol === OUT_OF_REACH) this.#raise(ctx, colours.deep);
    else if (symbol === UNSEEN) this.#hatch(ctx);
    else if (symbol === PRESSED || symbol === MINE) this.#raise(ctx, colours.pressed);
    else if (symbol === EXPLODED) this.#raise(ctx, player ? colour : DANGER);
    else if (symbol === FLAG) this.#raise(ctx, colour, "#10233a55", "#ffffff70");
    else this.#flatten(ctx, player ? colour : null);

    ctx.scale(size / 100, size / 100);
    ctx.lineCap = ctx.lineJoin = "round";
    if (symbol === FLAG) {
      ctx.translate(0, -2);
      drawFlag(ctx, player, INK);
    } else if (symbol === WRONG_FLAG) {
      drawFlag(ctx, player, colours.label);
      stroke(ctx, SLASH, colours.numbers[2], 10);
    } else if (symbol === MINE) drawMine(ctx, colours.text, colours.pressed);
    else if (symbol === EXPLODED) drawBlast(ctx);
    else if (symbol > ZERO && isOpen(symbol)) {
      stroke(ctx, DIGITS[symbol - ZERO - 1], colours.numbers[symbol - ZERO - 1], 11);
    }
  }

  /**
   * A rounded tile, whose edges fall on whole pixels.
   * @param {CanvasRenderingContext2D} ctx
   * @param {string} face
   * @param {string} [lip]
   * @param {string} [shine]
   */
  #raise(ctx, face, lip, shine) {
    const gap = Math.max(Math.round(this.size / 18), 1);
    const depth = Math.max(Math.round(this.size / 14), 1);
    const [corner, side] = [Math.floor(gap / 2), this.size - gap];
    /** @type {(colour: string, top: number, bottom: number) => void} */
    const slab = (colour, top, bottom) => {
      ctx.fillStyle = colour;
      ctx.beginPath();
      ctx.roundRect(corner, corner + top, side, side - top - bottom, this.size * 0.16);
      ctx.fill();
    };
    slab(face, 0, 0);
    if (!lip || !shine) return;
    slab(lip, 0, 0);
    slab(face, 0, depth);
    slab(shine, 0, depth);
    slab(face, Math.ceil(depth / 3), depth);
  }

  /**
   * As a chart marks water that nobody has surveyed.
   * @param {CanvasRenderingContext2D} ctx
   */
  #hatch(ctx) {
    const { size, colours } = this;
    ctx.fillStyle = colours.pressed;
    ctx.fillRect(0, 0, size, size);
    stroke(ctx, new Path2D(`M0 ${size}L${size} 0`), colours.ground, size / 12);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {string | null} tint
   */
  #flatten(ctx, tint) {
    const { size, colours } = this;
    const line = Math.max(Math.round(size / 48), 1);
    ctx.fillStyle = colours.grid;
    ctx.fillRect(size - line, 0, line, size);
    ctx.fillRect(0, size - line, size, line);
    if (!tint) return;
    ctx.globalAlpha = colours.tint;
    ctx.fillStyle = tint;
    ctx.fillRect(0, 0, size, size);
    ctx.globalAlpha = 1;
  }
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * In a square of 100.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} player
 * @param {string} colour
 */
export function drawFlag(ctx, player, colour) {
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(POLE));
  ctx.fill(new Path2D(playerStyle(player).cloth), "evenodd");
}

/**
 * A mine in a red burst, which leaves the tile's corners in its player's colour.
 * @param {CanvasRenderingContext2D} ctx
 */
function drawBlast(ctx) {
  ctx.translate(5, 5);
  ctx.scale(0.9, 0.9);
  ctx.fillStyle = DANGER;
  ctx.fill(BLAST);
  ctx.translate(7, 7);
  ctx.scale(0.86, 0.86);
  drawMine(ctx, PAPER, DANGER);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} colour
 * @param {string} glint
 */
function drawMine(ctx, colour, glint) {
  stroke(ctx, SPIKES, colour, 6.5);
  ctx.fillStyle = colour;
  ctx.fill(HULL);
  ctx.fillStyle = glint;
  ctx.fill(GLINT);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function stroke(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}
