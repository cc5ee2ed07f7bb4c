/** The games that this browser has been in, newest first, with the seats that it holds there. */

import { recall, remember } from "./storage.js";

/** @typedef {{key?: string, sit?: true, token?: string}} Seat one at an open table needs no key */
/** @typedef {{id: string, title: string, at: number, host?: Seat, player?: Seat}} Visit */

// Each part has its own room, so that no amount of watching or playing costs a host their key.
const KEPT = { Hosted: 1000, Played: 500, Watched: 30 };

/** @returns {Visit[]} */
export function visits() {
  const stored = recall("games");
  return Array.isArray(stored) ? stored.filter((visit) => typeof visit?.id === "string") : [];
}

/** @param {Visit} visit */
export function partIn({ host, player }) {
  return host ? "Hosted" : player ? "Played" : "Watched";
}

/** @param {string} id */
export function visitTo(id) {
  return visits().find((visit) => visit.id === id);
}

/**
 * @param {string} id
 * @param {Partial<Visit>} news
 */
export function noteVisit(id, news) {
  const latest = { title: "Game", ...visitTo(id), ...news, id, at: Date.now() };
  const room = { ...KEPT };
  remember(
    "games",
    [latest, ...others(id)].filter((visit) => room[partIn(visit)]-- > 0),
  );
}

/** @param {string} id */
function others(id) {
  return visits().filter((visit) => visit.id !== id);
}
