/** Numbers, times and settings as people read them, in their own language. */

import { isolated, language, list, number, t, tc, tn } from "./words.js";

/** @import { Difficulty, Ending, Player, ShownSettings } from "../protocol.js" */

export { list, number };

/** Stands for the crowd among the names, since no player's name is empty. */
const CROWD = "";
/** @type {Map<string, any>} Making a formatter takes far longer than using one. */
const formatters = new Map();
/** @type {WeakMap<Player[], Map<number | undefined, string>>} Every cursor and row asks, each frame. */
const shownNames = new WeakMap();

/**
 * One of `Intl`'s formatters for the language in use.
 * @template Formatter, Options
 * @param {new (language: string, options?: Options) => Formatter} kind
 * @param {Options} options
 * @returns {Formatter}
 */
export function intl(kind, options) {
  const key = language() + kind.name + JSON.stringify(options);
  if (!formatters.has(key)) {
    formatters.set(key, new kind(language(), { numberingSystem: "latn", ...options }));
  }
  return formatters.get(key);
}

/**
 * A number with exactly this many decimals.
 * @param {number} value
 * @param {number} digits
 */
export function decimal(value, digits) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return intl(Intl.NumberFormat, options).format(value);
}

/** @param {number} n */
export function ordinal(n) {
  // Translators: A place in a race or a queue. The contexts are your language's own CLDR ordinal
  // categories, and most languages use only "other".
  const other = tc("ordinal: other", "{n}th", { n });
  const category = intl(Intl.PluralRules, { type: "ordinal" }).select(n);
  if (category === "one") return tc("ordinal: one", "{n}st", { n });
  if (category === "two") return tc("ordinal: two", "{n}nd", { n });
  return category === "few" ? tc("ordinal: few", "{n}rd", { n }) : other;
}

/**
 * Only all is 100%, and only nothing is 0%.
 * @param {number} share
 */
export function percent(share) {
  const percents = intl(Intl.NumberFormat, { style: "percent" });
  // Translators: Less than one percent.
  if (share > 0 && share < 0.005) return t("<{percent}", { percent: percents.format(0.01) });
  return percents.format(share < 1 ? Math.min(share, 0.99) : 1);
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
  // Translators: A time in seconds, such as "12.5 s".
  return t("{seconds} s", { seconds: decimal(Math.floor(milliseconds / 100) / 10, 1) });
}

/** @param {Ending} status */
export function ending(status) {
  if (status === "won") return tc("how a round ended", "Cleared");
  if (status === "lost") return tc("how a round ended", "Lost");
  return tc("how a round ended", "Abandoned");
}

/** @param {Difficulty} difficulty */
export function difficultyName(difficulty) {
  if (difficulty === "beginner") return tc("board", "Beginner");
  return difficulty === "intermediate" ? tc("board", "Intermediate") : tc("board", "Expert");
}

/** @param {{rows: number, cols: number, mines: number}} board */
export function shape({ rows, cols, mines }) {
  // Translators: {size} is rows by columns, such as "9×9".
  return tn("{size}, {n} mine", "{size}, {n} mines", mines, { size: `${rows}×${cols}` });
}

/** @param {ShownSettings} settings */
export function boardTitle({ difficulty, rows, cols }) {
  return difficulty ? difficultyName(difficulty) : isolated(`${rows}×${cols}`);
}

/** @param {Difficulty} difficulty */
export function dailyTitle(difficulty) {
  if (difficulty === "beginner") return t("Daily beginner");
  return difficulty === "intermediate" ? t("Daily intermediate") : t("Daily expert");
}

/**
 * The board, and the way that it is played unless that is the usual one.
 * @param {ShownSettings} settings
 */
export function roundTitle(settings) {
  if (settings.daily && settings.difficulty) return dailyTitle(settings.difficulty);
  const board = boardTitle(settings);
  // Translators: {board} is a board's name, such as "Expert", or its size, such as "20×20".
  return settings.teams ? t("{board} race", { board }) : board;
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
  const { mines, teams, lives, stun } = settings;
  return [
    settings.difficulty ? shape(settings) : tn("{n} mine", "{n} mines", mines),
    teams > 0 && tn("{n} team", "{n} teams", teams),
    unlimitedLives(settings)
      ? t("no limit on lives")
      : lives > 1 && tn("{n} life", "{n} lives", lives),
    // Translators: A mine keeps whoever hit it from moving for that many seconds.
    stun > 0 && t("{seconds} s stun", { seconds: stun }),
    // Translators: The board can be cleared by logic alone.
    settings.no_guess && t("no guessing"),
    !settings.flags && t("flagless"),
    // Translators: The host picked this board, and so may know where its mines are.
    settings.custom && !settings.daily && t("chosen board"),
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
  const name = names.get(id);
  // Translators: The seat that plays the watchers' votes.
  if (name === CROWD) return t("The crowd");
  return name === undefined ? t("A former player") : shownName(name);
}

/**
 * The server calls a player "Removed" once their name is erased.
 * @param {string} name
 */
export function shownName(name) {
  // Translators: Stands for a player whose name was erased.
  return name.replace(/^Removed(?=$| \(\d+\)$)/, () => t("Removed"));
}

/** @param {Player[]} players */
function nameSeats(players) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @type {Map<number | undefined, string>} */
  const names = new Map();
  for (const { id, name, crowd } of [...players].sort((a, b) => a.id - b.id)) {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    names.set(id, crowd ? CROWD : use > 1 ? `${name} (${use})` : name);
  }
  return names;
}

/**
 * @param {number} playing
 * @param {number} watching
 */
export function headCount(playing, watching) {
  const players = tn("{n} playing", "{n} playing", playing);
  return `${players} · ${tn("{n} watching", "{n} watching", watching)}`;
}
