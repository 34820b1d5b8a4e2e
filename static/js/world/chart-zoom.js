/** The part of a chart's time that is in sight, and the button that leads in and out of it. */

import { grouped, make, onClick, setText } from "../dom.js";
import { hasGaps, isGap } from "./series.js";

/** @import { Row } from "./series.js" */
/** @typedef {[from: number, to: number]} Span */

const SHORTEST_SPAN = 10;
const SQUEEZED = 1 / 20; // of the time in sight; a played stretch that has less cannot be read
const NEAR = 1 / 25; // of the chart's width

export class Zoom {
  button = make("button", { type: "button", className: "chart-zoom", hidden: true });
  /** With no end, it keeps up with the run. @type {{length: number, end: number | null} | null} */
  #chosen = null;
  /** @type {Span} */
  #whole = [0, SHORTEST_SPAN];
  /** Played stretches that a jump has squeezed into a few pixels. @type {Span[]} */
  #squeezed = [];
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    onClick(this.button, () => this.#show((!this.#chosen && this.#squeezed.at(-1)) || this.#whole));
  }

  /** @returns {Span} */
  get span() {
    if (!this.#chosen) return this.#whole;
    const [[first, last], { length, end }] = [this.#whole, this.#chosen];
    const to = Math.min(Math.max(end ?? last, first + length), last);
    return [Math.max(to - length, first), to];
  }

  /** Take in what the chart now holds. @param {Span} whole @param {Row[]} rows */
  update(whole, rows) {
    this.#whole = whole;
    if (this.#chosen && this.#chosen.length >= lengthOf(whole)) this.#chosen = null;
    const least = SQUEEZED * lengthOf(this.span);
    this.#squeezed = playedStretches(rows).filter((stretch) => lengthOf(stretch) < least);
    const offered = this.#squeezed.at(-1)?.map(grouped).join(" to ");
    this.button.hidden = !this.#chosen && !offered;
    setText(this.button, this.#chosen ? "Show all" : `Show ${offered}`);
  }

  /** The rows in sight, and one more on either side. @param {Row[]} rows */
  rowsOf(rows) {
    const [from, to] = this.span;
    const start = rows.findLastIndex(([time]) => time < from);
    return rows.slice(Math.max(start, 0), rows.findLastIndex(([time]) => time <= to) + 2);
  }

  /** Zoom about a place, or straight to a squeezed stretch there, which is too small to aim at.
   * @param {number} factor above 1 zooms in @param {number} place from 0 at the left to 1 */
  zoom(factor, place) {
    const [[from, to], length] = [this.span, lengthOf(this.span)];
    const time = from + place * length;
    const near = this.#squeezed.findLast(([start]) => Math.abs(start - time) < NEAR * length);
    if (near && factor > 1) return this.#show(near);
    const wanted = Math.max(length / factor, shortestSpanAt(to));
    const share = place < NEAR ? 0 : place > 1 - NEAR ? 1 : place; // an end stays in sight
    this.#show([from + share * (length - wanted), to - (1 - share) * (length - wanted)]);
  }

  /** @param {number} share of the chart's width, towards later times */
  pan(share) {
    const [[from, to], shift] = [this.span, share * lengthOf(this.span)];
    if (this.#chosen) this.#show([from + shift, to + shift]);
  }

  /** @param {Span} span */
  #show([from, to]) {
    const length = Math.max(to - from, shortestSpanAt(to));
    this.#chosen = { length, end: to < this.#whole[1] ? to : null };
    this.#redraw();
  }
}

/** Far into a run, a short span would round to nothing. @param {number} time */
export function shortestSpanAt(time) {
  return Math.max(SHORTEST_SPAN, time * 1e-9);
}

/** @param {Span} span */
function lengthOf([from, to]) {
  return to - from;
}

/** The stretches between gaps that are long enough to zoom to. @param {Row[]} rows */
function playedStretches(rows) {
  if (!hasGaps(rows)) return [];
  /** @type {Span[]} */
  const stretches = [];
  for (const [nth, row] of rows.entries()) {
    if (nth && !isGap(rows[nth - 1], row)) stretches[stretches.length - 1][1] = row[0];
    else stretches.push([row[0], row[0]]);
  }
  const isReadable = (/** @type {Span} */ span) =>
    lengthOf(span) >= Math.max(SHORTEST_SPAN, SQUEEZED * shortestSpanAt(span[1]));
  return stretches.filter(isReadable);
}
