/** The chart of populations, over the recent past or the whole run. */

import { byId, onClick, setPressed } from "../dom.js";
import { token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { columnOf, onLines } from "./lines.js";
import { Stretch } from "./stretch.js";

/** @import { Link } from "./frame.js" */
/** @import { Row } from "../world/series.js" */

export const PLANKTON = -1; // the id of its line
export const RECENT_STEPS = 1000;

export class Populations {
  /** @type {import("./frame.js").SpeciesLine[]} */
  lines = [];
  showsAll = false;
  /** Those left off the chart. @type {Set<number>} */
  #hidden = new Set();
  #recent = new Stretch(RECENT_STEPS);
  #otherLines = "";

  /** @param {Link} link
   * @param {import("./equations.js").Equations} [equations] to draw beside what was measured */
  constructor(link, equations) {
    this.link = link;
    this.equations = equations;
    this.chart = new Chart(byId("chart"), {
      name: "Populations over time",
      timeName: "Step",
      valueName: "Population",
      rightName: "Population of hunters",
      link,
    });
    onLines(link, (lines) => {
      this.lines = lines;
      this.#setLines();
    });
    link.onFrame(() => this.show());
    onClick("whole-run", () => {
      this.showsAll = !this.showsAll;
      setPressed(byId("whole-run"), this.showsAll);
      this.show();
    });
  }

  get now() {
    return Number(this.link.frame?.time ?? 0);
  }

  /** All of them, or else those of a stretch. */
  rows(stretch = this.#recent) {
    return this.showsAll ? this.link.rows : stretch.of(this.link.rows, this.now);
  }

  /** @param {number} id */
  shows(id) {
    return !this.#hidden.has(id);
  }

  /** The axes fit the lines that are left, so a rare species can be read. @param {number} id */
  toggle(id) {
    if (!this.#hidden.delete(id)) this.#hidden.add(id);
    this.#setLines();
  }

  show() {
    const { rows, setupIfAny: setup } = this.link;
    if (!setup) return;
    const others = `${setup.planktonColumn} ${this.equations?.isDrawn}`;
    if (others !== this.#otherLines) this.#setLines();
    this.#otherLines = others;
    byId("whole-run").hidden = (rows.at(-1)?.[0] ?? 0) <= RECENT_STEPS;
    this.chart.show(this.rows(), this.now, setup.marks);
  }

  /** Hunters are few, so they have an axis of their own. */
  #setLines() {
    const [shown, { equations }] = [this.lines.filter(({ id }) => this.shows(id)), this];
    const { planktonColumn } = this.link.setup;
    const plankton = {
      label: "Plankton",
      colour: () => token("plankton"),
      column: () => planktonColumn ?? undefined,
    };
    const hasPlankton = Boolean(planktonColumn) && this.shows(PLANKTON);
    const hasLeft = hasPlankton || shown.some(({ isHunter }) => !isHunter);
    const measured = shown.map((line) => {
      const { label, colour, isHunter } = line;
      return { label, colour: () => colour, column: columnOf(line), right: isHunter && hasLeft };
    });
    const fitted = ["All prey", "All predators"].flatMap((who, group) => {
      const like = shown.find(({ isHunter }) => isHunter === Boolean(group));
      if (!like || !equations?.isDrawn) return [];
      const value = (/** @type {Row} */ [step]) => equations.at(step, group);
      const looks = { colour: () => like.colour, right: like.isHunter && hasLeft, dashed: true };
      return { label: `${who} by the equations`, value, ...looks };
    });
    this.chart.setLines([...measured, ...(hasPlankton ? [plankton] : []), ...fitted]);
  }
}
