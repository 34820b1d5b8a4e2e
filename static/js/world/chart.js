/** A live line chart over time, with values on hover. It can be zoomed, and used to rewind. */

import uPlot from "../../vendor/uplot.js";
import { grouped, make, swatch } from "../dom.js";
import { onThemeChange, token } from "../theme.js";
import { timeAxis, valueAxis } from "./chart-axes.js";
import { ChartGestures } from "./chart-gestures.js";
import { shortestSpanAt, Zoom } from "./chart-zoom.js";
import { drawGaps, gapsOf, joined, withinPlot } from "./gaps.js";
import { KeptLines } from "./kept-lines.js";
import { exactly, isGap } from "./series.js";

/** @import { ObservedLines } from "./observed-lines.js" */
/** @import { Row } from "./series.js" */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {() => string} colour
 * @property {(row: Row) => number | undefined} [column] of the row that has its value, if any has
 * @property {(row: Row) => number | undefined} [value] for one that is no whole number of a row
 * @property {boolean} [dashed] as it was worked out, and not measured
 * @property {boolean} [right] measured on an axis of its own, at the right
 * @property {{label: string, colour: string}} [owner] the species that it tells of
 * @property {string} [quantity] what it tells, if its label would change with the owner's name
 */
/** @typedef {{time: number, label: string, grave?: boolean}} Mark */

const REDRAW_MILLISECONDS = 125;
const HEADROOM = 1.08;
const NEAR = 6; // pixels
const HALF_A_TIME_LABEL = 30;
const NOT_MEASURED = "Not measured. Play this stretch to fill it in.";

