/** Asking the solver, and showing its answer with the numbers that prove it. */

import { FLAG, HIDDEN } from "../../board/cells.js";
import { byId } from "../../shared/dom.js";
import { t, worded } from "../../shared/words.js";
import { whyNotYet } from "./table.js";

/** @import { Advice } from "../../protocol.js" */
/** @import { Highlights } from "../../draw/marks.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountHints(page) {
  const { game, stage, note, play, shortcuts, cursors } = page;
  /** @type {Advice | null} the last answer, until the player puts it away */
  let advice = null;
  /** How much of the board was known when it was asked for. */
  let known = "";
  const highlights = () => (advice ? highlightsOf(game, advice, known) : []);

  async function ask() {
    if (!game.loaded || game.me === null || game.over) return;
    // A stunned player may still think, and so may ask.
    const reason = whyNotYet(game);
    if (reason) return note.flash(reason);
    const { camera } = stage;
    const near = play.keys.index;
    const index = camera.sees(near) ? near : (camera.cellAt(camera.middle) ?? near);
    const place = game.board.place(index);
    const asked = knownOf(game);
    if (asked !== known) advice = null;
    known = asked;
    note.report(
      await game.connection.command({
        type: "hint",
        deal: game.state.deal,
        simplest: true,
        ...place,
      }),
    );
  }

  game.onMessage("advice", (answer) => {
    if (answer.deal !== game.state.deal || game.over) return;
    advice = answer;
    const cells = highlights().map(([index]) => index);
    if (answer.kind === "none") return note.flash(worded(answer));
    if (cells.length === 0) return note.flash(t("The board has changed. Ask again."));
    stage.cameraController.showCells(cells);
    // A mark that is on show is never moved from under the player's fingers.
    if (stage.marks.focus !== null) return;
    const cell = cells[cells.length - 1];
    const ready = matchMedia("(pointer: fine)").matches && document.activeElement === stage.element;
    if (answer.kind === "safe" && ready) play.keys.moveTo(cell);
    else play.keys.place(cell);
  });

  byId("hint").addEventListener("click", ({ detail }) => {
    ask();
    // A key that pressed the button stays with it, so that pressing it again is no move.
    if (detail) stage.element.focus({ preventScroll: true });
  });
  shortcuts.set("h", ask);
  shortcuts.set("escape", () => {
    advice = null;
  });
  shortcuts.set("g", () => {
    const cell = highlights().at(-1)?.[0] ?? cursors.pinged;
    if (cell !== null) play.keys.moveTo(cell);
  });

  stage.marks.offer("hint", highlights);
  note.offer("explanation", () => (advice && highlights().length ? worded(advice) : ""));
  page.render(() => {
    byId("hint").hidden = !game.state.settings.hints;
  });
}

/**
 * The proof, and last the cell that it is about. Nothing, once the advice is followed or outdated.
 * @param {Game} game
 * @param {Advice} advice
 * @param {string} known
 * @returns {Highlights}
 */
function highlightsOf(game, { deal, kind, row, col, because }, known) {
  const { board, state } = game;
  if (deal !== state.deal || game.over || kind === "none" || row === null || col === null)
    return [];
  // A proof holds whatever is opened later, but any new number may undo a guess's odds.
  if (kind === "guess" && known !== knownOf(game)) return [];
  const cell = board.index(row, col);
  const symbol = board.cells[cell];
  if (symbol !== HIDDEN && (symbol !== FLAG || kind === "mine")) return [];
  /** @type {Highlights} */
  const proof = because.map((place) => [board.index(...place), "proof"]);
  return [...proof, [cell, kind]];
}

/** @param {Game} game */
function knownOf({ state }) {
  return `${state.safe_left} ${state.lives}`;
}
