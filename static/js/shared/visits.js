/** The games that this browser has been in, newest first, with the seats that it holds there. */

import { recall, remember } from "./storage.js";

/** @typedef {{key: string, token?: string}} Seat */
/** @typedef {{id: string, title: string, at: number, host?: Seat, player?: Seat}} Visit */

const KEPT = 50;

/** @returns {Visit[]} */
export function visits() {
  const stored = recall("games");
  return Array.isArray(stored) ? stored.filter((visit) => typeof visit?.id === "string") : [];
}

/** @param {string} id */
export function visitTo(id) {
  return visits().find((visit) => visit.id === id);
}

/**
 * @param {string} id
 * @param {Partial<Visit>} changes
 */
export function noteVisit(id, changes) {
  const visit = { title: "Game", ...visitTo(id), ...changes, id, at: Date.now() };
  remember("games", [visit, ...others(id)].slice(0, KEPT));
}

/** @param {string} id */
export function forgetVisit(id) {
  remember("games", others(id));
}

/** @param {string} id */
function others(id) {
  return visits().filter((visit) => visit.id !== id);
}
