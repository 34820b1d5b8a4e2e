/** What the page says of the run: the legend with its counts, the verdict, and why it stopped. */

import { byId, grouped, make, onClick, setText } from "../dom.js";
import { onSpecies } from "./facts.js";
import { portrait } from "./sprites.js";

/** @typedef {{outcome: string, period: number | null, lag: number | null}} Verdict */

const EMPTY = "No creatures here. Paint some, or pick one of the Presets.";

/** @param {import("../world/link.js").Link} link */
export function setUpReadings(link) {
  setUpLegend(link);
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

/** @param {import("../world/link.js").Link} link */
function setUpLegend(link) {
  /** @type {Record<string, HTMLElement>} */
  const counts = Object.create(null);
  onSpecies(link, (species) => {
    const creaturesFirst = species.toSorted((a, b) => Number(b.isCreature) - Number(a.isCreature));
    const entries = creaturesFirst.map((each) => {
      counts[each.name] = make("b", { hidden: !each.isCreature });
      return make("li", {}, portrait(each), `${each.label} `, counts[each.name]);
    });
    byId("legend").replaceChildren(...entries);
  });
  link.onFrame(({ status: { populations } }) => {
    for (const name in populations) setText(counts[name], grouped(populations[name]));
  });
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
