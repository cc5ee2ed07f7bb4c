/** The links to pass on: copy buttons, and a QR code for the people in the room. */

import { gameLink } from "../../net/addresses.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { preferences } from "../../shared/preferences.js";
import { QrCode } from "../../shared/qr_code.js";
import { redraw } from "../../shared/render.js";
import { t, worded } from "../../shared/words.js";
import styles from "./invite.css" with { type: "css" };
import markup from "./invite.html" with { type: "text" };

/** @import { Page } from "../page.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * Returns the way to open the dialog.
 * @param {Page} page
 */
export function mount(page) {
  const { game } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup);
  const dialog = byId("invite", HTMLDialogElement);
  const field = (/** @type {string} */ kind) => byId(`${kind}-link`, HTMLInputElement);
  const linkTo = (/** @type {string} */ kind) =>
    gameLink(game.id, (kind === "play" && game.playKey) || undefined);
  const code = new QrCode(byId("qr"));
  /** Once strangers may be looking, the key stays hidden until the dialog closes. */
  let discreet = false;
  /** @type {string | null} the key that was asked for; a new one must be asked for again */
  let revealed = null;
  const showsKey = () => game.playKey !== null && (!discreet || revealed === game.playKey);
  let news = { words: () => "", failed: false };
  const tell = (/** @type {() => string} */ words, failed = false) => {
    news = { words, failed };
    redraw();
  };

  byId("show-play").addEventListener("click", () => {
    revealed = showsKey() ? null : game.playKey;
  });
  for (const kind of ["play", "watch"]) {
    field(kind).addEventListener("focus", () => field(kind).select());
    byId(`copy-${kind}`).addEventListener("click", async () => {
      if (await copyText(linkTo(kind))) {
        tell(() => (kind === "play" ? t("Copied the play link.") : t("Copied the watch link.")));
      } else if (field(kind).value) {
        field(kind).focus();
        tell(() => t("The link is selected: copy it from there."), true);
      } else {
        tell(
          () => t("This browser did not let the page copy. Press Show, away from a stream."),
          true,
        );
      }
    });
  }
  byId("new-invite").addEventListener("click", async () => {
    const refusal = await game.connection.command({ type: "new_invite" });
    if (refusal) tell(() => t("Not replaced. {reason}", { reason: refusal }), true);
    else tell(() => t("Replaced. The old invite no longer works."));
  });

  page.render(() => {
    const { locked, settings } = game.state;
    discreet ||= mayBeOnStream(game);
    // The key is on the page only while the dialog is open.
    field("play").value = dialog.open && showsKey() ? linkTo("play") : "";
    field("watch").value = linkTo("watch");
    code.show(dialog.open ? linkTo(showsKey() ? "play" : "watch") : null);
    const caption = showsKey() ? t("Scan to play") : t("Scan to watch");
    setText(byId("qr-caption"), code.problem ? worded(code.problem) : caption);
    byId("play-share").hidden = !game.playKey;
    byId("show-play").hidden = !discreet;
    setText(byId("show-play"), showsKey() ? t("Hide") : t("Show"));
    byId("copy-play").classList.toggle("primary", !discreet);
    byId("copy-watch").classList.toggle("primary", discreet || !game.playKey);
    const open = settings.open && !locked;
    byId("invite-open").hidden = !open;
    byId("invite-replaced").hidden = game.role !== "player" || Boolean(game.playKey) || open;
    byId("invite-locked").hidden = !locked;
    byId("invite-local").hidden = !LOOPBACK.test(location.hostname);
    setText(byId("invite-news"), news.words());
    byId("invite-news").classList.toggle("error", news.failed);
  });

  return () => {
    discreet = mayBeOnStream(game);
    revealed = null;
    tell(() => "");
    byId("watch-share")[discreet ? "after" : "before"](byId("play-share"));
    dialog.showModal();
    byId(showsKey() ? "copy-play" : "copy-watch").focus();
  };
}

/**
 * Whether strangers may see this screen, in which case a key is shown only when asked for.
 * @param {Page["game"]} game
 */
function mayBeOnStream({ state: { settings }, presence }) {
  const invitesWatchers = settings.public || settings.knocking || settings.audience !== "watch";
  return preferences.hideKeys || invitesWatchers || presence.watchers > 0;
}
