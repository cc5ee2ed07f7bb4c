/** The ways into streaming, whose code is fetched only for someone who streams. */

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
  addEventListener("click", async ({ target }) => {
    if (target instanceof Element && target.closest("[data-stream]")) (await load())?.();
  });
  page.game.on("snapshot", () => {
    if (page.game.role === "host" && new URLSearchParams(location.search).has("twitch")) load();
  });
}
