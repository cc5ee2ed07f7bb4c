/** Gestures and keys on a replay's board: they inspect cells, and change nothing. */

import { describeCell } from "../board/describe.js";
import { byId, setText } from "../shared/dom.js";
import { nameOf } from "../shared/format.js";

/** @import { Player } from "../protocol.js" */
/** @import { Stage } from "../draw/stage.js" */
/** @import { InputHandler } from "../input/input_handler.js" */

/**
 * @param {Stage} stage
 * @param {Player[]} players
 * @returns {InputHandler}
 */
export function replayInput(stage, players) {
  const describe = (/** @type {number} */ index) =>
    describeCell(stage.board, index, (player) => nameOf(players, player));
  /** @param {number | null} index */
  const point = (index) => {
    stage.marks.hover = index;
    stage.refresh();
    setText(byId("inspection"), index === null ? "" : describe(index));
    if (index === null) setText(byId("spoken-cell"), "");
  };
  return {
    point,
    act: (_, index) => point(index),
    focus(index) {
      point(index);
      setText(byId("spoken-cell"), describe(index));
    },
  };
}
