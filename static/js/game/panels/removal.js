/** Taking a seat away, which asks first unless it is a bot's. */

import { byId, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host.js";

/**
 * @param {import("../page.js").Page} page
 * @param {import("../../protocol.js").Player} player
 */
export function removePlayer(page, player) {
  const dialog = byId("removal", HTMLDialogElement);
  const remove = () => {
    dialog.close();
    sendAsHost(page, { type: "remove", player: player.id });
  };
  if (player.bot) return remove();
  setText(byId("leaver"), player.name);
  byId("confirm-removal").onclick = remove;
  dialog.showModal();
}
