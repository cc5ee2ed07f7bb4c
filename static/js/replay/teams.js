/** A race's teams in their finishing order, each a link to its own replay. */

import { replayLink } from "../net/addresses.js";
import { byId, html } from "../shared/dom.js";
import { count, list, nameOf, ordinal } from "../shared/format.js";

/** @import { Report } from "../protocol.js" */

/**
 * @param {string} game
 * @param {Report} report
 */
export function showTeams(game, { race, round, players }) {
  byId("teams").hidden = !race;
  if (!race) return;
  const boards = race.boards.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const links = boards.map(({ team, place, safe_left, players: racers }) => {
    const link = html(
      "a",
      {
        class: "button small",
        href: `${replayLink(game, round)}?team=${team}`,
        title: `${list(racers.map((id) => nameOf(players, id)))}: ${count(safe_left, "safe cell")} left`,
        "aria-current": team === race.team && "page",
      },
      `Team ${team}`,
      place !== null && html("small", {}, ` ${ordinal(place)}`),
    );
    // Back should lead to the game, however many teams were looked at.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      location.replace(link.href);
    });
    return link;
  });
  byId("teams").replaceChildren(...links);
}
