/** The links to pass on: copy buttons, and a QR code for the people in the room. */

import { gameLink } from "../../net/addresses.js";
import { makeQrCode } from "../../net/api.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, setText, svg } from "../../shared/dom.js";

/** @import { Page } from "../page.js" */

const QUIET_ZONE = 4;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * Returns the way to open the dialog.
 * @param {Page} page
 */
export function mount({ game }) {
  const dialog = byId("invite", HTMLDialogElement);
  const field = (/** @type {string} */ kind) => byId(`${kind}-link`, HTMLInputElement);
  const best = () => gameLink(game.id, game.playKey ?? undefined);

  // The key is put on the page only while the dialog is open.
  const fill = async () => {
    const link = best();
    field("play").value = game.playKey ? link : "";
    field("watch").value = gameLink(game.id);
    field("overlay").value = `${gameLink(game.id)}?overlay`;
    byId("play-share").hidden = !game.playKey;
    byId("invite-replaced").hidden = game.role !== "player" || Boolean(game.playKey);
    byId("invite-locked").hidden = !game.state.locked;
    byId("invite-local").hidden = !LOOPBACK.test(location.hostname);
    byId("qr").replaceChildren();
    const { value, problem } = await makeQrCode(link);
    if (link !== best() || !dialog.open) return;
    if (value) byId("qr").replaceChildren(drawQrCode(value.rows));
    setText(byId("qr-caption"), problem?.message ?? `Scan to ${game.playKey ? "play" : "watch"}`);
  };

  dialog.addEventListener("close", () => {
    field("play").value = "";
    byId("qr").replaceChildren();
    tell("");
  });
  game.track(
    () => [game.playKey, game.state.locked],
    () => dialog.open && fill(),
  );
  for (const kind of ["play", "watch", "overlay"]) {
    field(kind).addEventListener("focus", () => field(kind).select());
    byId(`copy-${kind}`).addEventListener("click", async () => {
      if (await copyText(field(kind).value)) return tell(`Copied the ${kind} link.`);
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
    dialog.showModal();
    fill();
    byId(game.playKey ? "copy-play" : "copy-watch").focus();
  };
}

/** @param {string} news */
function tell(news, failed = false) {
  setText(byId("invite-news"), news);
  byId("invite-news").classList.toggle("error", failed);
}

/** @param {string[]} rows */
function drawQrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": "QR code of the link", "shape-rendering": "crispEdges" },
    svg("path", { d: runs.join("") }),
  );
}
