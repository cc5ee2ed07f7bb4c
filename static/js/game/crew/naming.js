/** This player's own name: the field that changes it, and an offer to a newcomer to do so. */

import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { redraw, redrawIn } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import offer from "./name_offer.html" with { type: "text" };

const OFFER_MS = 45_000;

/** @param {import("../page.js").Page} page */
export function mountNaming(page) {
  const { game, note, layout } = page;
  place(offer, "name-offer");
  const field = byId("name", HTMLInputElement);
  const current = () => game.state.players.find(({ id }) => id === game.me)?.name ?? "";
  let offerEnds = recall("name") ? 0 : performance.now() + OFFER_MS;
  let editing = false;

  page.render(() => {
    if (!editing && field.value !== current()) field.value = current();
    setText(byId("given-name"), current());
    const left = offerEnds - performance.now();
    byId("name-offer").hidden = game.me === null || left <= 0;
    if (left > 0) redrawIn(left);
  });
  byId("name-offer").onclick = () => {
    offerEnds = 0;
    layout.show("crew");
    field.focus();
    field.select();
  };
  field.oninput = () => {
    editing = true;
  };
  field.onchange = async () => {
    const refusal = await game.connection.command({ type: "rename", name: field.value });
    note.report(refusal);
    editing = false;
    redraw();
    if (refusal) return;
    remember("name", current());
    offerEnds = 0;
  };
  byId("naming").onsubmit = (event) => {
    event.preventDefault();
    layout.closeDrawer();
    byId("board").focus();
  };
}
