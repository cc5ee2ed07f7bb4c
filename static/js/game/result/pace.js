/** For fast players: a finished round's 3BV/s, and this browser's best time on such a board. */

import { decimal, duration } from "../../shared/format.js";
import { recall, remember } from "../../shared/storage.js";
import { t } from "../../shared/words.js";

/** @import { Pace, Recap } from "../../protocol.js" */

/** @typedef {{board: string, milliseconds: number, round: string, beat?: number}} Best */
/** @typedef {Best & {crew: number, isNew: boolean}} BestSoFar */

const KEPT = 100;

/**
 * Keeps this round's time if it is a best. Asking twice about one round gives the same answer.
 * @param {import("../state/game.js").Game} game
 * @returns {BestSoFar | undefined} nothing for someone who made no move
 */
export function noteBest({ id, me, state, elapsed }) {
  const { result, status, settings, round } = state;
  if (!result?.tallies.some(({ player }) => player === me)) return;
  const { rows, cols, mines, lives, no_guess, flags, custom } = settings;
  const crew = result.tallies.length;
  const board = [rows, cols, mines, crew, lives > 1, no_guess, flags, custom].join();
  const stored = recall("bests");
  /** @type {Best[]} */
  const bests = Array.isArray(stored) ? stored.filter((best) => best?.milliseconds >= 0) : [];
  let best = bests.find((best) => best.board === board);

  const thisRound = `${id}/${round}`;
  const unaided = status === "won" && !result.hints && !result.bots;
  if (unaided && elapsed < (best?.milliseconds ?? Infinity)) {
    const others = bests.filter((other) => other !== best);
    best = { board, milliseconds: elapsed, round: thisRound, beat: best?.milliseconds };
    remember("bests", [best, ...others].slice(0, KEPT));
  }
  return best && { ...best, crew, isNew: best.round === thisRound };
}

/** @param {{recap?: Recap, best?: BestSoFar}} finished */
export function describePace({ recap, best }) {
  const { pace, winner_pace: winner } = recap ?? {};
  const paces = [pace, winner?.team !== pace?.team && winner].map((each) => each && speed(each));
  return [...paces, best && describeBest(best)].filter(Boolean).join(" · ");
}

/** @param {Pace} pace */
function speed({ team, bbbv_solved, milliseconds }) {
  if (!bbbv_solved || !milliseconds) return "";
  const speed = decimal((bbbv_solved * 1000) / milliseconds, 2);
  // Translators: 3BV/s is Minesweeper's measure of speed, and stays as it is.
  return team ? t("Team {team}: {speed} 3BV/s", { team, speed }) : t("{speed} 3BV/s", { speed });
}

/** @param {BestSoFar} best */
function describeBest({ crew, isNew, beat, milliseconds }) {
  const time = duration(isNew ? (beat ?? 0) : milliseconds);
  if (crew === 1) {
    if (!isNew) return t("Your best alone: {time}", { time });
    if (beat === undefined) return t("Your best alone so far");
    return t("A new best alone! It was {time}", { time });
  }
  if (!isNew) return t("Your best in a crew of {crew}: {time}", { crew, time });
  if (beat === undefined) return t("Your best in a crew of {crew} so far", { crew });
  return t("A new best in a crew of {crew}! It was {time}", { crew, time });
}
