/** The chart of populations, and the panel with the phase plot and the births and deaths. */

import { saveCanvas } from "../api.js";
import { byId, make, onClick, setPressed, swatch } from "../dom.js";
import { onThemeChange, token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { isOpen } from "../world/panels.js";
import { worldName } from "../world/sharing.js";
import { onSpecies } from "./facts.js";
import { drawPhase, smoothed } from "./phase.js";
import { Throttle } from "./sending.js";

/** @import { Species } from "./facts.js" */

const RECENT_STEPS = 1000;
const RECENT_VITAL_STEPS = 250;
const AVERAGED_STEPS = 100;
const MILLISECONDS = { betweenSeeks: 100, betweenPanels: 125 };
/** After its population, each creature has these columns. With them, their colours' tokens. */
const EVENTS = Object.entries({
  Born: "born",
  Eaten: "dying",
  Starved: "guide",
  "Old age": "muted",
});

const chosen = byId("vital-species", HTMLSelectElement);

export class Charts {
  /** @type {Species[]} */
  #creatures = [];
  /** Those left off the chart of populations. @type {Set<string>} */
  #hidden = new Set();
  #showsAll = false;
  #panelDue = false;

  /** @param {import("../world/link.js").Link} link */
  constructor(link) {
    this.link = link;
    const throttle = new Throttle(link, MILLISECONDS.betweenSeeks);
    const seek = (/** @type {bigint} */ time) => throttle.send("seek", { time });
    const options = { timeName: "Step", onSeek: link.watching ? undefined : seek };
    this.populations = new Chart(byId("chart"), { name: "Populations over time", ...options });
    this.vital = new Chart(byId("vital-chart"), {
      name: "Births and deaths over time",
      ...options,
    });
    onSpecies(link, (species) => this.#setLines(species));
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
    onClick("save-vital", () => save(this.vital, `${chosen.value} births and deaths`));
    onClick("save-phase", () => {
      const canvas = make("canvas");
      drawPhase(canvas, this.#trail(), { width: 600, height: 480, ratio: 2 });
      saveCanvas(canvas, `${worldName()} phase plot`);
    });
  }

  /** @param {string} name */
  shows(name) {
    return !this.#hidden.has(name);
  }

  /** The axes fit the lines that are left, so a rare species can be read. @param {string} name */
  toggle(name) {
    if (!this.#hidden.delete(name)) this.#hidden.add(name);
    this.#setPopulationLines();
  }

  /** Hunters are few, so they have an axis of their own. */
  #setPopulationLines() {
    const shown = this.#creatures.filter(({ name }) => this.shows(name));
    const hasPrey = shown.some(({ isHunter }) => !isHunter);
    this.populations.setLines(
      shown.map(({ name, label, colour, isHunter }) => {
        const right = isHunter && hasPrey;
        return { label, colour: () => colour, value: this.#column(name), right };
      }),
    );
  }

  /** @param {Species[]} species */
  #setLines(species) {
    const [creatures, picked] = [species.filter(({ isCreature }) => isCreature), chosen.value];
    this.#creatures = creatures;
    this.#setPopulationLines();
    const options = creatures.map(
      ({ name, label }) => new Option(label, name, false, name === picked),
    );
    chosen.replaceChildren(...options);
    this.#setVitalLines();
  }

  #setVitalLines() {
    this.vital.setLines(
      EVENTS.map(([label, colour], nth) => {
        return { label, colour: () => token(colour), value: this.#column(chosen.value, nth + 1) };
      }),
    );
    this.#show();
  }

  /** @param {string} name @param {number} offset @returns {(row: number[]) => number | undefined} */
  #column(name, offset = 0) {
    return (row) => {
      const nth = this.link.setup.columns.indexOf(name);
      return nth < 0 ? undefined : row[1 + nth * (EVENTS.length + 1) + offset];
    };
  }

  get #now() {
    return Number(this.link.frame?.time ?? 0);
  }

  /** The rows of the last stretch, or of more if the present has gone back before it. */
  #rows(steps = RECENT_STEPS) {
    const { rows } = this.link;
    const from = (rows.at(-1)?.[0] ?? 0) - steps;
    if (this.#showsAll || this.#now < from) return rows;
    return rows.slice(rows.findLastIndex(([time]) => time < from) + 1);
  }

  #show() {
    const { rows, setup } = this.link;
    if (!setup) return;
    byId("whole-run").hidden = (rows.at(-1)?.[0] ?? 0) <= RECENT_STEPS;
    this.populations.show(this.#rows(), this.#now, setup.marks);
    if (this.#panelDue || !isOpen("charts")) return;
    this.#panelDue = true;
    setTimeout(() => this.#showPanel(), MILLISECONDS.betweenPanels);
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
    drawPhase(canvas, this.#trail(), size);
    this.vital.show(this.#rows(RECENT_VITAL_STEPS), now, this.link.setup.marks);
    const lately = this.link.rows.filter(
      ([t]) => t > Math.max(now - AVERAGED_STEPS, 0) && t <= now,
    );
    const means = EVENTS.flatMap(([label, colour], nth) => {
      const mean = sum(lately.map(this.#column(chosen.value, nth + 1))) / (lately.length || 1);
      return [make("dt", {}, swatch(token(colour)), label), make("dd", {}, mean.toFixed(1))];
    });
    byId("vital-means").replaceChildren(...means);
  }

  /** @returns {[number, number][]} */
  #trail() {
    const [prey, hunters] = [false, true].map((hunts) => {
      const group = this.#creatures.filter(({ isHunter }) => isHunter === hunts);
      const columns = group.map(({ name }) => this.#column(name));
      return (/** @type {number[]} */ row) => sum(columns.map((column) => column(row)));
    });
    const past = this.#rows().filter(([time]) => time <= this.#now);
    return smoothed(past.map((row) => [row[0], prey(row), hunters(row)]));
  }
}

/** @param {(number | undefined)[]} numbers */
function sum(numbers) {
  return numbers.reduce((/** @type {number} */ total, number) => total + (number ?? 0), 0);
}

/** @param {Chart} chart @param {string} what */
async function save(chart, what) {
  saveCanvas(await chart.picture(), `${worldName()} ${what}`);
}
