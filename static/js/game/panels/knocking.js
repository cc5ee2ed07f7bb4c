/** A watcher asks for a seat, sees their place in the queue, and is seated without a reload. */

import { watchOnlyLink } from "../../net/addresses.js";
import { fetchGame } from "../../net/api.js";
import { buildDialog } from "../../shared/dialog.js";
import { button, byId, html, icon, setText } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";

/** @import { Page } from "../page.js" */

const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th", zero: "th", many: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
// A knock is a signal, which the server drops without a word when it comes too often.
const RETRY_MS = 4000;

/** @param {Page} page */
export function mountKnocking(page) {
  new Knocker(page);
  offerToTurnedAway(page);
}

/**
 * The page that says why someone cannot join also leads to the queue, if the game has one.
 * @param {Page} page
 */
function offerToTurnedAway({ game, seat }) {
  const href = `${watchOnlyLink(game.id)}&knock`;
  const link = html("a", { href, class: "button primary" }, "Ask for a seat");
  /** @type {ReturnType<typeof fetchGame> | undefined} */
  let asked;
  game.on("connection", async (_, why) => {
    const noSeat = why?.code === "forbidden" || why?.code === "rate_limited";
    if (!noSeat || game.loaded || !seat.holdsKey) return;
    asked ??= fetchGame(game.id);
    if (!(await asked).value?.settings.knocking) return;
    const ways = byId("notice").querySelector(".row");
    for (const other of ways?.children ?? []) other.classList.toggle("primary", other === link);
    ways?.prepend(link);
  });
}

class Knocker {
  #page;
  /** @type {string | null} the name to be seated under, while this watcher wants a seat */
  #name = null;
  /** @type {number | null} */
  #place = null;
  #retry = 0;
  #label = html("span");
  #button = button(
    { id: "knock", class: "button", hidden: true },
    () => this.#open(),
    icon("crew"),
    this.#label,
  );
  #field = html("input", {
    id: "knock-name",
    maxlength: 24,
    dir: "auto",
    autocomplete: "nickname",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  #status = html("p", { id: "knock-status", role: "status" });
  #submit = html("button", { class: "button primary" });
  #leave = button({ class: "button" }, () => this.#withdraw(), "Leave the queue");
  /** @type {HTMLDialogElement | null} */
  #dialog = null;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const { game, note } = page;
    byId("watcher-tools").append(this.#button);
    game.track(
      () => [this.#offered, this.#hostAway],
      () => this.#draw(),
    );
    game.onMessage("queued", ({ place, reason }) => {
      if (this.#name === null) return;
      if (place === null) return this.#end(reason ?? "You are not in the queue.");
      if (this.#place === null) note.flash(`You are in the queue. ${this.#advice}`);
      this.#place = place;
      this.#draw();
    });
    game.onMessage("declined", () => this.#end("The host said no for now. You can still watch."));
    game.onMessage("admitted", ({ key }) => this.#sitDown(key));
    // A knock lasts only as long as its connection.
    game.on("connection", (state) => {
      if (this.#name === null) return;
      this.#place = null;
      if (state === "live") this.#send();
      this.#draw();
    });
    const led = new URLSearchParams(location.search).has("knock");
    game.on("snapshot", (before) => {
      // After the board has taken the focus.
      if (led && !before && this.#offered) setTimeout(() => this.#open());
    });
  }

  get #offered() {
    const { role, state } = this.#page.game;
    return role === "watcher" && state.settings.knocking;
  }

  get #hostAway() {
    const { state, presence } = this.#page.game;
    return !state.players.some(({ id, host }) => host && presence.online.includes(id));
  }

  get #advice() {
    return this.#hostAway ? "The host is away just now." : "Keep this page open.";
  }

  #draw() {
    const [waiting, place] = [this.#name !== null, this.#place];
    const nth = place && `${place}${ENDINGS[ordinals.select(place)]}`;
    this.#button.hidden = !this.#offered;
    this.#button.classList.toggle("primary", waiting);
    setText(this.#label, nth ? `${nth} in the queue` : waiting ? "Asking…" : "Ask for a seat");
    const offer = "The host sees your name, and can let you in to play.";
    setText(this.#status, `${nth ? `You are ${nth} in the queue.` : offer} ${this.#advice}`);
    setText(this.#submit, waiting ? "Keep waiting" : "Ask");
    this.#leave.hidden = !waiting;
    if (!this.#offered) this.#dialog?.close();
  }

  #open() {
    this.#dialog ??= this.#build();
    const known = recall("name");
    this.#field.value = this.#name ?? (typeof known === "string" ? known : "");
    this.#dialog.showModal();
    (this.#name === null ? this.#field : this.#submit).focus();
  }

  #build() {
    const { dialog, body } = buildDialog("knocking", "Ask for a seat");
    const label = html("label", { for: this.#field.id }, "Your name");
    const form = html(
      "form",
      { class: "stack" },
      this.#status,
      html("div", { class: "field" }, label, this.#field),
      html("div", { class: "row" }, this.#submit, this.#leave),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#name = this.#field.value.trim();
      if (this.#name) remember("name", this.#name);
      this.#send();
      this.#draw();
      dialog.close();
    });
    body.append(form);
    return dialog;
  }

  #send() {
    if (this.#name === null) return;
    this.#page.connection.signal({ type: "knock", name: this.#name });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#place === null && this.#send(), RETRY_MS);
  }

  #withdraw() {
    this.#page.connection.signal({ type: "knock", on: false });
    this.#end("You have left the queue.");
  }

  /** @param {string} news */
  #end(news) {
    this.#name = this.#place = null;
    this.#dialog?.close();
    this.#draw();
    this.#page.note.flash(news);
  }

  /** @param {string} key */
  #sitDown(key) {
    this.#end("The host let you in. You are playing now.");
    this.#page.seat.adopt(key);
    this.#page.connection.rejoin();
  }
}
