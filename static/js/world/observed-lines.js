/** Observed numbers, as a chart shows them: beads under its own lines, with their own two axes. */

import { make, swatch } from "../dom.js";
import { scaleOf } from "../scale.js";
import { token } from "../theme.js";

/** @import uPlot from "../../vendor/uplot.js" */
/** @typedef {{label: string, colour: string, values: (number | null)[]}} ObservedLine */

const VALUE_NAME = "Observed";
const ROOM = { above: 20, forTitle: 16, forADigit: 6.5, aTick: 14 }; // in pixels
const BEAD_RADIUS = { least: 1, most: 2.5 };

export class ObservedLines {
  /** @param {string} timeName @param {number[]} times in order @param {ObservedLine[]} lines */
  constructor(timeName, times, lines) {
    this.timeName = timeName;
    this.times = times;
    this.lines = lines;
    this.first = times[0];
    this.last = times[times.length - 1];
    this.values = [0, ...lines.flatMap(({ values }) => values.filter((value) => value !== null))];
    this.isInYears = this.first >= 1000 && this.last < 3000;
  }

  /** The pixels that its axes take, above the plot and at the far right. */
  get room() {
    const digits = Math.max(...this.#valueScale(0, 1).ticks.map((tick) => spelt(tick).length));
    return { above: ROOM.above, beside: ROOM.forTitle + 10 + ROOM.forADigit * digits };
  }

  /** For a download. @returns {import("../download-menu.js").Plot["underlay"]} */
  underlay() {
    const title = `${this.timeName} (observed)`;
    return {
      x: { title, limits: [this.first, this.last], years: this.isInYears },
      y: { title: `${VALUE_NAME} number`, from_zero: true },
      series: this.lines.map(({ label, colour, values }) => {
        return { label: `${label}, observed`, colour, style: "beads", x: this.times, y: values };
      }),
    };
  }

  /** For the tip that follows the pointer. @param {number} share of the way across the plot */
  valuesAt(share) {
    const wanted = this.first + share * (this.last - this.first);
    const away = this.times.map((time) => Math.abs(time - wanted));
    const nth = away.indexOf(Math.min(...away));
    const values = this.lines.flatMap(({ label, colour, values: { [nth]: value } }) =>
      value === null ? [] : make("span", {}, swatch(colour), `${label} ${spelt(value)}`),
    );
    const time = make("b", {}, `${this.timeName} ${this.#speltTime(this.times[nth])}`);
    return values.length ? [time, ...values] : [];
  }

  /** @param {uPlot} plot */
  draw({ ctx, bbox, width: chartWidth }) {
    const ratio = ctx.canvas.width / chartWidth;
    const [left, top, width, height] = [bbox.left, bbox.top, bbox.width, bbox.height].map(
      (pixels) => pixels / ratio,
    );
    const y = this.#valueScale(top + height, top);
    const x = (/** @type {number} */ time) =>
      left + (width * (time - this.first)) / (this.last - this.first);
    ctx.save();
    ctx.scale(ratio, ratio);
    Object.assign(ctx, { font: `11px ${token("font")}`, textBaseline: "middle", lineWidth: 1 });
    ctx.fillStyle = token("muted");
    this.#drawTimeAxis(ctx, x, top);
    drawValueAxis(ctx, y, chartWidth - this.room.beside, chartWidth);
    const spacing = width / this.times.length;
    const radius = Math.min(Math.max(spacing / 3, BEAD_RADIUS.least), BEAD_RADIUS.most);
    for (const { colour, values } of this.lines) {
      const points = values.map((it, nth) => (it === null ? null : [x(this.times[nth]), y.at(it)]));
      drawBeads(ctx, points, colour, radius);
    }
    ctx.restore();
  }

  /** @param {number} bottom @param {number} top */
  #valueScale(bottom, top) {
    const largest = this.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return scaleOf(this.values, bottom, top, largest || 4);
  }

  /** Its title is at the left, and a tick that would touch the words before it has none.
   * @param {CanvasRenderingContext2D} ctx @param {(time: number) => number} x
   * @param {number} top */
  #drawTimeAxis(ctx, x, top) {
    const { first, last } = this;
    const title = this.timeName.length > 16 ? `${this.timeName.slice(0, 15)}…` : this.timeName;
    const shortest = this.times.every(Number.isInteger) ? 4 : last - first;
    const { ticks } = scaleOf([first, last], 0, 1, shortest);
    let freeFrom = ctx.measureText(title).width + 6;
    ctx.textAlign = "left";
    ctx.fillText(title, 0, top - 12);
    ctx.textAlign = "center";
    for (const tick of ticks.filter((each) => first <= each && each <= last)) {
      const half = ctx.measureText(this.#speltTime(tick)).width / 2;
      if (x(tick) - half < freeFrom) continue;
      ctx.fillText(this.#speltTime(tick), x(tick), top - 12);
      ctx.fillRect(Math.round(x(tick)), top - 5, 1, 4);
      freeFrom = x(tick) + half + 6;
    }
  }

  /** @param {number} time */
  #speltTime(time) {
    return this.isInYears ? spelt(time).replace(",", "") : spelt(time);
  }
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 8 });

/** @param {number} number */
function spelt(number) {
  return plain.format(number);
}

/** @param {CanvasRenderingContext2D} ctx @param {import("../scale.js").Scale} y
 * @param {number} left @param {number} right */
function drawValueAxis(ctx, { from, to, ticks, at }, left, right) {
  const stride = Math.ceil((ROOM.aTick * (ticks.length - 1)) / (from - to));
  ctx.textAlign = "left";
  ctx.fillRect(Math.round(left), to, 1, from - to);
  for (const tick of ticks.filter((_, nth) => nth % stride === 0)) {
    ctx.fillRect(Math.round(left), Math.round(at(tick)), 4, 1);
    ctx.fillText(spelt(tick), left + 7, at(tick));
  }
  ctx.save();
  ctx.textAlign = "center";
  ctx.rotate(-Math.PI / 2);
  ctx.fillText(VALUE_NAME, -(from + to) / 2, right - ROOM.forTitle / 2);
  ctx.restore();
}

/** Rings on a dotted line, which breaks at a missing number.
 * @param {CanvasRenderingContext2D} ctx @param {(number[] | null)[]} points
 * @param {string} colour @param {number} radius */
function drawBeads(ctx, points, colour, radius) {
  const [thread, beads] = [new Path2D(), new Path2D()];
  for (const [nth, point] of points.entries()) {
    if (!point) continue;
    const [x, y] = point;
    if (points[nth - 1]) thread.lineTo(x, y);
    else thread.moveTo(x, y);
    beads.moveTo(x + radius, y);
    beads.arc(x, y, radius, 0, 2 * Math.PI);
  }
  Object.assign(ctx, { strokeStyle: colour, fillStyle: token("surface") });
  ctx.setLineDash([2, 2]);
  ctx.stroke(thread);
  ctx.setLineDash([]);
  ctx.fill(beads);
  ctx.stroke(beads);
}
