/** A live line chart over time, with values on hover. A click or a drag on it goes to that time. */

import uPlot from "/static/vendor/uplot.js";
import { grouped, make, swatch } from "../dom.js";
import { onThemeChange, token } from "../theme.js";

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {() => string} colour
 * @property {(row: number[]) => number | undefined} value
 * @property {boolean} [right] measured on an axis of its own, at the right
 */
/** @typedef {{time: number, label: string, grave?: boolean}} Mark */

const REDRAW_MILLISECONDS = 125;
const SHORTEST_SPAN = 10;
const PICTURE = { width: 1200, height: 440 };
const LEGEND = { columns: 5, rowHeight: 24, margin: 16 };
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Chart {
  /** @type {Line[]} */
  #lines = [];
  /** @type {{rows: number[][], now: number, marks: Mark[]}} */
  #data = { rows: [], now: 0, marks: [] };
  /** @type {uPlot | null} */
  #plot = null;
  #tip = make("div", { className: "chart-tip", hidden: true });
  #due = false;

  /**
   * @param {HTMLElement} box
   * @param {{name: string, timeName: string, onSeek?: (time: bigint) => void}} options
   */
  constructor(box, options) {
    this.box = Object.assign(box, { role: "img", ariaLabel: options.name });
    this.options = options;
    box.classList.toggle("seekable", Boolean(options.onSeek));
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(box);
    onThemeChange(() => this.setLines(this.#lines));
  }

  /** The chart at a size fit for a report, over its legend, on an opaque ground. */
  async picture() {
    const options = { ...this.#plotOptions(), ...PICTURE, hooks: {} };
    const plot = new uPlot(options, this.#columns());
    await new Promise(requestAnimationFrame);
    this.#drawMarks(plot);
    const picture = withLegend(plot.ctx.canvas, this.#lines, this.options.timeName);
    plot.destroy();
    return picture;
  }

  /** @param {Line[]} lines */
  setLines(lines) {
    this.#lines = lines;
    this.#plot?.destroy();
    this.#plot = new uPlot(this.#plotOptions(), this.#columns(), this.box);
    this.#plot.over.append(this.#tip);
    this.#listenForSeeks(this.#plot);
  }

  /** @param {number[][]} rows @param {number} now @param {Mark[]} marks */
  show(rows, now, marks = []) {
    this.#data = { rows, now, marks };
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
    const { rows } = this.#data;
    const finite = (/** @type {any} */ value) => (Number.isFinite(value) ? value : null);
    const values = this.#lines.map((line) => rows.map((row) => finite(line.value(row))));
    return [rows.map((row) => row[0]), ...values];
  }

  /** @returns {uPlot.Options} */
  #plotOptions() {
    /** @type {uPlot.Scale} */
    const fromZero = { range: (_plot, _least, most) => [0, Math.max(most * 1.08, 4)] };
    const [left, right] = [false, true].map((side) => this.#lines.filter((l) => !l.right !== side));
    return {
      ...this.#size(),
      padding: [6, right.length ? 0 : 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range: timeRange }, left: fromZero, right: fromZero },
      axes: [
        { ...axis(token("muted")), size: 20, space: 70, grid: { show: false }, values: timeLabels },
        { ...axis(this.#axisColour(left)), scale: "left" },
        ...(right.length ? [{ ...axis(this.#axisColour(right)), ...RIGHT_AXIS }] : []),
      ],
      series: [{}, ...this.#lines.map(seriesOf)],
      hooks: { draw: [(plot) => this.#drawMarks(plot)], setCursor: [(plot) => this.#tell(plot)] },
    };
  }

  /** With two axes, each takes the colour of its first line. @param {Line[]} lines */
  #axisColour(lines) {
    return lines.length && lines.length < this.#lines.length ? lines[0].colour() : token("muted");
  }

  /** Dashes for the marks, and a veil over the future after a rewind. @param {uPlot} plot */
  #drawMarks(plot) {
    const [{ ctx, bbox }, { now, marks }] = [plot, this.#data];
    const at = (/** @type {number} */ time) => Math.round(plot.valToPos(time, "x", true));
    ctx.save();
    const dot = Math.round(devicePixelRatio);
    for (const { time, grave } of marks.filter((mark) => mark.time >= plot.data[0][0])) {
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
    const time = idx == null ? undefined : plot.data[0][idx];
    this.#tip.hidden = time === undefined;
    if (idx == null || time === undefined) return;
    const values = this.#lines.map(({ label, colour }, line) =>
      make("span", {}, swatch(colour()), `${label} ${grouped(plot.data[line + 1][idx] ?? 0)}`),
    );
    const near = this.#data.marks.filter((m) => Math.abs(plot.valToPos(m.time, "x") - left) < 6);
    this.#tip.replaceChildren(
      make("b", {}, `${this.options.timeName} ${grouped(time)}`),
      ...values,
      ...near.slice(-3).map((mark) => make("i", {}, mark.label)),
    );
    const onLeft = left > plot.over.clientWidth / 2;
    Object.assign(this.#tip.style, { left: onLeft ? "4px" : "", right: onLeft ? "" : "4px" });
  }

  /** @param {uPlot} plot */
  #listenForSeeks(plot) {
    const { onSeek } = this.options;
    if (!onSeek) return;
    /** @param {PointerEvent} event */
    const seek = (event) => {
      const [times, x] = [plot.data[0], event.clientX - plot.over.getBoundingClientRect().left];
      const time = Math.max(times[0], Math.min(plot.posToVal(x, "x"), times.at(-1) ?? 0));
      if (times.length) onSeek(BigInt(Math.round(time)));
    };
    plot.over.addEventListener("pointerdown", (event) => {
      plot.over.setPointerCapture(event.pointerId);
      seek(event);
    });
    plot.over.addEventListener("pointermove", (event) => {
      if (plot.over.hasPointerCapture(event.pointerId)) seek(event);
    });
  }
}

/** @param {HTMLCanvasElement} plot @param {Line[]} lines @param {string} timeName */
function withLegend(plot, lines, timeName) {
  const { columns, rowHeight, margin } = LEGEND;
  const [ratio, top] = [plot.width / PICTURE.width, PICTURE.height + 2 * margin + rowHeight];
  const width = PICTURE.width + 2 * margin;
  const height = top + Math.ceil(lines.length / columns) * rowHeight;
  const canvas = make("canvas", { width: width * ratio, height: height * ratio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(ratio, ratio);
  Object.assign(context, { fillStyle: token("surface"), font: `14px ${token("font")}` });
  context.fillRect(0, 0, width, height);
  context.drawImage(plot, margin, margin, PICTURE.width, PICTURE.height);
  context.fillStyle = token("muted");
  context.fillText(timeName, width / 2 - margin, top - rowHeight);
  lines.forEach(({ label, colour, right }, nth) => {
    const x = 4 * margin + ((nth % columns) * (width - 6 * margin)) / columns;
    const y = top + Math.floor(nth / columns) * rowHeight;
    context.fillStyle = colour();
    context.fillRect(x, y - 7, 18, 4);
    context.fillStyle = token("text");
    context.fillText(right ? `${label} (right axis)` : label, x + 24, y, 195);
  });
  return canvas;
}

const RIGHT_AXIS = { scale: "right", side: 1, grid: { show: false } };

/** Past 2**53 a short span would round to nothing. @type {uPlot.Range.Function} */
function timeRange(_plot, first, last) {
  return [first, Math.max(last, first + SHORTEST_SPAN, first * (1 + 1e-9))];
}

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
  return number < 1e15 ? compact.format(number) : number.toExponential(1);
}

/** In full where they fit, since a late stretch of a run differs only in its last digits.
 * @param {uPlot} _plot @param {number[]} ticks */
function timeLabels(_plot, ticks) {
  return ticks.map(ticks.every((tick) => tick < 1e8) ? grouped : shortened);
}

const WHOLE_STEPS = Array.from({ length: 308 }, (_, n) => [1, 2, 5].map((m) => m * 10 ** n)).flat();

/** @param {Line} line @returns {uPlot.Series} */
function seriesOf({ label, colour, right }) {
  const scale = right ? "right" : "left";
  return { label, scale, stroke: colour(), width: 1.5, points: { show: false } };
}
