/** What the page says of the run: the legend with its counts, the verdict, and why it stopped. */

import { byId, grouped, make, onClick, setPressed, setText } from "../dom.js";
import { onSpecies } from "./facts.js";
import { portrait } from "./sprites.js";

/** @import { Charts } from "./charts.js" */
/** @typedef {{outcome: string, period: number | null, lag: number | null}} Verdict */

const EMPTY = "No creatures here. Paint some, or pick one of the Presets.";

/** @param {import("../world/link.js").Link} link @param {Charts} charts */
export function setUpReadings(link, charts) {
  setUpLegend(link, charts);
  onClick("continue", () => link.send("play"));
  link.onFrame(({ status, playing }) => {
    const [verdict, detail] = inWords(status.verdict);
    setText(byId("verdict"), verdict);
    setText(byId("verdict-detail"), detail);
    const why = playing ? "" : status.stopped;
    byId("stopped").hidden = !why;
    setText(byId("stopped-why"), why);
    const isEmpty = !Object.values(status.populations).some(Boolean);
    setText(byId("notice"), isEmpty && !why && !link.watching ? EMPTY : "");
    byId("undo", HTMLButtonElement).disabled = !status.canUndo;
  });
}

/** @param {import("../world/link.js").Link} link @param {Charts} charts */
function setUpLegend(link, charts) {
  /** @type {Record<string, HTMLElement>} */
  const counts = Object.create(null);
  onSpecies(link, (species) => {
    const creaturesFirst = species.toSorted((a, b) => Number(b.isCreature) - Number(a.isCreature));
    const entries = creaturesFirst.map((each) => {
      counts[each.name] = make("b", { hidden: !each.isCreature });
      const entry = [portrait(each), `${each.label} `, counts[each.name]];
      return make("li", {}, ...(each.isCreature ? [lineSwitch(each.name, entry, charts)] : entry));
    });
    byId("legend").replaceChildren(...entries);
  });
  link.onFrame(({ status: { populations } }) => {
    for (const name in populations) setText(counts[name], grouped(populations[name]));
  });
}

/** @param {string} name @param {(Node | string)[]} entry @param {Charts} charts */
function lineSwitch(name, entry, charts) {
  const button = make("button", { title: "Hide or show its line on the chart" }, ...entry);
  setPressed(button, charts.shows(name));
  button.addEventListener("click", () => {
    charts.toggle(name);
    setPressed(button, charts.shows(name));
  });
  return button;
}

/** @param {Verdict} verdict @returns {string[]} */
function inWords({ outcome, period, lag }) {
  /** @type {Record<string, string[]>} */
  const words = {
    oscillating: ["Oscillating.", `Period ${period} steps; predators lag by ${lag}.`],
    steady: ["Steady.", "There is only noise round a level."],
    undecided: ["Undecided.", "It is too early to tell a cycle from noise."],
    "predators-extinct": ["The predators died out.", ""],
    "prey-extinct": ["The prey died out.", ""],
  };
  return words[outcome];
}
