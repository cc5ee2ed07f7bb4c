/** Where a lesson or a puzzle is played, with the game's own stage, controls and note line. */

import { FLAG } from "../board/cells.js";
import { Stage } from "../draw/stage.js";
import { mountExtras } from "../play/extras.js";
import { Play } from "../play/play.js";
import { playSound } from "../play/sound.js";
import { mountTools } from "../play/tools.js";
import { copyText } from "../shared/clipboard.js";
import { byId, html, setText } from "../shared/dom.js";
import { Note } from "../shared/note.js";
import { drawNow, keyed, onRender } from "../shared/render.js";
import { startGame, startNews } from "../shared/start.js";
import { number, t, worded } from "../shared/words.js";
import { drawOdds, drawReach } from "./layers.js";
import { LESSONS } from "./lessons.js";
import { progress, puzzleLevel, RUNGS_A_LEVEL } from "./progress/record.js";
import { PuzzleAttempt } from "./puzzle.js";
import { howTo, puzzleTitle } from "./words.js";

/** @import { Course } from "./course.js" */

/** @param {Course} course */
export function mountDesk(course) {
  const stage = new Stage(byId("board"), { bare: true, rulers: true });
  const note = new Note();
  /** @type {import("../play/table.js").Table} */
  const table = {
    me: 1,
    get over() {
      return course.exercise?.solved ?? true;
    },
    move(move) {
      if (!course.exercise) return null;
      note.flash("");
      play.changed(course.exercise.move(move), true);
      course.noteOutcome();
      if (course.exercise.solved) celebrate(course, stage);
      return null;
    },
  };
  const play = new Play(table, stage, note);
  mountTools(play);
  mountExtras(play);
  mountActions(course, play);

  /** @type {import("../input/input_handler.js").Device} the one that was used last */
  let device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  addEventListener("keydown", () => (device = "keys"));
  addEventListener(
    "pointerdown",
    (press) => (device = press.pointerType === "mouse" ? "mouse" : "touch"),
  );
  note.offer("status", () => startNews({ daily: false }));
  note.offer("explanation", () => course.exercise?.remark?.say());
  note.offer(
    "tip",
    () => !table.over && howTo(course.exercise?.teaches ?? "reveal", device, play.flagging),
  );
  stage.marks.offer("hint", () => (course.exercise?.remark ?? course.exercise)?.highlights ?? []);
  stage.layers.push((brush) => {
    drawReach(brush, stage.board, stage.marks.highlights);
    drawOdds(brush, course.exercise?.odds);
    return false;
  });

  course.onChange = () => {
    play.startAfresh();
    play.flagging = false;
    note.flash("");
    drawNow(); // so that the board has its room, and can take the focus
    const { exercise, view } = course;
    if (view === "overview") return document.querySelector("h1")?.focus({ preventScroll: true });
    if (!exercise) return;
    stage.show(exercise.board);
    stage.cameraController.fit();
    stage.element.focus({ preventScroll: true });
    const ringed = exercise.highlights[0]?.[0] ?? 0;
    if (device === "keys") play.keys.moveTo(ringed);
  };
  onRender(() => drawDesk(course));
}

/**
 * @param {Course} course
 * @param {Stage} stage
 */
function celebrate(course, stage) {
  if (course.view === "lesson" && course.lastStep) stage.effects.celebrate();
  playSound("won");
  drawNow();
  byId(course.endsBasics ? "play-beginner" : "next").focus({ preventScroll: true });
}

/**
 * @param {Course} course
 * @param {Play} play
 */
function mountActions(course, { note, shortcuts }) {
  const showMe = () => {
    if (course.exercise?.solved === false) course.exercise.showMe();
    course.noteOutcome();
  };
  byId("show-me").onclick = showMe;
  shortcuts.set("h", showMe);
  byId("next").onclick = () => course.next();
  byId("play-beginner").onclick = async () => {
    note.report(await startGame({ difficulty: "beginner", no_guess: true, logic: "easy" }));
  };
  byId("share-puzzle").onclick = async () => {
    const copied = await copyText(location.href);
    note.flash(copied ? t("The link to this puzzle is copied.") : location.href);
  };
}

/** @param {Course} course */
function drawDesk(course) {
  const { view, exercise, problem } = course;
  byId("desk").hidden = view === "overview";
  if (view === "overview") return;
  const solved = exercise?.solved ?? false;
  byId("desk").classList.toggle("solved", solved);
  setText(byId("prompt"), exercise?.prompt ?? whyNoPuzzle(problem));
  byId("easel").classList.toggle("vacant", !exercise);
  byId("tools").hidden = solved || problem !== null;
  byId("share-puzzle").hidden = view !== "puzzle" || problem !== null;
  byId("next").hidden = !solved && !problem;
  byId("play-beginner").hidden = !(solved && course.endsBasics);
  byId("next").classList.toggle("primary", !course.endsBasics);
  setText(byId("next"), nextWords(course));
  if (view === "lesson") drawLessonHead(course);
  else drawPuzzleHead(course);

  byId("mines-gauge").hidden = !exercise?.mines;
  if (!exercise) return;
  const { board, mines } = exercise;
  const flags = board.cells.filter((symbol) => symbol === FLAG).length;
  setText(byId("mines-left"), number((mines ?? 0) - flags));
  byId("easel").style.setProperty("--rows", String(board.rows));
  byId("easel").style.setProperty("--cols", String(board.cols));
}

/** @param {Course["problem"]} problem */
function whyNoPuzzle(problem) {
  if (!problem) return t("Loading…");
  return problem.code === "bad_message" ? t("That link names no puzzle.") : worded(problem);
}

/** @param {Course} course */
function nextWords({ view, lesson, lastStep, exercise }) {
  const sameLevel = levelOf(exercise) === puzzleLevel();
  if (view === "puzzle") return sameLevel ? t("Next puzzle") : puzzleTitle(puzzleLevel());
  if (!lastStep) return t("Next");
  return lesson === LESSONS.at(-1) ? t("Solve puzzles") : t("Next lesson");
}

/** @param {Course} course */
function drawLessonHead({ lesson, step, exercise }) {
  setText(byId("exercise-title"), lesson.title());
  const of = lesson.steps.length;
  drawDots(step + Number(exercise?.solved), of, t("Step {step} of {of}", { step: step + 1, of }));
}

/** @param {Course} course */
function drawPuzzleHead({ exercise }) {
  setText(byId("exercise-title"), puzzleTitle(levelOf(exercise)));
  const [step, of] = [(progress().rung % RUNGS_A_LEVEL) + 1, RUNGS_A_LEVEL];
  const own = levelOf(exercise) === puzzleLevel();
  drawDots(step, own ? of : 0, own ? t("Step {step} of {of}", { step, of }) : "");
}

/** @param {Course["exercise"]} exercise */
function levelOf(exercise) {
  return exercise instanceof PuzzleAttempt ? exercise.puzzle.logic : puzzleLevel();
}

/**
 * @param {number} filled
 * @param {number} length
 * @param {string} label
 */
function drawDots(filled, length, label) {
  const dots = Array.from({ length }, (_, at) => at < filled);
  byId("steps").hidden = length === 0;
  byId("steps").ariaLabel = label;
  keyed(
    byId("steps"),
    dots,
    (_, at) => at,
    () => html("span"),
    (dot, on) => dot.classList.toggle("filled", on),
  );
}
