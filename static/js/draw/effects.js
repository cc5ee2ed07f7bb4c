/** Brief motion: tiles that sink as they open, a blast, and confetti for a win. */

import { EXPLODED, HIDDEN, isOpen } from "../board/cells.js";
import { mayAnimate } from "../shared/theme.js";
import { playerStyle } from "./player_style.js";

/** @import { Board } from "../board/board.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Sprites } from "./sprites.js" */

const SINK_MS = 130;
const RIPPLE_MS_PER_CELL = 16;
const LONGEST_RIPPLE_MS = 240;
const BLAST_MS = 520;
const CONFETTI_MS = 1700;
const MAX_SINKING = 600;
const MAX_BLASTS = 8;

export class Effects {
  /** @type {{index: number, at: number}[]} */
  #sinking = [];
  /** @type {{index: number, at: number}[]} */
  #blasts = [];
  /** @type {{at: number, pieces: number[][]} | null} */
  #confetti = null;

  clear() {
    this.#sinking = [];
    this.#blasts = [];
    this.#confetti = null;
  }

  /**
   * @param {Board} board
   * @param {Camera} camera
   * @param {number[]} changed
   * @param {number | null} origin where the ripple starts, if that is known
   */
  animate(board, camera, changed, origin) {
    if (!mayAnimate() || document.hidden || !camera.legible) return;
    const now = performance.now();
    const seen = changed.filter((index) => camera.sees(index));
    const blown = seen.filter((index) => board.at(index) === EXPLODED);
    this.#blasts = [...this.#blasts, ...blown.map((index) => ({ index, at: now }))].slice(
      -MAX_BLASTS,
    );
    const opened = seen.filter((index) => isOpen(board.at(index)));
    if (!opened.length || opened.length + this.#sinking.length > MAX_SINKING) return;
    const known = origin !== null && opened.includes(origin);
    const from = board.place(known ? origin : opened[opened.length >> 1]);
    for (const index of opened) {
      // The player's own cell was pushed in already, and its number must not wait.
      if (index === origin) continue;
      const { row, col } = board.place(index);
      const delay = Math.hypot(row - from.row, col - from.col) * RIPPLE_MS_PER_CELL;
      this.#sinking.push({ index, at: now + Math.min(delay, LONGEST_RIPPLE_MS) });
    }
  }

  celebrate() {
    if (!mayAnimate()) return;
    const pieces = Array.from({ length: 90 }, () => [0, 0, 0].map(() => Math.random()));
    this.#confetti = { at: performance.now(), pieces };
  }

  /**
   * Returns whether anything is still moving.
   * @param {Brush} brush
   * @param {Sprites} sprites
   * @param {number} now
   */
  draw(brush, sprites, now) {
    const { ctx, camera } = brush;
    this.#sinking = this.#sinking.filter(({ at }) => camera.legible && now - at < SINK_MS);
    for (const { index, at } of this.#sinking) {
      const sunk = Math.max(now - at, 0) / SINK_MS;
      const side = camera.cell * (1 - sunk * 0.6);
      const { x, y } = camera.centreOf(index);
      ctx.globalAlpha = 1 - sunk;
      ctx.drawImage(sprites.get(HIDDEN), x - side / 2, y - side / 2, side, side);
    }
    this.#blasts = this.#blasts.filter(({ at }) => now - at < BLAST_MS);
    for (const { index, at } of this.#blasts) {
      const left = 1 - Math.max(now - at, 0) / BLAST_MS;
      ctx.globalAlpha = left;
      brush.ring(camera.centreOf(index), camera.cell * (4 - 3.5 * left ** 3), "#ff6a55", 12 * left);
    }
    if (this.#confetti && now - this.#confetti.at > CONFETTI_MS) this.#confetti = null;
    if (this.#confetti) {
      drawConfetti(
        brush,
        this.#confetti.pieces,
        Math.max(now - this.#confetti.at, 0) / CONFETTI_MS,
      );
    }
    ctx.globalAlpha = 1;
    return this.#sinking.length + this.#blasts.length > 0 || this.#confetti !== null;
  }
}

/**
 * @param {Brush} brush
 * @param {number[][]} pieces three random shares for each
 * @param {number} time from 0 to 1
 */
function drawConfetti({ ctx, camera }, pieces, time) {
  const { left, top, right, bottom } = camera.shown;
  const size = 8 * camera.ratio;
  ctx.globalAlpha = Math.min((1 - time) * 4, 1);
  pieces.forEach(([drift, lift, spin], number) => {
    const height = (2.4 + lift * 1.8) * time - 3.6 * time * time;
    ctx.save();
    ctx.translate(
      (left + right) / 2 + (drift - 0.5) * (right - left) * Math.sqrt(time) * 1.2,
      bottom - height * (bottom - top) * 0.8,
    );
    ctx.rotate((spin - 0.5) * 24 * time + number);
    ctx.fillStyle = playerStyle(number + 1).colour;
    ctx.beginPath();
    ctx.moveTo(-size, -size * 0.7);
    ctx.lineTo(size, 0);
    ctx.lineTo(-size, size * 0.7);
    ctx.fill();
    ctx.restore();
  });
}
