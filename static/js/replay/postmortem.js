/** The list of mines that were hit. Choosing one shows the board as it stood just before. */

import { cellName } from "../board/cells.js";
import { badge } from "../shared/badge.js";
import { byId, setText } from "../shared/dom.js";
import { copy } from "../shared/markup.js";
import { drawNow, keyed, onRender } from "../shared/render.js";
import { t, tn } from "../shared/words.js";
import { explainHit, highlightsOf } from "./verdicts.js";

const FIRST_SHOWN = 3;
const MORE_SHOWN = 30;

/** @param {import("./replay.js").Replay} replay */
export function mountPostMortem(replay) {
  const { hits, players, status, settings } = replay.report;
  // A team can lose a race with lives to spare.
  const fatal = status === "lost" && (!settings.teams || hits.length >= settings.lives);
  const losing = fatal ? hits.at(-1) : undefined;
  const listed = losing ? [losing, ...hits.slice(0, -1)] : hits;
  let shown = FIRST_SHOWN;
  byId("post-mortem").hidden = hits.length === 0;
  byId("more-hits").addEventListener("click", () => {
    shown += MORE_SHOWN;
    drawNow();
    byId("hits").children[shown - MORE_SHOWN].querySelector("button")?.focus();
  });

  /** @param {import("../protocol.js").Hit} hit */
  const create = (hit) => {
    const card = copy("hit-card");
    card.children[0].prepend(badge(hit.player));
    if (hit !== losing || hits.length === 1) card.querySelector(".chip")?.remove();
    card.querySelector("button")?.addEventListener("click", () =>
      replay.explain({
        move: hit.move,
        text: () => explainHit(hit, players).text,
        highlights: () => highlightsOf(hit, replay.timeline.board),
      }),
    );
    return card;
  };

  onRender(() => {
    keyed(
      byId("hits"),
      listed.slice(0, shown),
      (hit) => hit,
      create,
      (card, hit) => {
        const { title, text } = explainHit(hit, players);
        const who = { name: replay.nameOf(hit.player), cell: cellName(hit.row, hit.col) };
        const [deed, heading, reason] = card.querySelectorAll("[data-text]");
        setText(deed, t("{name} hit {cell}", who));
        setText(heading, title);
        setText(reason, text);
      },
    );
    const more = Math.min(hits.length - shown, MORE_SHOWN);
    byId("more-hits").hidden = more <= 0;
    setText(byId("more-hits"), tn("Show {n} more mine", "Show {n} more mines", more));
  });
}
