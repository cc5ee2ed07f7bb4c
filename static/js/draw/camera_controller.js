/** Moves the camera: at once for a gesture, and in a short glide for everything else. */

import { mayAnimate } from "../shared/theme.js";
import { TOUCHABLE } from "./camera.js";
import { boundsOf, panToShow, sizeToShow } from "./framing.js";

/** @import { Camera, Point } from "./camera.js" */

const GLIDE_EASE_MS = 110;
// A glide's last steps are no longer than this, in CSS pixels, and the board can be read meanwhile.
const CREEP = 2;
// Sizes of a cell, in CSS pixels.
const LARGEST_FITTED = 58;
const SMALLEST_PLAYABLE = 20;
const COMFORTABLE = 32;

export class CameraController {
  /** Whether a small board grows to fill its room. */
  fills = false;
  /** Whether the board shrinks to stay in view, while something borrows part of its room. */
  shrinks = false;
  /** Called when the user moves the view themselves. */
  onUserMove = () => {};
  /** When the view last moved other than under the player's hand, and so while they aimed. */
  movedAt = -Infinity;
  #camera;
  #refresh;
  /** @type {"start" | "whole" | "free"} what the view is to be when the room changes */
  #mode = "start";
  /** @type {Point} how far there is still to glide */
  #remaining = { x: 0, y: 0 };

  /**
   * @param {Camera} camera
   * @param {() => void} refresh
   */
  constructor(camera, refresh) {
    this.#camera = camera;
    this.#refresh = refresh;
  }

  get gliding() {
    return Math.hypot(this.#remaining.x, this.#remaining.y) > 8 * this.#camera.ratio;
  }

  /** @param {boolean} whole whether the next board starts all in view, however small */
  reset(whole) {
    this.#mode = whole ? "whole" : "start";
    this.stop();
  }

  /** The cells are no longer where, or what, the player last saw them to be. */
  unsettle() {
    this.movedAt = performance.now();
  }

  /** Suit the view to a new board or a new room. */
  layOut() {
    const camera = this.#camera;
    const whole = this.#mode === "whole" || this.shrinks;
    if (this.#mode === "free") {
      camera.zoom(1, camera.middle);
    } else if (whole || camera.fitting >= SMALLEST_PLAYABLE * camera.ratio) {
      const largest = this.fills ? Infinity : Math.floor(LARGEST_FITTED * camera.ratio);
      camera.zoomTo(Math.min(camera.fitting, largest), camera.middle);
    } else {
      camera.zoomTo(this.#comfortable(), camera.middle);
      camera.pan(Infinity, Infinity);
    }
    this.#refresh();
  }

  fit() {
    this.onUserMove();
    this.reset(true);
    this.layOut();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    if (!this.#camera.overflows) return;
    this.#takeOver();
    this.#camera.pan(dx, dy);
  }

  /** @param {number} factor */
  zoom(factor, about = this.#camera.middle) {
    this.#takeOver();
    this.#camera.zoom(factor, about);
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  jumpTo(row, col) {
    const { middle } = this.#camera;
    const { x, y } = this.#camera.pointAt(row, col);
    this.pan(middle.x - x, middle.y - y);
  }

  /**
   * Bring a cell into view, close enough to read.
   * @param {number} index
   */
  goTo(index) {
    this.showCells([index]);
  }

  /**
   * Put a cell in the middle at once, close enough to play.
   * @param {number} index
   */
  centreOn(index) {
    const camera = this.#camera;
    this.#takeOver();
    if (!camera.touchable) camera.zoomTo(this.#comfortable(), camera.middle);
    const [from, { x, y }] = [{ x: camera.x, y: camera.y }, camera.centreOf(index)];
    camera.pan(camera.middle.x - x, camera.middle.y - y);
    if (camera.x !== from.x || camera.y !== from.y) this.unsettle();
  }

  /**
   * Bring cells into view together, clear of the minimap. If they are too far apart for that
   * at the `smallest` size of a cell, the last of them is shown.
   * @param {number[]} cells
   * @param {number} [smallest] in CSS pixels
   */
  showCells(cells, smallest = TOUCHABLE) {
    const camera = this.#camera;
    if (cells.length === 0) return;
    const last = cells.slice(-1);
    const shown = sizeToShow(camera, cells) >= smallest * camera.ratio ? cells : last;
    const wanted = camera.touchable ? camera.cell : this.#comfortable();
    const fits = cells.every((index) => camera.shows(index)) && camera.touchable;
    const size = fits || shown === last ? wanted : Math.min(wanted, sizeToShow(camera, shown));
    if (size !== camera.cell) {
      this.#mode = "free";
      camera.zoomTo(size, camera.centreOf(last[0]));
      this.unsettle();
    }
    const { left, top, right, bottom } = camera.window;
    // Cells that are in plain view stay put: the player may be about to press one.
    const room = Math.min(right - left, bottom - top) / 3;
    const near = panToShow(camera, boundsOf(camera, shown), camera.cell);
    const { x, y } = near.x || near.y ? panToShow(camera, boundsOf(camera, shown), room) : near;
    if (x || y) this.unsettle();
    this.glide(x, y);
  }

  /**
   * Pan just enough to leave two cells between this one and the edges.
   * @param {number} index
   */
  keepInView(index) {
    const camera = this.#camera;
    const { x, y } = panToShow(camera, boundsOf(camera, [index]), 1.5 * camera.cell);
    this.glide(x, y);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  glide(x, y) {
    if (x || y) this.#mode = "free";
    this.#remaining = { x, y };
    this.#refresh();
  }

  stop() {
    if (this.gliding) this.unsettle();
    this.#remaining = { x: 0, y: 0 };
  }

  /**
   * Take a frame's share of the glide. Returns whether there is more to go.
   * @param {number} elapsed
   */
  step(elapsed) {
    const camera = this.#camera;
    const { x, y } = this.#remaining;
    if (!x && !y) return false;
    const from = { x: camera.x, y: camera.y };
    const ends = !mayAnimate() || Math.hypot(x, y) < 2;
    const share = ends ? 1 : 1 - Math.exp(-elapsed / GLIDE_EASE_MS);
    camera.pan(x * share, y * share);
    if (Math.hypot(camera.x - from.x, camera.y - from.y) > CREEP * camera.ratio) this.unsettle();
    this.#remaining = { x: x * (1 - share), y: y * (1 - share) };
    return !ends;
  }

  /** A cell size to play at. It gives a little if the board then scrolls one way only. */
  #comfortable() {
    const { window, rows, cols, ratio } = this.#camera;
    const oneWay = Math.floor(
      Math.max((window.right - window.left) / cols, (window.bottom - window.top) / rows),
    );
    const best = COMFORTABLE * ratio;
    return oneWay < best && oneWay > best * 0.8 ? oneWay : best;
  }

  #takeOver() {
    this.#mode = "free";
    this.stop();
    this.onUserMove();
    this.#refresh();
  }
}
