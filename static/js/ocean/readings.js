/** What the page says of the run: the legend with its counts, the verdict, and why it stopped. */

import { byId, grouped, make, onClick, setPressed, setText, swatch } from "../dom.js";
import { onSpecies } from "./facts.js";
import { onLines } from "./lines.js";
import { PLANKTON } from "./populations.js";
import { restart } from "./restart.js";
import { portrait } from "./sprites.js";

/** @import { Link, Setup, Verdict } from "./frame.js" */
/** @import { Populations } from "./populations.js" */

const EMPTY = "No creatures here. Paint some, or pick one of the Presets.";

/** @param {Link} link @param {Populations} chart */
export function setUpReadings(link, chart) {
  const mayPaint = !document.body.matches(".watching, .embedded");
  setUpLegend(link, chart);
  onClick("continue", () => link.send("play"));
  onClick("try-again", () => restart(link, null) && link.send("play"));
  link.onFrame(({ status, playing }) => {
    const [verdict, detail] = inWords(status.verdict, link.setup);
    setText(byId("verdict"), verdict);
    setText(byId("verdict-detail"), detail);
    const why = playing ? "" : status.stopped;
    byId("stopped").hidden = !why;
    setText(byId("stopped-why"), why);
    const isEmpty = !Object.values(status.populations).some(Boolean);
    setText(byId("notice"), isEmpty && !why && mayPaint ? EMPTY : "");
  });
}

/** @param {Link} link @param {Populations} chart */
function setUpLegend(link, chart) {
  /** @type {Record<string, HTMLElement>} */
  const counts = Object.create(null);
  const plankton = make("b");
  let hasPlankton = false;
  const build = () => {
    const { species, lines, planktonColumn } = link.setup;
    const creatures = lines.flatMap(({ id, name, label, colour, isRemoved, spans }) => {
      const present = species.find((each) => each.name === name);
      if (present) {
        counts[present.name] = make("b");
        return lineSwitch(id, [portrait(present), `${label} `, counts[present.name]], chart);
      }
      const words = `${label} (${isRemoved ? "removed" : "to come"})`;
      return spans.length ? lineSwitch(id, [swatch(colour), words], chart) : [];
    });
    if (planktonColumn)
      creatures.push(
        lineSwitch(PLANKTON, [swatch("var(--plankton)"), "Plankton ", plankton], chart),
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

/** @param {number} id @param {(Node | string)[]} entry @param {Populations} chart */
function lineSwitch(id, entry, chart) {
  const button = make("button", { title: "Hide or show its line on the chart" }, ...entry);
  setPressed(button, chart.shows(id));
  button.addEventListener("click", () => {
    chart.toggle(id);
    setPressed(button, chart.shows(id));
  });
  return button;
}

/** A headline and the rest. Only an ocean with both prey and predators can cycle or be steady.
 * @param {Verdict} verdict @param {Setup} setup @returns {string[]} */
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
