/** What lies over the cells: presses, cursors, pings and the highlights of a proof. */

import { HIDDEN, ZERO } from "../board/cells.js";
import { mayAnimate } from "../shared/theme.js";
import { clamp, holds } from "./camera.js";
import { DANGER, PAPER } from "./palette.js";
import { playerStyle } from "./player_style.js";
import { PRESSED } from "./sprites.js";

/** @import { Board } from "../board/board.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Sprites } from "./sprites.js" */

/** @typedef {{player: number, name: string, index: number}} CellLabel a name on a cell */
/** @typedef {"safe" | "mine" | "guess" | "proof"} Role */
/** @typedef {[index: number, role: Role][]} Highlights a hint or a verdict, as cells to highlight */

const PING_MS = 2400;
const CURSOR_EASE_MS = 45;
const FAINT = 0.22;
// Deep colours, which no player's flag has.
const SIGNS = {
  safe: { colour: "#0f8040", path: new Path2D("M29 52L44 66L71 35") },
  mine: { colour: DANGER, path: new Path2D("M50 27V55M50 73V73.1") },
  guess: {
    colour: "#7a4bd6",
    path: new Path2D("M37 38C38 22 64 23 63 39C62 49 50 48 50 58M50 74V74.1"),
  },
};
const PROOF = "#ffd45e";

export class Marks {
  /** @type {number[]} cells under a button or a finger */
  pressed = [];
  /** @type {Set<number>} cells that stay pushed in until the server has answered */
  digging = new Set();
  /** @type {number | null} */
  hover = null;
  /** @type {number | null} the keyboard's cell, while it is shown */
  focus = null;
  /** @type {{index: number, from: number, to: number} | null} a touch on its way to a flag */
  hold = null;
  /** @type {Highlights} */
  highlights = [];
  /** @type {CellLabel[]} */
  cursors = [];
  /** @type {CellLabel[]} who hit which mine */
  hitLabels = [];
  /** @type {(CellLabel & {at: number})[]} */
  pings = [];
  /** @type {Map<number, {row: number, col: number}>} where each cursor has glided to so far */
  #glides = new Map();

  clear() {
    this.pressed = [];
    this.digging.clear();
    this.hover = this.hold = null;
    this.highlights = [];
    this.cursors = [];
    this.hitLabels = [];
    this.pings = [];
  }

  /** @param {CellLabel} label */
  ping(label) {
    const others = this.pings.filter(({ player }) => player !== label.player);
    this.pings = [...others, { ...label, at: performance.now() }];
  }

  /**
   * The marks that belong to cells, and so end at the frame.
   * @param {Brush} brush
   * @param {Sprites} sprites
   */
  drawOnCells(brush, sprites) {
    const { ctx, camera } = brush;
    if (this.hover !== null && camera.legible) brush.wash(camera.centreOf(this.hover), "#8fc4e84d");
    for (const index of camera.legible ? [...this.pressed, ...this.digging] : []) {
      const { x, y } = camera.centreOf(index);
      ctx.drawImage(sprites.get(PRESSED), x - camera.cell / 2, y - camera.cell / 2);
    }
    for (const [index, role] of this.highlights) {
      const centre = camera.centreOf(index);
      if (role === "proof") {
        brush.ring(centre, brush.side * 0.52, PROOF);
      } else {
        brush.wash(centre, SIGNS[role].colour);
        brush.sign(centre, SIGNS[role].path, PAPER);
        brush.outline(centre, PROOF, 3);
      }
    }
  }

