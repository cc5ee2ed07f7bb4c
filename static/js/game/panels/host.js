/** The host's one panel: the queue, the audience, who may come in, removal and the host link. */

import styles from "../../../css/host.css" with { type: "css" };
import { gameLink } from "../../net/addresses.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host_commands.js";
import { buildQueue } from "./host_queue.js";
import { buildAudience, buildSwitch, buildTitle } from "./host_settings.js";
import { buildRemoval } from "./removal.js";

/** @import { Page } from "../page.js" */

document.adoptedStyleSheets.push(styles);

/** @param {Page} page */
export function mountHost(page) {
  byId("host-pane").prepend(
    buildSwitch(page, "knocking", "Watchers can ask for a seat"),
    buildQueue(page),
    ...buildAudience(page),
  );
  byId("lock-field").after(
    buildSwitch(page, "public", "List in the lobby"),
    buildTitle(page),
    buildRemoval(page),
  );
  byId("add-bot").addEventListener("click", () => sendAsHost(page, { type: "add_bot" }));
  byId("open-setup").onclick = page.lazy(() => import("../new_round/new_round.js"));
  byId("open-overlay").onclick = page.lazy(() => import("./overlay_builder.js"));
  offerLock(page);
  offerHostLink(page);
}

/** @param {Page} page */
function offerLock(page) {
  const { game } = page;
  const lock = byId("lock", HTMLInputElement);
  const showLock = () => {
    lock.checked = game.state.locked;
    byId("locked").hidden = !game.state.locked;
  };
  game.track(() => game.state.locked, showLock);
  lock.addEventListener("change", async () => {
    await sendAsHost(page, { type: "lock", on: lock.checked });
    showLock();
  });
}

/**
 * The link is copied without being shown, since the host's screen may be on a stream.
 * @param {Page} page
 */
function offerHostLink({ game, seat }) {
  const news = byId("host-link-news");
  byId("copy-host").addEventListener("click", async () => {
    const link = gameLink(game.id, seat.key ?? undefined);
    const copied = await copyText(link);
    news.classList.toggle("error", !copied);
    setText(
      news,
      copied
        ? "Copied. Keep it to yourself: whoever has it runs the game."
        : "This browser did not let the page copy. Allow it the clipboard, and try again.",
    );
  });
}
