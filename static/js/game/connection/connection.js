/** The connection's state, and the page that explains when the server turns this visitor away. */

import { address, watchOnlyLink } from "../../net/addresses.js";
import { fetchGame } from "../../net/api.js";
import { byId, setText } from "../../shared/dom.js";
import { gameTitle } from "../../shared/format.js";
import { setNoticeShown, showNotice } from "../../shared/notice.js";
import { onRender, redraw } from "../../shared/render.js";
import { noteVisit } from "../../shared/visits.js";
import { t, worded } from "../../shared/words.js";

/** @import { Problem } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @typedef {{why: Problem | undefined, closed: boolean}} Refusal the server's last no */

const REMOVED = "The host removed you from this game.";

/** @param {Page} page */
export function mountConnection(page) {
  const { game, seat, connection, stage } = page;
  /** @type {Refusal | null} */
  let refusal = null;
  /** @type {boolean | undefined} whether whoever is turned away may ask for a seat, once known */
  let knocking;

  game.on("snapshot", () => noteVisit(game.id, { title: gameTitle(game.state.settings) }));
  game.on("connection", async (state, why) => {
    const forbidden = why?.code === "forbidden";
    if (state === "live") refusal = null;
    else if (state === "closed" && forbidden && seat.fallBack()) connection.restart();
    else if (state === "closed") refusal = { why, closed: true };
    else if (why && !forbidden && !game.loaded) refusal = { why, closed: false };
    if (!refusal || !seat.wantsSeat || seat.welcomed || knocking !== undefined) return;
    if (!forbidden && why?.code !== "rate_limited") return;
    knocking = false;
    knocking = Boolean((await fetchGame(game.id)).value?.settings.knocking);
    redraw();
  });

  onRender(() => {
    const { dataset } = document.body;
    const appears = game.loaded && !dataset.role;
    if (game.loaded) dataset.role = game.role;
    dataset.connection = connection.state;
    setText(byId("connection-label"), label(game));
    byId("offline").hidden = connection.state !== "reconnecting";
    if (refusal) showNotice(...explanation(page, refusal), waysOn(page, refusal.why, knocking));
    else setNoticeShown(false);
    if (appears) stage.element.focus({ preventScroll: true });
  });
}

/** @param {Game} game */
function label({ connection, role }) {
  if (connection.state === "connecting") return t("Connecting…");
  if (connection.state === "reconnecting") return t("Reconnecting…");
  if (connection.state === "closed") return t("Disconnected");
  return role === "watcher" ? t("Watching") : t("Live");
}

/**
 * @param {Page} page
 * @param {Refusal} refusal
 * @returns {[title: string, explanation: string]}
 */
function explanation({ seat }, { why, closed }) {
  const cause = why ? worded(why) : t("The server closed the connection.");
  const trying = t("This page keeps trying.");
  if (why?.code === "not_found") {
    const advice = t(
      "Check that you have the whole link. A game that nobody plays expires in time.",
    );
    return [t("There is no such game"), `${advice} ${trying}`];
  }
  if (!closed) return [t("No room just now"), `${cause} ${trying}`];
  if (why?.code === "forbidden") {
    const out = seat.welcomed || why.message === REMOVED;
    return [out ? t("You are out of this game") : t("You cannot join"), cause];
  }
  return [t("This page cannot connect"), `${cause} ${t("Try reloading the page.")}`];
}

/**
 * @param {Page} page
 * @param {Problem | undefined} why
 * @returns {[label: string, address: string][]}
 */
function waysOn({ game, seat }, why, knocking = false) {
  /** @type {[string, string][]} */
  const ways = [[t("Start a new game"), address(".")]];
  if (why?.code === "not_found" || !seat.wantsSeat) return ways;
  ways.unshift([t("Watch this game"), watchOnlyLink(game.id)]);
  if (knocking) ways.unshift([t("Ask for a seat"), `${watchOnlyLink(game.id)}&knock`]);
  return ways;
}