  /**
   * The marks that may reach past the frame. Returns whether any is still moving.
   * @param {Brush} brush
   * @param {Board} board
   * @param {number} now
   * @param {number} elapsed since the frame before
   */
  drawAbove(brush, board, now, elapsed) {
    const { camera } = brush;
    const gliding = this.#drawCursors(brush, board, elapsed);
    for (const { player, name, index } of this.hitLabels) {
      if (!camera.sees(index)) continue;
      brush.tag(camera.centreOf(index), player, name, this.#hidesLessBelow(board, index));
    }
    if (this.focus !== null && camera.sees(this.focus)) {
      brush.outline(camera.centreOf(this.focus), PAPER, 3);
    }
    this.pings = this.pings.filter(({ at }) => now - at < PING_MS);
    for (const ping of this.pings) drawPing(brush, ping, Math.max(now - ping.at, 0));
    if (this.hold && now > this.hold.from) {
      const { index, from, to } = this.hold;
      // Wider than the finger that covers the cell.
      const radius = Math.max(camera.cell, 40 * camera.ratio);
      brush.ring(camera.centreOf(index), radius, "#ffc93c", 6, (now - from) / (to - from));
    }
    return gliding || this.pings.length > 0 || this.hold !== null;
  }

  /**
   * @param {Brush} brush
   * @param {Board} board
   * @param {number} elapsed
   */
  #drawCursors(brush, board, elapsed) {
    const { camera } = brush;
    const pull = mayAnimate() ? 1 - Math.exp(-elapsed / CURSOR_EASE_MS) : 1;
    const before = this.#glides;
    const studied = [this.hover, this.focus, ...this.highlights.map(([index]) => index)];
    let gliding = false;
    this.#glides = new Map();
    for (const { player, name, index } of this.cursors) {
      if (!camera.sees(index) || this.#isHighlighted(index)) continue;
      const goal = { row: Math.floor(index / camera.cols), col: index % camera.cols };
      let { row, col } = before.get(player) ?? goal;
      row += (goal.row - row) * pull;
      col += (goal.col - col) * pull;
      if (Math.hypot(goal.row - row, goal.col - col) < 0.02) ({ row, col } = goal);
      else gliding = true;
      this.#glides.set(player, { row, col });
      brush.outline(camera.pointAt(row, col), playerStyle(player).colour);
      // A name must not hide the numbers that this player is reading.
      const inTheWay = studied.some((cell) => cell !== null && isNear(board, cell, index));
      brush.ctx.globalAlpha = inTheWay && camera.legible ? FAINT : 1;
      brush.tag(camera.pointAt(row, col), player, name, this.#hidesLessBelow(board, index));
      brush.ctx.globalAlpha = 1;
    }
    return gliding;
  }

  /** @param {number} index */
  #isHighlighted(index) {
    return this.highlights.some(([cell]) => cell === index);
  }

  /**
   * Whether a name would cover less that matters below this cell than above it.
   * @param {Board} board
   * @param {number} index
   */
  #hidesLessBelow(board, index) {
    const worth = (/** @type {number} */ cell) => {
      if (this.#isHighlighted(cell)) return 4;
      return [undefined, HIDDEN, ZERO].includes(board.at(cell)) ? 0 : 1;
    };
    const cost = (/** @type {number} */ cell) => 2 * worth(cell) + worth(cell + 1);
    return cost(index + board.cols) < cost(index - board.cols);
  }
}

/**
 * @param {Board} board
 * @param {number} one
 * @param {number} other
 */
function isNear(board, one, other) {
  const [a, b] = [board.place(one), board.place(other)];
  return Math.abs(a.row - b.row) <= 2 && Math.abs(a.col - b.col) <= 2;
}

/**
 * Sonar rings. Those of a cell out of view show at the nearest edge.
 * @param {Brush} brush
 * @param {CellLabel} ping
 * @param {number} age
 */
function drawPing(brush, { player, name, index }, age) {
  const { ctx, camera, side } = brush;
  const { left, top, right, bottom } = camera.shown;
  const cell = camera.centreOf(index);
  const centre = { x: clamp(cell.x, left, right), y: clamp(cell.y, top, bottom) };
  const { colour } = playerStyle(player);
  const reach = Math.max(side * 1.4, 36 * camera.ratio);
  for (const grown of mayAnimate() ? [0, 0.5].map((lag) => (age / 1200 + lag) % 1) : [0.3]) {
    ctx.globalAlpha = 1 - grown * grown;
    brush.ring(centre, side * 0.4 + reach * grown, colour);
  }
  ctx.globalAlpha = 1;
  if (holds(camera.shown, cell)) brush.outline(centre, colour);
  brush.tag(centre, player, name);
}
