/** Joins the mouse, touch and keys to this player's moves and hints. */

import { attachInput } from "../../input/attach.js";
import { byId } from "../../shared/dom.js";
import { Hints } from "./hints.js";
import { GameInputHandler } from "./input_handler.js";
import { Moves } from "./moves.js";
import { showOpenings } from "./openings.js";
import { offerQuickRestart } from "./restart.js";
import { Tools } from "./tools.js";

/** @param {import("../page.js").Page} page */
export function mountControls(page) {
  const { game, stage, note, cursors, shortcuts } = page;
  const moves = new Moves(game, stage, note);
  game.on("diff", (_, changed) => stage.animate(changed, moves.origin));

  const hints = new Hints(game, stage, note);
  const tools = new Tools(page);
  const handler = new GameInputHandler(page, { moves, tools });
  const { keys, cancel } = attachInput(stage, handler, shortcuts);
  showOpenings(page);
  offerQuickRestart(page);
  byId("open-preferences").onclick = page.lazy(() => import("../panels/preferences.js"));

  shortcuts.set("h", () => hints.ask(keys.index));
  shortcuts.set("escape", () => {
    hints.dismiss();
    tools.armPing(false);
  });
  shortcuts.set("g", () => {
    const cell = hints.cell ?? cursors.pinged;
    if (cell !== null) keys.moveTo(cell);
  });
  byId("hint").addEventListener("click", ({ detail }) => {
    hints.ask(keys.index);
    // A key that pressed the button stays with it, so that pressing it again is no move.
    if (detail) stage.element.focus({ preventScroll: true });
  });
  hints.onShow = (cell, kind) => {
    // A mark that is on show is never moved from under the player's fingers.
    if (stage.marks.focus !== null) return;
    keys.place(cell);
    const mouse = matchMedia("(pointer: fine)").matches;
    if (kind === "safe" && mouse && document.activeElement === stage.element) keys.moveTo(cell);
  };

  // A press that began on one deal must not end on the next.
  const dropPress = () => cancel() && note.flash("The board changed as you aimed. Look again.");
  let { me } = game;
  game.on("snapshot", (before) => {
    // Nor may one that began as a vote end as a dig, for a watcher who has been given a seat.
    if (before?.deal !== game.state.deal || me !== game.me) {
      me = game.me;
      dropPress();
      keys.hide();
    }
    // The page is hidden until every listener has had the first snapshot.
    if (!before) queueMicrotask(() => stage.element.focus({ preventScroll: true }));
  });
  game.on("diff", ({ deal, by }) => deal && !by?.some((id) => id === game.me) && dropPress());
}