export class Chart {
  zoom = new Zoom(() => this.#redraw());
  /** @type {Line[]} */
  #lines = [];
  /** @type {{rows: Row[], now: number, marks: Mark[]}} */
  #data = { rows: [], now: 0, marks: [] };
  /** The rows that the plot has, which is redrawn only now and again. @type {Row[]} */
  #plotted = [];
  /** @type {uPlot | null} */
  #plot = null;
  #tip = make("div", { className: "chart-tip", hidden: true });
  #due = false;
  /** @type {[number, number] | undefined} */
  #range;
  #comparison = { lines: () => new KeptLines(), steps: () => 0 };
  /** Those in sight, as of the last redrawing. */
  #kept = new KeptLines();
  /** @type {ObservedLines | null} */
  #observed = null;

  /**
   * @param {HTMLElement} box
   * @param {{name: string, timeName: string, link: import("./link.js").Link, valueName?: string,
   *   rightName?: string}} options the last two title the left and right axes of a download
   */
  constructor(box, options) {
    this.box = box;
    this.options = options;
    box.classList.toggle("seekable", !options.link.watching);
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(box);
    onThemeChange(() => this.setLines(this.#lines, this.#range));
    box.append(this.zoom.button);
    new ChartGestures(this);
  }

  get lines() {
    return this.#lines;
  }

  get data() {
    return this.#data;
  }

  get range() {
    return this.#range;
  }

  get observed() {
    return this.#observed;
  }

  /** The kept lines that are in sight. They may go on past the chart's own. */
  get kept() {
    const [first, last] = this.#ends;
    return this.#comparison
      .lines()
      .between(first, Math.max(last, first + this.#comparison.steps()));
  }

  get #ends() {
    return [0, -1].map((end) => this.#data.rows.at(end)?.[0] ?? 0);
  }

  /** The element that lies over the lines. */
  get plotArea() {
    return this.#plot?.over;
  }

  /** All its time, whatever the zoom. @returns {[number, number]} */
  timeRange(kept = this.#kept) {
    const [first, last] = this.#ends;
    return [first, Math.max(last, kept.times.at(-1) ?? 0, first + shortestSpanAt(first))];
  }

  /** The nearest time within the rows. @param {number} place from 0 at the plot's left to 1 */
  timeAt(place) {
    const [[from, to], first, last] = [this.zoom.span, this.#plotted[0], this.#plotted.at(-1)];
    const time = (1 - place) * from + place * to;
    if (!last) return null;
    if (time <= first[0]) return exactly(first);
    return time >= last[0] ? exactly(last) : BigInt(Math.round(time));
  }

  /** @param {() => KeptLines} lines to draw under its own @param {() => number} steps the most
   * that it shows at once */
  compareWith(lines, steps) {
    this.#comparison = { lines, steps };
  }

  /** @param {ObservedLines | null} observed to draw under its own lines */
  setObserved(observed) {
    this.#observed = observed;
    this.setLines(this.#lines, this.#range);
  }

  /** @param {Line[]} lines @param {[number, number]} [range] fixed, for numbers with decimals */
  setLines(lines, range) {
    [this.#lines, this.#range] = [lines, range];
    this.#plot?.destroy();
    this.#plot = new uPlot(this.#plotOptions(), this.#columns(), this.box);
    Object.assign(this.#plot.root, { role: "img", ariaLabel: this.options.name });
    this.#plot.over.append(this.#tip);
  }

  /** @param {Row[]} rows @param {number} now @param {Mark[]} marks */
  show(rows, now, marks = []) {
    this.#data = { rows, now, marks };
    this.refresh();
  }

  /** Redraw it soon. */
  refresh() {
    if (this.#due) return;
    this.#due = true;
    setTimeout(() => {
      this.#due = false;
      this.#redraw();
    }, REDRAW_MILLISECONDS);
  }

  #redraw() {
    this.#plot?.setData(this.#columns());
  }

  #size() {
    return { width: this.box.clientWidth, height: Math.max(this.box.clientHeight, 40) };
  }

  /** @returns {uPlot.AlignedData} */
  #columns() {
    this.#kept = this.kept;
    this.zoom.update(this.timeRange(), this.#data.rows);
    const [rows, [from, to]] = [this.zoom.rowsOf(this.#data.rows), this.zoom.span];
    this.#plotted = rows;
    const values = this.#lines.map((line) =>
      rows.map((row) => (from - 1 <= row[0] && row[0] <= to + 1 ? valueIn(row, line) : null)),
    );
    return [rows.map((row) => row[0]), ...values];
  }

  /** @returns {uPlot.Options} */
  #plotOptions() {
    const { above = 6, beside = 0 } = this.#observed?.room ?? {};
    const [left, right] = [false, true].map((side) => this.#lines.filter((l) => !l.right !== side));
    const margin = right.length ? 0 : HALF_A_TIME_LABEL / (beside ? 3 : 1);
    /** @type {uPlot.Series.GapsRefiner} */
    const gaps = (plot, _line, _first, _last, absences) => {
      /** @type {uPlot.Series.Gaps} */
      const unmeasured = gapsOf(plot, this.#plotted).map(({ left, right }) => [left, right]);
      return joined([...absences.map((span) => withinPlot(plot, span)), ...unmeasured]);
    };
    return {
      ...this.#size(),
      padding: [above, beside + margin, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => this.zoom.span },
        left: { range: (_plot, least, most) => this.#valueRange(least, most, false) },
        right: { range: (_plot, least, most) => this.#valueRange(least, most, true) },
      },
      axes: [
        timeAxis(),
        this.#valueAxis("left", left),
        ...(right.length ? [this.#valueAxis("right", right)] : []),
      ],
      series: [{}, ...this.#lines.map((line) => ({ ...seriesOf(line), gaps }))],
      hooks: {
        drawAxes: [(plot) => this.#observed?.draw(plot), (plot) => this.#kept.draw(plot)],
        draw: [(plot) => this.#drawGaps(plot), (plot) => this.#drawMarks(plot)],
        setCursor: [(plot) => this.#tell(plot)],
      },
    };
  }

  /** It takes in 0 and the kept lines. A fixed one grows only for those.
   * @param {number | null} least @param {number | null} most @param {boolean} right
   * @returns {[number, number]} */
  #valueRange(least, most, right) {
    const [keptLeast, keptMost] = this.#kept.extent(right);
    if (this.#range && !right) {
      return [Math.min(this.#range[0], keptLeast || Infinity), Math.max(this.#range[1], keptMost)];
    }
    const [low, high] = [Math.min(least ?? 0, keptLeast), Math.max(most ?? 0, keptMost)];
    const isCounted = areCounts(this.#lines.filter((line) => Boolean(line.right) === right));
    return [low * HEADROOM, Math.max(high * HEADROOM, isCounted || low === high ? 4 : 0)];
  }

  /** @param {"left" | "right"} side @param {Line[]} lines those on it */
  #valueAxis(side, lines) {
    return valueAxis(side, this.#axisColour(lines), Boolean(this.#range) || !areCounts(lines));
  }

  /** With two axes, each takes the colour of its first line. @param {Line[]} lines */
  #axisColour(lines) {
    return lines.length && lines.length < this.#lines.length ? lines[0].colour() : token("muted");
  }

  /** @param {uPlot} plot */
  #drawGaps(plot) {
    const colours = this.#lines.map(({ colour }) => colour());
    drawGaps(plot, gapsOf(plot, this.#plotted), colours);
  }

  /** Dashes for the marks, and a veil over the future after a rewind. @param {uPlot} plot */
  #drawMarks(plot) {
    const [{ ctx, bbox }, { now, marks }] = [plot, this.#data];
    const at = (/** @type {number} */ time) => Math.round(plot.valToPos(time, "x", true));
    ctx.save();
    const dot = Math.round(devicePixelRatio);
    for (const { time, grave } of marks.filter((mark) => isInSight(plot, mark.time))) {
      ctx.fillStyle = token(grave ? "danger" : "muted");
      for (let y = 0; y < bbox.height; y += 6 * dot) {
        ctx.fillRect(at(time), bbox.top + y, (grave ? 2 : 1) * dot, 3 * dot);
      }
    }
    if (now < (plot.data[0].at(-1) ?? 0)) {
      const [left, right] = withinPlot(plot, [at(now) + 1, Infinity]);
      ctx.fillStyle = token("text");
      if (isInSight(plot, now)) ctx.fillRect(at(now) - 1, bbox.top, 2, bbox.height);
      Object.assign(ctx, { fillStyle: token("surface"), globalAlpha: 0.65 });
      ctx.fillRect(left, 0, right - left + 1, bbox.top + bbox.height);
    }
    ctx.restore();
  }

  /** @param {uPlot} plot */
  #tell(plot) {
    const { idx, left = 0 } = plot.cursor;
    const row = idx == null ? undefined : this.#plotted[idx];
    this.#tip.hidden = !row;
    if (idx == null || !row) return;
    const away = (/** @type {number} */ time) => left - plot.valToPos(time, "x");
    const beside = this.#plotted[idx + Math.sign(away(row[0]))] ?? row;
    const [earlier, later] = away(row[0]) > 0 ? [row, beside] : [beside, row];
    const isUnmeasured = Math.abs(away(row[0])) > NEAR && isGap(earlier, later);
    const near = this.#data.marks.filter(({ time }) => Math.abs(away(time)) < NEAR);
    const time = Math.round(plot.posToVal(left, "x"));
    const isPastItsEnd = time > row[0] && row === this.#plotted.at(-1);
    const kept = this.#kept.valuesAt(isPastItsEnd || isUnmeasured ? time : row[0]);
    const own = isUnmeasured ? [NOT_MEASURED] : this.#values(row);
    this.#tip.replaceChildren(
      ...(isPastItsEnd && kept.length ? [this.#heading(time)] : own),
      ...kept,
      ...(this.#observed?.valuesAt(left / plot.over.clientWidth) ?? []),
      ...near.slice(-3).map((mark) => make("i", {}, mark.label)),
    );
    const onLeft = left > plot.over.clientWidth / 2;
    Object.assign(this.#tip.style, { left: onLeft ? "4px" : "", right: onLeft ? "" : "4px" });
  }

  /** @param {Row} row */
  #values(row) {
    const values = this.#lines.flatMap(({ label, colour, column, value }) => {
      const nth = column?.(row) ?? row.length;
      const number = nth < row.length ? exactly(row, nth) : value?.(row);
      if (number === undefined) return [];
      return make("span", {}, swatch(colour()), `${label} ${grouped(number)}`);
    });
    return [this.#heading(exactly(row)), ...values];
  }

  /** @param {number | bigint} time */
  #heading(time) {
    return make("b", {}, `${this.options.timeName} ${grouped(time)}`);
  }
}

/** @param {Row} row @param {Line} line @returns {number | null} null where the line has none */
export function valueIn(row, { column, value }) {
  const number = value ? value(row) : row[column?.(row) ?? -1];
  return number !== undefined && Number.isFinite(number) ? number : null;
}

/** Whether lines are of whole numbers, but for any that were worked out. @param {Line[]} lines */
function areCounts(lines) {
  return lines.every(({ value, dashed }) => dashed || !value);
}

/** @param {uPlot} plot @param {number} time */
function isInSight({ scales: { x } }, time) {
  return time >= (x.min ?? 0) && time <= (x.max ?? 0);
}

/** @param {Line} line @returns {uPlot.Series} */
function seriesOf({ label, colour, right, dashed }) {
  const scale = right ? "right" : "left";
  return {
    label,
    scale,
    stroke: colour(),
    width: 1.5,
    dash: dashed ? [6, 4].map((px) => px * devicePixelRatio) : [],
    points: { show: false },
  };
}
