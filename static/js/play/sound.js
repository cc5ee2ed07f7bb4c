/** Which sound goes with a move. Each sound repeats something on the screen. */

import { EXPLODED, FLAG, isOpen } from "../board/cells.js";
import { preferences } from "../shared/preferences.js";
import { Synth } from "./synth.js";

/** @import { SoundName } from "./synth.js" */

const synth = new Synth();

/** Browsers allow sound only from a press or a key on. Until this is called, a page is silent. */
export function allowSound() {
  // A finger counts as a gesture only when it lifts, and some keys never do.
  const unlock = () => navigator.userActivation?.hasBeenActive !== false && synth.unlock();
  for (const gesture of ["pointerdown", "pointerup", "keydown", "click"]) {
    addEventListener(gesture, () => preferences.muted || unlock());
  }
}

/** @param {SoundName} name */
export function playSound(name) {
  if (!preferences.muted) synth.play(name);
}

/**
 * Of the others' moves, only a mine is heard.
 * @param {import("../board/board.js").Board} board
 * @param {number[]} changed
 * @param {boolean} own
 * @returns {SoundName | null}
 */
export function soundOf({ cells }, changed, own) {
  if (changed.some((index) => cells[index] === EXPLODED)) return "mine";
  if (!own || changed.length === 0) return null;
  if (changed.some((index) => cells[index] === FLAG)) return "flag";
  if (!changed.some((index) => isOpen(cells[index]))) return "unflag";
  return changed.length > 1 ? "cascade" : "dig";
}
