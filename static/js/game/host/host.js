/** The host's panel: who can join, the audience, the title, bots and the host link. */

import { gameLink } from "../../net/addresses.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";
import actions from "./actions.html" with { type: "text" };
import { lastRefusal, sendAsHost } from "./commands.js";
import styles from "./host.css" with { type: "css" };
import markup from "./host.html" with { type: "text" };
import { mountQueue } from "./queue.js";
import { mountRemoval } from "./removal.js";
import { audienceMeaning, bindSetting } from "./settings.js";
import { mountWhoJoins } from "./who_joins.js";

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountHost(page) {
  const { game } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup, "host");
  place(actions, "host-actions");
  mountWhoJoins(page);
  mountQueue(page);
  mountRemoval(page);
  offerHostLink(page);
  bindSetting(page, "#set-public", "public");
  bindSetting(page, "#audience input", "audience");
  bindSetting(page, "#vote-seconds", "vote_seconds", Number);
  bindSetting(page, "#set-title", "title", (text) => text.trim() || null);
  byId("add-bot").addEventListener("click", () => sendAsHost(page, { type: "add_bot" }));
  const openNewRound = page.lazy(() => import("../new_round/new_round.js"));
  byId("open-setup").addEventListener("click", () => openNewRound());
  byId("use-party").addEventListener("click", () => {
    page.layout.closeDrawer();
    openNewRound("party");
  });

  page.render(() => {
    const { settings } = game.state;
    setText(byId("audience-meaning"), audienceMeaning(settings));
    byId("vote-seconds-field").hidden = settings.audience !== "play";
    setText(byId("host-problem"), lastRefusal());
  });
}

/**
 * The link is copied without being shown, since the host's screen may be on a stream.
 * @param {Page} page
 */
function offerHostLink(page) {
  /** @type {boolean | null} */
  let copied = null;
  byId("copy-host").addEventListener("click", async () => {
    copied = await copyText(gameLink(page.game.id, page.seat.key ?? undefined));
    redraw();
  });
  const words = () => {
    if (copied === null)
      return t("Keep it, to stay the host on another device. Whoever has it runs the game.");
    if (copied) return t("Copied. Keep it to yourself: whoever has it runs the game.");
    return t("This browser did not let the page copy. Allow it the clipboard, and try again.");
  };
  page.render(() => {
    byId("host-link-news").classList.toggle("error", copied === false);
    setText(byId("host-link-news"), words());
  });
}
