/** The real camera, gestures and gate on a large board, with a clock that the test moves. */

import "./window.js";
import { Board } from "../../../static/js/board/board.js";
import { Camera } from "../../../static/js/draw/camera.js";
import { CameraController } from "../../../static/js/draw/camera_controller.js";
import { Dispatcher } from "../../../static/js/input/dispatcher.js";
import { Mouse } from "../../../static/js/input/mouse.js";
import { Touch } from "../../../static/js/input/touch.js";
import { setPreference } from "../../../static/js/shared/preferences.js";

const SIDE = 200;
const FRAME_MS = 16;

export class Desk {
  now = 10_000;
  board = new Board(SIDE, SIDE);
  camera = new Camera();
  cameraController = new CameraController(this.camera, () => {});
  /** What got through the gate: `{intent, index, press}`. */
  acts = [];
  /** What a player saw: the view in each frame, and when each cell was opened. */
  frames = [];
  openedAt = new Map();
  #element = Object.assign(new EventTarget(), {
    focus() {},
    contains: () => true,
    classList: { add() {}, remove() {} },
  });
  #press = null;

  constructor({ motion = "system" } = {}) {
    const { camera, cameraController, board } = this;
    performance.now = () => this.now;
    globalThis.addEventListener = (...args) => this.#element.addEventListener(...args);
    setPreference("motion", motion);
    Object.assign(camera, { rows: SIDE, cols: SIDE });
    camera.window = { left: 0, top: 0, right: 400, bottom: 600 };
    cameraController.layOut();
    camera.pan(-3000, -3000);
    const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });
    const cellUnder = (event) => camera.cellAt(pointOf(event));
    const parts = { element: this.#element, marks: {}, refresh() {} };
    const stage = { board, camera, cameraController, pointOf, cellUnder, ...parts };
    const handler = {
      point() {},
      canHold: (index) => !this.openedAt.has(index),
      act: (intent, index) => {
        this.acts.push({ intent, index, press: { ...this.#press, upAt: this.now } });
        if (intent === "primary") this.open(index);
      },
    };
    const dispatcher = new Dispatcher(stage, handler);
    new Mouse(stage, handler, dispatcher);
    new Touch(stage, handler, dispatcher);
  }

  open(index) {
    if (this.openedAt.has(index)) return;
    this.board.patch([[index, "1"]]);
    this.openedAt.set(index, this.now);
  }

  wait(milliseconds) {
    for (let left = milliseconds; left > 0; left -= FRAME_MS) {
      this.now += Math.min(left, FRAME_MS);
      const { x, y } = this.camera;
      this.cameraController.step(Math.min(left, FRAME_MS));
      const slid = Math.hypot(this.camera.x - x, this.camera.y - y);
      this.frames.push({ at: this.now, slid });
    }
  }

  /** Go down at a point, move to each of the others a frame apart, rest, and lift. */
  press(device, [first, ...path], rest = 60) {
    const [down, move, up] =
      device === "touch"
        ? ["pointerdown", "pointermove", "pointerup"]
        : ["mousedown", "mousemove", "mouseup"];
    this.#press = { device, downAt: this.now, cell: this.camera.cellAt(first) };
    this.#send(down, device, first);
    for (const point of path) {
      this.wait(FRAME_MS);
      this.#send(move, device, point);
    }
    this.wait(rest);
    this.#send(up, device, path.at(-1) ?? first);
  }

  flick(from, dx, dy) {
    const path = [0, 1, 2, 3].map((step) => ({ x: from.x + dx * step, y: from.y + dy * step }));
    this.press("touch", path, 0);
  }

  #send(type, pointerType, { x, y }) {
    const event = new Event(type);
    Object.defineProperty(event, "timeStamp", { value: this.now });
    const pointer = { pointerType, pointerId: 1, isPrimary: true, button: 0, buttons: 1 };
    this.#element.dispatchEvent(Object.assign(event, pointer, { clientX: x, clientY: y }));
  }
}
