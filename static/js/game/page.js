/** What every panel of the game page is handed, and how a panel is loaded on first use. */

import { Stage } from "../draw/stage.js";
import { here } from "../net/addresses.js";
import { Play } from "../play/play.js";
import { byId } from "../shared/dom.js";
import { Note } from "../shared/note.js";
import { onRender, redraw } from "../shared/render.js";
import { t } from "../shared/words.js";
import { Cursors } from "./controls/cursors.js";
import { tableOf } from "./controls/table.js";
import { Layout } from "./layout.js";
import { Game } from "./state/game.js";
import { SeatStore } from "./state/seat.js";

export class Page {
  constructor() {
    this.seat = new SeatStore(here().game, new URLSearchParams(location.search));
    this.game = new Game(here().game, this.seat);
    this.connection = this.game.connection;
    this.stage = new Stage(byId("board"));
    this.note = new Note(() => this.game.loaded);
    this.layout = new Layout();
    // First of all listeners, so that the others mark the new board and not the old one.
    this.game.on("snapshot", () => {
      this.stage.show(this.game.board, { whole: this.game.role === "watcher" });
    });
    this.play = new Play(tableOf(this.game), this.stage, this.note);
    this.shortcuts = this.play.shortcuts;
    this.cursors = new Cursors(this.game, this.stage, this.note);
  }

  /** @param {() => void} render runs in every pass once the first snapshot has come */
  render(render) {
    onRender(() => this.game.loaded && render());
  }

  /**
   * Returns a function that opens a panel, and fetches and mounts it the first time.
   * @template {unknown[]} Details
   * @param {() => Promise<{mount: (page: Page) => (...details: Details) => void}>} load its
   *   `mount` returns its `open`
   */
  lazy(load) {
    /** @type {((...details: Details) => void) | undefined} */
    let open;
    return async (/** @type {Details} */ ...details) => {
      const panel = await load().catch(() => null);
      if (!panel) return this.note.flash(t("That part of the page did not load. Try reloading."));
      open ??= panel.mount(this);
      open(...details);
      redraw();
    };
  }

  /**
   * Fetch and mount a panel once the game first needs it. A failed fetch is tried at the next pass.
   * @param {() => boolean} needed
   * @param {() => Promise<{mount: (page: Page) => void}>} load
   */
  mountWhen(needed, load) {
    let asked = false;
    this.render(async () => {
      if (asked || !needed()) return;
      asked = true;
      const panel = await load().catch(() => null);
      asked = panel !== null;
      panel?.mount(this);
    });
  }
}
