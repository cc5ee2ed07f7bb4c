/** The host's controls: a new round, the lock, bots, and taking a seat away. */

import { SettingsForm } from "../../settings/form.js";
import { byId, setText } from "../../shared/dom.js";

/** @import { Command, Player } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Note } from "./note.js" */

/**
 * Returns the way to remove a player.
 * @param {Game} game
 * @param {Note} note
 */
export function offerHosting(game, note) {
  const lock = byId("lock", HTMLInputElement);
  const removal = byId("removal", HTMLDialogElement);
  /** @type {Player | null} */
  let leaving = null;

  /** @param {Command} command */
  const send = async (command) => {
    const refusal = await game.connection.command(command);
    note.report(refusal);
    setText(byId("host-problem"), refusal?.message ?? "");
    lock.checked = game.state.locked;
  };
  game.track(
    () => game.state.locked,
    () => {
      lock.checked = game.state.locked;
      byId("locked").hidden = !game.state.locked;
    },
  );
  lock.addEventListener("change", () => send({ type: "lock", on: lock.checked }));
  byId("add-bot").addEventListener("click", () => send({ type: "add_bot" }));
  byId("confirm-removal").addEventListener("click", () => {
    removal.close();
    if (leaving) send({ type: "remove", player: leaving.id });
  });
  offerNewRound(game);

  return (/** @type {Player} */ player) => {
    leaving = player;
    if (player.bot) {
      send({ type: "remove", player: player.id });
    } else {
      setText(byId("leaver"), player.name);
      removal.showModal();
    }
  };
}

/** @param {Game} game */
function offerNewRound(game) {
  const dialog = byId("setup", HTMLDialogElement);
  const form = new SettingsForm(byId("settings", HTMLFormElement), async (settings) => {
    const refusal = await game.connection.command({
      type: "new_round",
      deal: game.state.deal,
      settings,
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
