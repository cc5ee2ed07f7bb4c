/** The buttons that choose what a click or a tap does: Dig, Flag, and Ping for one cell. */

import { byId } from "../../shared/dom.js";

/** @import { Page } from "../page.js" */

export class Tools {
  #flag = byId("tool-flag", HTMLInputElement);
  #ping = byId("ping");
  #note;

  /** @param {Page} page */
  constructor({ game, note }) {
    this.#note = note;
    this.#ping.addEventListener("click", () => this.armPing(this.current !== "ping"));
    game.on("diff", ({ status }) => status && this.armPing(false));
    game.on("snapshot", () => {
      this.armPing(false);
      if (!game.state.settings.flags) byId("tool-dig", HTMLInputElement).checked = true;
    });
  }

  /** @returns {import("./decide.js").Tool} */
  get current() {
    if (this.#ping.ariaPressed === "true") return "ping";
    return this.#flag.checked ? "flag" : "dig";
  }

  /** @param {boolean} armed */
  armPing(armed) {
    this.#ping.ariaPressed = String(armed);
    this.#note.set("inspection", armed ? "Choose a cell to point it out." : "");
  }
}
