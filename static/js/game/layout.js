/** The parts of the page that open and fold: the side panel with its tabs, and a phone's chat. */

import { byId } from "../shared/dom.js";
import { onRender, redraw } from "../shared/render.js";

/** @typedef {"crew" | "scores" | "host"} Pane */
/** @typedef {"drawer" | "result" | "chat"} Sheet what a small screen shows over or beside its board */

/** @type {Pane[]} */
const PANES = ["crew", "scores", "host"];
// The same query as in layout.css.
const COMPACT = matchMedia("(width <= 900px), (height <= 480px)");

export class Layout {
  /** @type {Pane} */
  pane = "crew";
  /** @type {Map<Sheet, CloseWatcher | null>} those that are open, each with the ear for Back */
  #sheets = new Map();
  /** @type {Element | null} what had the focus before the drawer opened */
  #opener = null;

  constructor() {
    for (const pane of PANES) byId(`${pane}-tab`).onclick = () => this.select(pane);
    byId("tabs").onkeydown = (event) => this.#stepTab(event);
    byId("open-side").onclick = () => this.show("crew");
    byId("open-host").onclick = () => this.show("host");
    byId("close-side").onclick = byId("scrim").onclick = () => this.closeDrawer();
    byId("side").onkeydown = (event) => this.#closeOnEscape(event, "drawer");
    byId("toggle-chat").onclick = () => (this.chatVisible ? this.#close("chat") : this.openChat());
    byId("close-result").onclick = () => this.hideResult();
    byId("result-card").onkeydown = (event) => this.#closeOnEscape(event, "result");
    // The round that this button sets up must not begin behind the drawer.
    byId("side").onclick = ({ target }) => {
      if (target instanceof Element && target.closest("#open-setup")) this.closeDrawer();
    };
    COMPACT.addEventListener("change", () => {
      for (const sheet of this.#sheets.keys()) this.#close(sheet);
      this.#changed();
    });
    onRender(() => this.#render());
  }

  /** Whether the side panel is a drawer, and the chat folds. */
  get compact() {
    return COMPACT.matches;
  }

  get chatVisible() {
    return !this.compact || this.#sheets.has("chat");
  }

  /**
   * Bring a tab of the side panel into view, on any screen.
   * @param {Pane} pane
   */
  show(pane) {
    this.select(pane);
    if (!this.compact || this.#sheets.has("drawer")) return;
    this.hideResult();
    this.#opener = document.activeElement;
    this.#open("drawer");
    byId(`${pane}-tab`).focus();
  }

  /**
   * Choose a tab, and leave the drawer as it is.
   * @param {Pane} pane
   */
  select(pane) {
    this.pane = pane;
    this.#changed();
  }

  closeDrawer() {
    this.#close("drawer");
  }

  /** The result is a tab beside the board where there is room, and else a card over it. */
  showResult() {
    if (!this.compact) return this.select("scores");
    if (this.#sheets.has("drawer")) return;
    this.#open("result");
    byId("result-card").scrollTop = 0;
  }

  hideResult() {
    this.#close("result");
  }

  openChat() {
    this.#open("chat");
  }

  /** @param {Sheet} sheet */
  #open(sheet) {
    if (!this.compact || this.#sheets.has(sheet)) return;
    // Safari has no CloseWatcher, and its phones have no Back button.
    const watcher = "CloseWatcher" in globalThis ? new CloseWatcher() : null;
    watcher?.addEventListener("close", () => this.#close(sheet));
    this.#sheets.set(sheet, watcher);
    this.#changed();
  }

  /** @param {Sheet} sheet */
  #close(sheet) {
    if (!this.#sheets.has(sheet)) return;
    const focusOnCard = sheet === "result" && byId("result-card").contains(document.activeElement);
    this.#sheets.get(sheet)?.destroy();
    this.#sheets.delete(sheet);
    this.#changed();
    if (focusOnCard) byId("board").focus();
    if (sheet === "drawer" && this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Sheet} sheet
   */
  #closeOnEscape(event, sheet) {
    if (event.key !== "Escape" || !this.#sheets.has(sheet)) return;
    // Or the same key would go on to close the sheet under this one.
    event.preventDefault();
    this.#close(sheet);
  }

  /** Drawn at once: only what is shown can take the focus, and a phone gives it only in a tap. */
  #changed() {
    this.#render();
    redraw();
  }

  #render() {
    for (const pane of PANES) {
      const tab = byId(`${pane}-tab`);
      tab.ariaSelected = String(pane === this.pane);
      tab.tabIndex = pane === this.pane ? 0 : -1;
      byId(`${pane}-pane`).hidden = pane !== this.pane;
    }
    const [drawer, card] = [this.#sheets.has("drawer"), this.#sheets.has("result")];
    byId("side").classList.toggle("open", drawer);
    byId("open-side").ariaExpanded = String(drawer);
    byId("arena").inert = byId("talk").inert = drawer;
    byId("talk").classList.toggle("open", this.#sheets.has("chat"));
    byId("toggle-chat").ariaExpanded = String(this.#sheets.has("chat"));
    byId("result-card").hidden = !card;

    const [result, extras] = [byId("result"), byId("extras")];
    if (card !== byId("result-card").contains(result)) {
      if (card) byId("result-card").append(result);
      else byId("scores-pane").prepend(result);
    }
    if (this.compact !== byId("side").contains(extras)) {
      if (this.compact) byId("side").append(extras);
      else byId("connection").after(extras);
    }
  }

  /** @param {KeyboardEvent} event */
  #stepTab({ key }) {
    const right = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!right) return;
    const step = document.dir === "rtl" ? -right : right;
    const panes = PANES.filter((pane) => byId(`${pane}-tab`).offsetWidth > 0);
    this.select(panes[(panes.indexOf(this.pane) + step + panes.length) % panes.length]);
    byId(`${this.pane}-tab`).focus();
  }
}
