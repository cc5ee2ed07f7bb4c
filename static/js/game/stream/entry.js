/** The ways into streaming, whose code is fetched only for a host who streams. */

import { byId } from "../../shared/dom.js";
import { t } from "../../shared/words.js";

/** @param {import("../page.js").Page} page */
export function mountStreamEntry(page) {
  /** @type {(() => void) | undefined} */
  let open;
  const load = async () => {
    const panel = await import("./stream.js").catch(() => null);
    if (!panel) page.note.flash(t("That part of the page did not load. Try reloading."));
    open ??= panel?.mount(page);
    return open;
  };
  for (const id of ["open-stream", "go-live"]) {
    byId(id).addEventListener("click", async () => (await load())?.());
  }
  // This cannot wait for a render, which a tab that was opened in the background never gets.
  page.game.on("snapshot", () => {
    if (page.game.role === "host" && new URLSearchParams(location.search).has("twitch")) load();
  });
}
