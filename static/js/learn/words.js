/** The words that the lessons' page uses in more than one place, and its reminders of the controls. */

import { preferences } from "../shared/preferences.js";
import { t } from "../shared/words.js";

/** @param {import("../protocol.js").Logic} logic */
export function puzzleTitle(logic) {
  if (logic === "easy") return t("Easy puzzles");
  return logic === "medium" ? t("Medium puzzles") : t("Hard puzzles");
}

/**
 * @param {import("../play/table.js").MoveKind} kind
 * @param {import("../input/input_handler.js").Device} device
 * @param {boolean} flagging whether the switch is on Flag
 */
export function howTo(kind, device, flagging) {
  if (kind === "chord") {
    if (device === "keys") return t("Move to a number with the arrows, and press Enter.");
    if (device === "touch") return t("Tap a number to chord.");
    return preferences.chording === "both"
      ? t("Press both mouse buttons on a number to chord.")
      : t("Click a number to chord.");
  }
  if (kind === "flag") {
    if (device === "keys") return t("Move with the arrows, and press F to flag.");
    if (device === "mouse") return t("Right-click a cell to flag it.");
    return flagging
      ? t("Tap a cell to flag it.")
      : t("Hold a cell to flag it, or switch to Flag below.");
  }
  if (flagging) return t("Switch back to Dig below.");
  if (device === "keys") return t("Move with the arrows, and press Enter to dig.");
  return device === "touch" ? t("Tap a cell to dig it.") : t("Click a cell to dig it.");
}
