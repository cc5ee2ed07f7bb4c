/** Dig the world: a real piece of it, how far it has got, and who is digging. */

import { Board } from "../board/board.js";
import { Stage } from "../draw/stage.js";
import { fetchWorld } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { onRender } from "../shared/render.js";
import { t, tn } from "../shared/words.js";
import { poll } from "./poll.js";

/** @import { Glimpse, WorldReport } from "../protocol.js" */

export function mountWorld() {
  const stage = new Stage(byId("world-board"), { bare: true });
  /** @type {WorldReport | undefined} */
  let world;
  let turnedOff = false;

  poll(async () => {
    if (turnedOff) return;
    const { value, problem } = await fetchWorld();
    turnedOff = problem?.code === "not_found";
    if (value?.glimpse && value.glimpse.board !== world?.glimpse?.board) show(stage, value.glimpse);
    world = value ?? world;
  });
  onRender(() => {
    byId("world").hidden = turnedOff;
    byId("world-dial").hidden = !world;
    if (!world) return;
    const { number, rows, cols, mines, safe_left, status, diggers } = world;
    const share = status === "preparing" ? 0 : 1 - safe_left / (rows * cols - mines);
    byId("world-dial").style.setProperty("--share", share.toFixed(3));
    setText(
      byId("world-progress"),
      t("World {number}: {share} swept", { number, share: percent(share) }),
    );
    setText(
      byId("world-diggers"),
      diggers ? tn("{n} person is digging", "{n} people are digging", diggers) : "",
    );
  });
}

/**
 * @param {Stage} stage
 * @param {Glimpse} glimpse
 */
function show(stage, { rows, cols, board: cells }) {
  const board = new Board(rows, cols);
  board.patch([[0, cells]]);
  stage.element.style.aspectRatio = `${cols} / ${rows}`;
  stage.show(board);
}
