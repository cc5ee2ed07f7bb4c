/** Taking a seat away, with or without erasing what its player wrote. */

import { button, byId, html, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host_commands.js";

/** @import { Page } from "../page.js" */

const MAX_REMEMBERED = 500;

/**
 * Asks first, unless the seat is one that the server plays, whose removal costs nothing.
 * @param {Page} page
 * @param {{id: number, name: string}} player
 */
export function removePlayer(page, { id, name }) {
  const dialog = byId("removal", HTMLDialogElement);
  const erase = byId("erase", HTMLInputElement);
  const seat = page.game.state.players.find((player) => player.id === id);
  if (seat?.added || seat?.crowd) return void sendAsHost(page, { type: "remove", player: id });
  const seated = seat !== undefined;
  setText(byId("leaver"), name);
  setText(
    byId("removal-effect"),
    seated
      ? "If they came by the invite, it is replaced, so that they cannot come back. Everyone else keeps their seat."
      : "They have no seat any more, so all that is left is to erase them.",
  );
  erase.checked = erase.disabled = !seated;
  byId("confirm-removal").onclick = async () => {
    dialog.close();
    const erasing = erase.checked;
    const refusal = await sendAsHost(page, { type: "remove", player: id, erase: erasing });
    if (erasing && !refusal) dialog.dispatchEvent(new CustomEvent("erased", { detail: id }));
  };
  dialog.showModal();
}

/**
 * The panel's way to remove anyone, even one who has lost their seat and left a name behind.
 * @param {Page} page
 */
export function buildRemoval(page) {
  const { game } = page;
  const select = html("select", { id: "whom" });
  /** @type {Map<number, string>} */
  const speakers = new Map();
  /** @type {Map<number, string>} those whom this page has seen with a seat, and has not erased */
  const seen = new Map();
  /** @type {Map<number, string>} */
  let names = new Map();
  const ask = () => {
    const id = Number(select.value);
    removePlayer(page, { id, name: names.get(id) ?? "" });
  };
  const remove = button({ id: "remove-chosen", class: "button small" }, ask, "Remove…");

  const draw = () => {
    if (!game.loaded || game.role !== "host") return;
    const [before, chosen] = [JSON.stringify([...names]), select.value];
    const { players } = game.state;
    names = new Map(players.filter(({ host }) => !host).map(({ id }) => [id, game.nameOf(id)]));
    for (const { id, name, added, crowd } of players) if (!added && !crowd) seen.set(id, name);
    for (const id of [...seen.keys()].slice(0, -MAX_REMEMBERED)) seen.delete(id);
    const seated = new Set(players.map(({ id }) => id));
    for (const [id, name] of [...speakers, ...seen]) {
      if (!seated.has(id)) names.set(id, `${name} (gone)`);
    }
    // Refilling would close the list under the host's pointer.
    if (select.length > 0 && JSON.stringify([...names]) === before) return;
    const options = [...names].map(([id, name]) => html("option", { value: id }, name));
    select.replaceChildren(html("option", { value: "" }, "Choose a player"), ...options);
    select.value = names.has(Number(chosen)) ? chosen : "";
    remove.disabled = !select.value;
  };
  byId("removal").addEventListener("erased", (event) => {
    if (event instanceof CustomEvent) seen.delete(event.detail);
    draw();
  });
  select.addEventListener("change", () => {
    remove.disabled = !select.value;
  });
  game.track(() => game.role === "host" && game.state.players, draw);
  game.onMessage("chat", ({ lines, all }) => {
    if (all) speakers.clear();
    for (const { player, name } of lines) speakers.set(player, name);
    draw();
  });
  const label = html("label", { for: select.id }, "Remove someone");
  return html("div", { class: "field" }, label, html("div", { class: "row" }, select, remove));
}
