/** Games, wins, the best time and the speed over time on each preset, and the file that holds them. */

import { byId, html, setText } from "../../shared/dom.js";
import { decimal, difficultyName, duration } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed, onRender, redraw } from "../../shared/render.js";
import { DIFFICULTIES } from "../../shared/rules.js";
import { number, t, tn } from "../../shared/words.js";
import markup from "./progress.html" with { type: "text" };
import { fastest, loadFile, progress, toFile } from "./record.js";

/** @import { Difficulty } from "../../protocol.js" */

const PLOTTED = 50;
const MAX_FILE_BYTES = 2 ** 21;

export function mountProgress() {
  place(markup, "progress");
  /** @type {boolean | null} */
  let loaded = null;
  const picker = byId("progress-file", HTMLInputElement);
  byId("load-progress").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    loaded = file.size <= MAX_FILE_BYTES && loadFile(await file.text().catch(() => ""));
    picker.value = ""; // or the same file could not be chosen again
    redraw();
  };
  byId("save-progress").onclick = () => {
    const href = URL.createObjectURL(new Blob([toFile()], { type: "application/json" }));
    html("a", { href, download: "cosweep-progress.json" }).click();
  };
  onRender(() => {
    if (byId("overview").hidden) return;
    keyed(byId("presets"), DIFFICULTIES, String, () => copy("preset-progress"), drawPreset);
    const news = loaded
      ? t("Loaded, and added to what was here.")
      : t("That is no file of Cosweep’s progress. Nothing was changed.");
    setText(byId("progress-news"), loaded === null ? "" : news);
    byId("progress-news").classList.toggle("error", loaded === false);
  });
}

/**
 * @param {HTMLElement} row
 * @param {Difficulty} difficulty
 */
function drawPreset(row, difficulty) {
  const [name, games, wins, best, figure, trend, dots, caption] = row.querySelectorAll(
    "h3, dd, figure, path, figcaption",
  );
  const rounds = progress().rounds.filter((round) => round.difficulty === difficulty);
  const bestTime = fastest(difficulty, rounds)?.milliseconds;
  setText(name, difficultyName(difficulty));
  setText(games, number(rounds.length));
  setText(wins, number(rounds.filter(({ won }) => won).length));
  setText(best, bestTime ? duration(bestTime) : "–");

  const speeds = rounds
    .flatMap(({ bbbv, milliseconds }) => (bbbv && milliseconds ? (1000 * bbbv) / milliseconds : []))
    .slice(-PLOTTED);
  figure.toggleAttribute("hidden", speeds.length === 0);
  if (speeds.length === 0) return;
  const top = Math.max(...speeds);
  const points = speeds.map((speed, at) => {
    const across = speeds.length > 1 ? at / (speeds.length - 1) : 0.5;
    return `${100 * across} ${30 * (1 - speed / top)}`;
  });
  trend.setAttribute("d", `M${points.join("L")}`);
  dots.setAttribute("d", points.map((point) => `M${point}h0`).join(""));
  const values = { last: decimal(speeds[speeds.length - 1], 2), top: decimal(top, 2) };
  setText(
    caption,
    tn(
      "3BV/s of your last {n} win: latest {last}, top {top}",
      "3BV/s of your last {n} wins: latest {last}, top {top}",
      speeds.length,
      values,
    ),
  );
}
