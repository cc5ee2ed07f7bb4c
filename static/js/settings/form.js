/** The form for a round's settings, on the home page and in New round. An error stands by its field. */

import { byId, html, setText } from "../shared/dom.js";
import { difficultyName, percent, shape } from "../shared/format.js";
import { place } from "../shared/markup.js";
import { drawNow, onRender } from "../shared/render.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { wayName } from "../shared/ways.js";
import { t, tn, worded } from "../shared/words.js";
import { BoardFileField } from "./board_file.js";
import {
  chosenWay,
  forcedBy,
  gameSettings,
  inForce,
  roundSettings,
  USUAL,
  WAYS,
} from "./choices.js";
import styles from "./form.css" with { type: "css" };
import markup from "./form.html" with { type: "text" };
import { summary } from "./summary.js";

/** @import { Problem, Settings, ShownSettings } from "../protocol.js" */
/** @import { Choices } from "./choices.js" */

/**
 * @callback Submit
 * @param {Settings} settings
 * @param {boolean} keepLayout whether the board in play, from a file, is to stay
 * @returns {Promise<Problem | null>}
 */

document.adoptedStyleSheets.push(styles);

export class SettingsForm {
  choices = { ...USUAL };
  #form = byId("settings", HTMLFormElement);
  #file = new BoardFileField();
  /** @type {Map<string, HTMLInputElement>} A select and a textarea have all that is used of an input. */
  #controls = new Map();
  /** Numbers are not called wrong while they are being typed, only once Start was pressed. */
  #submitted = false;
  /** @type {Problem | null} */
  #refusal = null;

