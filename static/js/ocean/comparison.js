/** Keep for comparison: a copy of the charts' lines, which stays under those of later runs. */

import { byId, counted, onClick, setPressed, setText } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { complain, toast } from "../toast.js";
import { valueIn } from "../world/chart.js";
import { KeptLines } from "../world/kept-lines.js";

/** @import { Chart, Line } from "../world/chart.js" */
/**
 * @typedef {object} Options
 * @property {() => Line[]} [everyLine] that the chart can show; by default, those that it shows
 * @property {() => number} [steps] the most that it shows at once; by default, as the main chart
 * @property {boolean} [showsGone] it draws even the kept lines that the present run lacks
 *
 * @typedef {Pick<Line, "label" | "quantity" | "owner" | "right">
 *   & {colour: string, values: (number | null)[]}} Copy
 * @typedef {{times: number[], charts: Record<string, Copy[]>, trail: number[][]}} KeptRun
 */

const TOO_EARLY = "There is nothing to keep yet. Play a run first.";
const FORGETFUL = "The run is kept, but this browser has no room to keep it over a reload.";

export class Comparison {
  /** By the chart's name. @type {Map<string, Options & {chart: Chart}>} */
  #charts = new Map();
  /** @type {KeptRun | null} */
  #kept;
  #memoryKey;

  /** @param {import("./frame.js").Link} link
   * @param {{steps: () => number, trail: () => number[][], onChange: () => void}} page the most
   *   steps that the main chart shows, the phase plot's trail, and what to do after a click */
  constructor(link, page) {
    this.link = link;
    this.page = page;
    this.#memoryKey = `kept-run:${link.id}`;
    this.#kept = recalled(this.#memoryKey);
    onClick("keep", async () => this.#toggle());
    this.#showState();
  }

  /** Have a chart's lines kept too. Its name must be its own, and the same after a reload.
   * @param {Chart} chart @param {Options} options */
  add(chart, options = {}) {
    this.#charts.set(chart.options.name, { chart, ...options });
    chart.compareWith(() => this.#linesFor(chart, options), options.steps ?? this.page.steps);
  }

  /** The kept run's trail on the phase plot. */
  get trail() {
    return this.#kept?.trail ?? [];
  }

  get lastStep() {
    return this.#kept?.times.at(-1) ?? 0;
  }

  #toggle() {
    if (!this.#kept && this.link.rows.length < 2) return void toast(TOO_EARLY);
    this.#kept = this.#kept ? null : this.#copyOfRun();
    if (!remember(this.#memoryKey, this.#kept) && this.#kept) complain(FORGETFUL);
    this.#showState();
    for (const { chart } of this.#charts.values()) chart.refresh();
    this.page.onChange();
  }

  /** @returns {KeptRun} */
  #copyOfRun() {
    const { rows } = this.link;
    /** @param {Line} line @returns {Copy} */
    const copyOf = (line) => {
      const { label, quantity, owner, right, colour } = line;
      const values = rows.map((row) => valueIn(row, line));
      return { label, quantity, owner, right, colour: colour(), values };
    };
    const charts = [...this.#charts].map(([name, { chart, everyLine }]) => {
      const measured = (everyLine?.() ?? chart.lines).filter(({ dashed }) => !dashed);
      return [name, measured.map(copyOf).filter(({ values }) => values.some((it) => it !== null))];
    });
    const times = rows.map(([time]) => time);
    return { times, charts: Object.fromEntries(charts), trail: this.page.trail() };
  }

  /** A kept line takes its twin's name, colour and axis, and is hidden with it.
   * @param {Chart} chart @param {Options} options */
  #linesFor(chart, { everyLine, showsGone }) {
    const copies = this.#kept?.charts[chart.options.name] ?? [];
    if (!copies.length || !this.link.setupIfAny) return new KeptLines();
    const [all, hasRight] = [everyLine?.() ?? chart.lines, chart.lines.some((it) => it.right)];
    const lines = copies.flatMap((copy) => {
      const [twin, { values }] = [twinOf(copy, copies, all), copy];
      const shown = twin && chart.lines.find((line) => isSame(line, twin));
      if (shown) return { ...shown, right: Boolean(shown.right), values };
      if (twin || !showsGone) return [];
      const right = Boolean(copy.right) && hasRight;
      return { label: copy.label, colour: () => copy.colour, right, values };
    });
    return new KeptLines(this.#kept?.times, lines);
  }

  #showState() {
    setPressed(byId("keep"), Boolean(this.#kept));
    byId("kept-key").hidden = byId("kept-hint").hidden = !this.#kept;
    setText(byId("kept-words"), `Faint: kept run, ${counted(this.lastStep, "step")}`);
  }
}

/** The present line that a kept one goes with. A renamed species is known by its colour.
 * @param {Copy} copy @param {Copy[]} copies @param {Line[]} lines */
function twinOf(copy, copies, lines) {
  const isRenamed = (/** @type {Line} */ line) =>
    line.owner?.colour === copy.owner?.colour && !copies.some((other) => isSame(other, line));
  const alike = lines.filter((line) => quantityOf(line) === quantityOf(copy));
  return alike.find((line) => isSame(line, copy)) ?? alike.find(isRenamed);
}

/** @param {Line | Copy} one @param {Line | Copy} other */
function isSame(one, other) {
  return quantityOf(one) === quantityOf(other) && one.owner?.label === other.owner?.label;
}

/** @param {Line | Copy} line */
function quantityOf({ quantity, label }) {
  return quantity ?? label;
}
