/** Public games, to join or to watch. */

import { gameLink, sitLink, watchOnlyLink } from "../net/addresses.js";
import { listGames } from "../net/api.js";
import { byId, html, setText } from "../shared/dom.js";
import { boardDetails, ending, gameTitle, headCount, percent } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender, redraw } from "../shared/render.js";
import { visits } from "../shared/visits.js";
import { wayName, wayOf } from "../shared/ways.js";
import { t, worded } from "../shared/words.js";
import { poll } from "./poll.js";

/** @import { Listing, Problem } from "../protocol.js" */

const FIRST_SHOWN = 4;
const MORE_SHOWN = 24;

export function mountLobby() {
  let wanted = FIRST_SHOWN;
  /** @type {{games: Listing[], more: boolean} | undefined} */
  let lobby;
  /** @type {Problem | undefined} */
  let problem;
  const refresh = async () => {
    const reply = await fetchLobby(wanted);
    problem = reply.problem;
    lobby = reply.value ?? lobby;
  };
  poll(refresh);
  byId("more-games").onclick = () => {
    wanted += MORE_SHOWN;
    refresh().then(redraw);
  };
  onRender(() => {
    const none =
      lobby?.games.length === 0 &&
      t("No public games just now. Start one that anyone can join, under More settings.");
    setText(byId("lobby-news"), problem ? worded(problem) : none || "");
    byId("more-games").hidden = !lobby?.more;
    const seats = visits().filter(({ host, player }) => host || player);
    keyed(
      byId("lobby"),
      lobby?.games ?? [],
      ({ id }) => id,
      () => copy("listing"),
      (row, game) =>
        drawGame(
          row,
          game,
          seats.some(({ id }) => id === game.id),
        ),
    );
  });
}

/**
 * Games with people come first, and of those the ones that can be joined.
 * @param {number} wanted
 */
async function fetchLobby(wanted) {
  /** @type {Map<string, Listing>} a game may move to the next page between two requests */
  const games = new Map();
  /** @type {string | null} */
  let after = "0";
  for (let pages = 0; after !== null && games.size < wanted && pages < wanted; pages++) {
    const { value, problem } = await listGames(after);
    if (problem) return { problem };
    for (const game of value.games) games.set(game.id, game);
    after = value.next;
  }
  const welcome = (/** @type {Listing} */ game) => (game.players ? 1 + Number(game.open) : 0);
  const crowd = (/** @type {Listing} */ game) => game.players + game.watchers;
  const best = [...games.values()].sort((a, b) => welcome(b) - welcome(a) || crowd(b) - crowd(a));
  return { value: { games: best.slice(0, wanted), more: after !== null || games.size > wanted } };
}

/**
 * @param {HTMLElement} row
 * @param {Listing} game
 * @param {boolean} seated whether this browser holds a seat there
 */
function drawGame(row, game, seated) {
  const { id, settings, status, progress, open } = game;
  const [watch, dial, title, rules, state, offers, join] = /** @type {NodeListOf<HTMLElement>} */ (
    row.querySelectorAll("a, .dial, bdi, small, .offers")
  );
  watch.id = `watch-${id}`;
  watch.setAttribute("href", watchOnlyLink(id));
  dial.style.setProperty("--share", progress.toFixed(3));
  setText(title, gameTitle(settings));
  setText(rules, `${wayName(wayOf(settings))} · ${boardDetails(settings)}`);
  const swept =
    status === "ongoing" ? t("{share} swept", { share: percent(progress) }) : ending(status);
  setText(state, `${swept} · ${headCount(game.players, game.watchers)}`);

  const takesVotes = settings.audience !== "watch" && !settings.teams && !settings.daily;
  const chips = [
    takesVotes && (settings.audience === "play" ? t("Vote to play") : t("Vote to advise")),
    settings.knocking && game.host_online && !open && !seated && t("Knock for a seat"),
  ].flatMap((chip) => chip || []);
  keyed(offers, chips, String, () => html("span", { class: "chip" }), setText);
  join.id = `join-${id}`;
  join.hidden = !open && !seated;
  join.setAttribute("href", seated ? gameLink(id) : sitLink(id));
  setText(join, seated ? t("Rejoin") : t("Join"));
}
