/** The list of lessons, the one to carry on with, and the way to the puzzles. */

import { address } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender } from "../shared/render.js";
import { number, t, tn } from "../shared/words.js";
import { lessonLink } from "./course.js";
import { LESSONS } from "./lessons.js";
import { progress, puzzleLevel } from "./progress/record.js";
import { puzzleTitle } from "./words.js";

/** @param {import("./course.js").Course} course */
export function mountOverview(course) {
  onRender(() => {
    byId("overview").hidden = course.view !== "overview";
    const { lessons, puzzles } = progress();
    const next = LESSONS.find(({ id }) => !lessons.includes(id));
    byId("carry-on").hidden = !next;
    byId("carry-on").setAttribute("href", next ? lessonLink(next) : address("learn"));
    setText(byId("carry-on"), lessons.length ? t("Carry on") : t("Start the first lesson"));
    keyed(
      byId("lessons"),
      LESSONS,
      ({ id }) => id,
      () => copy("lesson-entry"),
      drawEntry,
    );
    const solved = tn("{n} solved at the first try", "{n} solved at the first try", puzzles);
    setText(byId("puzzle-standing"), puzzles ? `${puzzleTitle(puzzleLevel())} · ${solved}` : "");
    byId("puzzle-standing").hidden = !puzzles;
  });
}

/**
 * @param {HTMLElement} row
 * @param {import("./lessons.js").Lesson} lesson
 * @param {number} at
 */
function drawEntry(row, lesson, at) {
  const [link, stamp, title, gist, state] = row.querySelectorAll("a, .stamp, b, small, .unseen");
  const done = progress().lessons.includes(lesson.id);
  link.setAttribute("href", lessonLink(lesson));
  stamp.setAttribute("data-status", done ? "won" : "");
  setText(stamp, done ? "✓" : number(at + 1));
  setText(title, lesson.title());
  setText(gist, lesson.gist());
  setText(state, done ? t("Done") : "");
}
