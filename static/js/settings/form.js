/** A form for a round's settings. Each error, the server's too, appears beside its field. */

import { readBoardFile } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { number, percent, shape } from "../shared/format.js";
import { RULES } from "../shared/rules.js";
import { boardFields, ruleFields } from "./fields.js";

/** @import { BoardFile, Difficulty, Problem, Settings, ShownSettings } from "../protocol.js" */

const input = (/** @type {string} */ name) => byId(`set-${name}`, HTMLInputElement);

export class SettingsForm {
  #form;
  #listable;
  #busy = false;
  /** @type {Promise<BoardFile | null> | null} the server's reading of the file or the pasted text */
  #reading = null;

  /**
   * @param {HTMLFormElement} form holds #board-fields, #rule-fields and #settings-problem
   * @param {(settings: Settings) => Promise<Problem | null>} submit
   */
  constructor(form, submit, { listable = false } = {}) {
    this.#form = form;
    this.#listable = listable;
    byId("board-fields").append(...boardFields());
    byId("rule-fields").append(ruleFields(listable));
    const pasted = byId("set-layout", HTMLTextAreaElement);
    input("file").addEventListener("change", () => {
      pasted.value = "";
      const file = input("file").files?.[0];
      this.#reading = file ? this.#read("file", file) : null;
    });
    pasted.addEventListener("input", () => {
      input("file").value = "";
      this.#reading = null;
      setText(byId("set-file-help"), "");
    });
    pasted.addEventListener("change", () => {
      if (pasted.value.trim()) this.#reading ??= this.#read("layout", pasted.value);
    });
    form.addEventListener("input", () => this.#adapt());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#busy) return;
      this.#busy = true;
      const settings = await this.#gather();
      const refusal = settings && (await submit(settings));
      if (refusal) this.#blame(refusal.message);
      this.#busy = false;
      /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
    });
    this.#adapt();
  }

  /** @param {ShownSettings} settings */
  fill(settings) {
    this.#boards.value = settings.difficulty ?? "custom";
    for (const name of /** @type {const} */ (["rows", "cols", "mines", "lives"])) {
      input(name).value = String(settings[name]);
    }
    // A chosen board shows as `any`, which the host never asked for.
    this.#firstClick.value = settings.custom ? "opening" : settings.first_click;
    input("no_guess").checked = settings.no_guess;
    input("hints").checked = settings.hints;
    input("flagless").checked = !settings.flags;
    this.#adapt();
  }

  get #boards() {
    return /** @type {RadioNodeList} */ (this.#form.elements.namedItem("board"));
  }

  get #firstClick() {
    return byId("set-first_click", HTMLSelectElement);
  }

  /** Show what the choices so far call for, and rule out what they exclude. */
  #adapt() {
    const board = this.#boards.value;
    byId("custom-fields").hidden = board !== "custom";
    byId("file-fields").hidden = board !== "file";
    input("no_guess").disabled = board === "file";
    this.#firstClick.disabled = board === "file" || input("no_guess").checked;
    const cells = input("rows").valueAsNumber * input("cols").valueAsNumber;
    const density = input("mines").valueAsNumber / cells;
    const share = density >= 0 && density < 1 ? ` (now ${percent(density)})` : "";
    setText(byId("set-mines-help"), cells >= 1 ? `0 to ${number(cells - 1)}${share}` : "");
    for (const error of this.#form.querySelectorAll(".error")) setText(error, "");
    for (const control of this.#form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  }

  /** @returns {Promise<Settings | null>} null if a field has an error */
  async #gather() {
    this.#adapt();
    const board = this.#boards.value;
    /** @type {Settings} */
    const settings = {
      lives: this.#whole("lives", 1, RULES.max_lives),
      flags: !input("flagless").checked,
      hints: input("hints").checked,
      no_guess: input("no_guess").checked && board !== "file",
    };
    if (this.#listable) settings.public = input("public").checked;
    if (!this.#firstClick.disabled) {
      settings.first_click = /** @type {Settings["first_click"]} */ (this.#firstClick.value);
    }
    if (board === "custom") {
      settings.rows = this.#whole("rows", 1, RULES.max_side);
      settings.cols = this.#whole("cols", 1, RULES.max_side);
      const cells = settings.rows * settings.cols;
      if (cells) settings.mines = this.#whole("mines", 0, cells - 1);
    } else if (board === "file") {
      settings.layout = ((await this.#reading) ?? (await this.#readAgain()))?.layout;
    } else {
      settings.difficulty = /** @type {Difficulty} */ (board);
    }
    return this.#form.querySelector("[aria-invalid]") ? null : settings;
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   */
  #whole(name, least, most) {
    const value = input(name).valueAsNumber;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    this.#fault(name, `Give a whole number from ${least} to ${number(most)}.`);
    return Number.NaN;
  }

  async #readAgain() {
    const file = input("file").files?.[0];
    const text = byId("set-layout", HTMLTextAreaElement).value;
    if (file) return this.#read("file", file);
    if (text.trim()) return this.#read("layout", text);
    this.#fault("file", "Choose a file, or paste a board below.");
    return null;
  }

  /**
   * @param {"file" | "layout"} name
   * @param {Blob | string} content
   */
  async #read(name, content) {
    const { value, problem } = await readBoardFile(content);
    const title = value?.title ? ` Its first line, “${value.title}”, is taken as a title.` : "";
    setText(byId("set-file-help"), value ? `Read a board of ${shape(value)}.${title}` : "");
    if (problem) this.#fault(name, problem.message);
    return value ?? null;
  }

  /**
   * The server's refusals begin with the setting at fault.
   * @param {string} message
   */
  #blame(message) {
    const name = message.match(/^\w+/)?.[0];
    if (name && document.getElementById(`set-${name}`)) {
      this.#fault(name, message.replace(/^no_guess/, "No-guess mode"));
    } else setText(byId("settings-problem"), message);
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  #fault(name, message) {
    const control = byId(`set-${name}`);
    control.ariaInvalid = "true";
    control.closest("details")?.setAttribute("open", "");
    setText(byId(`set-${name}-error`), message);
  }
}
