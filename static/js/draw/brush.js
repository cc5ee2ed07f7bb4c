/** The few shapes that marks are made of. Each has a dark edge, so it shows on any cell. */

import { INK } from "./palette.js";
import { playerStyle } from "./player_style.js";
import { FONT } from "./rulers.js";
import { contextOf, drawFlag } from "./sprites.js";

/** @import { Camera, Point } from "./camera.js" */

const MAX_TAGS = 200;

export class Brush {
  /** @type {Map<string, HTMLCanvasElement>} */
  #tags = new Map();

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Camera} camera
   */
  constructor(ctx, camera) {
    this.ctx = ctx;
    this.camera = camera;
  }

  /** A cell's side, or enough to be seen when cells are tiny. */
  get side() {
    return Math.max(this.camera.cell, 9 * this.camera.ratio);
  }

  /**
   * @param {Point} centre
   * @param {string} colour
   */
  outline({ x, y }, colour, width = 2.5) {
    const { ctx, side } = this;
    ctx.beginPath();
    ctx.roundRect(x - side / 2, y - side / 2, side, side, side * 0.2);
    this.#stroke(colour, width);
  }

  /**
   * @param {Point} centre
   * @param {string} colour
   */
  wash({ x, y }, colour) {
    const { ctx, side } = this;
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.roundRect(x - side / 2, y - side / 2, side, side, side * 0.2);
    ctx.fill();
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} colour
   */
  ring({ x, y }, radius, colour, width = 3, share = 1) {
    this.ctx.beginPath();
    this.ctx.arc(x, y, radius, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
    this.#stroke(colour, width);
  }

  /**
   * @param {Point} centre
   * @param {Path2D} path in a square of 100
   * @param {string} colour
   */
  sign({ x, y }, path, colour) {
    const { ctx, side } = this;
    ctx.save();
    ctx.translate(x - side / 2, y - side / 2);
    ctx.scale(side / 100, side / 100);
    ctx.strokeStyle = colour;
    ctx.lineWidth = 11;
    ctx.stroke(path);
    ctx.restore();
  }

  /**
   * A player's flag on the corner of a cell, where no digit reaches.
   * @param {Point} centre
   * @param {number} player
   */
  badge({ x, y }, player) {
    const { ctx, side } = this;
    const radius = Math.min(side * 0.24, 10 * this.camera.ratio);
    ctx.save();
    ctx.translate(x - side / 2, y - side / 2);
    ctx.beginPath();
    ctx.arc(0, 0, radius, 0, 2 * Math.PI);
    ctx.fillStyle = playerStyle(player).colour;
    ctx.fill();
    ctx.strokeStyle = INK;
    ctx.lineWidth = this.camera.ratio;
    ctx.stroke();
    ctx.translate(-radius, -radius);
    ctx.scale(radius / 50, radius / 50);
    drawFlag(ctx, player, INK);
    ctx.restore();
  }

  /**
   * An arrowhead at the edge of the view, towards a cell that is beyond it.
   * @param {Point} target
   * @param {string} colour
   */
  arrow(target, colour) {
    const { ctx, camera } = this;
    const size = 7 * camera.ratio;
    const { x, y } = camera.nearestTo(target, size);
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(Math.atan2(target.y - y, target.x - x));
    ctx.beginPath();
    ctx.moveTo(size, 0);
    ctx.lineTo(-size / 2, size);
    ctx.lineTo(-size / 2, -size);
    ctx.closePath();
    ctx.fillStyle = colour;
    this.#stroke(colour, 1);
    ctx.fill();
    ctx.restore();
  }

  /**
   * @param {string} colour
   * @param {number} width in CSS pixels
   */
  #stroke(colour, width) {
    const { ctx, camera } = this;
    ctx.strokeStyle = INK;
    ctx.lineWidth = (width + 2) * camera.ratio;
    ctx.stroke();
    ctx.strokeStyle = colour;
    ctx.lineWidth = width * camera.ratio;
    ctx.stroke();
  }

  /**
   * The picture of a player's name.
   * @param {number} player
   * @param {string} name
   */
  tagFor(player, name) {
    const key = `${this.camera.ratio} ${player} ${name}`;
    let tag = this.#tags.get(key);
    if (!tag) {
      if (this.#tags.size >= MAX_TAGS) this.#tags.clear();
      tag = drawTag(player, name, this.camera.ratio);
      this.#tags.set(key, tag);
    }
    return tag;
  }
}

/**
 * @param {number} player
 * @param {string} name
 * @param {number} ratio
 */
function drawTag(player, name, ratio) {
  const tag = document.createElement("canvas");
  const ctx = contextOf(tag);
  const font = `700 11.5px ${FONT}`;
  ctx.font = font;
  const text = Math.ceil(Math.min(ctx.measureText(name).width, 150));
  const [width, height] = [text + 27, 20];
  tag.width = Math.ceil(width * ratio);
  tag.height = Math.ceil(height * ratio);
  ctx.scale(ratio, ratio);
  ctx.roundRect(0.5, 0.5, width - 1, height - 1, 7);
  ctx.fillStyle = playerStyle(player).colour;
  ctx.fill();
  ctx.strokeStyle = ctx.fillStyle = INK;
  ctx.stroke();
  ctx.font = font;
  ctx.textAlign = "left";
  ctx.fillText(name, 20, 14, text);
  ctx.translate(1.5, 1.5);
  ctx.scale(0.175, 0.175);
  drawFlag(ctx, player, INK);
  return tag;
}
