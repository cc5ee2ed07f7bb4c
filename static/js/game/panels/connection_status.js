/** The connection's state, and the page that explains when the server turns this visitor away. */

import { address, watchOnlyLink } from "../../net/addresses.js";
import { byId, setText } from "../../shared/dom.js";
import { gameTitle } from "../../shared/format.js";
import { setNoticeShown, showNotice } from "../../shared/notice.js";
import { forgetVisit, noteVisit } from "../../shared/visits.js";

/** @import { Problem } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

const LABELS = {
  connecting: "Connecting…",
  live: "Live",
  reconnecting: "Reconnecting…",
  closed: "Disconnected",
};

/** @param {Page} page */
export function mountConnectionStatus({ game, seat }) {
  game.on("snapshot", () => {
    setNoticeShown(false);
    document.body.dataset.role = game.role;
    noteVisit(game.id, { title: gameTitle(game.state.settings) });
  });
  game.on("connection", (state, why) => {
    const refused = why?.code === "forbidden";
    if (state === "closed" && refused && seat.fallBack()) return game.connection.restart();
    const watching = state === "live" && game.role === "watcher";
    document.body.dataset.connection = state;
    setText(byId("connection-label"), watching ? "Watching" : LABELS[state]);
    byId("offline").hidden = state !== "reconnecting";
    if (state === "closed") explainClosure(game, why);
    else if (state === "reconnecting" && why && !refused && !game.loaded) {
      const advice = `${why.message} This page keeps trying.`;
      showNotice("No room just now", advice, seat.holdsKey ? links(game) : links(game).slice(1));
    }
  });
}

/**
 * @param {Game} game
 * @param {Problem | undefined} why
 */
function explainClosure(game, why) {
  if (why?.code === "not_found") {
    forgetVisit(game.id);
    const advice = "Check that you have the whole link. A game that nobody plays expires in time.";
    showNotice("There is no such game", advice, links(game).slice(1));
  } else if (why?.code === "forbidden") {
    showNotice(
      game.loaded ? "You are out of this game" : "You cannot join",
      why.message,
      links(game),
    );
  } else {
    const advice = `${why?.message ?? "The server closed the connection."} Try reloading the page.`;
    showNotice("This page cannot connect", advice, links(game));
  }
}

/**
 * @param {Game} game
 * @returns {[string, string][]}
 */
function links(game) {
  return [
    ["Watch this game", watchOnlyLink(game.id)],
    ["Start a new game", address(".")],
  ];
}
