/** Which round this is and, in a race, its teams in their finishing order, each a link. */

import { replayLink } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { boardDetails, ending, ordinal, roundTitle } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender } from "../shared/render.js";
import { t, tn } from "../shared/words.js";

/** @import { Report } from "../protocol.js" */

/** @param {import("./replay.js").Replay} replay */
export function mountHeading(replay) {
  const { settings, race, round } = replay.report;
  const boards = race?.boards.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0)) ?? [];
  byId("teams").hidden = !race;

  onRender(() => {
    const details = [settings.title, roundTitle(settings), boardDetails(settings)];
    document.title = `${title(replay.report)} · ${settings.title ?? "Cosweep"}`;
    setText(byId("title"), title(replay.report));
    setText(byId("details"), details.filter(Boolean).join(" · "));
    keyed(
      byId("teams"),
      boards,
      ({ team }) => team,
      ({ team }) => teamLink(`${replayLink(replay.game, round)}?team=${team}`),
      (link, { team, place, safe_left, players }) => {
        const names = players.map((player) => replay.nameOf(player));
        link.title = tn("{names}: {n} safe cell left", "{names}: {n} safe cells left", safe_left, {
          names,
        });
        link.ariaCurrent = team === race?.team ? "page" : null;
        setText(link.children[0], t("Team {team}", { team }));
        setText(link.children[1], place === null ? "" : ordinal(place));
      },
    );
  });
}

/** @param {Report} report */
function title({ round, race, status }) {
  const { team, place } = race?.boards.find(({ team }) => team === race.team) ?? {};
  if (!team) return t("Round {round}: {ending}", { round, ending: ending(status) });
  // Translators: {place} is an ordinal, such as "2nd".
  const result = place ? t("{place} place", { place: ordinal(place) }) : ending(status);
  return t("Round {round}, team {team}: {ending}", { round, team, ending: result });
}

/** @param {string} address */
function teamLink(address) {
  const link = copy("team-link");
  link.setAttribute("href", address);
  // Back should lead to the game, however many teams were looked at.
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.replace(address);
  });
  return link;
}
