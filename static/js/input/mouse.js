/** The mouse, as desktop Minesweepers read it, with dragging and the wheel for large boards. */

/** @import { Stage } from "../draw/stage.js" */
/** @import { Aim, Dispatcher } from "./dispatcher.js" */
/** @import { InputHandler } from "./input_handler.js" */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;
const DRAG_CSS_PIXELS = 10;
// A quick click slides, so for this long a drag must go further to be one.
const QUICK_MS = 300;
const QUICK_DRAG_CSS_PIXELS = 24;
const WHEEL_LINE_PIXELS = 32;

export class Mouse {
  #stage;
  #handler;
  #dispatcher;
  /** @type {Aim | null} */
  #aim = null;
  #pressedAt = 0;
  /** @type {"idle" | "primary" | "chord" | "drag"} */
  #gesture = "idle";
  #last = { x: 0, y: 0 };

  /**
   * Mouse events, unlike pointer events, tell of each button while another is held.
   * @param {Stage} stage
   * @param {InputHandler} handler
   * @param {Dispatcher} dispatcher
   */
  constructor(stage, handler, dispatcher) {
    this.#stage = stage;
    this.#handler = handler;
    this.#dispatcher = dispatcher;
    const { element } = stage;
    element.addEventListener("mousedown", (event) => this.#down(event));
    element.addEventListener("mouseleave", () => handler.point(null));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("mousemove", (event) => this.#move(event));
    addEventListener("mouseup", (event) => this.#up(event));
    addEventListener("blur", () => this.cancel());
  }

  /** Returns whether a move was in the making. */
  cancel() {
    const aiming = this.#gesture === "primary" || this.#gesture === "chord";
    this.#gesture = "idle";
    this.#stage.element.classList.remove("dragged");
    this.#handler.preview?.("primary", null, "mouse");
    return aiming;
  }

  /** @param {MouseEvent} event */
  #down(event) {
    event.preventDefault();
    this.#stage.element.focus({ preventScroll: true });
    if (this.#gesture === "drag") return;
    this.#pressedAt = event.timeStamp;
    this.#aim = this.#dispatcher.aim(this.#cellUnder(event), event.timeStamp);
    this.#last = this.#stage.pointOf(event);
    if (event.button === MIDDLE || (event.buttons & BOTH_HELD) === BOTH_HELD) {
      this.#gesture = "chord";
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      this.#dispatcher.dispatch("flag", this.#aim, "mouse");
    } else if (event.button === LEFT && (event.altKey || event.shiftKey)) {
      this.#dispatcher.dispatch("ping", this.#aim, "mouse");
    } else if (event.button === LEFT) {
      this.#gesture = "primary";
    }
    this.#preview();
  }

  /** @param {MouseEvent} event */
  #move(event) {
    const { camera, cameraController, element } = this.#stage;
    // The release happened where the page could not see it.
    if (this.#gesture !== "idle" && event.buttons === 0) this.cancel();
    if (this.#gesture === "idle" && !this.#isOverBoard(event)) return;
    const point = this.#stage.pointOf(event);
    const mayDrag = this.#gesture === "primary" && camera.overflows;
    if (mayDrag && this.#isDrag(event)) {
      this.cancel();
      this.#gesture = "drag";
      element.classList.add("dragged");
    }
    if (this.#gesture === "drag") {
      cameraController.pan(point.x - this.#last.x, point.y - this.#last.y);
      this.#last = point;
      return;
    }
    const index = this.#cellUnder(event);
    this.#handler.point(index);
    // A press follows the mouse, except where moving on would drag the board.
    if (this.#gesture !== "idle" && !mayDrag && index !== this.#aim?.index) {
      this.#aim = this.#dispatcher.aim(index, this.#pressedAt);
      this.#preview();
    }
  }

  /**
   * The first button to rise ends the gesture, so the other one's release does nothing.
   * @param {MouseEvent} event
   */
  #up(event) {
    const gesture = this.#gesture;
    if (gesture === "idle") return;
    this.cancel();
    if (gesture === "drag" || this.#cellUnder(event) === null) return;
    if (gesture === "primary" && this.#stage.camera.overflows && this.#isDrag(event)) return;
    this.#dispatcher.dispatch(gesture, this.#aim, "mouse");
  }

  /** @param {MouseEvent} event */
  #isDrag(event) {
    const { x, y } = this.#stage.pointOf(event);
    const slid = Math.hypot(x - this.#last.x, y - this.#last.y) / this.#stage.camera.ratio;
    const quick = event.timeStamp - this.#pressedAt < QUICK_MS;
    return slid > (quick ? QUICK_DRAG_CSS_PIXELS : DRAG_CSS_PIXELS);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { camera, cameraController } = this.#stage;
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && !camera.overflows) return;
    event.preventDefault();
    this.cancel();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (zooms) {
      // A trackpad's pinch comes in small steps, and a wheel in large ones.
      const step = Math.sign(dy) * Math.min(Math.abs(dy), 25);
      cameraController.zoom(Math.exp(-step / 100), this.#stage.pointOf(event));
    } else if (event.shiftKey && !dx) cameraController.pan(-dy * camera.ratio, 0);
    else cameraController.pan(-dx * camera.ratio, -dy * camera.ratio);
    this.#handler.point(this.#cellUnder(event));
  }

  #preview() {
    if (this.#gesture === "idle" || this.#gesture === "drag") return;
    this.#handler.preview?.(this.#gesture, this.#aim?.index ?? null, "mouse");
  }

  /** @param {MouseEvent} event */
  #isOverBoard({ target }) {
    return target instanceof Node && this.#stage.element.contains(target);
  }

  /** @param {MouseEvent} event */
  #cellUnder(event) {
    return this.#isOverBoard(event) ? this.#stage.cellUnder(event) : null;
  }
}
