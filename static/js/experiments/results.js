/** A stored experiment: its map as it fills, its job, and the runs of the picked setting. */

import { download, get, post, prefixed } from "../api.js";
import { byId, grouped, make, onClick, setText, swatch } from "../dom.js";
import { JobBar, poll } from "../job.js";
import { detailOf, finding, paintOf } from "./endings.js";
import { counted, facts, settingsIn } from "./facts.js";
import { OutcomeMap } from "./map.js";
import { MEASURES } from "./measures.js";
import { recalled, remember } from "./memory.js";
import { SettingMenus } from "./menus.js";

/** @typedef {import("./facts.js").Row} Row */

export class Results {
  #address = `/api/experiments/${facts.id}`;
  #bar = new JobBar("job", () => post(`${this.#address}/cancel`));
  #measure = MEASURES.outcome;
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
      this.#measure = MEASURES[/** @type {HTMLInputElement} */ (target).value];
      this.#paint();
    });
    onClick("download", () => download(`${this.#address}/runs.csv`));
    if (facts.yours) onClick("resume", () => post(`${this.#address}/resume`));
    else onClick("copy", copy);
    this.#paint();
  }

  /** A stopped experiment is followed too, since another tab may resume it. */
  follow() {
    const total = this.#tiles.length * facts.plan.runs;
    return poll(async () => {
      const { job, rows } = await get(`${this.#address}?since=${this.#finished}`);
      if (rows.length) this.#add(rows);
      this.#showJob(job, total);
      return Boolean(job?.running) || this.#finished < total;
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

  /** @param {import("../job.js").Job | null} job @param {number} total */
  #showJob(job, total) {
    const done = this.#finished;
    const soFar = `${grouped(done)} of ${counted(total, "run")}`;
    const words = done ? soFar : "Starting. The very first run has to compile its code.";
    this.#bar.show(job && { ...job, done, total }, words, facts.yours);
    setText(byId("job-problem"), job?.problem ?? "");
    byId("stopped").hidden = job?.running || done === total;
    setText(byId("stopped-words"), `Stopped after ${soFar}, which are kept.`);
  }

  #paint() {
    const { look, legend } = this.#measure(this.#tiles);
    this.#map.paint(this.#tiles.map(look), this.#picked);
    byId("legend").replaceChildren(...legend);
  }

  /** @param {number} setting */
  #pick(setting) {
    this.#picked = setting;
    remember("picked", setting);
    this.#paint();
    this.#listRuns(setting);
    byId("setting").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} setting */
  #listRuns(setting) {
    const rows = this.#tiles[setting].toSorted((a, b) => a.index - b.index);
    setText(byId("setting-title"), this.#map.nameOf(setting));
    this.#menus.show(setting);
    const none = make("li", { className: "hint" }, "No run of this setting has finished yet.");
    byId("setting-runs").replaceChildren(...(rows.length ? rows.map(lineOf) : [none]));
  }
}

async function copy() {
  location.assign((await post(`/api/items/${facts.id}/copy`)).address);
}

/** @param {Row} row */
function lineOf(row) {
  const { index, seed, look } = row;
  const href = prefixed(`/experiments/${facts.id}/runs/${index}`);
  return make(
    "li",
    {},
    make("strong", {}, swatch(paintOf(look)), facts.looks[look].label),
    make("span", {}, detailOf(row)),
    make("span", { className: "hint" }, `seed ${seed}`),
    make("a", { className: "button", href, ariaLabel: `Watch seed ${seed}` }, "Watch"),
  );
}
