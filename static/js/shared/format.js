/** Numbers, times and settings as people read them. */

/** @import { Ending, Player, ShownSettings } from "../protocol.js" */

const numbers = new Intl.NumberFormat("en");
const lists = new Intl.ListFormat("en-GB");
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
/** @type {WeakMap<Player[], Map<number | undefined, string>>} Every cursor and row asks, each frame. */
const shownNames = new WeakMap();

/** @type {Record<Ending, string>} */
export const ENDINGS = { won: "Cleared", lost: "Lost", abandoned: "Abandoned" };

/** @param {number} value */
export function number(value) {
  return numbers.format(value).replace("-", "−");
}

/**
 * @param {number} value
 * @param {string} one
 */
export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** @param {number} place */
export function ordinal(place) {
  return place + SUFFIXES[ordinals.select(place)];
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
export function list(items) {
  return lists.format(items);
}

/**
 * Only all is 100%, and only nothing is 0%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return `${share < 1 ? Math.min(Math.round(share * 100), 99) : 100}%`;
}

/** @param {number} milliseconds */
export function clockTime(milliseconds) {
  const seconds = Math.floor(Math.max(milliseconds, 0) / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  if (minutes < 60) return `${minutes}:${padded(seconds)}`;
  return `${Math.floor(minutes / 60)}:${padded(minutes)}:${padded(seconds)}`;
}

/**
 * A finished round's time, to the tenth of a second while that matters.
 * @param {number} milliseconds
 */
export function duration(milliseconds) {
  if (milliseconds >= 60_000) return clockTime(milliseconds);
  return `${(Math.floor(milliseconds / 100) / 10).toFixed(1)} s`;
}

/** @param {{rows: number, cols: number, mines: number}} board */
export function shape({ rows, cols, mines }) {
  return `${rows}×${cols}, ${count(mines, "mine")}`;
}

/** @param {ShownSettings} settings */
export function boardTitle({ difficulty, rows, cols }) {
  return difficulty ? capitalised(difficulty) : `${rows}×${cols}`;
}

/**
 * The board, and the way that it is played unless that is the usual one.
 * @param {ShownSettings} settings
 */
export function roundTitle(settings) {
  const board = boardTitle(settings);
  if (settings.daily) return `Daily ${board.toLowerCase()}`;
  return settings.teams ? `${board} race` : board;
}

/** @param {ShownSettings} settings */
export function gameTitle(settings) {
  return settings.title ?? roundTitle(settings);
}

/**
 * A round with more lives than mines cannot be lost. Its usual single life is no such case.
 * @param {ShownSettings} settings
 */
export function unlimitedLives({ lives, mines }) {
  return lives > Math.max(mines, 1);
}

/**
 * What the title leaves unsaid.
 * @param {ShownSettings} settings
 */
export function boardDetails(settings) {
  return [
    settings.difficulty ? shape(settings) : count(settings.mines, "mine"),
    settings.teams > 0 && count(settings.teams, "team"),
    unlimitedLives(settings)
      ? "no limit on lives"
      : settings.lives > 1 && count(settings.lives, "life", "lives"),
    settings.stun > 0 && `${settings.stun} s stun`,
    settings.no_guess && "no guessing",
    !settings.flags && "flagless",
    settings.custom && !settings.daily && "chosen board",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * A later seat with the name of an earlier one is numbered, so that the two can be told apart.
 * @param {Player[]} players
 * @param {number | undefined} id
 */
export function nameOf(players, id) {
  const names = shownNames.get(players) ?? nameSeats(players);
  shownNames.set(players, names);
  return names.get(id) ?? "A former player";
}

/** @param {Player[]} players */
function nameSeats(players) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @type {Map<number | undefined, string>} */
  const names = new Map();
  for (const { id, name } of [...players].sort((a, b) => a.id - b.id)) {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    names.set(id, use > 1 ? `${name} (${use})` : name);
  }
  return names;
}
