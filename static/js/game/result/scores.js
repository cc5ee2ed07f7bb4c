/** The celebration after a round: its result, places and awards, and the standings. */

import { badge } from "../../shared/badge.js";
import { byId, setText } from "../../shared/dom.js";
import { ordinal, percent } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { t, tn } from "../../shared/words.js";
import { namesOf } from "../crew/seats.js";
import { shareSwept } from "../race/bars.js";
import { headline } from "./headline.js";
import { describePace, noteBest } from "./pace.js";
import { recapOf } from "./recap.js";
import { Review } from "./review.js";
import styles from "./scores.css" with { type: "css" };
import markup from "./scores.html" with { type: "text" };
import { drawStandings } from "./standings.js";

/** @import { Award, GameState, Recap } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @typedef {{state: GameState, review: Review, recap?: Recap, best?: import("./pace.js").BestSoFar}} Finished */

document.adoptedStyleSheets.push(styles);

/** @param {Page} page */
export function mountScores(page) {
  const { game, note } = page;
  place(markup, "scores");
  /** @type {Finished | null} kept through the next round, which a teammate may open before one has read it */
  let last = null;
  const keep = () => {
    if (!game.loaded || !game.over || game.state.halted) return;
    const review = last?.state.deal === game.state.deal ? last.review : new Review(game);
    last = { state: game.state, review, recap: recapOf(game), best: noteBest(game) };
  };
  game.on("snapshot", keep);
  game.on("diff", keep);
  game.onMessage("recap", keep);

  note.offer("pace", () => {
    if (last?.state !== game.state) return "";
    return [last.review.line(), describePace(last)].filter(Boolean).join(" · ");
  });
  page.render(() => {
    byId("last-result").hidden = !last;
    if (last) drawResult(game, last);
    drawStandings(game, last?.state);
  });
}

/**
 * @param {Game} game
 * @param {Finished} finished
 */
function drawResult(game, finished) {
  const { state } = finished;
  const { title, detail, mood } = headline(state, game.me);
  const earlier = state.round !== game.state.round && t("Round {round}", { round: state.round });
  byId("result-head").dataset.mood = mood;
  setText(byId("result-title"), title);
  setText(
    byId("result-detail"),
    [earlier, detail, describePace(finished)].filter(Boolean).join(" · "),
  );

  finished.review.draw(state);

  const places = state.race?.boards.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0)) ?? [];
  keyed(
    byId("places"),
    places,
    ({ team }) => team,
    () => copy("place"),
    (row, progress) => {
      const { team, place, players } = progress;
      const [stamp, name, names, share] = row.querySelectorAll(".stamp, b, small");
      const ours = players.includes(game.me ?? 0);
      stamp.classList.toggle("first", state.race?.winners?.includes(team) ?? false);
      setText(stamp, place ? ordinal(place) : "–");
      setText(name, ours ? t("Team {team} (yours)", { team }) : t("Team {team}", { team }));
      setText(names, namesOf(game, players));
      setText(share, percent(shareSwept(state, progress)));
    },
  );
  keyed(
    byId("awards"),
    state.result?.awards ?? [],
    ({ player }) => player,
    ({ player }) => {
      const row = copy("award");
      row.prepend(badge(player));
      return row;
    },
    (row, award) => {
      const words = describeAward(award, game.nameOf(award.player));
      for (const [at, part] of row.querySelectorAll("b, small").entries()) setText(part, words[at]);
    },
  );
}

/**
 * @param {Award} award
 * @param {string} name
 * @returns {[title: string, why: string]}
 */
function describeAward({ kind, count }, name) {
  const who = { name };
  switch (kind) {
    case "bomb_squad":
      return [
        t("Bomb squad"),
        tn("{name} found {n} mine the hard way", "{name} found {n} mines the hard way", count, who),
      ];
    case "flag_bearer":
      return [
        t("Flag bearer"),
        tn("{name} planted {n} flag", "{name} planted {n} flags", count, who),
      ];
    case "lucky_spade":
      return [
        t("Lucky spade"),
        tn("{name} opened {n} cell with ease", "{name} opened {n} cells with ease", count, who),
      ];
    case "steady_hands":
      return [
        t("Steady hands"),
        tn("{name} opened {n} cell, unhurt", "{name} opened {n} cells, unhurt", count, who),
      ];
  }
}
