/** Fingers and pens. Only a short, still touch by one finger is a tap; in doubt, nothing digs. */

import { preferences } from "../shared/preferences.js";
import { t } from "../shared/words.js";

/** @import { Point } from "../draw/camera.js" */
/** @import { Stage } from "../draw/stage.js" */
/** @import { Aim, Dispatcher } from "./dispatcher.js" */
/** @import { InputHandler } from "./input_handler.js" */

const RING_MS = 110;
// A touch is a tap for this share of the hold time. Between the two, it could be meant as either.
const TAP_SHARE = 0.6;
// A pen's barrel button, and its eraser.
const FLAG_BUTTONS = 0b100010;
const SLOP_CSS_PIXELS = 9;
const FLING_MS = 130;
const RESTING_MS = 60;

export class Touch {
  #stage;
  #handler;
  #dispatcher;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {(Aim & {holds: boolean, flags: boolean}) | null} a touch that may yet be a move */
  #aim = null;
  #dragging = false;
  #holdTimer = 0;
  /** Device pixels a millisecond, and when that was so. */
  #speed = { x: 0, y: 0, at: 0 };

  /**
   * @param {Stage} stage
   * @param {InputHandler} handler
   * @param {Dispatcher} dispatcher
   */
  constructor(stage, handler, dispatcher) {
    this.#stage = stage;
    this.#handler = handler;
    this.#dispatcher = dispatcher;
    const { element } = stage;
    // A second finger makes a pinch of it, wherever on the page that lands.
    addEventListener("pointerdown", () => this.#aim && this.cancel(), { capture: true });
    element.addEventListener("pointerdown", (event) => this.#down(event));
    // Or mouse events would follow a touch, and make its move again.
    element.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => {
      if (this.#fingers.delete(event.pointerId)) this.cancel();
    });
    addEventListener("blur", () => this.cancel());
  }

  /** Returns whether a move was in the making. */
  cancel() {
    const aiming = this.#aim !== null;
    clearTimeout(this.#holdTimer);
    this.#aim = this.#stage.marks.hold = null;
    this.#handler.preview?.("primary", null, "touch");
    this.#stage.refresh();
    return aiming;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.pointerType === "mouse") return;
    event.preventDefault();
    const { cameraController, marks } = this.#stage;
    // The first finger down means that no other is, whatever events were lost.
    if (event.isPrimary && event.pointerType === "touch") this.#fingers.clear();
    this.#fingers.set(event.pointerId, this.#stage.pointOf(event));
    this.#speed = { x: 0, y: 0, at: event.timeStamp };
    this.#dragging = !event.isPrimary || this.#fingers.size > 1 || cameraController.gliding;
    this.cancel();
    cameraController.stop();
    const aim = this.#dispatcher.aim(this.#stage.cellUnder(event), event.timeStamp);
    if (this.#dragging || !aim) return;
    const { index } = aim;
    const flags = (event.buttons & FLAG_BUTTONS) !== 0;
    const holds = !flags && this.#dispatcher.canAim("touch") && !!this.#handler.canHold?.(index);
    this.#aim = { ...aim, holds, flags };
    if (!flags) this.#handler.preview?.("primary", index, "touch");
    if (!holds) return;
    const now = performance.now();
    marks.hold = { index, from: now + RING_MS, to: now + preferences.holdMs };
    // The flag is only shown for now, since a finger that rests may yet go on to pan.
    this.#holdTimer = setTimeout(() => {
      if (this.#aim) this.#aim.flags = true;
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
      this.#handler.preview?.("flag", index, "touch");
    }, preferences.holdMs);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const { cameraController, camera } = this.#stage;
    const to = this.#stage.pointOf(event);
    if (!this.#dragging && distance(from, to) < SLOP_CSS_PIXELS * camera.ratio) return;
    this.#dragging = true;
    this.cancel();
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    this.#fingers.set(event.pointerId, to);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    if (other) {
      cameraController.pan(dx / 2, dy / 2);
      const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      cameraController.zoom(
        Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1),
        between,
      );
    } else {
      cameraController.pan(dx, dy);
      const elapsed = Math.max(event.timeStamp - this.#speed.at, 8);
      this.#speed = { x: dx / elapsed, y: dy / elapsed, at: event.timeStamp };
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const { cameraController, camera } = this.#stage;
    const aim = this.#aim;
    this.cancel();
    if (!aim) {
      const { x, y, at } = this.#speed;
      const flung = this.#fingers.size === 0 && event.timeStamp - at < RESTING_MS;
      if (flung && camera.overflows) cameraController.glide(x * FLING_MS, y * FLING_MS);
      return;
    }
    // A finger that has rested is never a tap, even on a number, where a hold does nothing.
    const held = (event.timeStamp - aim.at) / preferences.holdMs;
    if (aim.flags || held >= 1) this.#dispatcher.dispatch("flag", aim, "touch");
    else if (held <= TAP_SHARE || !aim.holds) this.#dispatcher.dispatch("primary", aim, "touch");
    else this.#handler.explain?.(t("Tap quickly to dig, or hold until the ring closes to flag."));
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
