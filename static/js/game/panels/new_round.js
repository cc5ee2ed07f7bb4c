/** The dialog in which the host chooses the next round's settings. */

import { SettingsForm } from "../../settings/form.js";
import { byId } from "../../shared/dom.js";

/**
 * Returns the way to open it.
 * @param {import("../page.js").Page} page
 */
export function mount({ game }) {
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
  return () => {
    form.fill(game.state.settings);
    byId("abandons").hidden = game.over || game.state.started_at === null;
    dialog.showModal();
  };
}
