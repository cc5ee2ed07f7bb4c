/** Offers their seat back to whoever watches their own game, or opens their own invite as its host. */

import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { t } from "../../shared/words.js";
import markup from "./seat_offer.html" with { type: "text" };

/** @param {import("../page.js").Page} page */
export function mountSeatOffer(page) {
  const { game, seat, connection } = page;
  place(markup, "seat-offer");
  let declined = false;
  byId("decline-seat").onclick = () => {
    declined = true;
  };
  byId("take-seat").onclick = () => {
    seat.takeBack();
    connection.rejoin();
  };
  page.render(() => {
    const spare = game.role === "host" ? null : seat.spare;
    byId("seat-offer").hidden = declined || !spare;
    const host = spare === "host";
    setText(byId("seat-offer-text"), host ? t("You host this game.") : t("You play in this game."));
  });
}
