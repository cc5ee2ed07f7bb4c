/** Moves the camera: at once for a gesture, and in a short glide for everything else. */

import { mayAnimate } from "../shared/theme.js";
import { clamp } from "./camera.js";

/** @import { Camera, Point } from "./camera.js" */

const GLIDE_EASE_MS = 110;
// Sizes of a cell, in CSS pixels.
const LARGEST_FITTED = 58;
const SMALLEST_PLAYABLE = 20;
const COMFORTABLE = 32;

export class CameraController {
  /** Whether a small board grows to fill its room. */
  fills = false;
  /** Called when the user moves the view themselves. */
  onUserMove = () => {};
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

  /** Suit the view to a new board or a new room. */
  layOut() {
    const camera = this.#camera;
    if (this.#mode === "free") {
      camera.zoom(1, camera.middle);
    } else if (this.#mode === "whole" || camera.fitting >= SMALLEST_PLAYABLE * camera.ratio) {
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
    const camera = this.#camera;
    if (!camera.touchable) {
      this.#mode = "free";
      camera.zoomTo(this.#comfortable(), camera.centreOf(index));
    }
    const { left, top, right, bottom } = camera.window;
    this.keepInView(index, Math.min(right - left, bottom - top) / 3);
  }

  /**
   * @param {number} index
   * @param {number} [margin] the room to leave between the cell and the edges
   */
  keepInView(index, margin = 2 * this.#camera.cell) {
    const camera = this.#camera;
    if (!camera.overflows) return;
    const { left, top, right, bottom } = camera.window;
    const { middle, slack, cell } = camera;
    const { x, y } = camera.centreOf(index);
    const toX = clamp(x, Math.min(left + margin, middle.x), Math.max(right - margin, middle.x));
    const clear = toX > right - slack.x - cell ? Math.max(slack.y + cell, margin) : margin;
    const toY = clamp(y, Math.min(top + margin, middle.y), Math.max(bottom - clear, middle.y));
    this.glide(toX - x, toY - y);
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
    const ends = !mayAnimate() || Math.hypot(x, y) < 2;
    const share = ends ? 1 : 1 - Math.exp(-elapsed / GLIDE_EASE_MS);
    camera.pan(x * share, y * share);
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
