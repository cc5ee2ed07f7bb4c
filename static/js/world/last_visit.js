/** What was cleared while the visitor was away, in words and on the map. */

import { byId, setText } from "../shared/dom.js";
import { onRender } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { t, tn } from "../shared/words.js";

/**
 * @param {import("./world.js").World} world
 * @param {import("./map.js").WorldMap} map
 * @param {import("../play/play.js").Play} play
 */
export function mountLastVisit(world, map, { stage, note }) {
  /** @type {{deal?: string, number?: number, safe_left?: number, cleared?: string}} */
  const last = Object(recall("world-visit"));
  /** @type {import("../protocol.js").World | null} the world as this visit found it */
  let found = null;

  world.onMessage((message) => {
    if (message.type === "world") found ??= message;
    if (message.type === "spot" || world.summary?.deal !== last.deal) map.since = null;
  });
  const leave = () => {
    if (!world.summary) return;
    const { deal, number, safe_left } = world.summary;
    remember("world-visit", { deal, number, safe_left, cleared: world.overview?.cleared });
  };
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());

  const news = () => {
    if (!found || found.deal !== world.summary?.deal) return "";
    if (Number(last.number) < found.number) {
      return t("World {number} was cleared since your last visit.", {
        number: Number(last.number),
      });
    }
    const cells = last.deal === found.deal ? Number(last.safe_left) - found.safe_left : 0;
    if (!(cells > 0)) return "";
    return tn(
      "{n} cell was cleared since your last visit.",
      "{n} cells were cleared since your last visit.",
      cells,
    );
  };
  byId("show-new").onclick = () => {
    map.since = map.since ? null : String(last.cleared);
    if (!map.since) return;
    stage.cameraController.fit();
    byId("side-dialog", HTMLDialogElement).close();
  };
  note.offer(
    "inspection",
    () => map.since && !stage.camera.legible && t("Yellow land was cleared since your last visit."),
  );
  note.offer("crew", () => !world.movedAt && news());
  onRender(() => {
    setText(byId("news"), news());
    byId("last-visit").hidden = !news();
    // A small world stays legible when it is all in view, and has no chart to mark.
    const charted = !stage.camera.fitsLegibly;
    byId("show-new").hidden = !(charted && last.cleared && last.deal === world.summary?.deal);
    byId("show-new").ariaPressed = String(map.since !== null);
  });
}
