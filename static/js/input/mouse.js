/** The mouse, as desktop Minesweepers read it, with dragging and the wheel for large boards. */

/** @import { Stage } from "../draw/stage.js" */
/** @import { InputHandler } from "./input_handler.js" */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;
const DRAG_CSS_PIXELS = 10;
const WHEEL_LINE_PIXELS = 32;

export class Mouse {
  #stage;
  #handler;
  /** @type {"idle" | "click" | "chord" | "drag"} */
  #gesture = "idle";
  #last = { x: 0, y: 0 };

  /**
   * Mouse events, unlike pointer events, tell of each button while another is held.
   * @param {Stage} stage
   * @param {InputHandler} handler
   */
  constructor(stage, handler) {
    this.#stage = stage;
    this.#handler = handler;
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
    const aiming = this.#gesture === "click" || this.#gesture === "chord";
    this.#gesture = "idle";
    this.#stage.element.classList.remove("dragged");
    this.#handler.press(null);
    return aiming;
  }

  /** @param {MouseEvent} event */
  #down(event) {
    event.preventDefault();
    this.#stage.element.focus({ preventScroll: true });
    if (this.#gesture === "drag") return;
    const index = this.#cellUnder(event);
    this.#last = this.#stage.pointOf(event);
    if (event.button === MIDDLE || (event.buttons & BOTH_HELD) === BOTH_HELD) {
      this.#gesture = "chord";
    } else if (event.button === RIGHT || (event.button === LEFT && event.ctrlKey)) {
      if (index !== null && this.#stage.camera.legible) this.#handler.flag(index);
    } else if (event.button === LEFT && (event.altKey || event.shiftKey)) {
      if (index !== null) this.#handler.ping(index);
    } else if (event.button === LEFT) {
      this.#gesture = "click";
    }
    this.#showPress(index);
  }

  /** @param {MouseEvent} event */
  #move(event) {
    const { camera, cameraController, element } = this.#stage;
    // The release happened where the page could not see it.
    if (this.#gesture !== "idle" && event.buttons === 0) this.cancel();
    if (this.#gesture === "idle" && !this.#isOverBoard(event)) return;
    const point = this.#stage.pointOf(event);
    const [dx, dy] = [point.x - this.#last.x, point.y - this.#last.y];
    const far = Math.hypot(dx, dy) > DRAG_CSS_PIXELS * camera.ratio;
    if (this.#gesture === "click" && camera.overflows && far) {
      this.cancel();
      this.#gesture = "drag";
      element.classList.add("dragged");
    }
    if (this.#gesture === "drag") {
      cameraController.pan(dx, dy);
      this.#last = point;
      return;
    }
    const index = this.#cellUnder(event);
    this.#handler.point(index);
    this.#showPress(index);
  }

  /**
   * The first button to rise ends the gesture, so the other one's release does nothing.
   * @param {MouseEvent} event
   */
  #up(event) {
    const gesture = this.#gesture;
    if (gesture === "idle") return;
    const index = this.#cellUnder(event);
    this.cancel();
    if (index === null || gesture === "drag") return;
    if (!this.#stage.camera.legible) this.#stage.cameraController.goTo(index);
    else if (gesture === "chord") this.#handler.chord(index);
    else this.#handler.tap(index);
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

  /** @param {number | null} index */
  #showPress(index) {
    if (this.#gesture !== "idle") this.#handler.press(index, this.#gesture === "chord");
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
