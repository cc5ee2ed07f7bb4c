/** What lies over the cells: presses, cursors, pings and the highlights of a proof. */

import { mayAnimate } from "../shared/theme.js";
import { NameTags } from "./name_tags.js";
import { DANGER, PAPER } from "./palette.js";
import { playerStyle } from "./player_style.js";
import { PRESSED } from "./sprites.js";

/** @import { Board } from "../board/board.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Sprites } from "./sprites.js" */

/** @typedef {{player: number, name: string, index: number}} CellLabel a name on a cell */
/** @typedef {"safe" | "mine" | "guess" | "proof"} Role */
/** @typedef {[index: number, role: Role][]} Highlights a hint or a verdict, as cells to highlight */

const HIGHLIGHT_KINDS = /** @type {const} */ (["verdict", "hint"]);
const PING_MS = 2400;
const CURSOR_EASE_MS = 45;
const OPENING_MS = 2000;
// Most flags are stored sooner than this, and never show as unconfirmed.
const UNCONFIRMED_MS = 250;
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
  /** @type {Map<number, number>} flags that the server has not stored yet, and since when */
  unconfirmed = new Map();
  /** @type {Map<number, {index: number, at: number}>} where each teammate last opened cells */
  openings = new Map();
  nameTags = new NameTags();
  /** @type {number | null} */
  hover = null;
  /** @type {number | null} the keyboard's cell, while it is shown */
  focus = null;
  /** @type {{index: number, from: number, to: number} | null} a touch on its way to a flag */
  hold = null;
  /** @type {Highlights} what the page has set while rendering, or else what `offer` has chosen */
  highlights = [];
  /** @type {CellLabel[]} */
  cursors = [];
  /** @type {CellLabel[]} who hit which mine */
  hitLabels = [];
  /** @type {(CellLabel & {at: number})[]} */
  pings = [];
  /** @type {Map<number, {row: number, col: number}>} where each cursor has glided to so far */
  #glides = new Map();

  /** @type {Partial<Record<(typeof HIGHLIGHT_KINDS)[number], () => Highlights>>} */
  #offers = {};

  /**
   * For a page on which several panels have cells to highlight. At each frame, the most urgent
   * kind that has any is shown.
   * @param {(typeof HIGHLIGHT_KINDS)[number]} kind
   * @param {() => Highlights} read
   */
  offer(kind, read) {
    this.#offers[kind] = read;
  }

  clear() {
    this.pressed = [];
    this.digging.clear();
    this.unconfirmed.clear();
    this.openings.clear();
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
   * The marks that belong to cells, and so end at the frame. Returns whether any is due to change.
   * @param {Brush} brush
   * @param {Sprites} sprites
   * @param {number} now
   */
  drawOnCells(brush, sprites, now) {
    const { ctx, camera } = brush;
    const offered = HIGHLIGHT_KINDS.flatMap((kind) => this.#offers[kind] ?? []).map((read) =>
      read(),
    );
    if (offered.length) this.highlights = offered.find((cells) => cells.length) ?? [];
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
    let waiting = false;
    for (const [index, since] of this.unconfirmed) {
      if (now - since < UNCONFIRMED_MS) waiting = true;
      else drawUnconfirmed(brush, index);
    }
    return waiting;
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
    const gliding = this.#drawCursors(brush, elapsed);
    this.#drawArrows(brush, now);
    if (this.focus !== null && camera.sees(this.focus)) {
      brush.outline(camera.centreOf(this.focus), PAPER, 3);
    }
    this.pings = this.pings.filter(({ at }) => now - at < PING_MS);
    for (const ping of this.pings) drawPing(brush, ping, Math.max(now - ping.at, 0));
    this.nameTags.draw(brush, board, this, now);
    if (this.hold && now > this.hold.from) {
      const { index, from, to } = this.hold;
      // Wider than the finger that covers the cell.
      const radius = Math.max(camera.cell, 40 * camera.ratio);
      brush.ring(
        camera.centreOf(index),
        radius,
        "#ffc93c",
        6,
        Math.min((now - from) / (to - from), 1),
      );
    }
    return gliding || this.pings.length > 0 || this.openings.size > 0 || this.hold !== null;
  }

  /**
   * @param {Brush} brush
   * @param {number} elapsed
   */
  #drawCursors(brush, elapsed) {
    const { camera } = brush;
    const pull = mayAnimate() ? 1 - Math.exp(-elapsed / CURSOR_EASE_MS) : 1;
    const before = this.#glides;
    let gliding = false;
    this.#glides = new Map();
    for (const { player, index } of this.cursors) {
      if (!camera.sees(index) || this.isHighlighted(index)) continue;
      const goal = { row: Math.floor(index / camera.cols), col: index % camera.cols };
      let { row, col } = before.get(player) ?? goal;
      row += (goal.row - row) * pull;
      col += (goal.col - col) * pull;
      if (Math.hypot(goal.row - row, goal.col - col) < 0.02) ({ row, col } = goal);
      else gliding = true;
      this.#glides.set(player, { row, col });
      // Thinner on a small cell, whose number it must leave readable.
      const width = Math.min(brush.side / camera.ratio / 12, 2.5);
      brush.outline(camera.pointAt(row, col), playerStyle(player).colour, width);
      if (camera.legible) brush.badge(camera.pointAt(row, col), player);
    }
    return gliding;
  }

  /**
   * Point to what is out of view: teammates' openings for a moment, and a highlighted cell.
   * @param {Brush} brush
   * @param {number} now
   */
  #drawArrows(brush, now) {
    const { camera } = brush;
    for (const [player, { index, at }] of this.openings) {
      if (now - at > OPENING_MS || camera.shows(index)) this.openings.delete(player);
      else brush.arrow(camera.centreOf(index), playerStyle(player).colour);
    }
    for (const [index, role] of this.highlights) {
      if (role === "proof" || camera.shows(index)) continue;
      brush.arrow(camera.centreOf(index), SIGNS[role].colour);
    }
  }

  /** @param {number} index */
  isHighlighted(index) {
    return this.highlights.some(([cell]) => cell === index);
  }
}

/**
 * Pale, inside a dashed line.
 * @param {Brush} brush
 * @param {number} index
 */
function drawUnconfirmed(brush, index) {
  const { ctx, camera, side } = brush;
  brush.wash(camera.centreOf(index), `${PAPER}99`);
  ctx.setLineDash([side / 12, side / 5]);
  brush.outline(camera.centreOf(index), PAPER, 1.5);
  ctx.setLineDash([]);
}

/**
 * Sonar rings. Those of a cell out of view show at the nearest edge.
 * @param {Brush} brush
 * @param {CellLabel} ping
 * @param {number} age
 */
function drawPing(brush, { player, index }, age) {
  const { ctx, camera, side } = brush;
  const centre = camera.nearestTo(camera.centreOf(index));
  const { colour } = playerStyle(player);
  const reach = Math.max(side * 1.4, 36 * camera.ratio);
  for (const grown of mayAnimate() ? [0, 0.5].map((lag) => (age / 1200 + lag) % 1) : [0.3]) {
    ctx.globalAlpha = 1 - grown * grown;
    brush.ring(centre, side * 0.4 + reach * grown, colour);
  }
  ctx.globalAlpha = 1;
  if (camera.shows(index)) brush.outline(centre, colour);
}
