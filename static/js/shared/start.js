/** Making a game, and going there as its host. */

import { gameLink } from "../net/addresses.js";
import { createGame } from "../net/api.js";
import { redraw, redrawIn } from "./render.js";
import { noteVisit, visitTo } from "./visits.js";
import { t } from "./words.js";

/** @import { Settings } from "../protocol.js" */

// Until then another press is taken for a slip. After that, it is a wish to try again.
const PATIENCE_MS = 3000;
// This page stays up, and can be clicked, until the next one comes or the reader stops it.
const LEAVING_MS = 10_000;

/** @type {{settings: Settings, busyUntil: number} | null} the start that was asked for last */
let attempt = null;
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) attempt = null;
  redraw();
});

/**
 * Resolves to the refusal, if there is one. Does nothing while another game is being started.
 * @param {Settings} settings
 * @param {string} [query] for the game's address
 */
export async function startGame(settings, query = "") {
  if (attempt && performance.now() < attempt.busyUntil) return null;
  const own = { settings, busyUntil: performance.now() + PATIENCE_MS };
  attempt = own;
  redraw();
  const { value, problem } = await createGame(settings);
  if (attempt !== own) return null;
  if (problem) {
    attempt = null;
    return problem;
  }
  own.busyUntil = performance.now() + LEAVING_MS;
  const { id, host_key: key } = value;
  noteVisit(id, { host: { key } });
  const address = new URL(query, gameLink(id));
  // The key shows in the address bar only where storage cannot carry it.
  if (!visitTo(id)?.host) address.hash = key;
  location.assign(address);
  return null;
}

/**
 * What to say beside the buttons that start this kind of game, while one is being started.
 * @param {{daily: boolean}} kind
 */
export function startNews({ daily }) {
  if (!attempt || Boolean(attempt.settings.daily) !== daily) return "";
  const left = attempt.busyUntil - performance.now();
  if (left <= 0) return t("The server is slow to answer. Wait, or press again.");
  redrawIn(left);
  return t("Starting…");
}
