/** The legend above the chart: each line's name and present value, which a click hides or shows. */

import { byId, grouped, make, setPressed, setText, swatch } from "../dom.js";
import { onSpecies, wordsOf } from "./facts.js";
import { onLines, statesOf } from "./lines.js";
import { onMeasures } from "./measures.js";
import { PLANKTON } from "./populations.js";
import { portrait } from "./sprites.js";

/** @import { Link, Measure, OceanStatus, SpeciesLine } from "./frame.js" */
/** @typedef {(status: OceanStatus) => number | null | undefined} Read */

export class Legend {
  /** Each number that it shows, and where a frame has that. @type {[HTMLElement, Read][]} */
  #numbers = [];
  /** @type {Map<string, HTMLElement>} */
  #measureButtons = new Map();
  #hasPlankton = false;

  /** @param {Link} link @param {import("./populations.js").Populations} populations
   * @param {import("./measures.js").MeasureBeside} beside */
  constructor(link, populations, beside) {
    this.link = link;
    this.populations = populations;
    this.beside = beside;
    beside.onChange = () => this.#markMeasure();
    for (const onChange of [onSpecies, onLines, onMeasures]) onChange(link, () => this.#build());
    link.onSetup(({ planktonColumn }) => {
      if (this.#hasPlankton !== Boolean(planktonColumn)) this.#build();
    });
    link.onFrame(({ status }) => {
      for (const [element, read] of this.#numbers) {
        const number = read(status);
        setText(element, number == null ? "–" : grouped(number));
      }
    });
  }

  #build() {
    const { lines, measures, planktonColumn } = this.link.setup;
    this.#numbers = [];
    this.#measureButtons.clear();
    this.#hasPlankton = Boolean(planktonColumn);
    const buttons = [
      ...lines.flatMap((line) => [...this.#speciesSwitch(line), ...this.#stateSwitches(line)]),
      ...(this.#hasPlankton ? [this.#planktonSwitch()] : []),
      ...measures.map((measure) => this.#measureSwitch(measure)),
    ];
    byId("legend").replaceChildren(...buttons.map((button) => make("li", {}, button)));
    this.#markMeasure();
  }

  /** @param {SpeciesLine} line */
  #speciesSwitch({ id, name, label, colour, isCreature, isRemoved, spans }) {
    const present = this.link.setup.species.find((each) => each.name === name);
    if (!isCreature || !(present || spans.length)) return [];
    if (!present) {
      return [
        this.#lineSwitch(id, swatch(colour), `${label} (${isRemoved ? "removed" : "to come"})`),
      ];
    }
    const count = this.#number(({ populations }) => populations[present.name]);
    return [this.#lineSwitch(id, portrait(present), `${label} `, count)];
  }

  /** @param {SpeciesLine} line */
  #stateSwitches(line) {
    const whose = line.isCreature ? "" : `${line.label} `;
    return statesOf(line, this.link.setup.species).map(({ id, heading, words, colour }) => {
      const count = this.#number(({ measures }) => measures[heading]);
      return this.#lineSwitch(id, swatch(colour), `${whose}${words} `, count);
    });
  }

  #planktonSwitch() {
    const cells = this.#number(({ plankton }) => plankton ?? 0);
    return this.#lineSwitch(PLANKTON, swatch("var(--plankton)"), "Plankton ", cells);
  }

  /** @param {number | string} id @param {(Node | string)[]} entry */
  #lineSwitch(id, ...entry) {
    const button = make("button", { title: "Hide or show its line on the chart" }, ...entry);
    setPressed(button, this.populations.shows(id));
    button.addEventListener("click", () => {
      this.populations.toggle(id);
      setPressed(button, this.populations.shows(id));
    });
    return button;
  }

  /** @param {Measure} measure */
  #measureSwitch({ name, help }) {
    const value = this.#number(({ measures }) => measures[name]);
    const looks = {
      className: "measure",
      title: `${help} Click to show or hide its chart.`.trim(),
    };
    const button = make("button", looks, swatch("var(--text)"), `${wordsOf(name)} `, value);
    button.addEventListener("click", () => this.beside.toggle(name));
    this.#measureButtons.set(name, button);
    return button;
  }

  #markMeasure() {
    for (const [name, button] of this.#measureButtons)
      setPressed(button, name === this.beside.shown);
  }

  /** @param {Read} read */
  #number(read) {
    const element = make("b");
    this.#numbers.push([element, read]);
    return element;
  }
}
