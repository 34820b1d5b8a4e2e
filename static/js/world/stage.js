/** The canvas: its size, its camera, and the layers that are drawn on it. */

import { byId, onClick } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { onThemeChange } from "../theme.js";
import { Camera } from "./camera.js";

/** @import { Cell, Rect } from "./geometry.js" */

export const ZOOM_STEP = 2;
const FAR_OFF = 1e6; // pixels; a canvas misdraws what is much farther

export class Stage {
  canvas = byId("canvas", HTMLCanvasElement);
  /** It draws in device pixels, so that every edge is sharp. */
  context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );
  camera = new Camera(() => this.redraw());
  /** Called in order for each picture. @type {(() => void)[]} */
  layers = [];
  #due = false;
  /** Whether the camera is where it was before a reload. */
  restored = false;
  /** While this is set, the layers draw the world as it is, with nothing on its way there. */
  isStill = false;

  constructor() {
    this.#measure();
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    addEventListener("resize", () => this.redraw()); // the pixel ratio may have changed
    onThemeChange(() => this.redraw());
    onClick("zoom-in", () => this.camera.zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.camera.zoom(1 / ZOOM_STEP));
  }

  redraw() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#draw();
    });
  }

  /** Give the canvas with exactly the present world on it, until the next picture is drawn. */
  stillPicture() {
    this.isStill = true;
    this.#draw();
    this.isStill = false;
    this.redraw();
    return this.canvas;
  }

  /** Device pixels a cell. */
  get cellSize() {
    return this.camera.scale * devicePixelRatio;
  }

  /** Where a cell's top-left corner is, in device pixels. @param {Cell} cell */
  corner(cell) {
    const { x, y } = this.camera.pointOf(cell);
    return [x, y].map((at) => Math.max(-FAR_OFF, Math.min(at * devicePixelRatio, FAR_OFF)));
  }

  /** Left, top, width and height in device pixels, which by default are whole.
   * @param {Rect} rect @returns {[number, number, number, number]} */
  box({ x, y, width, height }, { isRounded = true } = {}) {
    const edges = [...this.corner({ x, y }), ...this.corner({ x: x + width, y: y + height })];
    const [left, top, right, bottom] = isRounded ? edges.map(Math.round) : edges;
    return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
  }

  /** @param {Rect} rect @param {string} colour */
  outline(rect, colour, { dashed = false } = {}) {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = 2 * Math.round(devicePixelRatio);
    context.setLineDash(dashed ? [6 * devicePixelRatio, 4 * devicePixelRatio] : []);
    context.strokeRect(...this.box(rect));
  }

  #measure() {
    const { width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.camera, { width: Math.max(width, 1), height: Math.max(height, 1) });
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== across) this.canvas.width = across;
    if (this.canvas.height !== down) this.canvas.height = down;
  }

  #draw() {
    this.#measure();
    for (const layer of this.layers) {
      this.context.save();
      if (this.camera.isHexagonal) this.context.setTransform(this.camera.shear);
      layer();
      this.context.restore();
    }
  }

  /** Put the camera where it was before a reload, if there was one. */
  keepCamera() {
    const [{ camera }, key] = [this, `camera:${byId("workspace").dataset.id}`];
    addEventListener("pagehide", () => remember(key, [camera.x, camera.y, camera.scale].join()));
    const [x, y, scale] = recalled(key)?.split(",") ?? [];
    if (scale) Object.assign(camera, { x: BigInt(x), y: BigInt(y), scale: Number(scale) });
    this.restored = Boolean(scale);
  }
}
