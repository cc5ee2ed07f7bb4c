/** Keeping a part of the home page up to date. */

import { redraw } from "../shared/render.js";

const REFRESH_MS = 5000;

/** @param {() => Promise<unknown>} refresh runs now, and then every few seconds while the page is seen */
export async function poll(refresh) {
  if (!document.hidden) await refresh();
  redraw();
  setTimeout(() => poll(refresh), REFRESH_MS);
}
