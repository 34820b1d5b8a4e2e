/** An earlier run's lines, as a chart shows them: faint, under its own. */

import { grouped, make, swatch } from "../dom.js";
import { withBreaks } from "./series.js";

/** @import uPlot from "../../vendor/uplot.js" */
/** @typedef {{label: string, colour: () => string, right: boolean,
 *   values: (number | null)[]}} KeptLine it has a value for each of the run's times */

const OPACITY = 0.38;
const DOT_RADIUS = 2;

export class KeptLines {
  /** @param {number[]} times @param {KeptLine[]} lines */
  constructor(times = [], lines = []) {
    this.times = lines.length ? times : [];
    this.lines = lines;
  }

  /** The part from one time to another. @param {number} first @param {number} last */
  between(first, last) {
    const start = this.times.findLastIndex((time) => time < first) + 1;
    const end = this.times.findLastIndex((time) => time <= last) + 1;
    const lines = this.lines.map((line) => ({ ...line, values: line.values.slice(start, end) }));
    return new KeptLines(this.times.slice(start, end), start < end ? lines : []);
  }

  /** The least and the greatest value on one axis, with 0 between them. @param {boolean} right */
  extent(right) {
    let [least, most] = [0, 0];
    for (const { values } of this.lines.filter((line) => line.right === right)) {
      for (const value of values) {
        [least, most] = [Math.min(least, value ?? 0), Math.max(most, value ?? 0)];
      }
    }
    return [least, most];
  }

  /** For a download. @returns {import("../download-menu.js").Series[]} */
  series() {
    const breaks = this.times.map((time, nth) => time - this.times[nth - 1] > 1);
    return this.lines.map(({ label, colour, right, values }) => {
      const points = withBreaks(this.times, values, breaks);
      return { label: `${label}, kept run`, colour: colour(), right, style: "faint", ...points };
    });
  }

  /** @param {uPlot} plot */
  draw(plot) {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height + devicePixelRatio);
    ctx.clip();
    Object.assign(ctx, { globalAlpha: OPACITY, lineWidth: 1.5 * devicePixelRatio });
    Object.assign(ctx, { lineCap: "round", lineJoin: "round" });
    for (const line of this.lines) this.#stroke(plot, line);
    ctx.restore();
  }

  /** A sample with no neighbour is a dot. @param {uPlot} plot @param {KeptLine} line */
  #stroke(plot, { colour, right, values }) {
    const [{ ctx }, { times }, scale] = [plot, this, right ? "right" : "left"];
    const [line, dots, radius] = [new Path2D(), new Path2D(), DOT_RADIUS * devicePixelRatio];
    const followsOn = (/** @type {number} */ nth) =>
      values[nth] != null && values[nth - 1] != null && times[nth] - times[nth - 1] === 1;
    for (const [nth, value] of values.entries()) {
      if (value === null) continue;
      const [x, y] = [plot.valToPos(times[nth], "x", true), plot.valToPos(value, scale, true)];
      if (followsOn(nth)) line.lineTo(x, y);
      else if (followsOn(nth + 1)) line.moveTo(x, y);
      else dots.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
    }
    Object.assign(ctx, { strokeStyle: colour(), fillStyle: colour() });
    ctx.stroke(line);
    ctx.fill(dots);
  }

  /** For the tip that follows the pointer. @param {number} time */
  valuesAt(time) {
    const nth = this.times.indexOf(time);
    return this.lines.flatMap(({ label, colour, values }) => {
      const [value, sample] = [values[nth], swatch(colour())];
      sample.style.opacity = `${OPACITY}`;
      return value == null ? [] : make("span", {}, sample, `${label}, kept run ${grouped(value)}`);
    });
  }
}
