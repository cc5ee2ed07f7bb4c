/** The end of a round: how it went, who hit which mine and why, and how to play on. */

import { EXPLODED } from "../../board/cells.js";
import { replayLink } from "../../net/addresses.js";
import { fetchRound } from "../../net/api.js";
import { explainHit, highlightsOf } from "../../replay/verdicts.js";
import { byId, setText } from "../../shared/dom.js";
import { count, duration, list, percent } from "../../shared/format.js";

/** @import { Page } from "../page.js" */

const MAX_HIT_LABELS = 12;
// A verdict costs the server a whole replay, so only players of modest boards get it unasked.
const MAX_EXPLAINED_CELLS = 2500;

/** @param {Page} page */
export function mountOutcome(page) {
  new Outcome(page);
}

class Outcome {
  #game;
  #stage;
  #note;

  /** @param {Page} page */
  constructor({ game, stage, note, shortcuts }) {
    this.#game = game;
    this.#stage = stage;
    this.#note = note;
    game.on("snapshot", () => this.#show());
    game.on("diff", (diff, _, before) => {
      if (diff.status) this.#show();
      if (diff.status === "won") stage.effects.celebrate();
      if (game.over && diff.players) this.#nameHits();
      if (game.state.lives < before.lives && !game.over) {
        const hitters = (diff.new_owners ?? []).filter(([at]) => game.board.cells[at] === EXPLODED);
        const names = list([...new Set(hitters.map(([, player]) => game.nameOf(player)))]);
        note.flash(`${names} hit a mine. ${count(game.state.lives, "life", "lives")} left.`);
      }
    });
    shortcuts.set("n", () => this.playAgain());
    byId("again").addEventListener("click", () => this.playAgain());
    byId("same-board").addEventListener("click", () => this.playAgain(true));
  }

  async playAgain(same_board = false) {
    const game = this.#game;
    if (!game.loaded || !game.over || game.me === null) return;
    const refusal = await game.connection.command({
      type: "new_round",
      deal: game.state.deal,
      same_board,
    });
    // Stale means that a teammate asked first, which comes to the same thing.
    if (refusal?.code !== "stale") this.#note.report(refusal);
  }

  #show() {
    const game = this.#game;
    const { status, halted, round } = game.state;
    const focusWouldVanish = byId(game.over ? "tools" : "next").contains(document.activeElement);
    byId("outcome").hidden = byId("next").hidden = !game.over;
    document.body.classList.toggle("over", game.over);
    byId("tools").hidden = game.over;
    if (focusWouldVanish) byId("board").focus();
    this.#note.set("explanation", "");
    if (!game.over) return setText(byId("spoken-outcome"), "");

    const [title, detail] = this.#words();
    byId("outcome").dataset.status = status;
    setText(byId("outcome-title"), title);
    setText(byId("outcome-detail"), detail);
    setText(byId("spoken-outcome"), `${title} ${detail}`);
    byId("replay", HTMLAnchorElement).href = replayLink(game.id, round);
    byId("replay").hidden = byId("same-board").hidden = halted;
    this.#nameHits();
    const blast = this.#stage.marks.hitLabels.at(-1);
    if (status === "lost" && blast && this.#stage.camera.overflows)
      this.#stage.cameraController.goTo(blast.index);
    const small = game.board.cells.length <= MAX_EXPLAINED_CELLS;
    if (status === "lost" && small && game.me !== null) this.#explainLoss();
  }

  #words() {
    const game = this.#game;
    const { status, halted, result } = game.state;
    if (halted) return ["Round halted", "The server could not go on with it."];
    const hints = result?.hints ? ` · ${count(result.hints, "hint")}` : "";
    const time = duration(game.elapsed);
    if (status === "won") return ["All clear!", `Swept in ${time}${hints}`];
    return ["Boom.", `${percent(game.progress)} swept in ${time}${hints}`];
  }

  #nameHits() {
    const { board } = this.#game;
    const hits = [...board.owners].filter(([index]) => board.cells[index] === EXPLODED);
    this.#stage.marks.hitLabels = hits
      .slice(-MAX_HIT_LABELS)
      .map(([index, player]) => ({ index, player, name: this.#game.nameOf(player) }));
    this.#stage.refresh();
  }

  async #explainLoss() {
    const { id, board, state } = this.#game;
    const { value: report } = await fetchRound(id, state.round);
    const hit = report?.hits.at(-1);
    if (!report || !hit || this.#game.board !== board) return;
    this.#stage.marks.highlights = highlightsOf(hit, board).filter(([, role]) => role !== "mine");
    this.#stage.refresh();
    const { title, text } = explainHit(hit, report.players);
    this.#note.set("explanation", `${title}. ${text}`);
  }
}
