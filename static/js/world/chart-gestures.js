/** Mouse and touch on a chart. One pointer goes to a time; the wheel or two fingers zoom. */

import { FINGER_SLOP, wheelPixels, wheelZoom } from "./gestures.js";
import { newStroke } from "./link.js";
import { Throttle } from "./throttle.js";

const MILLISECONDS_BETWEEN_SEEKS = 100;

export class ChartGestures {
  /** How far across the window each pointer is. @type {Map<number, number>} */
  #pointers = new Map();
  /** A drag is undone as one stroke. @type {{stroke: number, from: number | null} | null} */
  #press = null;
  #seeks;

  /** It listens on the chart's box, which outlasts the plot that a seek may cause to be replaced.
   * @param {import("./chart.js").Chart} chart */
  constructor(chart) {
    const { box, options } = chart;
    this.chart = chart;
    this.#seeks = new Throttle(options.link, MILLISECONDS_BETWEEN_SEEKS);
    box.addEventListener("pointerdown", (event) => this.#down(event));
    box.addEventListener("pointermove", (event) => this.#move(event));
    box.addEventListener("pointerup", (event) => this.#up(event));
    box.addEventListener("pointercancel", (event) => this.#up(event));
    box.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** A finger waits until it moves or lifts, since it may begin a pinch.
   * @param {PointerEvent} event */
  #down({ target, button, pointerId, pointerType, clientX }) {
    if (target !== this.chart.plotArea || button) return;
    const isSeeking = !this.#pointers.size && !this.chart.options.link.watching;
    if (!isSeeking && pointerType !== "touch") return;
    this.chart.box.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, clientX);
    this.#press = isSeeking ? { stroke: newStroke(), from: clientX } : null;
    if (pointerType !== "touch") this.#seek(clientX);
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX }) {
    const before = this.#pointers.get(pointerId);
    if (before === undefined) return;
    this.#pointers.set(pointerId, clientX);
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (other !== undefined) this.#pinch(other, before, clientX);
    else if (Math.abs(clientX - (this.#press?.from ?? Infinity)) > FINGER_SLOP) this.#seek(clientX);
  }

  /** @param {PointerEvent} event */
  #up({ type, pointerId, clientX }) {
    if (!this.#pointers.delete(pointerId)) return;
    if (type === "pointerup" && this.#press?.from != null) this.#seek(clientX);
    this.#press = null;
    this.#seeks.flush();
  }

  /** @param {number} x */
  #seek(x) {
    const time = this.chart.timeAt(this.#placeOf(x));
    if (!this.#press || time === null) return;
    this.#press.from = null;
    this.#seeks.send("seek", { time, stroke: this.#press.stroke });
  }

  /** @param {number} still @param {number} before @param {number} now */
  #pinch(still, before, now) {
    const [was, is] = [before, now].map((x) => Math.abs(x - still) + FINGER_SLOP);
    this.chart.zoom.zoom(is / was, this.#placeOf(still));
  }

  /** In a panel the plain wheel is left to scroll. @param {WheelEvent} event */
  #wheel(event) {
    const { zoom, box, plotArea } = this.chart;
    if (event.target !== plotArea || (box.closest(".panel") && !event.ctrlKey)) return;
    event.preventDefault();
    const [across, down] = wheelPixels(event);
    if (event.shiftKey || Math.abs(across) > Math.abs(down)) {
      zoom.pan((across || down) / box.clientWidth);
    } else zoom.zoom(wheelZoom(event), this.#placeOf(event.clientX));
  }

  /** From 0 at the plot's left to 1 at its right. @param {number} x */
  #placeOf(x) {
    const { left = 0, width = 0 } = this.chart.plotArea?.getBoundingClientRect() ?? {};
    return Math.min(Math.max((x - left) / (width || 1), 0), 1);
  }
}
