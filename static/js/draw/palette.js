/** The board's colours. Every number meets WCAG AA on its ground, with any player's tint too. */

import { isDark } from "../shared/theme.js";

export const INK = "#10233a";
export const PAPER = "#fffdf6";
export const DANGER = "#cf2a27";

const LIGHT = {
  ground: "#fffbf0",
  grid: "#e9e0cb",
  tile: "#3d84b0",
  shine: "#64a3c9",
  lip: "#2a6389",
  pressed: "#c5dbe4",
  deep: "#27597d",
  land: "#e6dcbf",
  frame: "#10233a",
  label: "#55647a",
  text: "#10233a",
  tint: 0.34,
  numbers: ["#1355b8", "#14692f", "#b81f1f", "#5c31ad", "#8a4209", "#08656e", "#10233a", "#565b66"],
};

/** @type {Palette} */
const DARK = {
  ground: "#0e1c2d",
  grid: "#1b2e45",
  tile: "#376d96",
  shine: "#4d86b0",
  lip: "#244d6d",
  pressed: "#1f3d58",
  deep: "#1d3e5b",
  land: "#857f68",
  frame: "#7d98b3",
  label: "#96a9bf",
  text: "#f1ecdf",
  tint: 0.18,
  numbers: ["#86c0ff", "#74dc90", "#ff9a90", "#c9adff", "#ffc368", "#5edfdc", "#f4efe2", "#b4bfcc"],
};

/** @typedef {typeof LIGHT} Palette */

export function palette() {
  return isDark() ? DARK : LIGHT;
}
