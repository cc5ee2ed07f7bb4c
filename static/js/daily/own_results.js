/** This browser's bests and its history of daily wins. */

import { byId, html } from "../shared/dom.js";
import { capitalised, number } from "../shared/format.js";
import { DIFFICULTIES } from "../shared/rules.js";
import { dateName } from "./calendar.js";
import { best, wins } from "./history.js";
import { minesHit, resultTime } from "./words.js";

/** @import { Win } from "./history.js" */

const SHOWN = 10;

export function showOwnResults() {
  let wanted = SHOWN;
  const draw = () => {
    const all = wins();
    const bests = DIFFICULTIES.map((difficulty) => {
      const cells = [best(difficulty, "solo", all), best(difficulty, "team", all)].map((win) =>
        html(
          "td",
          {},
          win ? resultTime(win.milliseconds) : "–",
          " ",
          win && html("small", {}, minesHit(win.mines)),
        ),
      );
      return html("tr", {}, html("th", { scope: "row" }, capitalised(difficulty)), ...cells);
    });
    byId("bests").replaceChildren(...bests);
    byId("history").replaceChildren(...all.slice(0, wanted).map(row));
    byId("history-table").hidden = all.length === 0;
    byId("no-history").hidden = all.length > 0;
    byId("more-history").hidden = all.length <= wanted;
  };
  byId("more-history").addEventListener("click", () => {
    wanted *= 4;
    draw();
  });
  addEventListener("pageshow", draw);
  draw();
}

/** @param {Win} win */
function row({ date, difficulty, crew, mines, milliseconds }) {
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, dateName(date)),
    html("td", { class: "words" }, `${capitalised(difficulty)}, ${crew}`),
    html("td", {}, number(mines)),
    html("td", {}, resultTime(milliseconds)),
  );
}
