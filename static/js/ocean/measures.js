/** A model's measures over time: one beside the populations, and each in the panel of charts. */

import { byId, make, setText } from "../dom.js";
import { token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { wordsOf } from "./facts.js";

/** @import { Link, Measure } from "./frame.js" */
/** @import { Populations } from "./populations.js" */

const roomForTwoCharts = matchMedia("(min-width: 1200px)"); // as in ocean-quantities.css

/** The chart beside the populations. A click in the legend chooses its measure. */
export class MeasureBeside {
  /** The name of the measure, or "" for none. Undefined until the user has chosen.
   * @type {string | undefined} */
  #chosen;
  #box = byId("measure-chart");
  /** Called when it may show another measure, or none. */
  onChange = () => {};

  /** @param {Link} link @param {Populations} populations whose stretch of time it shows */
  constructor(link, populations) {
    this.link = link;
    this.populations = populations;
    this.chart = new Chart(this.#box, { name: "A measure over time", timeName: "Step", link });
    onMeasures(link, () => {
      roomForTwoCharts.onchange = () => this.#setLine(); // not sooner, as it needs the setup
      this.#setLine();
    });
    populations.onShow.push(() => this.#show());
  }

  /** The name of the measure that it shows, or "". */
  get shown() {
    const names = this.link.setup.measures.map(({ name }) => name);
    if (this.#chosen === "" || names.includes(this.#chosen ?? "")) return this.#chosen ?? "";
    return roomForTwoCharts.matches ? (names[0] ?? "") : "";
  }

  /** Show a measure, or hide it if it shows. @param {string} name */
  toggle(name) {
    this.#chosen = this.shown === name ? "" : name;
    this.#setLine();
  }

  everyLine() {
    return this.link.setup.measures.map(({ name }) => lineOf(this.link, name));
  }

  #setLine() {
    const { shown } = this;
    this.#box.hidden = !shown;
    this.#box.dataset.name = wordsOf(shown);
    this.chart.setLines(shown ? [lineOf(this.link, shown)] : []);
    this.#show();
    this.onChange();
  }

  #show() {
    const { populations, link } = this;
    if (!this.#box.hidden) this.chart.show(populations.rows(), populations.now, link.setup.marks);
  }
}

/** A chart for each measure, in the panel. */
export class MeasureCharts {
  /** Each that there has been, by its name. @type {Map<string, {chart: Chart, card: HTMLElement}>} */
  #made = new Map();

  /** @param {Link} link
   * @param {(chart: Chart, download: HTMLElement, label: string) => void} onNew hears of each chart */
  constructor(link, onNew) {
    this.link = link;
    this.onNew = onNew;
    onMeasures(link, (measures) => {
      byId("measure-charts").hidden = !measures.length;
      byId("measure-charts").replaceChildren(...measures.map((each) => this.#cardOf(each)));
    });
  }

  get charts() {
    return this.link.setup.measures.flatMap(({ name }) => this.#made.get(name)?.chart ?? []);
  }

  /** @param {Measure} measure */
  #cardOf({ name, help }) {
    const { chart, card } = this.#made.get(name) ?? this.#make(name);
    setText(card.children[1], help);
    chart.setLines([lineOf(this.link, name)]);
    return card;
  }

  /** @param {string} name */
  #make(name) {
    const [label, download, box] = [
      wordsOf(name),
      make("div"),
      make("div", { className: "chart" }),
    ];
    const heading = make("div", { className: "heading" }, make("h3", {}, label), download);
    const card = make("div", {}, heading, make("p", { className: "hint" }), box);
    const options = { name: `${label} over time`, valueName: label, timeName: "Step" };
    const made = { card, chart: new Chart(box, { ...options, link: this.link }) };
    this.#made.set(name, made);
    this.onNew(made.chart, download, label);
    return made;
  }
}

/** Hear of the measures whenever they change.
 * @param {Link} link @param {(measures: Measure[]) => void} listener */
export function onMeasures(link, listener) {
  let known = "[]";
  link.onSetup(({ measures }) => {
    const described = JSON.stringify(measures);
    if (described !== known) listener(measures);
    known = described;
  });
}

/** @param {Link} link @param {string} name @returns {import("../world/chart.js").Line} */
function lineOf(link, name) {
  const value = (/** @type {number[]} */ row) => {
    const column = link.setup.measures.find((each) => each.name === name)?.column;
    return row[column ?? -1] ?? undefined;
  };
  return { label: wordsOf(name), colour: () => token("text"), value };
}