  /**
   * The page has a `#settings` form that holds a `settings` slot and `#settings-problem`.
   * @param {Submit} submit
   */
  constructor(submit, { forNewGame = false } = {}) {
    place(markup, "settings");
    for (const group of this.#form.querySelectorAll("[data-whole-game]")) {
      if (!forNewGame) group.remove();
    }
    for (const field of this.#form.querySelectorAll(".field")) {
      const control = /** @type {HTMLInputElement} */ (field.querySelector("label + *"));
      const { id } = control;
      control.setAttribute("aria-describedby", `${id}-help ${id}-error`);
      field.append(html("small", { id: `${id}-error`, class: "error", role: "alert" }));
      this.#controls.set(id.replace("set-", ""), control);
    }
    for (let teams = 2; teams <= RULES.max_teams; teams++) {
      byId("set-teams").append(html("option", { value: teams }));
    }
    this.#controls.get("title")?.setAttribute("maxlength", String(RULES.max_title));
    this.#form.addEventListener("input", ({ target }) => {
      this.#choose(/** @type {HTMLInputElement} */ (target));
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send(submit, forNewGame);
    });
    onRender(() => this.#render());
  }

  /** The choices, fit to be stored. A page cannot choose a file again, so its board stands in. */
  get saved() {
    return { ...this.choices, layout: this.choices.layout || (this.#file.read?.layout ?? "") };
  }

  /**
   * @param {Choices} choices
   * @param {ShownSettings | null} [inPlay] the round, if its board came from a file
   */
  fill(choices, inPlay = null) {
    this.choices = choices;
    this.#file.inPlay = inPlay;
    this.#file.take(choices.layout);
    this.#submitted = false;
    this.#refusal = null;
  }

  /** @param {HTMLInputElement} control */
  #choose({ id, name, type, value, checked, files }) {
    const { choices } = this;
    this.#submitted = false;
    this.#refusal = null;
    if (name === "way") Object.assign(choices, WAYS[value]);
    else if (type === "file") choices.layout = "";
    else Object.assign(choices, { [name || id.slice(4)]: type === "checkbox" ? checked : value });
    if (id === "set-joining" && value === "anyone") choices.public = true;
    if (type === "file" || id === "set-layout") {
      this.#file.take(files?.[0] ?? choices.layout);
      if (this.#hasFile) choices.board = "file";
      else if (choices.board === "file") choices.board = USUAL.board;
    }
  }

  /**
   * @param {Submit} submit
   * @param {boolean} forNewGame
   */
  async #send(submit, forNewGame) {
    const fromFile = this.choices.board === "file";
    if (fromFile) await this.#file.reading;
    this.#submitted = true;
    this.#refusal = null;
    if (this.#faults().size === 0) {
      const settings = {
        ...roundSettings(this.choices, RULES.max_lives),
        ...(forNewGame && gameSettings(this.choices)),
        ...(fromFile && { layout: this.#file.read?.layout }),
      };
      this.#refusal = await submit(settings, fromFile && !this.#file.given);
    }
    drawNow();
    const [name] = this.#faults().keys();
    if (!name) return;
    const control = this.#controls.get(name);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus({ preventScroll: true });
    (control?.parentElement ?? byId("settings-problem")).scrollIntoView({ block: "center" });
  }

  get #hasFile() {
    return Boolean(this.#file.given || this.#file.inPlay);
  }

  /** The fields that the other choices leave without a meaning. */
  #unused() {
    const { board, teams, no_guess, audience } = inForce(this.choices);
    return [
      ...(board === "custom" ? [] : ["rows", "cols", "mines"]),
      !no_guess && "logic",
      teams === "0" && "show_boards",
      audience !== "play" && "vote_seconds",
    ];
  }

  /** @returns {Record<string, number[]>} the least and the most that each number may be */
  #ranges() {
    const cells = Number(this.choices.rows) * Number(this.choices.cols);
    return {
      rows: [1, RULES.max_side],
      cols: [1, RULES.max_side],
      mines: [0, Math.max(Math.ceil(cells) - 1, 0)],
      lives: [1, RULES.max_lives],
      stun: [0, RULES.max_stun],
      vote_seconds: RULES.vote_seconds,
    };
  }

  /** What is wrong, by the name of its field, or by "form" if it is no one field's fault. */
  #faults() {
    /** @type {Map<string, string>} */
    const faults = new Map();
    const skipped = [...this.#unused(), ...Object.keys(forcedBy(this.choices))];
    for (const [name, [least, most]] of Object.entries(this.#submitted ? this.#ranges() : {})) {
      const typed = this.choices[/** @type {keyof Choices} */ (name)];
      const value = typed === "" ? Number.NaN : Number(typed);
      if (skipped.includes(name) || (Number.isInteger(value) && value >= least && value <= most)) {
        continue;
      }
      // The mines' range means nothing until the size is right.
      if (name === "mines" && faults.size > 0) continue;
      faults.set(name, t("Give a whole number from {least} to {most}.", { least, most }));
    }
    const { problem, given } = this.#file;
    if (problem && this.choices.board === "file") {
      faults.set(given instanceof File ? "file" : "layout", worded(problem));
    }
    if (this.#refusal) {
      const { field = "" } = this.#refusal;
      const setting = this.#controls.get(field)?.labels?.[0].textContent;
      const words = worded(
        this.#refusal,
        setting ? { setting: t("“{setting}”", { setting }) } : undefined,
      );
      faults.set(setting && !skipped.includes(field) ? field : "form", words);
    }
    return faults;
  }

  #render() {
    /** @type {Record<string, string | boolean>} */
    const values = { ...inForce(this.choices), way: chosenWay(this.choices) };
    const [forced, unused, faults] = [forcedBy(this.choices), this.#unused(), this.#faults()];
    for (const radio of this.#form.querySelectorAll("input")) {
      if (radio.type !== "radio") continue;
      radio.checked = radio.value === values[radio.name];
      radio.disabled = radio.value === "race" && values.board === "file";
      if (radio.value === "file") radio.parentElement?.toggleAttribute("hidden", !this.#hasFile);
    }
    for (const [name, control] of this.#controls) {
      const value = values[name];
      if (typeof value === "boolean") control.checked = value;
      else if (name in values && control.value !== value) control.value = value;
      control.disabled = name in forced;
      control.ariaInvalid = faults.has(name) ? "true" : null;
      control.parentElement?.toggleAttribute("hidden", unused.includes(name));
      setText(byId(`set-${name}-error`), faults.get(name) ?? "");
    }
    byId("custom-fields").hidden = values.board !== "custom";
    setText(byId("settings-problem"), faults.get("form") ?? "");
    setText(byId("rule-summary"), summary(this.choices));
    for (const [name, help] of Object.entries(helps(this.choices, this.#ranges()))) {
      if (this.#controls.has(name)) setText(byId(`set-${name}-help`), help);
    }
    nameChoices();
    this.#file.render();
  }
}

/**
 * The helps that depend on the choices. The others are in the markup.
 * @param {Choices} choices
 * @param {Record<string, number[]>} ranges
 */
function helps({ rows, cols, mines, unlimited, logic, joining }, ranges) {
  const words = Object.fromEntries(
    Object.entries(ranges).map(([name, [least, most]]) => [
      name,
      t("{least} to {most}", { least, most }),
    ]),
  );
  const density = Number(mines) / (Number(rows) * Number(cols));
  if (density >= 0 && density < 1) words.mines += ` · ${percent(density)}`;
  if (unlimited) words.lives = t("No limit");
  words.logic =
    {
      easy: t("One number at a time is enough."),
      medium: t("It takes two numbers together."),
      hard: t("It takes more numbers, or counting the mines."),
    }[logic] ?? "";
  words.joining =
    {
      admit: t("Watchers may also ask you for a seat."),
      anyone: unlimited ? "" : t("Party suits strangers best, since nobody can lose the round."),
    }[joining] ?? "";
  return words;
}

function nameChoices() {
  for (const way of /** @type {const} */ (["together", "party", "race"])) {
    setText(byId(`way-${way}`), wayName(way));
  }
  for (const difficulty of DIFFICULTIES) {
    setText(byId(`board-${difficulty}`), difficultyName(difficulty));
    setText(byId(`board-${difficulty}-shape`), shape(RULES.presets[difficulty]));
  }
  setText(byId("board-custom-shape"), t("Any size"));
  for (const option of [...byId("set-teams", HTMLSelectElement).options].slice(1)) {
    setText(option, tn("{n} team", "{n} teams", Number(option.value)));
  }
}
