/** A race's boards side by side, for those outside it. A socket has one board, so each has its own. */

import { Stage } from "../../draw/stage.js";
import { button, html, icon, setText } from "../../shared/dom.js";
import { redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";
import { watchOn } from "../watch.js";
import styles from "./boards.css" with { type: "css" };

/** @import { Page } from "../page.js" */

document.adoptedStyleSheets.push(styles);

// What a board's caption and rulers take, in CSS pixels.
const MARGIN = { width: 40, height: 76 };

/** @param {Page} page */
export function mount(page) {
  const { game, stage } = page;
  const room = /** @type {HTMLElement} */ (stage.element.parentElement);
  /** @type {Map<number, TeamBoard>} */
  const boards = new Map();
  let enlarged = false;
  let arrangement = "";

  /** @param {number} team */
  const toggle = (team) => {
    enlarged = !enlarged;
    if (enlarged && team !== game.state.race?.team) {
      game.team = team;
      game.connection.rejoin();
    }
  };

  page.render(() => {
    const { race, settings } = game.state;
    if (!game.seesAllBoards) enlarged = false;
    const teams = game.seesAllBoards && race ? race.boards.map(({ team }) => team) : [];
    const shown = enlarged ? teams.filter((team) => team === race?.team) : teams;
    const columns = bestColumns(shown.length, room, settings);
    room.classList.toggle("split", shown.length > 0);
    room.classList.toggle("several", shown.length > 1);
    room.style.setProperty("--columns", String(columns));
    room.style.setProperty("--rows", String(Math.ceil(shown.length / columns)));
    // No taller than a board that fills its column, so that each caption stays by its board.
    const tallest = ((room.clientWidth / columns - MARGIN.width) * settings.rows) / settings.cols;
    room.style.setProperty("--tallest", enlarged ? "1fr" : `${tallest + MARGIN.height}px`);
    for (const [team, board] of boards) if (!shown.includes(team)) board.hide();
    for (const [place, team] of shown.entries()) {
      const board = boards.get(team) ?? new TeamBoard(game.id, team, room, () => toggle(team));
      boards.set(team, board);
      const [row, column] = [Math.floor(place / columns) + 1, (place % columns) + 1];
      const area = `${row} / ${column} / span 1 / span 1`;
      // The page's own board, with its zoom and keys, stands in for the team that it shows.
      const own = team === race?.team;
      if (own) room.style.setProperty("--own-area", area);
      board.show(area, { own, enlarged });
    }
    // A zoom that suited the whole room would show only a corner of the board in its new place.
    if (shown.length > 0 && arrangement !== String(shown)) stage.cameraController.fit();
    arrangement = String(shown);
  });
  new ResizeObserver(redraw).observe(room);
}

class TeamBoard {
  #team;
  #game;
  #label = html("span");
  #canvases = html("div", { class: "canvases", role: "img" });
  #element;
  #connected = false;

  /**
   * @param {string} id the game's
   * @param {number} team
   * @param {HTMLElement} room
   * @param {() => void} onPress
   */
  constructor(id, team, room, onPress) {
    this.#team = team;
    const caption = button({ class: "button small" }, onPress, icon("fit"), this.#label);
    this.#element = html("div", { id: `board-${team}`, class: "team-board" }, caption);
    this.#element.append(this.#canvases);
    room.prepend(this.#element);

    const stage = new Stage(this.#canvases, { bare: true, rulers: true });
    stage.cameraController.fills = false;
    const game = watchOn(stage, id, team, { extra: true });
    game.on("connection", (state) => this.#canvases.classList.toggle("stale", state !== "live"));
    this.#game = game;
  }

  /**
   * @param {string} area its place in the grid
   * @param {{own: boolean, enlarged: boolean}} options
   */
  show(area, { own, enlarged }) {
    this.#element.hidden = false;
    this.#element.style.gridArea = area;
    this.#canvases.hidden = own;
    const team = this.#team;
    this.#canvases.ariaLabel = t("Team {team}’s board", { team });
    setText(
      this.#label,
      enlarged ? t("Team {team} · back to all boards", { team }) : t("Team {team}", { team }),
    );
    this.#connect(!own);
  }

  hide() {
    this.#element.hidden = true;
    this.#connect(false);
  }

  /** @param {boolean} wanted */
  #connect(wanted) {
    if (wanted === this.#connected) return;
    this.#connected = wanted;
    if (wanted) this.#game.connection.start();
    else this.#game.connection.stop();
  }
}

/**
 * The number of columns that gives the largest cells.
 * @param {number} boards
 * @param {HTMLElement} room
 * @param {{rows: number, cols: number}} size
 */
function bestColumns(boards, { clientWidth, clientHeight }, { rows, cols }) {
  const cell = (/** @type {number} */ columns) =>
    Math.min(
      (clientWidth / columns - MARGIN.width) / cols,
      (clientHeight / Math.ceil(boards / columns) - MARGIN.height) / rows,
    );
  let best = 1;
  for (let columns = 2; columns <= boards; columns++)
    if (cell(columns) > cell(best)) best = columns;
  return best;
}
