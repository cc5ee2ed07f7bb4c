/** Taking a seat away, with or without erasing what its player wrote. */

import { byId, html, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { t } from "../../shared/words.js";
import { sendAsHost } from "./commands.js";
import markup from "./removal.html" with { type: "text" };

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

const MAX_REMEMBERED = 500;
const NOBODY = 0;

const choice = { player: NOBODY, erase: false };

/**
 * Asks first, unless the seat is one that the server plays, whose removal costs nothing.
 * @param {Page} page
 * @param {number} player
 */
export function removePlayer(page, player) {
  const seat = page.game.state.players.find(({ id }) => id === player);
  if (seat?.added || seat?.crowd) return void sendAsHost(page, { type: "remove", player });
  Object.assign(choice, { player, erase: false });
  byId("removal", HTMLDialogElement).showModal();
}

/** @param {Page} page */
export function mountRemoval(page) {
  const { game } = page;
  place(markup);
  const dialog = byId("removal", HTMLDialogElement);
  const [whom, erase] = [byId("whom", HTMLSelectElement), byId("erase", HTMLInputElement)];
  const known = rememberNames(game);
  const seated = (/** @type {number} */ player) =>
    game.state.players.some(({ id }) => id === player);
  const erasing = () => choice.erase || (choice.player !== NOBODY && !seated(choice.player));

  byId("open-removal").addEventListener("click", () => removePlayer(page, NOBODY));
  dialog.addEventListener("input", ({ target }) => {
    if (target === whom) choice.player = Number(whom.value);
    else choice.erase = erase.checked;
  });
  byId("confirm-removal").addEventListener("click", () => {
    dialog.close();
    sendAsHost(page, { type: "remove", player: choice.player, erase: erasing() });
  });

  page.render(() => {
    /** @type {Map<number, string>} */
    const names = new Map([[NOBODY, t("Choose a player")]]);
    if (dialog.open) {
      for (const { id, host } of game.state.players) if (!host) names.set(id, game.nameOf(id));
      // Translators: Someone who has no seat any more.
      for (const [id, name] of known) if (!seated(id)) names.set(id, t("{name} (gone)", { name }));
    }
    keyed(
      whom,
      [...names],
      ([id]) => id,
      ([id]) => html("option", { value: id }),
      (option, [, name]) => setText(option, name),
    );
    const chosen = names.has(choice.player) ? choice.player : NOBODY;
    if (whom.value !== String(chosen)) whom.value = String(chosen);
    erase.checked = chosen !== NOBODY && erasing();
    erase.disabled = !seated(chosen);
    byId("confirm-removal", HTMLButtonElement).disabled = chosen === NOBODY;
    const effect = seated(chosen)
      ? t(
          "If they came by the invite, it is replaced, so that they cannot come back. Everyone else keeps their seat.",
        )
      : t("They have no seat any more, so all that is left is to erase them.");
    setText(byId("removal-effect"), chosen === NOBODY ? "" : effect);
  });
}

/**
 * Those whom a host's page has seen seated or heard speak, and who are not erased. Their names
 * stay in the game's records after they have lost their seats.
 * @param {Game} game
 */
function rememberNames(game) {
  /** @type {Map<number, string>} */
  const names = new Map();
  /** @param {import("../../protocol.js").Player[]} players */
  const see = (players = []) => {
    for (const { id, name, added, crowd } of players) if (!added && !crowd) names.set(id, name);
    for (const id of [...names.keys()].slice(0, -MAX_REMEMBERED)) names.delete(id);
  };
  game.onMessage("snapshot", ({ players }) => see(players));
  game.onMessage("diff", ({ players }) => players && see(players));
  game.onMessage("chat", ({ lines, erased = [] }) => {
    for (const { player, name } of lines) if (!names.has(player)) names.set(player, name);
    for (const player of erased) names.delete(player);
  });
  return names;
}
