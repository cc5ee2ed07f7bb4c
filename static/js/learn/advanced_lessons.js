/** Patterns, counting and guessing. `lessons.js` explains the pictures. */

import { t } from "../shared/words.js";

/** @type {import("./lessons.js").Lesson[]} */
export const ADVANCED = [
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
