/** What the page says of the run: the legend with its counts, the verdict, and why it stopped. */

import { byId, grouped, make, onClick, setPressed, setText, swatch } from "../dom.js";
import { PLANKTON } from "./charts.js";
import { onSpecies } from "./facts.js";
import { onLines } from "./lines.js";
import { portrait } from "./sprites.js";

/** @import { Charts } from "./charts.js" */
/** @typedef {{outcome: string, period: number | null, lag: number | null}} Verdict */

const EMPTY = "No creatures here. Paint some, or pick one of the Presets.";

/** @param {import("../world/link.js").Link} link @param {Charts} charts */
export function setUpReadings(link, charts) {
  setUpLegend(link, charts);
  onClick("continue", () => link.send("play"));
  link.onFrame(({ status, playing }) => {
    const [verdict, detail] = inWords(status.verdict, link.setup);
    setText(byId("verdict"), verdict);
    setText(byId("verdict-detail"), detail);
    const why = playing ? "" : status.stopped;
    byId("stopped").hidden = !why;
    setText(byId("stopped-why"), why);
    const isEmpty = !Object.values(status.populations).some(Boolean);
    setText(byId("notice"), isEmpty && !why && !link.watching ? EMPTY : "");
  });
}

/** @param {import("../world/link.js").Link} link @param {Charts} charts */
function setUpLegend(link, charts) {
  /** @type {Record<string, HTMLElement>} */
  const counts = Object.create(null);
  const plankton = make("b");
  let hasPlankton = false;
  const build = () => {
    /** @type {import("./facts.js").Setup} */
    const { species, lines, planktonColumn } = link.setup;
    const creatures = lines.flatMap(({ id, name, label, colour, isRemoved, spans }) => {
      const present = species.find((each) => each.name === name);
      if (present) {
        counts[present.name] = make("b");
        return lineSwitch(id, [portrait(present), `${label} `, counts[present.name]], charts);
      }
      const words = `${label} (${isRemoved ? "removed" : "to come"})`;
      return spans.length ? lineSwitch(id, [swatch(colour), words], charts) : [];
    });
    if (planktonColumn)
      creatures.push(
        lineSwitch(PLANKTON, [swatch("var(--plankton)"), "Plankton ", plankton], charts),
      );
    hasPlankton = Boolean(planktonColumn);
    const scenery = species.filter(({ isCreature }) => !isCreature);
    byId("legend").replaceChildren(
      ...creatures.map((button) => make("li", {}, button)),
      ...scenery.map((each) => make("li", {}, portrait(each), each.label)),
    );
  };
  onSpecies(link, build);
  onLines(link, build);
  link.onSetup(({ planktonColumn }) => hasPlankton === Boolean(planktonColumn) || build());
  link.onFrame(({ status: { populations, plankton: cells } }) => {
    setText(plankton, grouped(cells ?? 0));
    for (const name in populations) setText(counts[name], grouped(populations[name]));
  });
}

/** @param {number} id @param {(Node | string)[]} entry @param {Charts} charts */
function lineSwitch(id, entry, charts) {
  const button = make("button", { title: "Hide or show its line on the chart" }, ...entry);
  setPressed(button, charts.shows(id));
  button.addEventListener("click", () => {
    charts.toggle(id);
    setPressed(button, charts.shows(id));
  });
  return button;
}

/** A headline and the rest. Only an ocean with both prey and predators can cycle or be steady.
 * @param {Verdict} verdict @param {import("./facts.js").Setup} setup @returns {string[]} */
function inWords({ outcome, period, lag }, { losses, hasBothGroups }) {
  /** @type {Record<string, string[]>} */
  const words = {
    oscillating: ["Oscillating.", `Period ${period} steps; predators lag by ${lag}.`],
    steady: ["Steady.", "There is only noise round a level."],
    undecided: ["Undecided.", "So far a cycle cannot be told from noise."],
  };
  if (!hasBothGroups) return [losses[0], losses.slice(1).join(" ")];
  return [words[outcome][0], [...losses, words[outcome][1]].join(" ")];
}
