/** One evolving trait: its histogram, its mean over time, and the colouring of the fish by it. */

import { Refusal } from "../api.js";
import { byId, grouped } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { Chart } from "../world/chart.js";
import { setUpChartDownload, titled } from "../world/chart-figure.js";
import { isOpen } from "../world/panels.js";
import { columnOf } from "./lines.js";
import { plotOfHistogram, setUpShadeKey, showHistogram } from "./shades.js";

/** @import { Link, Setup } from "./frame.js" */

const chosen = byId("evolving", HTMLSelectElement);
const shaded = byId("shaded", HTMLInputElement);

export class Evolution {
  #offered = "";
  #hadStates = false;

  /** @param {Link} link @param {() => void} lookAgain */
  constructor(link, lookAgain) {
    this.link = link;
    this.chart = new Chart(byId("mean-chart"), {
      name: "Mean of the trait over time",
      timeName: "Step",
      link,
    });
    setUpShadeKey(link);
    const subject = () => this.chart.lines[0]?.label ?? "mean";
    setUpChartDownload(byId("save-means"), this.chart, "Mean of the trait", subject);
    setUpDownload(byId("save-histogram"), "Histogram", () => this.#figureOfHistogram());
    link.onSetup((setup) => this.#offer(setup));
    link.onFrame(({ picture }) => this.#show(picture.trait));
    chosen.addEventListener("change", () => this.#setLine());
    for (const control of [chosen, shaded]) control.addEventListener("change", lookAgain);
  }

  /** Part of the view. */
  get question() {
    const isWanted = chosen.value && (shaded.checked || isOpen("charts"));
    return isWanted ? { trait: chosen.value.split("."), shaded: shaded.checked } : {};
  }

  /** @param {Setup} setup */
  #offer({ species, lines }) {
    const options = species.flatMap(({ name, label, genes }) => {
      const line = lines.find((each) => each.name === name)?.id; // which a renaming keeps
      return genes.map((trait) =>
        Object.assign(new Option(`${label} ${trait}`, `${name}.${trait}`), {
          id: `trait-${line}-${trait}`,
        }),
      );
    });
    const offered = JSON.stringify([options.map(({ text, value }) => text + value), lines]);
    if (offered === this.#offered) return;
    const kept = options.find(({ id }) => id === chosen.selectedOptions[0]?.id);
    this.#offered = offered;
    chosen.replaceChildren(...options);
    if (kept) kept.selected = true;
    else this.#leaveStatesInSight(species);
    byId("evolution").hidden = !options.length;
    this.#setLine();
  }

  /** A species that has a state is coloured by that, until its shades are asked for.
   * @param {import("./frame.js").Species[]} all */
  #leaveStatesInSight(all) {
    const species = all.find(({ name }) => name === chosen.value.split(".")[0]);
    const hasStates = Boolean(species?.states.length);
    if (hasStates || this.#hadStates) shaded.checked = !hasStates;
    this.#hadStates = hasStates;
  }

  /** A line for each trait that can be chosen. */
  everyLine() {
    return [...chosen.options].flatMap(({ value }) => this.#lineOf(value) ?? []);
  }

  #setLine() {
    const line = this.#lineOf(chosen.value);
    if (line) this.chart.setLines([line], line.limits);
  }

  /** @param {string} key such as "prey.dodge" */
  #lineOf(key) {
    const [name, trait] = key.split(".");
    const { species, lines } = this.link.setup;
    const [own, line] = [species.find((s) => s.name === name), lines.find((l) => l.name === name)];
    if (!own || !line) return null;
    const column = columnOf(line, `mean ${trait}`);
    return {
      label: `${own.label} mean ${trait}`,
      colour: () => own.colour,
      value: (/** @type {number[]} */ row) => row[column(row) ?? -1] ?? undefined,
      owner: { label: own.label, colour: own.colour },
      quantity: trait,
      limits: own.parameters[trait].limits,
    };
  }

  #figureOfHistogram() {
    const { frame, setup } = this.link;
    const spread = frame?.picture.trait;
    const own = setup.species.find(({ name }) => name === spread?.of[0]);
    if (!frame || !spread || !own) throw new Refusal("The histogram is yet to come. Try again.");
    const title = titled(`${own.label} ${spread.of[1]} at step ${grouped(frame.time)}`);
    return { title, panels: [plotOfHistogram(spread, own)] };
  }

  /** @param {import("./frame.js").Spread | undefined} spread */
  #show(spread) {
    const { species } = this.link.setup;
    const own = species.find(({ name }) => name === spread?.of[0]);
    if (spread && own) showHistogram(byId("histogram"), spread, own);
  }
}
