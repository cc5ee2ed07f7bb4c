/**
 * The lessons, in their order. A test has the solver confirm every picture.
 *
 * A picture's rows are parted by spaces. A digit is an open cell, and F a flag. Of the hidden cells,
 * `s` is proved safe and `m` proved a mine; `#` is safe and `*` a mine, but nothing proves it yet.
 * Where only a guess is left, `a` is a cell of the lowest risk and `b` one of the other.
 */

import { t } from "../shared/words.js";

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

/** After this many, a beginner's board can be cleared. */
export const BASICS = 4;

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "numbers",
    title: () => t("What a number means"),
    gist: () => t("It counts the mines around it."),
    steps: [
      {
        picture: "##### #s### ###*# #####",
        goal: "dig",
        look: "B2",
        ask: () =>
          t(
            "A mine hides under one of these cells. Dig the ringed one: a first dig is always safe.",
          ),
        why: () => t("Start with the ringed cell."),
        done: () => t("A blank has no mine around it, so its neighbours open by themselves."),
      },
      {
        picture: "00000 00111 001ms 001ss",
        goal: "dig",
        look: "C2",
        ask: () =>
          t(
            "A number counts the mines around it, so this 1’s only hidden neighbour is a mine. Dig the other three cells.",
          ),
        done: () => t("That is the whole game: dig every cell but the mines."),
      },
      {
        picture: "002m 002m 001s",
        goal: "dig",
        look: "C1",
        ask: () =>
          t("This 2 touches two hidden cells, so both are mines. Dig the cell that is left."),
        done: () => t("When a number has just as many hidden neighbours, they are all mines."),
      },
    ],
  },
  {
    id: "flags",
    title: () => t("Flags"),
    gist: () => t("Mark the mines that you have found."),
    steps: [
      {
        picture: "ss100 sm100 11100",
        goal: "flag",
        look: "C3",
        ask: () =>
          t("A flag marks a mine, so that you need not remember it. Flag the mine of this 1."),
        done: () => t("A flagged cell cannot be dug by a slip."),
      },
      {
        picture: "002ms 003ms 002ms 001ss",
        goal: "flag",
        ask: () => t("Three mines are hidden here. Find them and flag them."),
        done: () => t("All three. Corners and straight walls are the best places to look."),
      },
    ],
  },
  {
    id: "chords",
    title: () => t("Chords"),
    gist: () => t("Dig around a number in one move."),
    steps: [
      {
        picture: "sssm s1F2 s111",
        goal: "chord",
        look: "B2",
        ask: () =>
          t("This 1 has its flag. Press the number itself to dig all around it: that is a chord."),
        done: () => t("Five cells in one move. A chord trusts your flags, so keep them true."),
      },
      {
        picture: "00000 11100 sm100 ss100",
        goal: "chord",
        ask: () => t("Flag the mine, then clear the rest with chords."),
        done: () => t("Flag, chord, flag, chord: that is how fast players move."),
      },
    ],
  },
  {
    id: "satisfied",
    title: () => t("A satisfied number"),
    gist: () => t("Once it has its mines, the rest is safe."),
    steps: [
      {
        picture: "ss#* 1F21 1110",
        goal: "dig",
        look: "A2",
        ask: () =>
          t("This 1 already has its mine, so it is satisfied. Dig its other hidden neighbours."),
        done: () => t("Each number that you open is a new clue."),
      },
      {
        picture: "01mss*# 0112m*# 0001s## 0111s#* 01mss## 01s####",
        goal: "clear",
        mines: 6,
        ask: () =>
          t("Now clear a whole board. Flag what must be a mine, and dig around satisfied numbers."),
        done: () => t("You can play Minesweeper! That is all that a beginner’s board needs."),
      },
    ],
  },
  {
    id: "pairs",
    title: () => t("1-1 and 1-2"),
    gist: () => t("Read two numbers together."),
    steps: [
      {
        picture: "*##*# #*s#* 11111 00000",
        goal: "dig",
        look: "A3 B3",
        ask: () =>
          t(
            "The outer 1 has its mine in one of two cells. The next 1 touches both, and a third. Dig that third cell.",
          ),
        why: () =>
          t(
            "The two shared cells hold one mine, but nothing says which. Only the third cell is sure.",
          ),
        done: () => t("1-1 from an edge: the third cell is safe."),
      },
      {
        picture: "#*##* #*m#* 12221 00000",
        goal: "flag",
        look: "A3 B3",
        ask: () =>
          t(
            "The 1 allows only one mine in the two cells that it shares with the 2. Flag the 2’s other mine.",
          ),
        why: () =>
          t(
            "The two shared cells hold one mine, but nothing says which. Only the third cell is sure.",
          ),
        done: () => t("1-2: the cell beyond the 2 is a mine."),
      },
    ],
  },
  {
    id: "walls",
    title: () => t("1-2-1 and 1-2-2-1"),
    gist: () => t("Two patterns to know at sight."),
    steps: [
      {
        picture: "*###* smsms 11211 00000",
        goal: "dig",
        look: "B3 C3 D3",
        ask: () =>
          t(
            "1-2-1 is a 1-2 from both sides, so its mines face the 1s. Dig the other three cells of that row.",
          ),
        why: () =>
          t("Each 1-2 puts a mine beyond its 2. Those two mines satisfy all three numbers."),
        done: () => t("1-2-1: the mines face the 1s."),
      },
      {
        picture: "#*###*## mssmmssm 11122111 00000000",
        goal: "dig",
        look: "C3 D3 E3 F3",
        ask: () =>
          t(
            "In 1-2-2-1, each 1-2 puts a mine beyond its 2. Dig the four cells that this makes safe.",
          ),
        why: () =>
          t(
            "The mines face the two 2s. They satisfy the ringed 1s, whose other neighbours are safe.",
          ),
        done: () => t("1-2-2-1: the mines face the 2s."),
      },
    ],
  },
  {
    id: "reducing",
    title: () => t("Reducing a number"),
    gist: () => t("Take away the mines that you know."),
    steps: [
      {
        picture: "##*#* #*s#* 22111 F1000",
        goal: "dig",
        look: "A3 B3",
        ask: () =>
          t(
            "Each ringed 2 touches a flag, so it needs only one more mine. Read them as 1-1, and dig.",
          ),
        why: () =>
          t(
            "The two shared cells hold one mine, but nothing says which. Only the third cell is sure.",
          ),
        done: () => t("Subtract the flags, and a pattern that you know appears."),
      },
      {
        picture: "*##*# smsms 12321 01F10",
        goal: "flag",
        look: "B3 C3 D3",
        ask: () => t("Subtract the flag from this 2-3-2. Which pattern is it? Flag its two mines."),
        why: () => t("Without the flag it is 1-2-1, whose mines face the outer numbers."),
        done: () => t("This 2-3-2 was a 1-2-1 in disguise."),
      },
    ],
  },
  {
    id: "counting",
    title: () => t("Counting the mines left"),
    gist: () => t("The counter is a clue too."),
    steps: [
      {
        picture: "ssF20 sFF20 FF310 22100",
        goal: "dig",
        mines: 5,
        ask: () =>
          t(
            "No number touches this corner. But look at the counter above: how many mines are left?",
          ),
        why: () => t("The counter is at 0, so every hidden cell is safe."),
        done: () => t("With no mine left, everything else is safe."),
      },
      {
        picture: "ss#10 ss*31 FFFF1 23321",
        goal: "dig",
        look: "D1",
        mines: 5,
        ask: () =>
          t("One mine is left, and the ringed 1 needs it. Dig every cell where it cannot be."),
        why: () =>
          t("The last mine is one of the two cells beside the 1, so the other four are safe."),
        done: () => t("Near the end, count before you guess."),
      },
    ],
  },
  {
    id: "guessing",
    title: () => t("Choosing a guess"),
    gist: () => t("When nothing is sure, take the best odds."),
    steps: [
      {
        picture: "aaabbb a1ab4b aaabbb",
        goal: "guess",
        mines: 5,
        odds: { a: 1 / 8, b: 4 / 8 },
        ask: () => t("Sometimes no cell is sure. Dig one that is least likely to be a mine."),
        why: () => t("Four mines in eight cells is a coin toss. There are better odds."),
        done: () => t("One mine in eight cells is a far better bet than four."),
      },
      {
        picture: "bbbaaaa b3baaaa bbbaaaa",
        goal: "guess",
        mines: 4,
        odds: { a: 1 / 12, b: 3 / 8 },
        ask: () =>
          t("Four mines are left, and the 3 has three of them. Where are the best odds now?"),
        why: () => t("Here three mines share eight cells. Elsewhere, one has twelve to itself."),
        done: () =>
          t("The best guess may be far from every number. That was the last lesson: well done!"),
      },
    ],
  },
];
