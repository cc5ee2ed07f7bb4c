/** The gate that every input passes: it acts only on a cell that the player could see and meant. */

/** @import { Stage } from "../draw/stage.js" */
/** @import { Device, InputHandler, Intent } from "./input_handler.js" */

/**
 * A cell as the player saw it when an input began.
 * @typedef {{index: number, at: number, symbol: number, view: string}} Aim
 */

// As long as a slow double click. A press this soon after the view moved was aimed at the old one.
const SETTLE_MS = 500;

export class Dispatcher {
  #stage;
  #handler;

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
    const unsettled = aim.view !== this.#view || aim.at < cameraController.movedAt + SETTLE_MS;
    if (device !== "keys" && unsettled) {
      this.#handler.explain?.("The view has just moved. Choose your cell now.");
    } else if (board.at(aim.index) === aim.symbol) {
      this.#handler.act(intent, aim.index, device);
    }
  }

  get #view() {
    const { x, y, cell } = this.#stage.camera;
    return `${x} ${y} ${cell}`;
  }
}
