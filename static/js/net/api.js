/** The server's HTTP routes. */

import { address } from "./addresses.js";

/** @import { BoardFile, DailyTable, DailyWins, Listing, Problem, Puzzle, Report, Settings, Snapshot, WorldReport } from "../protocol.js" */

const TIMEOUT_MS = 120_000;

/** @type {Problem} */
const UNREACHABLE = {
  code: "unreachable",
  message: "The server did not answer. Check your connection and try again.",
};

/**
 * Either the route's answer, or why there is none.
 * @template T
 * @typedef {Promise<{value: T, problem?: undefined} | {value?: undefined, problem: Problem}>} Reply
 */

/**
 * @param {string} path
 * @param {BodyInit} [body]
 * @returns {Reply<any>}
 */
async function call(path, body) {
  try {
    const response = await fetch(address(`api/${path}`), {
      method: body === undefined ? "GET" : "POST",
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const content = await response.json();
    return response.ok ? { value: content } : { problem: content.error ?? UNREACHABLE };
  } catch {
    return { problem: UNREACHABLE };
  }
}

/**
 * @param {Settings} settings
 * @returns {Reply<{id: string, host_key: string}>}
 */
export function createGame(settings) {
  return call("games", JSON.stringify(settings));
}

/**
 * @param {string} after
 * @returns {Reply<{games: Listing[], next: string | null}>}
 */
export function listGames(after) {
  return call(`games?after=${encodeURIComponent(after)}`);
}

/**
 * @param {string} game
 * @returns {Reply<Snapshot>}
 */
export function fetchGame(game) {
  return call(`games/${game}`);
}

/**
 * @param {string} game
 * @param {number | string} round
 * @param {number | string | null} [team] whose part of a race
 * @returns {Reply<Report>}
 */
export function fetchRound(game, round, team) {
  return call(`games/${game}/rounds/${round}${teamQuery(team)}`);
}

/**
 * @param {string} game
 * @param {number | string} round
 * @param {number | null} [team]
 * @returns {Reply<import("../protocol.js").Review>}
 */
export function fetchReview(game, round, team) {
  return call(`games/${game}/rounds/${round}/review${teamQuery(team)}`);
}

/**
 * @param {string} game
 * @param {number} round
 * @param {number} move the odds are those of the board just before it
 * @param {number | null} [team]
 * @returns {Reply<import("../protocol.js").Odds>}
 */
export function fetchOdds(game, round, move, team) {
  return call(`games/${game}/rounds/${round}/review/${move}${teamQuery(team)}`);
}

/** @param {number | string | null} [team] */
function teamQuery(team) {
  return team ? `?team=${encodeURIComponent(team)}` : "";
}

/**
 * @param {{date: string, difficulty: string, crew: "solo" | "team"}} table
 * @returns {Reply<DailyTable>}
 */
export function fetchDailyTable({ date, difficulty, crew }) {
  return call(`daily/${date}/${difficulty}?crew=${crew}`);
}

/** @returns {Reply<WorldReport>} */
export function fetchWorld() {
  return call("world");
}

/**
 * @param {Blob | string} file
 * @returns {Reply<BoardFile>}
 */
export function readBoardFile(file) {
  return call("boards", file);
}

/**
 * @param {string} text
 * @returns {Reply<{rows: string[]}>}
 */
export function makeQrCode(text) {
  return call("qr", JSON.stringify({ text }));
}

/**
 * @param {string} game
 * @returns {Reply<DailyWins>}
 */
export function fetchDailyWins(game) {
  return call(`games/${game}/daily`);
}

/**
 * @param {string} logic
 * @param {string} seed empty to let the server pick one
 * @returns {Reply<Puzzle>}
 */
export function fetchPuzzle(logic, seed) {
  return call(`puzzle?${new URLSearchParams(seed ? { logic, seed } : { logic })}`);
}
