/** The chart of populations, and the panel with the phase plot and the births and deaths. */

import { saveCanvas } from "../api.js";
import { byId, grouped, make, onClick, setPressed, setText, swatch } from "../dom.js";
import { onThemeChange, token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { isOpen } from "../world/panels.js";
import { wholeUpTo } from "../world/series.js";
import { worldName } from "../world/sharing.js";
import { Equations } from "./equations.js";
import { Evolution } from "./evolution.js";
import { columnOf, onLines } from "./lines.js";
import { drawPhase, smoothed } from "./phase.js";
import { Stretch } from "./stretch.js";

/** @import { Row } from "../world/series.js" */
/** @import { SpeciesLine } from "./lines.js" */

export const PLANKTON = -1; // the id of its line
const RECENT_STEPS = 1000;
const RECENT_VITAL_STEPS = 250;
const AVERAGED_STEPS = 100;
const MILLISECONDS_BETWEEN_PANELS = 125;
/** After its population, each creature has these columns. With them, their colours' tokens. */
const EVENTS = Object.entries({
  Born: "born",
  Eaten: "dying",
  Starved: "guide",
  "Old age": "muted",
});

const chosen = byId("vital-species", HTMLSelectElement);

export class Charts {
  /** @type {SpeciesLine[]} */
  #lines = [];
  /** Those left off the chart of populations. @type {Set<number>} */
  #hidden = new Set();
  #showsAll = false;
  #recent = new Stretch(RECENT_STEPS);
  #recentVital = new Stretch(RECENT_VITAL_STEPS);
  #panelDue = false;
  #otherLines = "";

  /** @param {import("../world/link.js").Link} link @param {() => void} lookAgain */
  constructor(link, lookAgain) {
    this.link = link;
    this.evolution = new Evolution(link, lookAgain);
    this.equations = new Equations(link, lookAgain);
    const options = { timeName: "Step", link };
    this.populations = new Chart(byId("chart"), { name: "Populations over time", ...options });
    this.vital = new Chart(byId("vital-chart"), {
      name: "Births and deaths over time",
      ...options,
    });
    onLines(link, (lines) => this.#setLines(lines));
    link.onFrame(() => this.#show());
    onThemeChange(() => this.#show());
    this.#listen();
  }

  #listen() {
    byId("charts-panel").addEventListener("open", () => this.#show());
    chosen.addEventListener("change", () => this.#setVitalLines());
    onClick("whole-run", () => {
      this.#showsAll = !this.#showsAll;
      setPressed(byId("whole-run"), this.#showsAll);
      this.#show();
    });
    onClick("save-chart", () => save(this.populations, "populations"));
    byId("show-equations").addEventListener("change", () => this.#show());
    onClick("save-means", () => save(this.evolution.chart, "mean of a trait"));
    onClick("save-vital", () => save(this.vital, `${this.#chosen?.label} births and deaths`));
    onClick("save-phase", () => {
      const canvas = make("canvas");
      drawPhase(canvas, this.#trail(), this.#orbit, { width: 600, height: 480, ratio: 2 });
      saveCanvas(canvas, `${worldName()} phase plot`);
    });
  }

  /** Part of the view. */
  get question() {
    return { ...this.evolution.question, ...this.equations.question };
  }

  /** @param {number} id */
  shows(id) {
    return !this.#hidden.has(id);
  }

  /** The axes fit the lines that are left, so a rare species can be read. @param {number} id */
  toggle(id) {
    if (!this.#hidden.delete(id)) this.#hidden.add(id);
    this.#setPopulationLines();
  }

  /** Hunters are few, so they have an axis of their own. */
  #setPopulationLines() {
    const shown = this.#lines.filter(({ id }) => this.shows(id));
    const { planktonColumn } = this.link.setup;
    const plankton = {
      label: "Plankton",
      colour: () => token("plankton"),
      column: () => planktonColumn,
    };
    const hasPlankton = Boolean(planktonColumn) && this.shows(PLANKTON);
    const hasLeft = hasPlankton || shown.some(({ isHunter }) => !isHunter);
    const measured = shown.map((line) => {
      const { label, colour, isHunter } = line;
      return { label, colour: () => colour, column: columnOf(line), right: isHunter && hasLeft };
    });
    const fitted = ["All prey", "All predators"].flatMap((who, group) => {
      const like = shown.find(({ isHunter }) => isHunter === Boolean(group));
      if (!like || !this.equations.isDrawn) return [];
      const value = (/** @type {Row} */ [step]) => this.equations.at(step, group);
      const looks = { colour: () => like.colour, right: like.isHunter && hasLeft, dashed: true };
      return { label: `${who} by the equations`, value, ...looks };
    });
    this.populations.setLines([...measured, ...(hasPlankton ? [plankton] : []), ...fitted]);
  }

  /** @param {SpeciesLine[]} lines */
  #setLines(lines) {
    const picked = this.#chosen?.id;
    this.#lines = lines;
    this.#setPopulationLines();
    const options = lines.map(({ id, label }) => new Option(label, `${id}`, false, id === picked));
    chosen.replaceChildren(...options);
    this.#setVitalLines();
  }

  #setVitalLines() {
    this.vital.setLines(
      EVENTS.map(([label, colour], nth) => {
        return { label, colour: () => token(colour), column: columnOf(this.#chosen, nth + 1) };
      }),
    );
    this.#show();
  }

  get #chosen() {
    return this.#lines.find(({ id }) => `${id}` === chosen.value);
  }

  get #now() {
    return Number(this.link.frame?.time ?? 0);
  }

  /** @param {Stretch} stretch */
  #rows(stretch) {
    return this.#showsAll ? this.link.rows : stretch.of(this.link.rows, this.#now);
  }

  #show() {
    const { rows, setup } = this.link;
    if (!setup) return;
    const others = `${setup.planktonColumn} ${this.equations.isDrawn}`;
    if (others !== this.#otherLines) this.#setPopulationLines();
    this.#otherLines = others;
    byId("whole-run").hidden = (rows.at(-1)?.[0] ?? 0) <= RECENT_STEPS;
    this.populations.show(this.#rows(this.#recent), this.#now, setup.marks);
    if (this.#panelDue || !isOpen("charts")) return;
    this.#panelDue = true;
    setTimeout(() => this.#showPanel(), MILLISECONDS_BETWEEN_PANELS);
  }

  #showPanel() {
    const [canvas, now] = [byId("phase", HTMLCanvasElement), this.#now];
    const size = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      ratio: devicePixelRatio,
    };
    this.#panelDue = false;
    if (!isOpen("charts")) return;
    drawPhase(canvas, this.#trail(), this.#orbit, size);
    this.evolution.chart.show(this.#rows(this.#recent), now, this.link.setup.marks);
    setText(byId("phase-span"), `It shows ${spanOf(this.#phaseRows)}.`);
    this.vital.show(this.#rows(this.#recentVital), now, this.link.setup.marks);
    this.#showMeans();
  }

  #showMeans() {
    const isCounted = (/** @type {Row} */ row) => row[0] > 0 && columnOf(this.#chosen)(row);
    const lately = wholeUpTo(this.link.rows, this.#now, AVERAGED_STEPS).filter(isCounted);
    const means = EVENTS.flatMap(([label, colour], nth) => {
      const column = columnOf(this.#chosen, nth + 1);
      const total = lately.reduce((sum, row) => sum + valueIn(row, column), 0);
      const mean = lately.length ? (total / lately.length).toFixed(1) : "–";
      return [make("dt", {}, swatch(token(colour)), label), make("dd", {}, mean)];
    });
    byId("vital-means").replaceChildren(...means);
    const words = lately.length ? `The figures are per step, averaged over ${spanOf(lately)}.` : "";
    setText(byId("vital-span"), words);
  }

  get #orbit() {
    return this.equations.isDrawn ? this.equations.loop.map(([, ...point]) => point) : [];
  }

  get #phaseRows() {
    return wholeUpTo(this.link.rows, this.#now, this.#showsAll ? Infinity : RECENT_STEPS);
  }

  /** @returns {[number, number][]} */
  #trail() {
    const [prey, hunters] = [false, true].map((hunts) => {
      const columns = this.#lines.filter((l) => l.isHunter === hunts).map((l) => columnOf(l));
      return (/** @type {Row} */ row) => columns.reduce((sum, each) => sum + valueIn(row, each), 0);
    });
    return smoothed(this.#phaseRows.map((row) => [row[0], prey(row), hunters(row)]));
  }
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

/** @param {Chart} chart @param {string} what */
async function save(chart, what) {
  saveCanvas(await chart.picture(), `${worldName()} ${what}`);
}
