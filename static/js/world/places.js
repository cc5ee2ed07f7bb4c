/** Where the visitor is: the place in the address, and the spots that the server finds for them. */

import { byId } from "../shared/dom.js";
import { onRender, redraw, redrawIn } from "../shared/render.js";
import { t } from "../shared/words.js";
import { placeIn } from "./windows.js";

/** @import { Play } from "../play/play.js" */
/** @import { WorldMap } from "./map.js" */
/** @import { World } from "./world.js" */

const SPOT_SHOWN_MS = 6000;
// Cells on each side of the first place that are asked for before the view is known.
const FIRST_VIEW = 16;
// Safari allows a page about three changes of its address a second.
const ADDRESS_MS = 500;

/**
 * @param {World} world
 * @param {WorldMap} map
 * @param {Play} play
 */
export function mountPlaces(world, map, play) {
  const { stage, note } = play;
  /** @type {{index: number, at: number} | null} */
  let spot = null;
  /** @type {object | null} the land in which the visitor has been given a place */
  let placedIn = null;
  let finding = false;
  let addressTimer = 0;

  /** @param {{row: number, col: number}} place */
  const go = ({ row, col }) => {
    const index = world.land.index(row, col);
    stage.cameraController.centreOn(index);
    play.keys.place(index);
    if (stage.marks.focus !== null) {
      stage.marks.focus = index;
      play.announcer.follow(index);
    }
    placedIn = world.land;
    map.look();
    return index;
  };
  const showAll = () => {
    stage.cameraController.fit();
    placedIn = world.land;
    map.look();
  };
  const find = async () => {
    if (finding) return;
    finding = true;
    const refusal = await world.connection.command({ type: "find" });
    finding = false;
    if (refusal?.code !== "game_over") note.report(refusal);
    redraw();
  };

  const linked = placeIn(location.hash);
  const side = 2 * FIRST_VIEW + 1;
  world.firstRequests = [
    linked
      ? {
          type: "look",
          row: linked.row - FIRST_VIEW,
          col: linked.col - FIRST_VIEW,
          rows: side,
          cols: side,
        }
      : { type: "find", id: 0, around: FIRST_VIEW },
  ];
  world.onMessage((message, _, before) => {
    if (message.type === "spot") {
      spot = { index: go(message), at: performance.now() };
    } else if (message.type === "error" && placedIn !== world.land) {
      if (message.code === "rate_limited") showAll();
    } else if (message.type === "world" && message.status !== "preparing") {
      // The address names a place in the world that the visitor came to, and in no later one.
      const asked = placedIn ? null : placeIn(location.hash, world.land);
      if (asked) go(asked);
      else if (message.status === "won") {
        if (before?.status !== "won") showAll();
      } else if (placedIn !== world.land && (before || linked)) find();
    }
  });
  addEventListener("hashchange", () => {
    const asked = placeIn(location.hash, world.land);
    if (asked) go(asked);
  });
  stage.layers.push(({ camera }) => {
    if (addressTimer) return false;
    addressTimer = setTimeout(() => {
      addressTimer = 0;
      const middle = camera.cellAt(camera.middle);
      if (middle === null || placedIn !== world.land) return;
      const { row, col } = world.land.place(middle);
      const address = new URL(`#${row},${col}`, location.href);
      if (address.hash !== location.hash) history.replaceState(history.state, "", address);
    }, ADDRESS_MS);
    return false;
  });

  byId("find").onclick = () => {
    stage.element.focus({ preventScroll: true });
    find();
  };
  play.shortcuts.set("h", find);
  /** The ring goes after a while, or with the next move. */
  const shownSpot = () =>
    spot && world.movedAt < spot.at && performance.now() < spot.at + SPOT_SHOWN_MS ? spot : null;
  note.offer("explanation", () => {
    const shown = shownSpot();
    const cell = shown && world.land.name(shown.index);
    return cell && t("There is a move to make near the ring, at {cell}.", { cell });
  });
  onRender(() => {
    const shown = shownSpot();
    if (shown) redrawIn(shown.at + SPOT_SHOWN_MS - performance.now());
    stage.marks.highlights = shown ? [[shown.index, "proof"]] : [];
    byId("find", HTMLButtonElement).disabled = world.summary?.status !== "ongoing";
  });
}
