/** The ways to play that are one press away. Each is just a round's settings. */

import { RULES } from "./rules.js";

/** @import { Settings } from "../protocol.js" */

/** @type {Record<"party" | "race", Settings>} */
export const WAYS = {
  party: { difficulty: "intermediate", no_guess: true, lives: RULES.max_lives, stun: 5 },
  race: { difficulty: "intermediate", no_guess: true, lives: 3, teams: 2 },
};
