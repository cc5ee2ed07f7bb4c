/** The lessons after which a beginner's board can be cleared. `lessons.js` explains the pictures. */

import { t } from "../shared/words.js";

/** @type {import("./lessons.js").Lesson[]} */
export const BASICS = [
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
];
