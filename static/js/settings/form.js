/** A form for a round's settings. Each error, the server's too, appears beside its field. */

import styles from "../../css/settings.css" with { type: "css" };
import { byId, setText } from "../shared/dom.js";
import { number, percent } from "../shared/format.js";
import { RULES } from "../shared/rules.js";
import { BoardFileField } from "./board_file.js";
import { Controls } from "./controls.js";
import { boardFields, gameFields, ruleFields } from "./fields.js";

/** @import { Audience, Difficulty, FirstClick, Problem, Settings, ShownSettings } from "../protocol.js" */

/**
 * @callback Submit
 * @param {Settings} settings
 * @param {{keep_layout: boolean}} extra what `new_round` takes besides
 * @returns {Promise<Problem | null>}
 */

document.adoptedStyleSheets.push(styles);

/** @type {Record<string, string>} the server's names for settings, where they are not words */
const WORDS = { no_guess: "No-guess mode", teams: "Teams", layout: "The board" };

export class SettingsForm {
  #controls;
  #file;
  #submit;
  #forNewGame;
  #busy = false;

  /**
   * @param {HTMLFormElement} form holds #board-fields, #rule-fields and #settings-problem
   * @param {Submit} submit
   */
  constructor(form, submit, { forNewGame = false } = {}) {
    this.#submit = submit;
    this.#forNewGame = forNewGame;
    // A browser refills a form without any event, so that what shows and what counts would differ.
    form.autocomplete = "off";
    byId("board-fields").append(...boardFields());
    byId("rule-fields").append(...ruleFields(), ...(forNewGame ? [gameFields()] : []));
    this.#controls = new Controls(form);
    this.#file = new BoardFileField(this.#controls);
    form.addEventListener("input", () => this.#adapt());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.send(event.submitter);
    });
    this.#adapt();
  }

  /** All that the reader has chosen, fit to be stored and set again. */
  get choices() {
    const { choices } = this.#controls;
    return { ...choices, layout: this.#file.fileLayout || choices.layout };
  }

  /** @param {import("./controls.js").Choices} choices */
  set choices(choices) {
    this.#controls.choices = choices;
    this.#adapt();
  }

  /** @param {ShownSettings} settings those of the round in play */
  fill(settings) {
    const { fixed_mines: fixed, lives } = settings;
    const { first_click, no_guess } = fixed ?? settings;
    this.#file.reset(fixed?.layout ? settings : null);
    this.choices = {
      board: fixed?.layout ? "file" : (settings.difficulty ?? "custom"),
      rows: String(settings.rows),
      cols: String(settings.cols),
      mines: String(settings.mines),
      lives: String(lives === RULES.max_lives ? 1 : lives),
      unlimited: lives === RULES.max_lives,
      stun: String(Math.round(settings.stun)),
      first_click,
      no_guess,
      hints: settings.hints,
      flagless: !settings.flags,
      teams: String(settings.teams),
      show_boards: settings.show_boards,
    };
  }

  /**
   * @param {HTMLElement | null} pressed the button near which to show a refusal
   * @param {Settings} [round] stands in for the form's board and rules
   */
  async send(pressed, round) {
    if (this.#busy) return;
    this.#busy = true;
    this.#adapt();
    const settings = { ...(round ?? (await this.#round())), ...this.#game() };
    if (!this.#controls.firstAtFault) {
      const keep_layout = this.#controls.text("board") === "file" && this.#file.keepsBoard;
      const refusal = await this.#submit(settings, { keep_layout });
      if (refusal) this.#explain(refusal.message, pressed, !round);
    }
    this.#busy = false;
    const control = this.#controls.firstAtFault;
    control?.focus({ preventScroll: true });
    control?.closest(".field")?.scrollIntoView({ block: "center" });
  }

  /** Show what the choices so far call for, and rule out what they exclude. */
  #adapt() {
    const controls = this.#controls;
    const board = controls.text("board");
    const fromFile = board === "file";
    byId("custom-fields").hidden = board !== "custom";
    byId("file-fields").hidden = !fromFile;
    controls.force("no_guess", fromFile ? false : null);
    controls.force("teams", fromFile ? "0" : null);
    const race = controls.text("teams") !== "0";
    const opens = race || controls.isOn("no_guess");
    controls.force("first_click", fromFile ? "any" : opens ? "opening" : null);
    controls.force("lives", controls.isOn("unlimited") ? "" : null);
    byId("set-lives", HTMLInputElement).placeholder = controls.isOn("unlimited") ? "No limit" : "";
    byId("set-show_boards-field").hidden = !race;
    if (this.#forNewGame) {
      byId("set-vote_seconds-field").hidden = controls.text("audience") !== "play";
    }
    const cells = Number(controls.text("rows")) * Number(controls.text("cols"));
    const density = Number(controls.text("mines")) / cells;
    const share = density >= 0 && density < 1 ? ` (now ${percent(density)})` : "";
    setText(byId("set-mines-help"), cells >= 1 ? `0 to ${number(cells - 1)}${share}` : "");
    controls.clearErrors();
  }

  async #round() {
    const controls = this.#controls;
    const board = controls.text("board");
    const teams = Number(controls.text("teams"));
    const most = RULES.max_lives;
    /** @type {Settings} */
    const settings = {
      lives: controls.isOn("unlimited") ? most : controls.whole("lives", 1, most),
      stun: controls.whole("stun", 0, RULES.max_stun),
      flags: !controls.isOn("flagless"),
      hints: controls.isOn("hints"),
      no_guess: controls.isOn("no_guess"),
      teams,
      show_boards: teams > 0 && controls.isOn("show_boards"),
    };
    if (board === "file") return { ...settings, layout: await this.#file.layout() };
    settings.first_click = /** @type {FirstClick} */ (controls.text("first_click"));
    if (board !== "custom") return { ...settings, difficulty: /** @type {Difficulty} */ (board) };
    const [rows, cols] = ["rows", "cols"].map((side) => controls.whole(side, 1, RULES.max_side));
    const mines = rows * cols && controls.whole("mines", 0, rows * cols - 1);
    return { ...settings, rows, cols, mines };
  }

  /** @returns {Settings} */
  #game() {
    if (!this.#forNewGame) return {};
    const controls = this.#controls;
    const audience = /** @type {Audience} */ (controls.text("audience"));
    const timed = audience === "play";
    return {
      title: controls.text("title"),
      public: controls.isOn("public"),
      audience,
      vote_seconds: timed ? controls.whole("vote_seconds", ...RULES.vote_seconds) : undefined,
      knocking: controls.isOn("knocking"),
    };
  }

  /**
   * The server's refusals begin with the setting at fault.
   * @param {string} message
   * @param {HTMLElement | null} pressed
   * @param {boolean} fromFields
   */
  #explain(message, pressed, fromFields) {
    const name = message.match(/^\w+/)?.[0] ?? "";
    const field = document.getElementById(`set-${name}`);
    if (fromFields && field && !field.closest("[hidden]")) {
      this.#controls.blame(name, message.replace(name, WORDS[name] ?? name));
    } else {
      const problem = byId("settings-problem");
      (pressed?.closest("fieldset") ?? pressed)?.after(problem);
      setText(problem, message);
      problem.scrollIntoView({ block: "nearest" });
    }
  }
}
