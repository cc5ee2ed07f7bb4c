/** The host's controls: a new round, the lock, bots and the host link. */

import { gameLink } from "../../net/addresses.js";
import { SettingsForm } from "../../settings/form.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText } from "../../shared/dom.js";

/** @import { Command } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountHost(page) {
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
  byId("add-bot").addEventListener("click", () => sendAsHost(page, { type: "add_bot" }));
  offerNewRound(game);
  offerHostLink(page);
}

/**
 * The link is copied without being shown, since the host's screen may be on a stream.
 * @param {Page} page
 */
function offerHostLink({ game, seat }) {
  const news = byId("host-link-news");
  byId("copy-host").addEventListener("click", async () => {
    const link = gameLink(game.id, "key" in seat.hello ? String(seat.hello.key) : undefined);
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

/**
 * Send a command, and show its refusal in the host's panel too.
 * @param {Page} page
 * @param {Command} command
 */
export async function sendAsHost({ connection, note }, command) {
  const refusal = await connection.command(command);
  note.report(refusal);
  setText(byId("host-problem"), refusal?.message ?? "");
}

/** @param {Game} game */
function offerNewRound(game) {
  const dialog = byId("setup", HTMLDialogElement);
  const form = new SettingsForm(byId("settings", HTMLFormElement), async (settings, extra) => {
    const refusal = await game.connection.command({
      type: "new_round",
      deal: game.state.deal,
      settings,
      ...extra,
    });
    if (!refusal) {
      dialog.close();
      byId("board").focus();
    }
    return refusal;
  });
  byId("open-setup").addEventListener("click", () => {
    form.fill(game.state.settings);
    byId("abandons").hidden = game.over || game.state.started_at === null;
    dialog.showModal();
  });
}
