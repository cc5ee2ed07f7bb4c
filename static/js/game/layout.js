/** The parts of the page that open and fold: the side panel with its tabs, and a phone's chat. */

import { byId, setText } from "../shared/dom.js";

/** @typedef {"crew" | "scores" | "host"} Pane */

/** @type {Pane[]} */
const PANES = ["crew", "scores", "host"];
// The same query as in layout.css.
const COMPACT = matchMedia("(width <= 900px), (height <= 480px)");

export class Layout {
  /** @type {Pane} */
  pane = "crew";
  #side = byId("side");
  /** @type {(() => void)[]} */
  #chatListeners = [];
  /** @type {Element | null} what had the focus before the drawer opened */
  #opener = null;

  constructor() {
    for (const pane of PANES) byId(`${pane}-tab`).onclick = () => this.select(pane);
    byId("tabs").addEventListener("keydown", (event) => this.#stepTab(event));
    byId("open-side").onclick = () => this.show("crew");
    byId("open-host").onclick = () => this.show("host");
    for (const id of ["close-side", "scrim", "open-setup"]) {
      byId(id).addEventListener("click", () => this.closeDrawer());
    }
    this.#side.addEventListener("keydown", ({ key }) => key === "Escape" && this.closeDrawer());
    byId("toggle-chat").onclick = () => this.#foldChat(!this.chatVisible);
    byId("open-result").onclick = () => this.showResult();
    byId("close-result").onclick = () => this.hideResult();
    byId("result-card").onkeydown = ({ key }) => void (key === "Escape" && this.hideResult());
    COMPACT.addEventListener("change", () => this.#arrange());
    this.select("crew");
    this.#arrange();
  }

  /** Whether the side panel is a drawer, and the chat folds. */
  get compact() {
    return COMPACT.matches;
  }

  get chatVisible() {
    return !this.compact || byId("talk").classList.contains("open");
  }

  /**
   * Bring a tab of the side panel into view, on any screen.
   * @param {Pane} pane
   */
  show(pane) {
    this.select(pane);
    if (!this.compact || this.#side.classList.contains("open")) return;
    this.hideResult();
    this.#opener = document.activeElement;
    this.#slide(true);
    byId(`${pane}-tab`).focus();
  }

  /**
   * Choose a tab, and leave the drawer as it is.
   * @param {Pane} chosen
   */
  select(chosen) {
    this.pane = chosen;
    for (const pane of PANES) {
      const tab = byId(`${pane}-tab`);
      tab.ariaSelected = String(pane === chosen);
      tab.tabIndex = pane === chosen ? 0 : -1;
      byId(`${pane}-pane`).hidden = pane !== chosen;
    }
  }

  closeDrawer() {
    if (!this.#side.classList.contains("open")) return;
    this.#slide(false);
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  /** The result is a tab beside the board where there is room, and else a card over it. */
  showResult() {
    if (!this.compact) return this.select("scores");
    if (this.#side.classList.contains("open")) return;
    byId("result-card").append(byId("result"));
    byId("result-card").hidden = false;
    byId("result-card").scrollTop = 0;
  }

  hideResult() {
    const card = byId("result-card");
    if (card.hidden) return;
    if (card.contains(document.activeElement)) byId("board").focus();
    card.hidden = true;
    byId("scores-pane").prepend(byId("result"));
  }

  openChat() {
    this.#foldChat(true);
  }

  /** @param {() => void} listener called when `chatVisible` may have changed */
  onChatToggle(listener) {
    this.#chatListeners.push(listener);
  }

  /** @param {number} waiting how many people wait for the host's answer */
  setWaiting(waiting) {
    for (const count of document.querySelectorAll(".waiting")) {
      setText(count, waiting ? String(waiting) : "");
    }
  }

  /** @param {boolean} open */
  #slide(open) {
    this.#side.classList.toggle("open", open);
    byId("open-side").ariaExpanded = String(open);
    byId("arena").inert = byId("talk").inert = open;
  }

  /** @param {boolean} open */
  #foldChat(open) {
    byId("talk").classList.toggle("open", open && this.compact);
    byId("toggle-chat").ariaExpanded = String(open);
    for (const listener of this.#chatListeners) listener();
  }

  #arrange() {
    this.closeDrawer();
    this.hideResult();
    this.#foldChat(false);
    if (this.compact) this.#side.append(byId("extras"));
    else byId("open-invite").before(byId("extras"));
  }

  /** @param {KeyboardEvent} event */
  #stepTab({ key }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const panes = PANES.filter((pane) => byId(`${pane}-tab`).offsetWidth > 0);
    this.select(panes[(panes.indexOf(this.pane) + step + panes.length) % panes.length]);
    byId(`${this.pane}-tab`).focus();
  }
}
