/** The game page's panel after a daily win: the result, its place, Publish and Share. */

import styles from "../../css/daily_result.css" with { type: "css" };
import { dailyLink } from "../net/addresses.js";
import { fetchDailyTable } from "../net/api.js";
import { copyText } from "../shared/clipboard.js";
import { button, html, icon, setText } from "../shared/dom.js";
import { list, number, ordinal } from "../shared/format.js";
import { RULES } from "../shared/rules.js";
import { dateName } from "./calendar.js";
import { best, compareResults, streak, wins } from "./history.js";
import { resultTime, shareText, streakWords } from "./words.js";

/** @import { Page } from "../game/page.js" */
/** @import { Win } from "./history.js" */

// The panel may open under a finger that was aimed at the board, and publishing cannot be undone.
const ARMING_MS = 1000;
// No message says that the host has published, so the crew looks at the table for a while.
const LOOK_EVERY_MS = 3000;
const LOOKS = 40;

document.adoptedStyleSheets.push(styles);

export class DailyResult {
  #page;
  #win;
  #repeat;
  /** @type {number | null} the rank, once the result is in its table */
  #rank = null;
  #published = false;
  #place = html("dd", { id: "daily-place" }, "…");
  #placeName = html("dt", {}, "would place");
  #terms = html("small", { id: "daily-terms" });
  #news = html("small", { id: "daily-news", role: "status" });
  #publish = button(
    { id: "daily-publish", class: "button primary" },
    () => this.#send(),
    "Publish",
  );

  /**
   * @param {Page} page
   * @param {Win} win
   * @param {Win} first this browser's first win on that board, which may be this one
   */
  constructor(page, win, first) {
    this.#page = page;
    this.#win = win;
    this.#repeat = first.game !== win.game || first.round !== win.round;
    const title = `Daily ${win.difficulty} · ${dateName(win.date)}`;
    this.element = html(
      "section",
      { class: "daily-result stack" },
      html("h3", {}, title),
      html(
        "dl",
        {},
        figure(html("dt", {}, "time"), html("dd", {}, resultTime(win.milliseconds))),
        figure(html("dt", {}, "mines hit"), html("dd", {}, number(win.mines))),
        figure(this.#placeName, this.#place),
      ),
      html("p", { class: "row" }, ...this.#boasts.map((b) => html("span", { class: "chip" }, b))),
      this.#terms,
      html(
        "div",
        { class: "row" },
        this.#publish,
        button({ id: "daily-share", class: "button" }, () => this.#share(), icon("link"), "Share"),
      ),
      this.#news,
      html("a", { href: dailyLink(win) }, `See the ${win.crew} table`),
    );
    this.#publish.disabled = true;
    setTimeout(() => {
      this.#publish.disabled = this.#published;
    }, ARMING_MS);
    this.showTerms();
    this.#findPlace();
    if (page.game.role !== "host") this.#awaitPublishing();
  }

  /** Say what publishing would show, or why it is not offered. Names can change until then. */
  showTerms() {
    const { role } = this.#page.game;
    const names = this.#names;
    const obstacle =
      (this.#published && `This result is in the ${this.#win.crew} table.`) ||
      (this.#win.bots && "A bot played, so this cannot be published.") ||
      (this.#repeat && "You had cleared this board before, so this one is practice.");
    const offer = role === "host" ? "Publishing shows" : "The host can publish this, which shows";
    const shown = `${names.length === 1 ? "the name" : "the names"} ${list(names.map(isolated))}`;
    setText(this.#terms, obstacle || `${offer} ${shown} to anyone, for ${RULES.daily_days} days.`);
    // It keeps its place once pressed, so that a double click does not land on Share.
    this.#publish.hidden = role !== "host" || (Boolean(obstacle) && !this.#published);
    this.#publish.disabled ||= this.#published;
    setText(this.#publish, this.#published ? "Published" : "Publish");
  }

  get #names() {
    const { players } = this.#page.game.state;
    return players.filter(({ id }) => this.#win.players.includes(id)).map(({ name }) => name);
  }

  get #boasts() {
    const { difficulty, crew, date } = this.#win;
    const rivals = wins().filter((win) => win.difficulty === difficulty && win.crew === crew);
    const isBest = !this.#repeat && rivals.length > 1 && best(difficulty, crew)?.date === date;
    return [streakWords(streak()), isBest ? "Personal best" : ""].filter(Boolean);
  }

  async #findPlace() {
    const win = this.#win;
    const { value } = await fetchDailyTable(win);
    if (!value) return setText(this.#place, this.#place.textContent?.replace("…", "–") ?? "");
    const ahead = value.results.filter((result) => compareResults(result, win) < 0).length;
    // A stranger may have the very same time, which must not pass for this result.
    const equals = value.results.filter((result) => compareResults(result, win) === 0);
    const own = equals.find(({ names }) => names.some((name) => this.#names.includes(name)));
    this.#rank = own?.rank ?? null;
    this.#published ||= this.#rank !== null;
    const listed = ahead < RULES.daily_places;
    setText(this.#place, listed ? ordinal(this.#rank ?? ahead + 1) : `${ahead}+`);
    setText(this.#placeName, this.#published ? `${win.crew} place` : "would place");
    this.showTerms();
  }

  async #awaitPublishing() {
    for (let look = 0; look < LOOKS; look++) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      if (this.#published || !this.element.isConnected) return;
      await this.#findPlace();
    }
  }

  async #send() {
    const { connection } = this.#page;
    const refusal = await connection.command({ type: "publish", round: this.#win.round });
    this.#say(refusal?.message ?? "", true);
    if (refusal) return;
    this.#published = true;
    document.getElementById("daily-share")?.focus();
    this.showTerms();
    await this.#findPlace();
  }

  async #share() {
    const place = this.#rank ? `${ordinal(this.#rank)} place` : "";
    const text = shareText(this.#win, [this.#repeat ? "Practice" : place, ...this.#boasts]);
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      try {
        return await navigator.share({ text });
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") return;
      }
    }
    const copied = await copyText(text);
    this.#say(copied ? "Copied, with no spoiler." : `Copy this:\n${text}`, false);
  }

  /**
   * @param {string} text
   * @param {boolean} bad
   */
  #say(text, bad) {
    this.#news.classList.toggle("error", bad);
    setText(this.#news, text);
  }
}

/** @param {HTMLElement[]} parts */
function figure(...parts) {
  return html("div", {}, ...parts);
}

/**
 * So that a name written from right to left leaves the sentence around it in order.
 * @param {string} name
 */
function isolated(name) {
  return `\u2068${name}\u2069`;
}
