/** Joins the mouse, touch and keys to this player's moves and hints. */

import { attachInput } from "../../input/attach.js";
import { byId } from "../../shared/dom.js";
import { Announcer } from "./announcer.js";
import { Hints } from "./hints.js";
import { GameInputHandler } from "./input_handler.js";
import { Moves } from "./moves.js";

/** @param {import("../page.js").Page} page */
export function mountControls({ game, stage, note, cursors, shortcuts, overlay }) {
  const moves = new Moves(game, stage, note);
  game.on("diff", (_, changed) => stage.animate(changed, moves.origin));
  if (overlay) return;

  const hints = new Hints(game, stage, note);
  const handler = new GameInputHandler({
    game,
    stage,
    moves,
    note,
    announcer: new Announcer(game),
  });
  const { keys, cancel } = attachInput(stage, handler, shortcuts);
  shortcuts.set("h", () => hints.ask(keys.index));
  shortcuts.set("escape", () => hints.dismiss());
  shortcuts.set("g", () => {
    const cell = hints.cell ?? cursors.pinged;
    if (cell !== null) keys.moveTo(cell);
  });
  byId("hint").addEventListener("click", () => {
    hints.ask(keys.index);
    stage.element.focus();
  });

  // A press that began on one deal must not end on the next.
  const dropPress = () => cancel() && note.flash("The board changed as you aimed. Look again.");
  game.on("snapshot", (before) => {
    if (before?.deal !== game.state.deal) dropPress();
    // The page is hidden until every listener has had the first snapshot.
    if (!before) queueMicrotask(() => stage.element.focus({ preventScroll: true }));
  });
  game.on("diff", ({ deal, by }) => deal && !by?.some((id) => id === game.me) && dropPress());
}
