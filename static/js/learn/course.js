/** Where the learner is, as the address names it: the overview, a lesson's step or a puzzle. */

import { address } from "../net/addresses.js";
import { fetchPuzzle } from "../net/api.js";
import { redraw } from "../shared/render.js";
import { BASICS } from "./basic_lessons.js";
import { LessonStep } from "./lesson_step.js";
import { LESSONS } from "./lessons.js";
import { noteLesson, notePuzzle, puzzleLevel } from "./progress/record.js";
import { PuzzleAttempt } from "./puzzle.js";

/** @import { Problem } from "../protocol.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Lesson } from "./lessons.js" */

/** @param {Lesson} lesson */
export function lessonLink({ id }) {
  return address(`learn?lesson=${id}`);
}

export class Course {
  /** @type {"overview" | "lesson" | "puzzle"} */
  view = "overview";
  lesson = LESSONS[0];
  step = 0;
  /** @type {Exercise | null} null in the overview, and until a puzzle has come */
  exercise = null;
  /** @type {Problem | null} why a puzzle did not come */
  problem = null;
  /** @type {() => void} called when the view or its exercise is another one */
  onChange = () => {};
  /** @type {Set<string>} the addresses of the puzzles that have moved the level already */
  #counted = new Set();
  #visits = 0;

  get lastStep() {
    return this.step === this.lesson.steps.length - 1;
  }

  /** Whether this is the step after which a beginner's board can be cleared. */
  get endsBasics() {
    return this.view === "lesson" && this.lesson === BASICS.at(-1) && this.lastStep;
  }

  /** @param {string} link */
  go(link) {
    history.pushState(null, "", link);
    this.followAddress();
  }

  async followAddress() {
    const query = new URLSearchParams(location.search);
    const lesson = LESSONS.find(({ id }) => id === query.get("lesson"));
    const visit = ++this.#visits;
    this.view = lesson ? "lesson" : query.has("puzzle") ? "puzzle" : "overview";
    [this.lesson, this.step, this.problem] = [lesson ?? LESSONS[0], 0, null];
    this.#show(lesson ? new LessonStep(lesson.steps[0]) : null);
    if (this.view !== "puzzle") return;

    const logic = query.get("logic") ?? puzzleLevel();
    const { value, problem = null } = await fetchPuzzle(logic, query.get("puzzle") ?? "");
    if (visit !== this.#visits) return;
    this.problem = problem;
    if (value) history.replaceState(null, "", address(`learn?puzzle=${value.seed}&logic=${logic}`));
    this.#show(value ? new PuzzleAttempt(value) : null);
  }

  next() {
    const following = LESSONS[LESSONS.indexOf(this.lesson) + 1];
    if (this.view === "puzzle") {
      // Back leads out of the puzzles, and not through every one of them.
      history.replaceState(null, "", address("learn?puzzle"));
      this.followAddress();
    } else if (!this.lastStep) this.#show(new LessonStep(this.lesson.steps[++this.step]));
    else this.go(following ? lessonLink(following) : address("learn?puzzle"));
  }

  /** Keep what the last move, or asking for help, has settled. */
  noteOutcome() {
    const { exercise } = this;
    if (!(exercise instanceof PuzzleAttempt)) {
      if (exercise?.solved && this.lastStep) noteLesson(this.lesson.id);
    } else if (exercise.outcome !== null && !this.#counted.has(location.search)) {
      this.#counted.add(location.search);
      // A friend's link may be to another level, which says nothing of this learner's.
      if (exercise.puzzle.logic === puzzleLevel()) notePuzzle(exercise.outcome);
    }
  }

  /** @param {Exercise | null} exercise */
  #show(exercise) {
    this.exercise = exercise;
    this.onChange();
    redraw();
  }
}
