/** Fingers and pens. Only a short, still touch by one finger is a tap; in doubt, nothing digs. */

/** @import { Point } from "../draw/camera.js" */
/** @import { Stage } from "../draw/stage.js" */
/** @import { InputHandler } from "./input_handler.js" */

const RING_MS = 110;
const TAP_MS = 250;
const HOLD_MS = 430;
const SLOP_CSS_PIXELS = 9;
const FLING_MS = 130;
const RESTING_MS = 60;

export class Touch {
  #stage;
  #handler;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {{index: number, at: number, holds: boolean} | null} a touch that may yet be a move */
  #aim = null;
  #dragging = false;
  #holdTimer = 0;
  /** Device pixels a millisecond, and when that was so. */
  #speed = { x: 0, y: 0, at: 0 };

  /**
   * @param {Stage} stage
   * @param {InputHandler} handler
   */
  constructor(stage, handler) {
    this.#stage = stage;
    this.#handler = handler;
    const { element } = stage;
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
    this.#handler.press(null);
    this.#stage.refresh();
    return aiming;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.pointerType === "mouse") return;
    event.preventDefault();
    const { cameraController, camera, marks } = this.#stage;
    // The first finger down means that no other is, whatever events were lost.
    if (event.isPrimary && event.pointerType === "touch") this.#fingers.clear();
    this.#fingers.set(event.pointerId, this.#stage.pointOf(event));
    this.#speed = { x: 0, y: 0, at: event.timeStamp };
    this.#dragging = this.#fingers.size > 1 || cameraController.gliding;
    this.cancel();
    cameraController.stop();
    const index = this.#stage.cellUnder(event);
    if (this.#dragging || index === null) return;
    const held = camera.touchable ? this.#handler.holding(index) : null;
    this.#aim = { index, at: event.timeStamp, holds: held !== null };
    this.#handler.press(index);
    if (!held) return;
    const now = performance.now();
    marks.hold = { index, from: now + RING_MS, to: now + HOLD_MS };
    this.#holdTimer = setTimeout(() => {
      this.cancel();
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
      held();
    }, HOLD_MS);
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
    } else if (!camera.touchable) {
      cameraController.goTo(aim.index);
    } else if (!aim.holds || event.timeStamp - aim.at <= TAP_MS) {
      this.#handler.tap(aim.index);
    }
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
