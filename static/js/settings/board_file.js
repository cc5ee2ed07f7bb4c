/** A board given as a file or as pasted text, and a picture of what the server read in it. */

import { Board } from "../board/board.js";
import { Stage } from "../draw/stage.js";
import { readBoardFile } from "../net/api.js";
import { byId, html, setText } from "../shared/dom.js";
import { shape } from "../shared/format.js";
import { keyed, redraw } from "../shared/render.js";
import { t, worded } from "../shared/words.js";

/** @import { BoardFile, Problem, ShownSettings } from "../protocol.js" */

// Long enough that a board being typed is not sent for every key.
const TYPING_MS = 400;

export class BoardFileField {
  /** @type {BoardFile | null} */
  read = null;
  /** @type {Problem | null} */
  problem = null;
  /** @type {ShownSettings | null} a round from a file, whose board stays unless another is given */
  inPlay = null;
  /** @type {File | string} */
  given = "";
  /** Resolves once `read` or `problem` is there. */
  reading = Promise.resolve();
  /** @type {Stage | undefined} */
  #stage;
  /** @type {BoardFile | null} */
  #pictured = null;

  /** @param {File | string} given empty for none */
  take(given) {
    this.given = typeof given === "string" && !given.trim() ? "" : given;
    this.read = this.problem = null;
    if (typeof given === "string") byId("set-file", HTMLInputElement).value = "";
    if (this.given) this.reading = this.#read(given);
  }

  render() {
    const { read, inPlay, given } = this;
    const kept = inPlay && !given;
    setText(byId("board-file-shape"), read ? shape(read) : kept ? shape(inPlay) : "");
    const news = [
      kept && t("The board in play stays, unless you give another."),
      read && t("Read as {shape}.", { shape: shape(read) }),
      read?.title && t("Its first line, “{title}”, is taken as a title.", { title: read.title }),
    ];
    setText(byId("file-news"), news.filter(Boolean).join(" "));
    const warnings = read?.warnings.map((text, at) => worded({ text, ...read.wordings[at] }));
    keyed(byId("file-warnings"), warnings ?? [], String, () => html("li"), setText);
    byId("file-picture").hidden = !read;
    if (read && read !== this.#pictured) this.#picture(read);
  }

  /** @param {File | string} given */
  async #read(given) {
    if (typeof given === "string") await new Promise((done) => setTimeout(done, TYPING_MS));
    if (given !== this.given) return;
    const { value = null, problem = null } = await readBoardFile(given);
    if (given !== this.given) return;
    this.read = value;
    this.problem = problem;
    redraw();
  }

  /** @param {BoardFile} read */
  #picture(read) {
    const board = new Board(read.rows, read.cols);
    board.patch([[0, read.layout.replaceAll("\n", "").replaceAll(".", "#")]]);
    this.#stage ??= new Stage(byId("file-picture"), { bare: true });
    this.#stage.show(board);
    this.#pictured = read;
    byId("file-read").scrollIntoView({ block: "nearest" });
  }
}
