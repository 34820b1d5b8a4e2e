/** Mouse, pen and touch on the canvas. One pointer works the tool; the rest moves the camera. */

/** @import { Cell, Point } from "./geometry.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Tool
 * @property {(cell: Cell) => void} down
 * @property {(cell: Cell) => void} drag
 * @property {() => void} up
 */

export const FINGER_SLOP = 6; // pixels that a finger moves before it is surely not pinching
const WHEEL_PIXELS_TO_DOUBLE = 300;
const PIXELS_PER_WHEEL_LINE = 33;

export class Gestures {
  /** @type {(cell: Cell | null) => void} */
  onHover = () => {};
  /** A press and release with no movement, while no tool is in hand.
   * @type {(cell: Cell) => void} */
  onTap = () => {};
  /** One pointer has dragged the picture. */
  onPan = () => {};
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{tool: Tool | null, from: Point, begun: boolean} | null} */
  #press = null;
  /** @type {Point | null} */
  #hovering = null;

  /** @param {Stage} stage @param {() => Tool | null} tool null pans */
  constructor({ canvas, camera }, tool) {
    this.canvas = canvas;
    this.camera = camera;
    this.tool = tool;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.#hover(null);
    });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const from = this.#pointOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, from);
    this.#release();
    if (event.pointerType === "touch") this.#hover(null); // a tap points until the next touch
    if (this.#pointers.size > 1 || event.button !== 0) return;
    this.#press = { tool: this.tool(), from, begun: false };
    if (event.pointerType !== "touch" && this.#press.tool) this.#begin();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [point, before] = [this.#pointOf(event), this.#pointers.get(event.pointerId)];
    if (before) {
      this.#pointers.set(event.pointerId, point);
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) this.#pinch(other, before, point);
      else this.#drag(before, point);
    }
    if (event.pointerType !== "touch") this.#hover(point);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#pointers.delete(event.pointerId);
    const press = event.type === "pointerup" ? this.#press : null;
    if (press && !press.begun && !press.tool) this.onTap(this.camera.cellAt(press.from));
    if (press) this.#begin();
    this.#release();
  }

  /** @param {Point} before @param {Point} point */
  #drag(before, point) {
    const press = this.#press;
    if (press && distance(press.from, point) > FINGER_SLOP) this.#begin();
    if (!press?.tool) {
      this.onPan();
      this.camera.pan(point.x - before.x, point.y - before.y);
    } else if (press.begun) press.tool.drag(this.camera.cellAt(point));
  }

  /** @param {Point} still @param {Point} before @param {Point} now */
  #pinch(still, before, now) {
    const between = { x: (still.x + now.x) / 2, y: (still.y + now.y) / 2 };
    this.camera.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
    this.camera.zoom((distance(still, now) + 1) / (distance(still, before) + 1), between);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.camera.zoom(wheelZoom(event), this.#pointOf(event));
    this.#hover(this.#hovering);
  }

  #begin() {
    if (!this.#press || this.#press.begun) return;
    this.#press.begun = true;
    this.#press.tool?.down(this.camera.cellAt(this.#press.from));
  }

  #release() {
    if (this.#press?.begun) this.#press.tool?.up();
    this.#press = null;
  }

  /** @param {Point | null} point */
  #hover(point) {
    this.#hovering = point;
    this.onHover(point && this.camera.cellAt(point));
  }

  /** @param {MouseEvent} event @returns {Point} */
  #pointOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/** How far the wheel turned, across and down. @param {WheelEvent} event */
export function wheelPixels({ deltaX, deltaY, deltaMode }) {
  return [deltaX, deltaY].map((delta) => delta * (deltaMode ? PIXELS_PER_WHEEL_LINE : 1));
}

/** The factor by which a turn of the wheel zooms in. @param {WheelEvent} event */
export function wheelZoom(event) {
  const keenness = event.ctrlKey ? 4 : 1; // a touchpad's pinch arrives as Ctrl and the wheel
  return 2 ** ((-wheelPixels(event)[1] * keenness) / WHEEL_PIXELS_TO_DOUBLE);
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
