/**
 * The lessons, in their order. A test has the solver confirm every picture.
 *
 * A picture's rows are parted by spaces. A digit is an open cell, and F a flag. Of the hidden cells,
 * `s` is proved safe and `m` proved a mine; `#` is safe and `*` a mine, but nothing proves it yet.
 * Where only a guess is left, `a` is a cell of the lowest risk and `b` one of the other.
 */

import { ADVANCED } from "./advanced_lessons.js";
import { BASICS } from "./basic_lessons.js";

/** @import { Words } from "./exercise.js" */

/**
 * @typedef {object} Step
 * @property {string} picture
 * @property {"dig" | "flag" | "chord" | "clear" | "guess"} goal to open every `s`, to flag every
 *   `m`, to open every safe cell by chords, to open them in any way, or to pick an `a`
 * @property {string} [look] the names of the numbers to ring
 * @property {number} [mines] their number, where it is shown
 * @property {{a: number, b: number}} [odds]
 * @property {Words} ask
 * @property {Words} [why] for a wrong move that no single number explains
 * @property {Words} done
 */
/** @typedef {{id: string, title: Words, gist: Words, steps: Step[]}} Lesson */

export const LESSONS = [...BASICS, ...ADVANCED];
