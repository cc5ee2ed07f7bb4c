/** The solo and team tables of one day's board, which the page's address names. */

import { dailyLink } from "../net/addresses.js";
import { fetchDailyTable } from "../net/api.js";
import { byId, html, setText } from "../shared/dom.js";
import { capitalised, number } from "../shared/format.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { addDays, dateName, everyMinute, today } from "./calendar.js";
import { compareResults, winOn } from "./history.js";
import { resultTime } from "./words.js";

/** @import { Difficulty } from "../protocol.js" */

const CREWS = /** @type {const} */ (["solo", "team"]);

export function showTables() {
  const query = new URLSearchParams(location.search);
  const days = byId("day", HTMLSelectElement);
  let difficulty = DIFFICULTIES.find((name) => name === query.get("difficulty")) ?? DIFFICULTIES[0];
  let latest = 0;

  const show = () => {
    const [request, date] = [++latest, days.value];
    byId("later", HTMLButtonElement).disabled = days.selectedIndex === 0;
    byId("earlier", HTMLButtonElement).disabled = days.selectedIndex === days.length - 1;
    for (const crew of CREWS) fill(crew, date, difficulty, () => request === latest);
  };
  const choose = () => {
    history.replaceState(null, "", dailyLink({ date: days.value, difficulty }));
    show();
  };
  for (const name of DIFFICULTIES) {
    const radio = html("input", {
      type: "radio",
      name: "difficulty",
      checked: name === difficulty,
    });
    radio.addEventListener("change", () => {
      difficulty = name;
      choose();
    });
    byId("difficulties").append(html("label", {}, radio, capitalised(name)));
  }
  days.addEventListener("change", choose);
  for (const [id, step] of Object.entries({ earlier: 1, later: -1 })) {
    byId(id).addEventListener("click", () => {
      days.selectedIndex += step;
      choose();
    });
  }

  everyMinute(() => {
    if (days.options[0]?.value === today()) return;
    const chosen = days.value || query.get("date");
    days.replaceChildren(...Array.from({ length: RULES.daily_days }, (_, ago) => option(ago)));
    days.value = chosen ?? "";
    if (!days.value) days.selectedIndex = 0;
    show();
  });
}

/** @param {number} ago */
function option(ago) {
  const date = addDays(today(), -ago);
  return html("option", { value: date }, `${ago ? "" : "Today, "}${dateName(date)}`);
}

/**
 * @param {"solo" | "team"} crew
 * @param {string} date
 * @param {Difficulty} difficulty
 * @param {() => boolean} stillWanted
 */
async function fill(crew, date, difficulty, stillWanted) {
  const { value, problem } = await fetchDailyTable({ date, difficulty, crew });
  if (!stillWanted()) return;
  const mine = winOn(date, difficulty);
  const rows = (value?.results ?? []).map((result) => {
    const own = mine?.crew === crew && compareResults(result, mine) === 0;
    const names = result.names.flatMap((name, at) => [at > 0 && ", ", html("bdi", {}, name)]);
    return html(
      "tr",
      { class: own && "own" },
      html("td", {}, number(result.rank)),
      html("th", { scope: "row" }, ...names, own && html("span", { class: "chip" }, "you")),
      html("td", {}, number(result.mines)),
      html("td", {}, resultTime(result.milliseconds)),
    );
  });
  byId(`${crew}-rows`).replaceChildren(...rows);
  byId(`${crew}-table`).hidden = rows.length === 0;
  const none = date === today() ? "No result yet. Yours could be the first." : "No results.";
  setText(byId(`${crew}-news`), problem?.message ?? (rows.length ? "" : none));
}
