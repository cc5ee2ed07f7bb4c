/** The solo and team tables of one day's board, which the page's address names. */

import { dailyLink } from "../net/addresses.js";
import { fetchDailyTable } from "../net/api.js";
import { byId, html, setText } from "../shared/dom.js";
import { difficultyName, shownName } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender, redraw } from "../shared/render.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { list, number, t, tn, worded } from "../shared/words.js";
import { dateName, today } from "./calendar.js";
import { addDays, isDate } from "./dates.js";
import { compareResults, winOn } from "./history.js";
import { resultTime } from "./words.js";

/** @import { DailyResult, Difficulty } from "../protocol.js" */
/** @typedef {Awaited<ReturnType<typeof fetchDailyTable>>} Reply */

const CREWS = /** @type {const} */ (["solo", "team"]);

const query = new URLSearchParams(location.search);
const linked = query.get("date") ?? "";
/** @type {{date: string, difficulty: Difficulty, solo?: Reply, team?: Reply}} */
let shown;

export function showTables() {
  const difficulty = DIFFICULTIES.find((name) => name === query.get("difficulty"));
  load(isDate(linked) ? linked : today(), difficulty ?? DIFFICULTIES[0]);
  const picker = byId("day", HTMLSelectElement);
  picker.onchange = () => choose(picker.value, shown.difficulty);
  for (const [id, step] of Object.entries({ earlier: 1, later: -1 })) {
    byId(id).onclick = () => choose(days()[days().indexOf(shown.date) + step], shown.difficulty);
  }
  onRender(() => {
    const dates = days();
    keyed(picker, dates, String, (value) => html("option", { value }), drawDay);
    picker.value = shown.date;
    byId("later", HTMLButtonElement).disabled = shown.date === dates[0];
    byId("earlier", HTMLButtonElement).disabled = shown.date === dates.at(-1);
    keyed(byId("difficulties"), DIFFICULTIES, String, makeChoice, drawChoice);
    for (const crew of CREWS) drawTable(crew);
  });
}

/** Those that have tables, and the one that a link asked for, newest first. */
function days() {
  const kept = Array.from({ length: RULES.daily_days + 1 }, (_, ago) => addDays(today(), -ago));
  return [...new Set([...kept, shown.date])].sort().reverse();
}

/**
 * @param {string | undefined} date
 * @param {Difficulty} difficulty
 */
function choose(date, difficulty) {
  if (!date) return;
  history.replaceState(null, "", dailyLink({ date, difficulty }));
  load(date, difficulty);
}

/**
 * @param {string} date
 * @param {Difficulty} difficulty
 */
function load(date, difficulty) {
  /** @type {typeof shown} */
  const wanted = { date, difficulty };
  shown = wanted;
  for (const crew of CREWS) {
    fetchDailyTable({ date, difficulty, crew }).then((reply) => {
      wanted[crew] = reply;
      redraw();
    });
  }
}

/**
 * @param {HTMLOptionElement} option
 * @param {string} date
 */
function drawDay(option, date) {
  setText(option, date === today() ? t("Today, {date}", { date: dateName(date) }) : dateName(date));
}

/** @param {Difficulty} difficulty */
function makeChoice(difficulty) {
  const choice = copy("difficulty-choice");
  choice.onchange = () => choose(shown.date, difficulty);
  return choice;
}

/**
 * @param {HTMLElement} choice
 * @param {Difficulty} difficulty
 */
function drawChoice(choice, difficulty) {
  const [radio, name] = choice.children;
  /** @type {HTMLInputElement} */ (radio).checked = difficulty === shown.difficulty;
  setText(name, difficultyName(difficulty));
}

/** @param {"solo" | "team"} crew */
function drawTable(crew) {
  const results = shown[crew]?.value?.results ?? [];
  const mine = winOn(shown.date, shown.difficulty);
  /** @type {(row: HTMLElement, result: DailyResult) => void} */
  const drawResult = (row, result) => {
    const [rank, players, mines, time] = row.children;
    const own = mine?.crew === crew && compareResults(result, mine) === 0;
    row.classList.toggle("own", own);
    setText(rank, number(result.rank));
    // A name that is written from right to left must not reorder those around it.
    setText(
      players.children[0],
      list(result.names.map((name) => `\u2068${shownName(name)}\u2069`)),
    );
    setText(players.children[1], own ? t("you") : "");
    setText(mines, number(result.mines));
    setText(time, resultTime(result.milliseconds));
  };
  keyed(
    byId(`${crew}-rows`),
    results,
    ({ rank }) => rank,
    () => copy("result-row"),
    drawResult,
  );
  byId(`${crew}-table`).hidden = results.length === 0;
  setText(byId(`${crew}-news`), results.length ? "" : whyEmpty(shown[crew]));
}

/** @param {Reply | undefined} reply */
function whyEmpty(reply) {
  const kept = RULES.daily_days;
  if (!reply) return t("Loading…");
  if (reply.problem) return worded(reply.problem);
  if (shown.date > today()) return t("That day has not come yet.");
  if (shown.date === today()) return t("No result yet. Yours could be the first.");
  if (shown.date >= addDays(today(), -kept)) return t("No results.");
  return tn(
    "This table is gone: each is kept for {n} day.",
    "This table is gone: each is kept for {n} days.",
    kept,
  );
}
