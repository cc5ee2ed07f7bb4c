/** The world on a stage: it asks for the cells in view, and shows the rest and the diggers from afar. */

import { INK, PAPER, palette } from "../draw/palette.js";
import { onRender, redraw } from "../shared/render.js";
import { drawChart } from "./chart.js";
import { windowFor } from "./windows.js";

/** @import { Brush } from "../draw/brush.js" */
/** @import { Stage } from "../draw/stage.js" */
/** @import { World } from "./world.js" */

// A flick crosses many tiles, and needs only those where it stops.
const LOOK_MS = 120;
// With smaller cells than this, in CSS pixels, a window would be a mere patch on the chart.
const SMALLEST_DETAIL = 2.5;

export class WorldMap {
  /** @type {string | null} an earlier overview's digits: what was cleared since is marked */
  since = null;
  #world;
  #stage;
  /** The window that the server has, as JSON. */
  #asked = "";
  #timer = 0;
  /** @type {object | null} until a page has chosen a place in this land, the view means nothing */
  #lookingAt = null;
  /** @type {unknown[]} what the chart was drawn from */
  #charted = [];

  /**
   * @param {World} world
   * @param {Stage} stage
   */
  constructor(world, stage) {
    this.#world = world;
    this.#stage = stage;
    world.onMessage(({ type }) => {
      if (type === "welcome") this.#asked = "";
      if (type !== "world") return;
      if (stage.board !== world.land) stage.show(world.land);
      if (!this.#asked) world.connection.signal({ type: "survey", on: true });
    });
    stage.layers.push((brush) => {
      if (this.#lookingAt === world.land) this.#timer ||= setTimeout(() => this.look(), LOOK_MS);
      if (!brush.camera.legible) this.#drawDiggers(brush);
      return false;
    });
    onRender(() => this.#render());
  }

  /** Tell the server of the cells in view: now, and from now on as they change. */
  look() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { land, connection } = this.#world;
    const { camera } = this.#stage;
    this.#lookingAt = land;
    if (connection.state !== "live") return;
    const wanted = windowFor(camera.cellsIn(camera.window), land);
    const whole = wanted.rows === land.rows && wanted.cols === land.cols;
    const detailed = whole || camera.cell >= SMALLEST_DETAIL * camera.ratio;
    if (!detailed) wanted.rows = wanted.cols = wanted.row = wanted.col = 0;
    const asking = JSON.stringify(wanted);
    if (asking !== this.#asked) connection.signal({ type: "look", ...wanted });
    if (asking !== JSON.stringify(land.live)) {
      land.live = wanted;
      redraw();
    }
    this.#asked = asking;
  }

  #render() {
    const { land, overview, nearby, seat } = this.#world;
    const inputs = [overview, palette(), this.since, land.live];
    if (inputs.some((input, at) => input !== this.#charted[at])) {
      this.#charted = inputs;
      const picture = overview && drawChart(overview, palette(), this.since);
      land.chart = picture && { picture, block: overview.block, covers: this.since !== null };
      this.#stage.repaintFromAfar();
    }
    this.#stage.marks.cursors = nearby.cursors
      .filter(([player]) => player !== seat?.player)
      .map(([player, name, row, col]) => ({ player, name, index: land.index(row, col) }));
  }

  /** @param {Brush} brush */
  #drawDiggers({ ctx, camera }) {
    ctx.beginPath();
    for (const [row, col] of this.#world.overview?.diggers ?? []) {
      const { x, y } = camera.pointAt(row, col);
      ctx.moveTo(x + 4 * camera.ratio, y);
      ctx.arc(x, y, 4 * camera.ratio, 0, 2 * Math.PI);
    }
    for (const [colour, width] of /** @type {const} */ ([
      [PAPER, 5],
      [INK, 2.5],
    ])) {
      ctx.strokeStyle = colour;
      ctx.lineWidth = width * camera.ratio;
      ctx.stroke();
    }
    ctx.fillStyle = "#ffc93c";
    ctx.fill();
  }
}
