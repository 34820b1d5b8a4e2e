/** A live line chart over time, with values on hover. A click or a drag on it goes to that time. */

import uPlot from "../../vendor/uplot.js";
import { grouped, make, swatch } from "../dom.js";
import { onThemeChange, token } from "../theme.js";
import { drawGaps, gapsOf, joined } from "./gaps.js";
import { KeptLines } from "./kept-lines.js";
import { newStroke } from "./link.js";
import { exactly, isGap } from "./series.js";
import { Throttle } from "./throttle.js";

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
const SHORTEST_SPAN = 10;
const MILLISECONDS_BETWEEN_SEEKS = 100;
const HEADROOM = 1.08;
const NEAR = 6; // pixels
const HALF_A_TIME_LABEL = 30;
const NOT_MEASURED = "Not measured. Play this stretch to fill it in.";
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Chart {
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
    this.box = Object.assign(box, { role: "img", ariaLabel: options.name });
    this.options = options;
    box.classList.toggle("seekable", !options.link.watching);
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(box);
    onThemeChange(() => this.setLines(this.#lines, this.#range));
    if (!options.link.watching) this.#listenForSeeks();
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

  /** Past 2**53 a short span would round to nothing. @returns {[number, number]} */
  timeRange(kept = this.#kept) {
    const [first, last] = this.#ends;
    const ends = [last, kept.times.at(-1) ?? 0, first + SHORTEST_SPAN, first * (1 + 1e-9)];
    return [first, Math.max(...ends)];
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
      this.#plot?.setData(this.#columns());
    }, REDRAW_MILLISECONDS);
  }

  #size() {
    return { width: this.box.clientWidth, height: Math.max(this.box.clientHeight, 40) };
  }

  /** @returns {uPlot.AlignedData} */
  #columns() {
    const rows = this.#data.rows.slice();
    [this.#plotted, this.#kept] = [rows, this.kept];
    const values = this.#lines.map((line) => rows.map((row) => valueIn(row, line)));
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
      return joined([...absences, ...unmeasured]);
    };
    return {
      ...this.#size(),
      padding: [above, beside + margin, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: () => this.timeRange() },
        left: { range: (_plot, least, most) => this.#valueRange(least, most, false) },
        right: { range: (_plot, least, most) => this.#valueRange(least, most, true) },
      },
      axes: [
        { ...axis(token("muted")), ...TIME_AXIS },
        { ...this.#valueAxis(left), scale: "left" },
        ...(right.length ? [{ ...this.#valueAxis(right), ...RIGHT_AXIS }] : []),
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

  /** @param {Line[]} lines those on it */
  #valueAxis(lines) {
    const hasDecimals = this.#range || !areCounts(lines);
    return { ...axis(this.#axisColour(lines)), ...(hasDecimals && { incrs: DECIMAL_STEPS }) };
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
      ctx.fillStyle = token("text");
      ctx.fillRect(at(now) - 1, bbox.top, 2, bbox.height);
      Object.assign(ctx, { fillStyle: token("surface"), globalAlpha: 0.65 });
      ctx.fillRect(at(now) + 1, 0, bbox.left + bbox.width - at(now), bbox.top + bbox.height);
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

  /** A drag is undone as one. The box outlasts the plot, which a seek may cause to be replaced. */
  #listenForSeeks() {
    const [{ box }, throttle] = [this, new Throttle(this.options.link, MILLISECONDS_BETWEEN_SEEKS)];
    let stroke = 0;
    /** @param {PointerEvent} event */
    const seek = ({ clientX, pointerId }) => {
      if (!this.#plot || !box.hasPointerCapture(pointerId)) return;
      const x = clientX - this.#plot.over.getBoundingClientRect().left;
      const time = nearestTime(this.#plotted, this.#plot.posToVal(x, "x"));
      if (time !== null) throttle.send("seek", { time, stroke });
    };
    box.addEventListener("pointerdown", (event) => {
      if (event.target !== this.#plot?.over || event.button) return;
      box.setPointerCapture(event.pointerId);
      stroke = newStroke();
      seek(event);
    });
    box.addEventListener("pointermove", seek);
    box.addEventListener("pointerup", () => throttle.flush());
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

/** Within the rows. @param {Row[]} rows @param {number} time */
function nearestTime(rows, time) {
  const last = rows.at(-1);
  if (!last) return null;
  if (time <= rows[0][0]) return exactly(rows[0]);
  return time >= last[0] ? exactly(last) : BigInt(Math.round(time));
}

/** @param {uPlot} plot @param {number} time */
function isInSight({ scales: { x } }, time) {
  return time >= (x.min ?? 0) && time <= (x.max ?? 0);
}

/** @type {uPlot.Axis} */
const TIME_AXIS = {
  size: 20,
  space: (_plot, _axis, _least, _most, pixels) => (pixels < 160 ? 44 : 70),
  grid: { show: false },
  values: timeLabels,
};
const RIGHT_AXIS = { scale: "right", side: 1, grid: { show: false } };

/** @param {string} colour @returns {uPlot.Axis} */
function axis(colour) {
  return {
    stroke: colour,
    font: `11px ${token("font")}`,
    size: 46,
    gap: 3,
    space: (_plot, _axis, _least, _most, pixels) => Math.max(18, pixels / 10),
    incrs: WHOLE_STEPS,
    ticks: { show: false },
    grid: { stroke: token("line"), width: 1 },
    values: (_plot, ticks) => ticks.map(shortened),
  };
}

/** @param {number} number */
function shortened(number) {
  return Math.abs(number) < 1e15 ? compact.format(number) : number.toExponential(1);
}

/** In full where they fit, since a late stretch of a run differs only in its last digits.
 * @param {uPlot} _plot @param {number[]} ticks */
function timeLabels(_plot, ticks) {
  return ticks.map(ticks.every((tick) => tick < 1e8) ? grouped : shortened);
}

const WHOLE_STEPS = Array.from({ length: 308 }, (_, n) => [1, 2, 5].map((m) => m * 10 ** n)).flat();
const DECIMAL_STEPS = [...WHOLE_STEPS.slice(0, 27).map((step) => step / 1e9), ...WHOLE_STEPS];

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
