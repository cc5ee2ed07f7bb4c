/** The rules in force, in words. */

import { shape, unlimitedLives } from "../../shared/format.js";
import { wayOf } from "../../shared/ways.js";
import { t, tn } from "../../shared/words.js";

/** @import { ShownSettings } from "../../protocol.js" */

/**
 * The way to play and what is at stake in it: the one thing to know before digging.
 * @param {ShownSettings} settings
 */
export function stakes(settings) {
  const way = wayOf(settings);
  if (way === "daily") return t("Daily: everyone gets these mines. Hit few, and be quick.");
  if (way === "race") return t("Race: the first team to clear its board wins.");
  if (way === "party") return t("Party: no mine can end the round.");
  return tn(
    "Together: {n} mine ends the round for everyone.",
    "Together: {n} mines end the round for everyone.",
    settings.lives,
  );
}

/** @param {ShownSettings} settings */
export function rulesInForce(settings) {
  const { teams, lives, stun, no_guess, first_click } = settings;
  return [
    stakes(settings),
    teams > 0 &&
      !unlimitedLives(settings) &&
      tn("A team is out after {n} mine.", "A team is out after {n} mines.", lives),
    stun > 0 && t("A mine stuns whoever hit it for {seconds} s.", { seconds: stun }),
    t("The board: {shape}.", { shape: shape(settings) }),
    no_guess ? t("Logic alone clears the board.") : t("The board may call for a guess."),
    first_click === "any" && !teams && t("Even the first dig may be a mine."),
    !settings.flags && t("No flags and no chords."),
    !settings.hints && t("There are no hints."),
    scoring(),
  ].flatMap((rule) => rule || []);
}

export function scoring() {
  return t(
    "Each safe cell that you dig scores 1, and a mine −5. At the end, a right flag scores 1 and a wrong one −1.",
  );
}
