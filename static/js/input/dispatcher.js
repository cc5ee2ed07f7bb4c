/**
 * The gate that every input passes, with one rule: a press acts only on what has been still and
 * visible for long enough to be read.
 */

import { isOpen } from "../board/cells.js";
import { t } from "../shared/words.js";

/** @import { Stage } from "../draw/stage.js" */
/** @import { Device, InputHandler, Intent } from "./input_handler.js" */

/**
 * A cell as the player saw it when an input began.
 * @typedef {{index: number, at: number, symbol: number, view: string}} Aim
 */

// A press that comes sooner than this after a change was aimed at what was there before. One cell
// is read at a glance. A view, or a cell that the finger has just covered, takes as long as a slow
// double click.
const GLANCE_MS = 250;
const READING_MS = 500;

export class Dispatcher {
  #stage;
  #handler;
  /** @type {number | null} */
  #lastPressed = null;

  /**
   * @param {Stage} stage
   * @param {InputHandler} handler
   */
  constructor(stage, handler) {
    this.#stage = stage;
    this.#handler = handler;
  }

  /**
   * @param {number | null} index
   * @param {number} at the event's own time, which a busy page does not delay
   * @returns {Aim | null}
   */
  aim(index, at) {
    if (index === null) return null;
    return { index, at, symbol: this.#stage.board.at(index), view: this.#view };
  }

  /**
   * Whether cells are large enough for this device. If not, an input only zooms in.
   * @param {Device} device
   */
  canAim(device) {
    const { camera } = this.#stage;
    return device === "touch" ? camera.touchable : camera.legible;
  }

  /**
   * @param {Intent} intent
   * @param {Aim | null} aim
   * @param {Device} device
   */
  dispatch(intent, aim, device) {
    if (!aim) return;
    const { board, cameraController, blank } = this.#stage;
    if (blank) return;
    if (intent === "ping") return this.#handler.act(intent, aim.index, device);
    if (!this.canAim(device)) return cameraController.goTo(aim.index);
    // The keyboard's mark moves with its cell. A pointer stays where it was.
    const moved = aim.view !== this.#view || aim.at < cameraController.movedAt + READING_MS;
    if (moved && device !== "keys") {
      return this.#handler.explain?.(t("The view has just moved. Choose your cell now."));
    }
    // The press that digs a hidden cell would chord on it once it is open. A chord that is asked
    // for by its own button or key was meant for a number, and need not wait.
    const turned = intent === "primary" && isOpen(aim.symbol);
    const reading = aim.index === this.#lastPressed ? READING_MS : GLANCE_MS;
    if (turned && aim.at < board.changedAt(aim.index) + reading) return;
    if (board.at(aim.index) !== aim.symbol) return;
    this.#lastPressed = aim.index;
    this.#handler.act(intent, aim.index, device);
  }

  get #view() {
    const { x, y, cell } = this.#stage.camera;
    return `${x} ${y} ${cell}`;
  }
}
