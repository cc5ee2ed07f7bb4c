/** A board on the screen: its layers, and the frames that paint them. Nothing runs while idle. */

import { Board } from "../board/board.js";
import { onRender, redraw } from "../shared/render.js";
import { Brush } from "./brush.js";
import { Camera, clamp, holds } from "./camera.js";
import { CameraController } from "./camera_controller.js";
import { Effects } from "./effects.js";
import { Marks } from "./marks.js";
import { Minimap } from "./minimap.js";
import { Overview } from "./overview.js";
import { palette } from "./palette.js";
import { drawFrame, drawLabels, drawPlate, margins } from "./rulers.js";
import { contextOf, Sprites } from "./sprites.js";
import { Tiles } from "./tiles.js";

// The minimap's distance from the corner and its frame, with a little for a finger that misses.
const MINIMAP_ROOM = 18;
// The page takes its shape around a board that has just appeared, before anyone can have aimed.
const APPEARING_MS = 300;

export class Stage {
  board = new Board(1, 1);
  camera = new Camera();
  cameraController = new CameraController(this.camera, () => this.refresh());
  marks = new Marks();
  effects = new Effects();
  /**
   * What a page draws over the cells, under the marks. Each returns whether it is still moving.
   * @type {((brush: Brush, now: number) => boolean)[]}
   */
  layers = [];
  #tiles = new Tiles(this.camera);
  #top = document.createElement("canvas");
  #brush = new Brush(contextOf(this.#top), this.camera);
  #minimap = new Minimap(this.camera, (row, col) => this.cameraController.jumpTo(row, col));
  #sprites = new Sprites(1, palette());
  /** @type {Overview | null} null until there is a board to show */
  #overview = null;
  #bare;
  #rulers;
  /** How much larger than usual the rulers' labels are. */
  #labelScale = 1;
  /** @type {Set<HTMLCanvasElement>} those whose contents the browser has thrown away */
  #lost = new Set();
  #frame = 0;
  #timer = 0;
  #paintedAt = 0;
  #appearedAt = 0;

