/** The settings' controls by name: what each shows, and what its reader chose for it. */

import { byId, setText } from "../shared/dom.js";
import { number } from "../shared/format.js";

/** @typedef {Record<string, string | boolean>} Choices */

export class Controls {
  #form;
  /** @type {Choices} what was chosen for each control that is now greyed */
  #setAside = {};

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  /** @param {string} name */
  text(name) {
    return this.#find(name).value;
  }

  /** @param {string} name */
  isOn(name) {
    return this.#find(name).checked;
  }

  /**
   * A whole number in this range, or NaN after showing an error.
   * @param {string} name
   * @param {number} least
   * @param {number} most
   */
  whole(name, least, most) {
    const value = this.#find(name).valueAsNumber;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    this.blame(name, `Give a whole number from ${least} to ${number(most)}.`);
    return Number.NaN;
  }

  /** @returns {Choices} */
  get choices() {
    const controls = this.#form.querySelectorAll(":is(input, select, textarea)[id]:not(#set-file)");
    const names = ["board", ...[...controls].map(({ id }) => id.replace("set-", ""))];
    return Object.fromEntries(names.map((name) => [name, this.#setAside[name] ?? this.#get(name)]));
  }

  set choices(choices) {
    for (const [name, value] of Object.entries(choices)) {
      if (name in this.#setAside) this.#setAside[name] = value;
      else if (this.#find(name)) this.#set(name, value);
    }
  }

  /**
   * Grey a control and show the value in force, or with null give it back as it was.
   * @param {string} name
   * @param {string | boolean | null} value
   */
  force(name, value) {
    this.#find(name).disabled = value !== null;
    if (value !== null) {
      this.#setAside[name] ??= this.#get(name);
      this.#set(name, value);
    } else if (name in this.#setAside) {
      this.#set(name, this.#setAside[name]);
      delete this.#setAside[name];
    }
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  blame(name, message) {
    const control = this.#find(name);
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
    setText(byId(`set-${name}-error`), message);
  }

  clearErrors() {
    for (const error of this.#form.querySelectorAll(".error")) setText(error, "");
    for (const control of this.#form.querySelectorAll("[aria-invalid]")) {
      control.removeAttribute("aria-invalid");
    }
  }

  /** @returns {HTMLElement | null} */
  get firstAtFault() {
    return this.#form.querySelector("[aria-invalid]");
  }

  /**
   * A select, a textarea and the group of boards have all that is used of an input.
   * @param {string} name
   */
  #find(name) {
    const control = this.#form.elements.namedItem(name === "board" ? name : `set-${name}`);
    return /** @type {HTMLInputElement} */ (control);
  }

  /** @param {string} name */
  #get(name) {
    return this.#find(name).type === "checkbox" ? this.isOn(name) : this.text(name);
  }

  /**
   * @param {string} name
   * @param {string | boolean} value
   */
  #set(name, value) {
    if (typeof value === "boolean") this.#find(name).checked = value;
    else this.#find(name).value = value;
  }
}
