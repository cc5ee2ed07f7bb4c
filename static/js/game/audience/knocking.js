/**
 * A watcher's ways to a seat, with no reload: at an open table they take one, and otherwise they
 * ask the host and see their place in the queue.
 */

import { byId, setText } from "../../shared/dom.js";
import { ordinal } from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { recall, remember } from "../../shared/storage.js";
import { holdReloadWhile } from "../../shared/upgrade.js";
import { t, worded } from "../../shared/words.js";
import styles from "./knocking.css" with { type: "css" };
import markup from "./knocking.html" with { type: "text" };
import offers from "./seat_offers.html" with { type: "text" };

/** @import { Page } from "../page.js" */

// A knock is a signal, which the server drops without a word when it comes too often.
const RETRY_MS = 4000;

/** @param {Page} page */
export function mountKnocking(page) {
  const { game, connection, note, seat } = page;
  document.adoptedStyleSheets.push(styles);
  place(offers, "seat-offers");
  place(markup);
  const dialog = byId("knocking", HTMLDialogElement);
  const field = byId("knock-name", HTMLInputElement);
  /** @type {{name: string, place: number | null} | null} while this watcher wants a seat */
  let request = null;
  let retry = 0;
  holdReloadWhile(() => request !== null);

  const maySit = () => game.role === "watcher" && game.state.settings.open && !game.state.locked;
  const mayKnock = () => game.role === "watcher" && game.state.settings.knocking && !maySit();
  const advice = () => {
    const { state, presence } = game;
    const hostIsHere = state.players.some(({ id, host }) => host && presence.online.includes(id));
    return hostIsHere ? t("Keep this page open.") : t("The host is away just now.");
  };
  const open = () => {
    const known = recall("name");
    field.value = request?.name ?? (typeof known === "string" ? known : "");
    dialog.showModal();
    (request ? byId("send-knock") : field).focus();
  };
  const send = () => {
    if (!request) return;
    connection.signal({ type: "knock", name: request.name });
    clearTimeout(retry);
    retry = setTimeout(() => request?.place === null && send(), RETRY_MS);
  };
  /** @param {string} news */
  const end = (news) => {
    request = null;
    dialog.close();
    note.flash(news);
  };

  byId("sit").addEventListener("click", () => {
    seat.sit();
    connection.rejoin();
  });
  byId("knock").addEventListener("click", open);
  byId("knock-form").addEventListener("submit", (event) => {
    event.preventDefault();
    request = { name: field.value.trim(), place: request?.place ?? null };
    if (request.name) remember("name", request.name);
    send();
    dialog.close();
  });
  byId("leave-queue").addEventListener("click", () => {
    connection.signal({ type: "knock", on: false });
    end(t("You have left the queue."));
  });
  game.onMessage("queued", (queued) => {
    if (!request) return;
    if (queued.place === null) return end(worded(queued) || t("You are not in the queue."));
    if (request.place === null) note.flash(`${t("You are in the queue.")} ${advice()}`);
    request.place = queued.place;
  });
  game.onMessage("declined", () => end(t("The host said no for now. You can still watch.")));
  game.onMessage("admitted", ({ key }) => {
    end(t("The host let you in. You are playing now."));
    seat.adopt(key);
    connection.rejoin();
  });
  // A knock lasts only as long as its connection.
  game.on("connection", (state) => {
    if (!request) return;
    request.place = null;
    if (state === "live") send();
  });
  const led = new URLSearchParams(location.search).has("knock");
  game.on("snapshot", (before) => {
    // After the board has taken the focus.
    if (led && !before && mayKnock()) setTimeout(open);
  });

  page.render(() => {
    byId("sit").hidden = !maySit();
    byId("knock").hidden = !mayKnock();
    if (!mayKnock()) dialog.close();
    byId("knock").classList.toggle("primary", request !== null);
    const nth = request?.place && ordinal(request.place);
    const label = request ? t("Asking…") : t("Ask for a seat");
    setText(byId("knock-label"), nth ? t("{place} in the queue", { place: nth }) : label);
    const offer = t("The host sees your name, and can let you in to play.");
    setText(byId("knock-status"), nth ? t("You are {place} in the queue.", { place: nth }) : offer);
    setText(byId("knock-advice"), advice());
    setText(byId("send-knock"), request ? t("Keep waiting") : t("Ask"));
    byId("leave-queue").hidden = !request;
  });
}
