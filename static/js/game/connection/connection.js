/** The connection's state, and the page that explains when the server turns this visitor away. */

import { address, watchOnlyLink } from "../../net/addresses.js";
import { byId, setText } from "../../shared/dom.js";
import { gameTitle } from "../../shared/format.js";
import { setNoticeShown, showNotice } from "../../shared/notice.js";
import { onRender } from "../../shared/render.js";
import { noteVisit } from "../../shared/visits.js";
import { t, worded } from "../../shared/words.js";

/** @import { Problem } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

const REMOVED = "The host removed you from this game.";

/** @param {Page} page */
export function mountConnection(page) {
  const { game, seat, connection, stage } = page;
  /** @type {{why: Problem | undefined, closed: boolean} | null} what the server last said no with */
  let refusal = null;

  game.on("snapshot", () => noteVisit(game.id, { title: gameTitle(game.state.settings) }));
  game.on("connection", (state, why) => {
    const forbidden = why?.code === "forbidden";
    if (state === "live") refusal = null;
    else if (state === "closed" && forbidden && seat.fallBack()) connection.restart();
    else if (state === "closed") refusal = { why, closed: true };
    else if (why && !forbidden && !game.loaded) refusal = { why, closed: false };
  });

  onRender(() => {
    const { dataset } = document.body;
    const appears = game.loaded && !dataset.role;
    if (game.loaded) dataset.role = game.role;
    dataset.connection = connection.state;
    setText(byId("connection-label"), label(game));
    byId("offline").hidden = connection.state !== "reconnecting";
    if (refusal?.closed) explainClosure(page, refusal.why);
    else if (refusal?.why) explainWait(page, refusal.why);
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
 * @param {Problem} why
 */
function explainWait({ game, seat }, why) {
  const advice = `${worded(why)} ${t("This page keeps trying.")}`;
  showNotice(t("No room just now"), advice, links(game, seat.holdsKey));
}

/**
 * @param {Page} page
 * @param {Problem | undefined} why
 */
function explainClosure({ game, seat }, why) {
  if (why?.code === "not_found") {
    const advice = t(
      "Check that you have the whole link. A game that nobody plays expires in time.",
    );
    showNotice(
      t("There is no such game"),
      `${advice} ${t("This page keeps trying.")}`,
      links(game, false),
    );
  } else if (why?.code === "forbidden") {
    const out = seat.welcomed || why.message === REMOVED;
    showNotice(
      out ? t("You are out of this game") : t("You cannot join"),
      worded(why),
      links(game),
    );
  } else {
    const cause = why ? worded(why) : t("The server closed the connection.");
    showNotice(
      t("This page cannot connect"),
      `${cause} ${t("Try reloading the page.")}`,
      links(game),
    );
  }
}

/**
 * @param {Game} game
 * @returns {[string, string][]}
 */
function links(game, watchable = true) {
  /** @type {[string, string]} */
  const home = [t("Start a new game"), address(".")];
  return watchable ? [[t("Watch this game"), watchOnlyLink(game.id)], home] : [home];
}