  /**
   * @param {HTMLElement} element
   * @param {{bare?: boolean, rulers?: boolean}} [options] a bare stage has no minimap, and fills
   *   its room. Rulers name the rows and columns.
   */
  constructor(element, { bare = false, rulers = !bare } = {}) {
    this.element = element;
    this.#bare = bare;
    this.#rulers = rulers;
    this.cameraController.fills = bare;
    element.append(this.#tiles.canvas, this.#top);
    if (!bare) element.after(this.#minimap.canvas);
    new ResizeObserver(() => {
      this.#measure();
      // Resizing wipes a canvas, and the next frame would come after a blank one.
      this.#paint(performance.now());
    }).observe(element);
    this.#followDensity();
    onRender(() => this.refresh());
    for (const canvas of [this.#tiles.canvas, this.#top]) {
      canvas.addEventListener("contextlost", () => this.#lost.add(canvas));
      canvas.addEventListener("contextrestored", () => this.#restore(canvas));
    }
    const map = this.#minimap.canvas;
    map.addEventListener("contextrestored", () => this.#restore(map));
  }

  /** Whether the player sees no cells just now. */
  get blank() {
    return !this.#overview || this.#lost.size > 0;
  }

  /**
   * A board of the same size keeps the view as it is.
   * @param {Board} board
   * @param {{whole?: boolean}} [options] start with all of it in view, however small
   */
  show(board, { whole = false } = {}) {
    const { camera } = this;
    const resized = !this.#overview || board.rows !== camera.rows || board.cols !== camera.cols;
    this.board.onChange = () => {};
    this.board = board;
    board.onChange = (cells) => {
      this.#tiles.invalidate(cells);
      this.#overview?.invalidate(cells);
      this.#minimap.invalidate();
      this.refresh();
    };
    this.marks.clear();
    this.effects.clear();
    this.#repaintAll();
    redraw();
    if (!resized) return;
    delete this.element.dataset.view;
    this.#appearedAt = performance.now();
    camera.rows = board.rows;
    camera.cols = board.cols;
    this.cameraController.reset(whole || this.#bare);
    this.#measure();
  }

  /** The board's chart, or its live part, has changed. */
  repaintFromAfar() {
    if (!this.camera.legible) this.#tiles.invalidateAll();
    this.#minimap.invalidate();
    this.refresh();
  }

  /** Ask for a frame. Every pass of rendering does, so only gestures and animations need to. */
  refresh() {
    this.#frame ||= requestAnimationFrame((now) => {
      this.#frame = 0;
      this.#paint(now);
    });
  }

  /**
   * @param {number[]} changed cells that have just changed, to be shown with a little motion
   * @param {number | null} origin
   */
  animate(changed, origin) {
    this.effects.animate(this.board, this.camera, changed, origin);
    this.refresh();
  }

  /**
   * Where an event happened, in the camera's terms.
   * @param {{clientX: number, clientY: number}} event
   */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left) * this.camera.ratio, y: (clientY - top) * this.camera.ratio };
  }

  /** @param {{clientX: number, clientY: number}} event */
  cellUnder(event) {
    const [point, covered] = [this.pointOf(event), this.camera.covered];
    return this.blank || (covered && holds(covered, point)) ? null : this.camera.cellAt(point);
  }

  /**
   * When the GPU's process restarts, every canvas comes back empty, the cached pictures too.
   * @param {HTMLCanvasElement} canvas
   */
  #restore(canvas) {
    this.#lost.delete(canvas);
    this.#sprites = new Sprites(this.camera.cell, palette());
    this.#brush = new Brush(contextOf(this.#top), this.camera);
    if (this.#overview) this.#repaintAll();
  }

  #repaintAll() {
    this.#overview = new Overview(this.board, palette());
    this.#tiles.invalidateAll();
    this.#minimap.invalidate();
    this.refresh();
  }

  /** A window that moves to another screen changes its density but not its size. */
  #followDensity() {
    const changed = () => {
      this.#measure();
      this.#followDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", changed, { once: true });
  }

  #measure() {
    const { camera, element } = this;
    const { clientWidth, clientHeight } = element;
    if (!this.#overview || !clientWidth || !clientHeight) return;
    const ratio = devicePixelRatio;
    const [width, height] = [clientWidth, clientHeight].map((css) => Math.floor(css * ratio));
    for (const canvas of [this.#tiles.canvas, this.#top]) {
      Object.assign(canvas, { width, height });
      canvas.style.width = `${width / ratio}px`;
      canvas.style.height = `${height / ratio}px`;
    }
    // A board that fills a stream is read from afar, so its labels grow with its cells.
    const cell = Math.min(clientWidth / camera.cols, clientHeight / camera.rows);
    this.#labelScale = this.cameraController.fills ? clamp(cell / 22, 1, 2.6) : 1;
    const { left, top, right, bottom } = margins(camera.rows, this.#rulers, this.#labelScale);
    const inset = [top, right, bottom, left].map((css) => Math.round(css * ratio));
    this.#tiles.canvas.style.clipPath = `inset(${inset.map((n) => `${n / ratio}px`).join(" ")})`;
    camera.ratio = ratio;
    camera.window = {
      top: inset[0],
      right: width - inset[1],
      bottom: height - inset[2],
      left: inset[3],
    };
    this.#minimap.resize(Math.min(clientWidth, clientHeight) < 500 ? 92 : 164);
    const map = this.#minimap.canvas;
    const frame = MINIMAP_ROOM * ratio;
    if (!this.#bare) camera.slack = { x: map.width + frame, y: map.height + frame };
    const view = this.#view;
    this.cameraController.layOut();
    const seen = element.dataset.view && performance.now() - this.#appearedAt > APPEARING_MS;
    if (seen && view !== this.#view) this.cameraController.unsettle();
    this.#tiles.invalidateAll();
    this.refresh();
  }

  /** The board's corner and a cell's side, in CSS pixels. */
  get #view() {
    const { x, y, cell, ratio } = this.camera;
    return [x, y, cell].map((length) => length / ratio).join(" ");
  }

  /** @param {number} now */
  #paint(now) {
    if (!this.#overview) return;
    const { camera, marks } = this;
    const { ctx } = this.#brush;
    const colours = palette();
    const elapsed = Math.min(Math.max(now - this.#paintedAt, 1), 34);
    this.#paintedAt = now;
    const moving = [this.cameraController.step(elapsed)];
    if (this.#sprites.colours !== colours) this.#repaintAll();
    if (this.#sprites.size !== camera.cell || this.#sprites.colours !== colours) {
      this.#sprites = new Sprites(camera.cell, colours);
    }
    this.#tiles.paint(this.board, this.#sprites, this.#overview);

    ctx.clearRect(0, 0, this.#top.width, this.#top.height);
    ctx.lineCap = ctx.lineJoin = "round";
    if (this.#rulers && this.cameraController.fills)
      drawPlate(ctx, camera, colours, this.#labelScale);
    drawFrame(ctx, camera, colours);
    if (this.#rulers)
      drawLabels(ctx, camera, colours, marks.hover ?? marks.focus, this.#labelScale);
    const { left, top, right, bottom } = camera.window;
    ctx.save();
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    ctx.clip();
    for (const layer of this.layers) moving.push(layer(this.#brush, now));
    moving.push(marks.drawOnCells(this.#brush, this.#sprites, now));
    moving.push(this.effects.draw(this.#brush, this.#sprites, now));
    ctx.restore();
    moving.push(marks.drawAbove(this.#brush, this.board, now, elapsed));
    if (!this.#bare) moving.push(this.#minimap.paint(this.#overview, marks, now));

    // Cells are no elements, so this is how a script finds one, and knows when it may press it.
    const { dataset } = this.element;
    if (dataset.view !== this.#view) dataset.view = this.#view;
    const movedAt = String(this.cameraController.movedAt);
    if (dataset.movedAt !== movedAt) dataset.movedAt = movedAt;
    if (moving.includes(true)) this.refresh();
    clearTimeout(this.#timer);
    const { nextExpiry } = marks.nameTags;
    if (nextExpiry < Infinity) this.#timer = setTimeout(() => this.refresh(), nextExpiry - now);
  }
}
