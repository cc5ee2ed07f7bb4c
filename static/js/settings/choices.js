/** What a reader has chosen in the settings form, and the settings that it amounts to. */

/** @import { Audience, Difficulty, FirstClick, Settings, ShownSettings } from "../protocol.js" */

/** @typedef {typeof USUAL} Choices each control's value by its name, with numbers as typed */

export const USUAL = {
  board: "beginner",
  rows: "30",
  cols: "50",
  mines: "270",
  layout: "",
  lives: "1",
  unlimited: false,
  stun: "0",
  first_click: "opening",
  no_guess: false,
  logic: "",
  hints: true,
  flagless: false,
  teams: "0",
  show_boards: false,
  title: "",
  joining: "invite",
  public: false,
  audience: "watch",
  vote_seconds: "10",
};

/** @type {Record<string, Partial<Choices>>} Choosing a way fills in its rules, and keeps the board. */
export const WAYS = {
  together: { unlimited: false, lives: "1", stun: "0", teams: "0", no_guess: false },
  party: { unlimited: true, lives: "1", stun: "5", teams: "0", no_guess: true },
  race: { unlimited: false, lives: "3", stun: "0", teams: "2", no_guess: true },
};

/**
 * The values that other choices dictate. Their controls are greyed, and what was chosen for them
 * is kept for when they are free again.
 * @param {Choices} choices
 * @returns {Partial<Choices>}
 */
export function forcedBy({ board, teams, no_guess, unlimited }) {
  return {
    ...(unlimited && { lives: "" }),
    ...((teams !== "0" || no_guess) && { first_click: "opening" }),
    ...(board === "file" && { first_click: "any", no_guess: false, teams: "0" }),
  };
}

/** @param {Choices} choices */
export function inForce(choices) {
  return { ...choices, ...forcedBy(choices) };
}

/** @param {Choices} choices */
export function chosenWay(choices) {
  const { teams, unlimited } = inForce(choices);
  return teams !== "0" ? "race" : unlimited ? "party" : "together";
}

/**
 * @param {Choices} choices
 * @param {number} noLimit the number of lives that stands for no limit
 * @returns {Settings}
 */
export function roundSettings(choices, noLimit) {
  const { board, unlimited, no_guess, logic, hints, ...chosen } = inForce(choices);
  const teams = Number(chosen.teams);
  const rules = {
    lives: unlimited ? noLimit : Number(chosen.lives),
    stun: Number(chosen.stun),
    flags: !chosen.flagless,
    hints,
    no_guess,
    ...(no_guess && logic && { logic: /** @type {Settings["logic"]} */ (logic) }),
    teams,
    show_boards: teams > 0 && chosen.show_boards,
  };
  if (board === "file") return rules;
  const first_click = /** @type {FirstClick} */ (chosen.first_click);
  if (board !== "custom") {
    return { ...rules, first_click, difficulty: /** @type {Difficulty} */ (board) };
  }
  const [rows, cols, mines] = [chosen.rows, chosen.cols, chosen.mines].map(Number);
  return { ...rules, first_click, rows, cols, mines };
}

/**
 * Those of a whole game, which New round leaves alone.
 * @param {Choices} choices
 * @returns {Settings}
 */
export function gameSettings({ title, joining, audience, vote_seconds, ...choices }) {
  return {
    title,
    public: choices.public,
    knocking: joining === "admit",
    open: joining === "anyone",
    audience: /** @type {Audience} */ (audience),
    ...(audience === "play" && { vote_seconds: Number(vote_seconds) }),
  };
}

/**
 * The choices that would give this round again.
 * @param {ShownSettings} settings
 * @param {number} noLimit
 * @returns {Choices}
 */
export function choicesOf(settings, noLimit) {
  const { fixed_mines: fixed, lives } = settings;
  // A repeated board has fixed mines, but the next one is to be dealt as its original was.
  const { first_click, no_guess } = fixed ?? settings;
  return {
    ...USUAL,
    board: fixed?.layout ? "file" : (settings.difficulty ?? "custom"),
    rows: String(settings.rows),
    cols: String(settings.cols),
    mines: String(settings.mines),
    lives: String(lives === noLimit ? 1 : lives),
    unlimited: lives === noLimit,
    stun: String(Math.round(settings.stun)),
    first_click,
    no_guess,
    logic: settings.logic ?? "",
    hints: settings.hints,
    flagless: !settings.flags,
    teams: String(settings.teams),
    show_boards: settings.show_boards,
  };
}
