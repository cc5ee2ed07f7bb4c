/** This player's own name: the field that changes it, and an offer to a newcomer to do so. */

import { byId, setText } from "../../../shared/dom.js";
import { recall, remember } from "../../../shared/storage.js";

const OFFER_MS = 45_000;

/** @param {import("../../page.js").Page} page */
export function mountNaming({ game, note, layout }) {
  const field = byId("name", HTMLInputElement);
  const offer = byId("name-offer");
  const current = () => game.state.players.find(({ id }) => id === game.me)?.name ?? "";
  const withdraw = () => {
    offer.hidden = true;
  };

  game.track(current, () => {
    if (document.activeElement !== field) field.value = current();
    setText(byId("given-name"), current());
  });
  game.on("snapshot", (before) => {
    if (before || game.me === null || recall("name")) return;
    offer.hidden = false;
    setTimeout(withdraw, OFFER_MS);
  });
  offer.addEventListener("click", () => {
    layout.show("crew");
    field.focus();
    field.select();
    withdraw();
  });
  field.addEventListener("change", async () => {
    const refusal = await game.connection.command({ type: "rename", name: field.value });
    note.report(refusal);
    field.value = current();
    if (refusal) return;
    remember("name", current());
    withdraw();
  });
  byId("naming").addEventListener("submit", (event) => {
    event.preventDefault();
    layout.closeDrawer();
    byId("board").focus();
  });
}
