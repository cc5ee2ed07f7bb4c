/** The keyboard, while the board has the focus. */

import { clamp } from "../draw/camera.js";

/** @import { Stage } from "../draw/stage.js" */
/** @import { Dispatcher } from "./dispatcher.js" */
/** @import { InputHandler, Intent } from "./input_handler.js" */

export const ZOOM_STEP = 1.35;
const LEAP = 10;

/** @type {Record<string, [rows: number, cols: number]>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  pageup: [-LEAP, 0],
  pagedown: [LEAP, 0],
  home: [0, -Infinity],
  end: [0, Infinity],
};

export class Keys {
  #stage;
  #handler;
  #row = 0;
  #col = 0;

  /**
   * @param {Stage} stage
   * @param {InputHandler} handler
   * @param {Dispatcher} dispatcher
   * @param {Map<string, () => void>} shortcuts the page's own, by key in lower case
   */
  constructor(stage, handler, dispatcher, shortcuts) {
    this.#stage = stage;
    this.#handler = handler;
    const { element, cameraController } = stage;
    /** @param {Intent} intent */
    const here = (intent) => () => {
      // On a cell that is unmarked, out of view or too small, the key only shows where it would act.
      const seen = stage.marks.focus === this.index && stage.camera.shows(this.index);
      const aim = dispatcher.aim(this.index, performance.now());
      if (seen) return dispatcher.dispatch(intent, aim, "keys");
      if (stage.marks.focus === null) this.#placeInView();
      this.#show();
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      enter: here("primary"),
      " ": here("primary"),
      f: here("flag"),
      c: here("chord"),
      p: here("ping"),
      "+": () => cameraController.zoom(ZOOM_STEP),
      "=": () => cameraController.zoom(ZOOM_STEP),
      "-": () => cameraController.zoom(1 / ZOOM_STEP),
      0: () => cameraController.fit(),
    };
    element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = keyOf(event);
      const action = shortcuts.get(key) ?? actions[key];
      if (!STEPS[key] && !action) return;
      event.preventDefault();
      if (STEPS[key]) this.#step(STEPS[key], event.shiftKey ? LEAP : 1);
      else if (!event.repeat) action();
    });
    // The key that brought the focus here went down elsewhere, but comes up on the board.
    element.addEventListener("keyup", ({ key }) => {
      if (key !== "Tab") return;
      this.#placeInView();
      this.#show();
    });
    element.addEventListener("blur", () => this.hide());
    element.addEventListener("pointerdown", (event) => {
      const index = stage.cellUnder(event);
      if (index !== null) this.place(index);
      this.hide();
    });
  }

  /** The keyboard's cell, which is on the board whatever its size has become. */
  get index() {
    const { board } = this.#stage;
    return board.index(Math.min(this.#row, board.rows - 1), Math.min(this.#col, board.cols - 1));
  }

  /** @param {number} index */
  moveTo(index) {
    this.place(index);
    this.#show();
  }

  /**
   * Choose the cell at which the mark next appears.
   * @param {number} index
   */
  place(index) {
    ({ row: this.#row, col: this.#col } = this.#stage.board.place(index));
  }

  /**
   * @param {[number, number]} step
   * @param {number} times
   */
  #step([down, across], times) {
    const { board } = this.#stage;
    this.#placeInView();
    const { row, col } = board.place(this.index);
    this.#row = clamp(row + down * times, 0, board.rows - 1);
    this.#col = clamp(col + across * times, 0, board.cols - 1);
    this.#show();
  }

  /** After panning far away, carry on from what is in view. */
  #placeInView() {
    const { camera, cameraController } = this.#stage;
    if (camera.sees(this.index) || cameraController.gliding) return;
    this.place(camera.cellAt(camera.middle) ?? this.index);
  }

  #show() {
    const { marks, cameraController, camera } = this.#stage;
    marks.focus = this.index;
    cameraController.onUserMove();
    if (camera.legible) cameraController.keepInView(this.index);
    else cameraController.goTo(this.index);
    this.#handler.focus(this.index);
    this.#stage.refresh();
  }

  /** Take the mark away, so that the next key only brings it back. */
  hide() {
    this.#stage.marks.focus = null;
    this.#stage.refresh();
  }
}

/**
 * On a keyboard for another alphabet, a letter counts by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const foreign = key.charCodeAt(0) > 127 && code.startsWith("Key");
  return (foreign ? code.slice(3) : key).toLowerCase();
}
