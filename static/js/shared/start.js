/** Making a game, and going there as its host. */

import { gameLink } from "../net/addresses.js";
import { createGame } from "../net/api.js";
import { noteVisit, visitTo } from "./visits.js";

/** @import { Settings } from "../protocol.js" */

// This page stays up, and can be clicked, until the next one comes or the reader stops it.
const LEAVING_MS = 10_000;

let busyUntil = 0;
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) busyUntil = 0;
});

/**
 * Resolves to the refusal, if there is one. Does nothing while another game is being started.
 * @param {Settings} settings
 * @param {string} [query] for the game's address
 */
export async function startGame(settings, query = "") {
  if (performance.now() < busyUntil) return null;
  busyUntil = Infinity;
  const { value, problem } = await createGame(settings);
  busyUntil = problem ? 0 : performance.now() + LEAVING_MS;
  if (problem) return problem;
  const { id, host_key: key } = value;
  noteVisit(id, { host: { key } });
  const address = new URL(query, gameLink(id));
  // The key shows in the address bar only where storage cannot carry it.
  if (!visitTo(id)?.host) address.hash = key;
  location.assign(address);
  return null;
}
