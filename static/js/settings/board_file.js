/** The part of the settings that takes a board as a file or as pasted text. */

import { readBoardFile } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { shape } from "../shared/format.js";

/** @import { BoardFile, ShownSettings } from "../protocol.js" */
/** @import { Controls } from "./controls.js" */

export class BoardFileField {
  /** The board last read from a chosen file, which a page cannot choose again by itself. */
  fileLayout = "";
  #controls;
  #file = byId("set-file", HTMLInputElement);
  #pasted = byId("set-layout", HTMLTextAreaElement);
  /** @type {Promise<BoardFile | null> | null} the server's reading of the file or the pasted text */
  #reading = null;
  #inPlay = "";

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    this.#file.addEventListener("change", () => {
      this.#pasted.value = "";
      this.#forget();
      if (this.#given) this.#reading = this.#read();
    });
    this.#pasted.addEventListener("input", () => {
      this.#file.value = "";
      this.#forget();
    });
    this.#pasted.addEventListener("change", () => {
      if (this.#given) this.#reading ??= this.#read();
    });
  }

  /** @param {ShownSettings | null} round one from a file, whose board stays unless another is given */
  reset(round) {
    this.#inPlay = round
      ? `The board in play (${shape(round)}) stays, unless you give another.`
      : "";
    this.#file.value = this.#pasted.value = "";
    this.#forget();
  }

  get keepsBoard() {
    return Boolean(this.#inPlay) && !this.#given;
  }

  /** Nothing if the board is kept, or after showing an error. */
  async layout() {
    if (this.#given) return ((await this.#reading) ?? (await this.#read()))?.layout;
    if (!this.#inPlay) this.#controls.blame("file", "Choose a file, or paste a board below.");
    return undefined;
  }

  get #given() {
    return this.#file.files?.[0] ?? (this.#pasted.value.trim() && this.#pasted.value);
  }

  #forget() {
    this.#reading = null;
    this.fileLayout = "";
    setText(byId("set-file-help"), this.#given ? "" : this.#inPlay);
  }

  async #read() {
    const given = this.#given;
    const { value, problem } = await readBoardFile(given);
    if (given !== this.#given) return value ?? null;
    const isFile = given instanceof File;
    const title = value?.title ? ` Its first line, “${value.title}”, is taken as a title.` : "";
    setText(byId("set-file-help"), value ? `Read a board of ${shape(value)}.${title}` : "");
    if (problem) this.#controls.blame(isFile ? "file" : "layout", problem.message);
    else if (isFile) this.fileLayout = value.layout;
    return value ?? null;
  }
}
