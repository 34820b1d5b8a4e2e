/** The chart of populations, over the recent past or the whole run. */

import { byId, onClick, setPressed } from "../dom.js";
import { token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { columnOf, onLines, statesOf } from "./lines.js";
import { Stretch } from "./stretch.js";

/** @import { Link } from "./frame.js" */
/** @import { Row } from "../world/series.js" */

export const PLANKTON = -1; // the id of its line
export const RECENT_STEPS = 1000;

export class Populations {
  /** Of the creatures. @type {import("./frame.js").SpeciesLine[]} */
  lines = [];
  /** Each is called whenever the chart has been given other rows. @type {(() => void)[]} */
  onShow = [];
  showsAll = false;
  /** The last step of a run that is kept for comparison. */
  keptSteps = () => 0;
  /** Those left off the chart. @type {Set<number | string>} */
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
      this.lines = lines.filter(({ isCreature }) => isCreature);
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

  /** The most steps that a chart of that stretch shows at once. */
  stepsShown(stretch = this.#recent) {
    return this.showsAll ? Infinity : stretch.steps;
  }

  /** @param {number | string} id */
  shows(id) {
    return !this.#hidden.has(id);
  }

  /** The axes fit the lines that are left, so a rare species can be read. @param {number | string} id */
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
    byId("whole-run").hidden = Math.max(rows.at(-1)?.[0] ?? 0, this.keptSteps()) <= RECENT_STEPS;
    this.chart.show(this.rows(), this.now, setup.marks);
    for (const listener of this.onShow) listener();
  }

  /** Every line that was measured, the hidden ones too. Hunters are few, so they have an axis of
   * their own. @returns {(import("../world/chart.js").Line & {id: number | string})[]} */
  everyLine() {
    const { planktonColumn } = this.link.setup;
    const plankton = {
      id: PLANKTON,
      label: "Plankton",
      colour: () => token("plankton"),
      column: () => planktonColumn ?? undefined,
    };
    const creatures = this.lines.map((line) => {
      const { id, label, colour, isHunter } = line;
      const looks = { label, colour: () => colour, right: isHunter && this.#hasLeftAxis };
      return { id, ...looks, column: columnOf(line), owner: { label, colour }, quantity: "number" };
    });
    return [...creatures, ...this.#linesOfStates(), ...(planktonColumn ? [plankton] : [])];
  }

  #linesOfStates() {
    const { lines, species } = this.link.setup;
    return lines.flatMap((line) =>
      statesOf(line, species).map(({ id, quantity, words, colour }) => ({
        id,
        quantity,
        label: `${line.label} ${words}`,
        colour: () => colour,
        right: line.isHunter && this.#hasLeftAxis,
        column: columnOf(line, quantity),
        owner: { label: line.label, colour: line.colour },
      })),
    );
  }

  get #hasLeftAxis() {
    const hasPlankton = Boolean(this.link.setup.planktonColumn) && this.shows(PLANKTON);
    return hasPlankton || this.lines.some(({ id, isHunter }) => this.shows(id) && !isHunter);
  }

  #setLines() {
    const [shown, { equations }] = [this.lines.filter(({ id }) => this.shows(id)), this];
    const hasLeft = this.#hasLeftAxis;
    const fitted = ["All prey", "All predators"].flatMap((who, group) => {
      const like = shown.find(({ isHunter }) => isHunter === Boolean(group));
      if (!like || !equations?.isDrawn) return [];
      const value = (/** @type {Row} */ [step]) => equations.at(step, group);
      const looks = { colour: () => like.colour, right: like.isHunter && hasLeft, dashed: true };
      return { label: `${who} by the equations`, value, ...looks };
    });
    this.chart.setLines([...this.everyLine().filter(({ id }) => this.shows(id)), ...fitted]);
  }
}
