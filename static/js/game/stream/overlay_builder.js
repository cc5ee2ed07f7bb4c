/** The step in which a streamer chooses the overlay's parts, sees the result, and copies its link. */

import { gameLink } from "../../net/addresses.js";
import { MAX_TEAMS, readOptions, writeOptions } from "../../overlay/options.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, html, setText } from "../../shared/dom.js";
import { keyed, redraw } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { language, t } from "../../shared/words.js";

// The preview is laid out at a stream's size and then shrunk, so that it looks as the stream will.
const SOURCE = { width: 1280, height: 720 };
const SUGGESTED = "?gauges&rulers&votes&theme=dark";

/**
 * @param {import("../page.js").Page} page
 * @param {HTMLDialogElement} dialog
 */
export function mountOverlayBuilder(page, dialog) {
  const { game } = page;
  const [form, preview] = [byId("overlay-parts"), byId("overlay-preview")];
  const link = byId("overlay-address", HTMLInputElement);
  const stored = recall("overlay");
  let options = readOptions(typeof stored === "string" ? stored : SUGGESTED);
  /** @type {boolean | null} */
  let copied = null;

  form.addEventListener("input", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    const query = new URLSearchParams(writeOptions(options));
    query.set(name, type === "checkbox" ? String(Number(checked)) : value);
    options = readOptions(String(query));
    copied = null;
    // A choice of names is not carried to the next game, which may be a public one.
    remember("overlay", writeOptions({ ...options, names: null, team: null }));
  });
  link.addEventListener("focus", () => link.select());
  byId("copy-overlay").addEventListener("click", async () => {
    copied = await copyText(link.value);
    if (!copied) link.focus();
    redraw();
  });
  new ResizeObserver(() => {
    preview.style.setProperty("--scale", String(preview.clientWidth / SOURCE.width));
  }).observe(preview);

  page.render(() => {
    const { teams, show_boards, public: listed } = game.state.settings;
    // OBS does not know which language was chosen here.
    const lang = language() === "en" ? "" : `&lang=${language()}`;
    link.value = gameLink(game.id) + writeOptions(options) + lang;
    byId("hidden-race").hidden = !teams || show_boards;
    keyed(
      byId("overlay-with-team"),
      Array.from({ length: 1 + (teams || MAX_TEAMS) }, (_, team) => team),
      (team) => team,
      (team) => html("option", { value: team || "" }),
      (option, team) => setText(option, team ? t("Team {team}", { team }) : t("First team")),
    );
    const shown = { ...options, names: options.names ?? !listed };
    for (const [name, value] of Object.entries(shown)) {
      const control = /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`));
      if (typeof value === "boolean") control.checked = value;
      else if (control.value !== String(value ?? "")) control.value = String(value ?? "");
    }
    // The preview is a watcher like any other, and leaves with the dialog. Each link gets a new
    // frame, since one that navigated would add steps to the Back button.
    keyed(
      preview,
      dialog.open ? [link.value] : [],
      (src) => src,
      (src) => html("iframe", { src, tabindex: -1, ...SOURCE }),
      (frame) => frame.setAttribute("title", t("Preview of the overlay")),
    );
    const advice = t("In OBS, add a Browser source with this link. It holds no key.");
    const news = copied
      ? t("Copied the overlay link.")
      : t("The link is selected: copy it from there.");
    setText(byId("overlay-news"), copied === null ? advice : news);
  });
}
