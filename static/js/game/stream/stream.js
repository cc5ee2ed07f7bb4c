/** The dialog that takes a streamer through their channel, the audience's part and the overlay. */

import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { preferences, setPreference } from "../../shared/preferences.js";
import { redraw } from "../../shared/render.js";
import { lastRefusal } from "../host/commands.js";
import { audienceMeaning, bindSetting } from "../host/settings.js";
import { mountChannel } from "./channel.js";
import { mountOverlayBuilder } from "./overlay_builder.js";
import styles from "./stream.css" with { type: "css" };
import markup from "./stream.html" with { type: "text" };

/**
 * Returns the way to open the dialog. A channel in the page's address is relayed without that.
 * @param {import("../page.js").Page} page
 */
export function mount(page) {
  document.adoptedStyleSheets.push(styles);
  place(markup);
  const dialog = byId("stream", HTMLDialogElement);
  const hideKeys = byId("hide-keys", HTMLInputElement);
  setPreference("hideKeys", true);
  hideKeys.addEventListener("change", () => setPreference("hideKeys", hideKeys.checked));
  mountChannel(page);
  bindSetting(page, "#stream-audience input", "audience");
  bindSetting(page, "#stream-seconds", "vote_seconds", Number);
  mountOverlayBuilder(page, dialog);

  page.render(() => {
    const { settings } = page.game.state;
    setText(byId("stream-audience-meaning"), audienceMeaning(settings));
    byId("stream-seconds-field").hidden = settings.audience !== "play";
    setText(byId("stream-problem"), lastRefusal());
    hideKeys.checked = preferences.hideKeys;
  });
  return () => {
    dialog.showModal();
    redraw();
  };
}
