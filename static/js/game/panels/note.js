/** The line under the board. Of its kinds of text, the most urgent covers the others. */

import { byId, setText } from "../../shared/dom.js";

/** @import { Problem } from "../../protocol.js" */

const FLASH_MS = 3500;

export class Note {
  #line = byId("note");
  #spoken = byId("spoken-note");
  #texts = {
    flash: "",
    status: "",
    inspection: "",
    explanation: "",
    votes: "",
    crew: "",
    pace: "",
    tip: "",
  };
  #timer = 0;

  /**
   * @param {"status" | "inspection" | "explanation" | "votes" | "crew" | "pace" | "tip"} kind
   * @param {string} text empty to take it away
   */
  set(kind, text) {
    if (this.#texts[kind] === text) return;
    if (kind === "status" && !this.#texts.status) this.#texts.flash = "";
    this.#texts[kind] = text;
    if (kind === "explanation" && text) {
      this.#texts.flash = "";
      setText(this.#spoken, text);
    }
    this.#show();
  }

  /** @param {string} text */
  flash(text) {
    this.#texts.flash = text;
    setText(this.#spoken, text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#texts.flash = this.#spoken.textContent = "";
      this.#show();
    }, FLASH_MS);
    this.#show();
  }

  /** @param {string} text for a screen reader alone */
  speak(text) {
    setText(this.#spoken, text);
  }

  /** @param {Problem | null} refusal */
  report(refusal) {
    if (refusal) this.flash(refusal.message);
  }

  #show() {
    const [kind, text] = Object.entries(this.#texts).find(([, text]) => text) ?? ["tip", ""];
    this.#line.dataset.kind = kind;
    setText(this.#line, text);
  }
}
