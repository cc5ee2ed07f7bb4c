/** The whole board in a corner, with the part in view and the teammates. A press goes there. */

import { clamp } from "./camera.js";
import { INK, PAPER } from "./palette.js";
import { playerStyle } from "./player_style.js";
import { contextOf } from "./sprites.js";

/** @import { Camera } from "./camera.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Overview } from "./overview.js" */

// Shrinking a million cells is too dear for every frame.
const REFRESH_MS = 400;
// In CSS pixels.
const SHORTEST_SIDE = 24;
const SMALLEST_VIEW = 7;

export class Minimap {
  canvas = document.createElement("canvas");
  #backdrop = document.createElement("canvas");
  #camera;
  #stale = true;
  #refreshedAt = -Infinity;

  /**
   * @param {Camera} camera
   * @param {(row: number, col: number) => void} go
   */
  constructor(camera, go) {
    const { canvas } = this;
    this.#camera = camera;
    canvas.className = "minimap";
    canvas.hidden = true;
    /** @param {PointerEvent} event */
    const steer = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const share = [(event.clientY - top) / height, (event.clientX - left) / width];
      go(clamp(share[0], 0, 1) * camera.rows - 0.5, clamp(share[1], 0, 1) * camera.cols - 0.5);
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      steer(event);
    });
    canvas.addEventListener("pointermove", steer);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#backdrop.addEventListener("contextrestored", () => this.invalidate());
  }

  /** @param {number} longest side, in CSS pixels */
  resize(longest) {
    const { rows, cols, ratio } = this.#camera;
    const scale = longest / Math.max(rows, cols);
    const [width, height] = [cols, rows].map((n) => Math.max(Math.round(n * scale), SHORTEST_SIDE));
    for (const canvas of [this.canvas, this.#backdrop]) {
      canvas.width = Math.round(width * ratio);
      canvas.height = Math.round(height * ratio);
    }
    this.canvas.style.width = `${width}px`;
    this.canvas.style.height = `${height}px`;
    this.#stale = true;
    this.#refreshedAt = -Infinity;
  }

  invalidate() {
    this.#stale = true;
  }

  /**
   * Returns whether it is behind the board, and so needs another frame.
   * @param {Overview} overview
   * @param {Marks} marks
   * @param {number} now
   */
  paint(overview, marks, now) {
    const camera = this.#camera;
    const { width, height } = this.canvas;
    if (this.canvas.hidden === camera.overflows) this.canvas.hidden = !camera.overflows;
    if (!camera.overflows) return false;
    if (this.#stale && now - this.#refreshedAt > REFRESH_MS) {
      overview.draw(contextOf(this.#backdrop), 0, 0, width, height);
      this.#stale = false;
      this.#refreshedAt = now;
    }
    const ctx = contextOf(this.canvas);
    const [across, down] = [width / camera.cols, height / camera.rows];
    /** @type {(colour: string, width: number) => void} */
    const stroke = (colour, width) => {
      ctx.strokeStyle = colour;
      ctx.lineWidth = width * camera.ratio;
      ctx.stroke();
    };
    ctx.drawImage(this.#backdrop, 0, 0);
    const { left, top, right, bottom } = camera.cellsIn(camera.window);
    ctx.beginPath();
    const least = SMALLEST_VIEW * camera.ratio;
    const size = [(right - left) * across, (bottom - top) * down].map((n) => Math.max(n, least));
    ctx.rect(left * across, top * down, size[0], size[1]);
    stroke(INK, 3.5);
    stroke(PAPER, 1.5);
    for (const label of [...marks.cursors, ...marks.pings]) {
      const [row, col] = [Math.floor(label.index / camera.cols), label.index % camera.cols];
      const radius = ("at" in label ? 6 : 3) * camera.ratio;
      ctx.beginPath();
      ctx.arc((col + 0.5) * across, (row + 0.5) * down, radius, 0, 2 * Math.PI);
      ctx.fillStyle = playerStyle(label.player).colour;
      ctx.fill();
      stroke(INK, 1);
    }
    return this.#stale;
  }
}
