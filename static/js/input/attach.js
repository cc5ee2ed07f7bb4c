/** Every way to work a board: mouse, touch, keys and the zoom buttons. */

import { byId } from "../shared/dom.js";
import { closeDialogsOnPress } from "./dialogs.js";
import { Dispatcher } from "./dispatcher.js";
import { Keys, ZOOM_STEP } from "./keys.js";
import { Mouse } from "./mouse.js";
import { ignoreStrayPresses } from "./stray_presses.js";
import { Touch } from "./touch.js";

/** @import { Stage } from "../draw/stage.js" */
/** @import { InputHandler } from "./input_handler.js" */

/**
 * @param {Stage} stage
 * @param {InputHandler} handler
 * @param {Map<string, () => void>} shortcuts
 */
export function attachInput(stage, handler, shortcuts) {
  ignoreStrayPresses();
  closeDialogsOnPress();
  const dispatcher = new Dispatcher(stage, handler);
  const gestures = [new Mouse(stage, handler, dispatcher), new Touch(stage, handler, dispatcher)];
  byId("zoom-in").addEventListener("click", () => stage.cameraController.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => stage.cameraController.zoom(1 / ZOOM_STEP));
  byId("zoom-fit").addEventListener("click", () => stage.cameraController.fit());
  return {
    keys: new Keys(stage, handler, dispatcher, shortcuts),
    /** Drop any gesture under way. Returns whether a move was in the making. */
    cancel: () => gestures.map((gesture) => gesture.cancel()).includes(true),
  };
}
