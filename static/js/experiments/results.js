/** A stored experiment: its map as it fills, its job, and the runs of the picked setting. */

import { download, get, prefixed } from "../api.js";
import { byId, inside, make, onClick, setText, swatch } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { poll } from "../job.js";
import { recalled, remember } from "../page-memory.js";
import { StoredJob } from "../stored-job.js";
import { detailOf, finding, stripeOf } from "./endings.js";
import { facts, settingsIn } from "./facts.js";
import { caption, mapOfAverages, mapOfOutcomes, plotOfLine } from "./figure.js";
import { drawLine } from "./line.js";
import { backgroundOf, OutcomeMap, showLegend } from "./map.js";
import { averages, figure, numbersOf, outcomes, quantityOf } from "./measures.js";
import { SettingMenus } from "./menus.js";

/** @typedef {import("./facts.js").Row} Row */

export class Results {
  #address = `/api/experiments/${facts.id}`;
  /** @type {string} */
  #view = recalled("view") ?? "outcome";
  /** It may not be on offer until a run has brought it. @type {string | null} */
  #chosenNumber = recalled("number");
  #number = byId("number", HTMLSelectElement);
  #finished = 0;
  /** @type {number | null} */
  #picked = recalled("picked"); // so that Back, from watching a run, finds the others
  /** @type {Row[][]} by setting */
  #tiles;
  #map;
  #menus;

  constructor() {
    const axes = facts.plan.axes.map(([key, values]) => {
      return { label: facts.parameters.find((each) => each.key === key)?.label ?? key, values };
    });
    this.#tiles = Array.from({ length: settingsIn(axes) }, () => []);
    this.#map = new OutcomeMap(axes, (setting) => this.#pick(setting));
    this.#menus = new SettingMenus(axes, (setting) => this.#pick(setting));
    byId("measure").addEventListener("change", ({ target }) => {
      this.#view = /** @type {HTMLInputElement} */ (target).value;
      remember("view", this.#view);
      this.#showAll();
    });
    inside(byId("measure"), `[value="${this.#view}"]`, HTMLInputElement).checked = true;
    this.#offerNumbers();
    this.#number.addEventListener("change", () => {
      this.#chosenNumber = this.#number.value;
      remember("number", this.#chosenNumber);
      this.#showAll();
    });
    new ResizeObserver(() => this.#drawLine()).observe(byId("map"));
    onClick("download", () => download(`${this.#address}/runs.csv`));
    setUpDownload(byId("save-map"), "Chart", () => this.#figure(axes));
    this.#paint();
  }

  #offerNumbers() {
    const groups = [...new Set(facts.measures.map(({ group }) => group))].map((label) => {
      const own = facts.measures.filter(({ group }) => group === label);
      return make("optgroup", { label }, ...own.map((each) => new Option(each.label, each.key)));
    });
    const chosen = this.#chosenNumber ?? this.#number.value;
    this.#number.replaceChildren(...groups);
    if (facts.measures.some(({ key }) => key === chosen)) this.#number.value = chosen;
  }

  follow() {
    const stored = new StoredJob(this.#address, facts, this.#tiles.length * facts.plan.runs, "run");
    return poll(async () => {
      const { job, rows, measures } = await get(`${this.#address}?since=${this.#finished}`);
      if (measures && measures.length !== facts.measures.length) {
        facts.measures = measures; // a run has added a cause of death, or a species
        this.#offerNumbers();
      }
      if (rows.length) this.#add(rows);
      return stored.show(job, this.#finished);
    });
  }

  /** @param {Row[]} rows */
  #add(rows) {
    const settings = rows.map((row) => row.index % this.#tiles.length);
    for (const [n, row] of rows.entries()) this.#tiles[settings[n]].push(row);
    this.#finished += rows.length;
    this.#paint();
    setText(byId("finding"), finding(this.#tiles));
    if (this.#picked !== null && settings.includes(this.#picked)) this.#listRuns(this.#picked);
  }

  #paint() {
    const { look, legend } = this.#measure;
    this.#map.paint(this.#tiles.map(look), this.#picked);
    showLegend(legend);
    this.#drawLine();
  }

  /** @param {import("./facts.js").Axis[]} axes */
  #figure(axes) {
    const map =
      this.#view === "outcome"
        ? mapOfOutcomes(axes, this.#tiles)
        : mapOfAverages(axes, this.#tiles, this.#quantity);
    const panels = byId("line").hidden ? [map] : [plotOfLine(axes, this.#numbers), map];
    return { title: byId("name").dataset.name ?? "", caption: caption(), panels };
  }

  get #measure() {
    return this.#view === "outcome" ? outcomes(this.#tiles) : averages(this.#tiles, this.#quantity);
  }

  get #numbers() {
    const { read, cutShort, title } = this.#quantity;
    const [settings, collapsed] = [read, cutShort].map((each) =>
      this.#tiles.map((rows) => numbersOf(rows, each)),
    );
    return { settings, collapsed, title };
  }

  #showAll() {
    this.#paint();
    if (this.#picked !== null) this.#listRuns(this.#picked);
  }

  get #quantity() {
    const isOwn = ["period", "survival"].includes(this.#view);
    return quantityOf(isOwn ? this.#view : this.#number.value, this.#tiles.flat());
  }

  /** With one parameter there is always a line, if there are numbers for it. */
  #drawLine() {
    const { settings, collapsed, title } = this.#numbers;
    const [isLine, isOutcome] = [facts.plan.axes.length === 1, this.#view === "outcome"];
    const hasNumbers = this.#tiles.some((rows) =>
      rows.some((row) => Object.keys(row.numbers).length),
    );
    byId("number-field").hidden = !(this.#view === "number" || (isLine && isOutcome && hasNumbers));
    byId("line").hidden = !(isLine && [...settings, ...collapsed].some(({ length }) => length));
    if (!byId("line").hidden) drawLine({ settings, collapsed, title });
  }

  /** @param {number} setting */
  #pick(setting) {
    this.#picked = setting;
    remember("picked", setting);
    this.#paint();
    this.#listRuns(setting);
    byId("setting").scrollIntoView({ block: "nearest" });
  }

  /** @param {Row} row */
  #numberIn(row) {
    const number = byId("number-field").hidden ? null : row.numbers[this.#number.value];
    const label = facts.measures.find(({ key }) => key === this.#number.value)?.label;
    return number == null ? "" : `${label} ${figure(number)}`;
  }

  /** @param {number} setting */
  #listRuns(setting) {
    const rows = this.#tiles[setting].toSorted((a, b) => a.index - b.index);
    setText(byId("setting-title"), this.#map.nameOf(setting));
    this.#menus.show(setting);
    const none = make("li", { className: "hint" }, "No run of this setting has finished yet.");
    byId("setting-runs").replaceChildren(
      ...(rows.length ? rows.map((row) => lineOf(row, this.#numberIn(row))) : [none]),
    );
  }
}

/** @param {Row} row @param {string} number the one that is shown, in words */
function lineOf(row, number) {
  const { index, seed, look } = row;
  const href = prefixed(`/experiments/${facts.id}/runs/${index}`);
  return make(
    "li",
    {},
    make("strong", {}, swatch(backgroundOf([stripeOf(look)])), facts.looks[look].label),
    make("span", {}, [detailOf(row), number].filter(Boolean).join("; ")),
    make("span", { className: "hint" }, `seed ${seed}`),
    make("a", { className: "button", href, ariaLabel: `Watch seed ${seed}` }, "Watch"),
  );
}
