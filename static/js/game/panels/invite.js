/** The links to pass on: copy buttons, and a QR code for the people in the room. */

import { gameLink } from "../../net/addresses.js";
import { makeQrCode } from "../../net/api.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText } from "../../shared/dom.js";
import { drawQrCode } from "../../shared/qr_code.js";

/** @import { Page } from "../page.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * Returns the way to open the dialog.
 * @param {Page} page
 */
export function mount({ game }) {
  const dialog = byId("invite", HTMLDialogElement);
  const field = (/** @type {string} */ kind) => byId(`${kind}-link`, HTMLInputElement);
  const linkTo = (/** @type {string} */ kind) => {
    if (kind === "play") return gameLink(game.id, game.playKey ?? undefined);
    return gameLink(game.id) + (kind === "overlay" ? "?overlay" : "");
  };
  let discreet = false;
  /** @type {string | null} the key that was asked for; a new one must be asked for again */
  let revealed = null;
  const showsKey = () => game.playKey !== null && (!discreet || revealed === game.playKey);
  const best = () => linkTo(showsKey() ? "play" : "watch");

  // The key is put on the page only while the dialog is open.
  const fill = async () => {
    discreet ||= mayBeOnStream(game);
    const link = best();
    field("play").value = showsKey() ? link : "";
    field("watch").value = linkTo("watch");
    field("overlay").value = linkTo("overlay");
    byId("play-share").hidden = !game.playKey;
    byId("show-play").hidden = !discreet;
    setText(byId("show-play"), showsKey() ? "Hide" : "Show");
    byId("copy-play").classList.toggle("primary", !discreet);
    byId("copy-watch").classList.toggle("primary", discreet || !game.playKey);
    byId("invite-replaced").hidden = game.role !== "player" || Boolean(game.playKey);
    byId("invite-locked").hidden = !game.state.locked;
    byId("invite-local").hidden = !LOOPBACK.test(location.hostname);
    byId("qr").replaceChildren();
    setText(byId("qr-caption"), `Scan to ${showsKey() ? "play" : "watch"}`);
    const { value, problem } = await makeQrCode(link);
    if (link !== best() || !dialog.open) return;
    if (value) byId("qr").replaceChildren(drawQrCode(value.rows));
    else setText(byId("qr-caption"), problem.message);
  };
  byId("show-play").addEventListener("click", () => {
    revealed = showsKey() ? null : game.playKey;
    fill();
  });

  dialog.addEventListener("close", () => {
    field("play").value = "";
    byId("qr").replaceChildren();
    tell("");
  });
  game.track(
    () => [game.playKey, game.state.locked, mayBeOnStream(game)],
    () => dialog.open && fill(),
  );
  for (const kind of ["play", "watch", "overlay"]) {
    field(kind).addEventListener("focus", () => field(kind).select());
    byId(`copy-${kind}`).addEventListener("click", async () => {
      if (await copyText(linkTo(kind))) return tell(`Copied the ${kind} link.`);
      if (!field(kind).value) {
        return tell(
          "This browser did not let the page copy. Press Show, away from a stream.",
          true,
        );
      }
      field(kind).focus();
      tell(
        "This browser did not let the page copy. The link is selected: copy it from there.",
        true,
      );
    });
  }
  byId("new-invite").addEventListener("click", async () => {
    const refusal = await game.connection.command({ type: "new_invite" });
    if (refusal) tell(`Not replaced. ${refusal.message}`, true);
    else tell("Replaced. The old invite no longer works.");
  });
  return () => {
    discreet = mayBeOnStream(game);
    revealed = null;
    if (discreet) byId("watch-share").after(byId("play-share"));
    else byId("watch-share").before(byId("play-share"));
    dialog.showModal();
    fill();
    byId(showsKey() ? "copy-play" : "copy-watch").focus();
  };
}

/**
 * Whether strangers may see this screen, in which case a key is shown only when asked for.
 * @param {Page["game"]} game
 */
function mayBeOnStream({ state: { settings }, presence }) {
  const invitesWatchers = settings.public || settings.knocking || settings.audience !== "watch";
  return invitesWatchers || presence.watchers > 0;
}

/** @param {string} news */
function tell(news, failed = false) {
  setText(byId("invite-news"), news);
  byId("invite-news").classList.toggle("error", failed);
}
