/** The ways to play. A way is no setting of its own: it is what a round's settings amount to. */

import { unlimitedLives } from "./format.js";
import { tc } from "./words.js";

/** @import { ShownSettings } from "../protocol.js" */

/** @typedef {"together" | "party" | "race" | "daily"} Way */

/**
 * @param {ShownSettings} settings
 * @returns {Way}
 */
export function wayOf(settings) {
  if (settings.daily) return "daily";
  if (settings.teams) return "race";
  return unlimitedLives(settings) ? "party" : "together";
}

/** @param {Way} way */
export function wayName(way) {
  return {
    together: tc("way to play", "Together"),
    party: tc("way to play", "Party"),
    race: tc("way to play", "Race"),
    daily: tc("way to play", "Daily"),
  }[way];
}
