/** Public games to watch. */

import { watchOnlyLink } from "../net/addresses.js";
import { listGames } from "../net/api.js";
import { byId, html, icon, refill, setText } from "../shared/dom.js";
import { boardDetails, ENDINGS, gameTitle, number, percent, roundTitle } from "../shared/format.js";

/** @import { Listing } from "../protocol.js" */

const REFRESH_MS = 5000;
const FIRST_SHOWN = 6;
const MORE_SHOWN = 24;

export function showLobby() {
  let wanted = FIRST_SHOWN;
  let drawn = "";
  const refresh = async () => {
    /** @type {Map<string, Listing>} a game may move to the next page between two requests */
    const games = new Map();
    /** @type {string | null} */
    let after = "0";
    for (let pages = 0; after !== null && games.size < wanted && pages < wanted; pages++) {
      const { value, problem } = await listGames(after);
      if (problem) return setText(byId("lobby-news"), problem.message);
      for (const game of value.games) games.set(game.id, game);
      after = value.next;
    }
    const none = "No public games just now. Start one with Public on, and it appears here.";
    setText(byId("lobby-news"), games.size ? "" : none);
    byId("more-games").hidden = after === null && games.size <= wanted;
    const crowd = (/** @type {Listing} */ game) => game.players + game.watchers;
    const shown = [...games.values()].sort((a, b) => crowd(b) - crowd(a)).slice(0, wanted);
    if (drawn !== JSON.stringify(shown)) refill(byId("lobby"), shown.map(row));
    drawn = JSON.stringify(shown);
  };
  byId("more-games").addEventListener("click", () => {
    wanted += MORE_SHOWN;
    refresh();
  });
  const poll = async () => {
    if (!document.hidden) await refresh();
    setTimeout(poll, REFRESH_MS);
  };
  poll();
}

/** @param {Listing} game */
function row({ id, settings, status, progress, players, watchers }) {
  const dial = html("span", { class: "dial" });
  dial.style.setProperty("--share", String(progress));
  const state = status === "ongoing" ? `${percent(progress)} swept` : ENDINGS[status];
  const takesVotes = settings.audience !== "watch" && !settings.teams && !settings.daily;
  return html(
    "li",
    {},
    html(
      "a",
      { id: `watch-${id}`, class: "entry", href: watchOnlyLink(id) },
      dial,
      html(
        "span",
        { class: "who" },
        html("bdi", {}, gameTitle(settings)),
        html(
          "small",
          {},
          (settings.title ? `${roundTitle(settings)} · ` : "") + boardDetails(settings),
        ),
        html("small", {}, `${state} · ${number(players)} playing · ${number(watchers)} watching`),
        html(
          "span",
          { class: "offers" },
          takesVotes &&
            html(
              "span",
              { class: "chip" },
              settings.audience === "play" ? "Vote to play" : "Vote to advise",
            ),
          settings.knocking && html("span", { class: "chip" }, "Knock for a seat"),
        ),
      ),
      icon("eye"),
    ),
  );
}
