/** The presets, the limits and the time, which the server writes into every page. */

import { byId } from "./dom.js";

/** @import { Difficulty } from "../protocol.js" */

/**
 * @type {{
 *   now: number,
 *   version: string,
 *   languages: string[],
 *   presets: Record<Difficulty, {rows: number, cols: number, mines: number}>,
 *   max_side: number,
 *   max_lives: number,
 *   max_stun: number,
 *   max_teams: number,
 *   max_title: number,
 *   vote_seconds: [least: number, most: number],
 *   daily_days: number,
 *   daily_places: number,
 *   max_mbf_side: number,
 *   no_guess_limits: [cells: number, percent: number][],
 *   max_review_cells: number,
 *   max_logic_cells: number,
 * }}
 */
export const RULES = JSON.parse(byId("rules").textContent ?? "");

export const DIFFICULTIES = /** @type {Difficulty[]} */ (Object.keys(RULES.presets));
