/** The panel of charts: measures, evolution, the phase plot, and the births and deaths. */

import { byId, grouped, make, onClick, setText, swatch } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { onThemeChange, token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { setUpChartDownload, titled } from "../world/chart-figure.js";
import { isOpen } from "../world/panels.js";
import { wholeUpTo } from "../world/series.js";
import { Comparison } from "./comparison.js";
import { Equations } from "./equations.js";
import { Evolution } from "./evolution.js";
import { wordsOf } from "./facts.js";
import { columnOf, onLines } from "./lines.js";
import { MeasureBeside, MeasureCharts } from "./measures.js";
import { Observed } from "./observed.js";
import { drawPhase, plotOfPhase, smoothed } from "./phase.js";
import { Populations, RECENT_STEPS } from "./populations.js";
import { Stretch } from "./stretch.js";

/** @import { Link, SpeciesLine } from "./frame.js" */
/** @import { Row } from "../world/series.js" */

const RECENT_VITAL_STEPS = 250;
const AVERAGED_STEPS = 100;
const MILLISECONDS_BETWEEN_PANELS = 125;
const STOCK_EVENTS = [
  { quantity: "born", label: "Born", colour: () => token("born") },
  { quantity: "eaten", label: "Eaten", colour: () => token("dying") },
  { quantity: "starved", label: "Starved", colour: () => token("guide") },
  { quantity: "aged", label: "Old age", colour: () => token("muted") },
];
const CAUSE_COLOURS = [
  ...["#9b59d0", "#b08900", "#00a3b8", "#d6479b", "#7cb518", "#a0522d"],
  ...["#5a54e0", "#e0794f", "#2e7d32", "#b5179e", "#6b8fb3", "#8c8c00"],
];

const chosen = byId("vital-species", HTMLSelectElement);

export class Charts {
  #recentVital = new Stretch(RECENT_VITAL_STEPS);
  #panelDue = false;

  /** @param {Link} link @param {() => void} lookAgain */
  constructor(link, lookAgain) {
    this.link = link;
    this.evolution = new Evolution(link, lookAgain);
    this.equations = new Equations(link, lookAgain);
    this.populations = new Populations(link, this.equations);
    const [name, valueName] = ["Births and deaths over time", "Number in a step"];
    this.vital = new Chart(byId("vital-chart"), { name, valueName, timeName: "Step", link });
    this.comparison = this.#setUpComparison();
    this.observed = new Observed(link.id, this.populations.chart);
    this.beside = new MeasureBeside(link, this.populations);
    this.comparison.add(this.beside.chart, { everyLine: () => this.beside.everyLine() });
    this.measures = new MeasureCharts(link, (chart, download, label) => {
      setUpChartDownload(download, chart, label);
      this.comparison.add(chart);
    });
    onLines(link, () => this.#offer(this.populations.lines));
    link.onFrame(() => this.#show());
    onThemeChange(() => this.#show());
    this.#listen();
    this.#offerDownloads();
  }

  #setUpComparison() {
    const { populations, evolution } = this;
    const comparison = new Comparison(this.link, {
      steps: () => populations.stepsShown(),
      trail: () => this.#trail(),
      onChange: () => {
        populations.show();
        this.#show();
      },
    });
    populations.keptSteps = () => comparison.lastStep;
    comparison.add(populations.chart, {
      everyLine: () => populations.everyLine(),
      showsGone: true,
    });
    comparison.add(evolution.chart, { everyLine: () => evolution.everyLine() });
    comparison.add(this.vital, {
      everyLine: () => populations.lines.flatMap((line) => vitalLinesOf(line, this.link)),
      steps: () => populations.stepsShown(this.#recentVital),
    });
    return comparison;
  }

  #listen() {
    byId("charts-panel").addEventListener("open", () => this.#show());
    chosen.addEventListener("change", () => this.#setVitalLines());
    onClick("whole-run", () => this.#show());
    byId("show-equations").addEventListener("change", () => {
      this.populations.show();
      this.#show();
    });
  }

  #offerDownloads() {
    const vitalSubject = () => `${this.#chosen?.label ?? ""} births and deaths`;
    setUpChartDownload(byId("save-chart"), this.populations.chart, "Chart", () => "populations");
    setUpChartDownload(byId("save-vital"), this.vital, "Births and deaths", vitalSubject);
    setUpDownload(byId("save-phase"), "Phase plot", () => ({
      title: titled("phase plot"),
      caption: `It shows ${spanOf(this.#phaseRows)}. Each point is the mean of 12 steps.`,
      panels: [plotOfPhase(this.#trail(), this.#orbit, this.comparison.trail)],
    }));
  }

  /** Part of the view. */
  get question() {
    return { ...this.evolution.question, ...this.equations.question };
  }

  /** @param {SpeciesLine[]} lines */
  #offer(lines) {
    const picked = chosen.value;
    const options = lines.map(
      ({ id, label }) => new Option(label, `${id}`, false, `${id}` === picked),
    );
    chosen.replaceChildren(...options);
    byId("phase-plot").hidden = !lines.some(({ isHunter }) => isHunter);
    this.#setVitalLines();
  }

  #setVitalLines() {
    this.vital.setLines(vitalLinesOf(this.#chosen, this.link));
    this.#show();
  }

  get #chosen() {
    return this.populations.lines.find(({ id }) => `${id}` === chosen.value);
  }

  #show() {
    if (!this.link.setupIfAny || this.#panelDue || !isOpen("charts")) return;
    this.#panelDue = true;
    setTimeout(() => this.#showPanel(), MILLISECONDS_BETWEEN_PANELS);
  }

  #showPanel() {
    const [canvas, now] = [byId("phase", HTMLCanvasElement), this.populations.now];
    const size = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      ratio: devicePixelRatio,
    };
    this.#panelDue = false;
    if (!isOpen("charts")) return;
    if (size.width) drawPhase(canvas, this.#trail(), this.#orbit, this.comparison.trail, size);
    for (const chart of [this.evolution.chart, ...this.measures.charts]) {
      chart.show(this.populations.rows(), now, this.link.setup.marks);
    }
    setText(byId("phase-span"), `It shows ${spanOf(this.#phaseRows)}.`);
    this.vital.show(this.populations.rows(this.#recentVital), now, this.link.setup.marks);
    this.#showMeans();
  }

  #showMeans() {
    const isCounted = (/** @type {Row} */ row) => row[0] > 0 && columnOf(this.#chosen)(row);
    const lately = wholeUpTo(this.link.rows, this.populations.now, AVERAGED_STEPS).filter(
      isCounted,
    );
    const means = eventsOf(this.link).map(({ quantity, label, colour }) => {
      const column = columnOf(this.#chosen, quantity);
      const total = lately.reduce((sum, row) => sum + valueIn(row, column), 0);
      const mean = lately.length ? (total / lately.length).toFixed(1) : "–";
      return make("div", {}, make("dt", {}, swatch(colour()), label), make("dd", {}, mean));
    });
    byId("vital-means").replaceChildren(...means);
    const words = lately.length ? `The figures are per step, averaged over ${spanOf(lately)}.` : "";
    setText(byId("vital-span"), words);
  }

  get #orbit() {
    return this.equations.isDrawn ? this.equations.loop.map(([, ...point]) => point) : [];
  }

  get #phaseRows() {
    return wholeUpTo(
      this.link.rows,
      this.populations.now,
      this.populations.showsAll ? Infinity : RECENT_STEPS,
    );
  }

  /** @returns {[number, number][]} */
  #trail() {
    const [prey, hunters] = [false, true].map((hunts) => {
      const columns = this.populations.lines
        .filter((l) => l.isHunter === hunts)
        .map((l) => columnOf(l));
      return (/** @type {Row} */ row) => columns.reduce((sum, each) => sum + valueIn(row, each), 0);
    });
    return smoothed(this.#phaseRows.map((row) => [row[0], prey(row), hunters(row)]));
  }
}

/** Births, and deaths of every cause. @param {Link} link */
function eventsOf(link) {
  const own = link.setup.causes.map((cause, nth) => ({
    quantity: `cause ${cause}`,
    label: wordsOf(cause),
    colour: () => CAUSE_COLOURS[nth % CAUSE_COLOURS.length],
  }));
  return [...STOCK_EVENTS, ...own];
}

/** @param {SpeciesLine | undefined} species @param {Link} link
 * @returns {import("../world/chart.js").Line[]} */
function vitalLinesOf(species, link) {
  const owner = species && { label: species.label, colour: species.colour };
  return eventsOf(link).map(({ quantity, label, colour }) => {
    return { label, colour, column: columnOf(species, quantity), owner };
  });
}

/** @param {Row} row @param {(row: Row) => number | undefined} column */
function valueIn(row, column) {
  return row[column(row) ?? -1] ?? 0;
}

/** @param {Row[]} rows */
function spanOf(rows) {
  const [first, last] = [rows[0], rows.at(-1)].map((row) => grouped(row?.[0] ?? 0));
  return first === last ? `step ${first}` : `steps ${first} to ${last}`;
}
