/** What the page says of the run: the verdict, and why it stopped. */

import { byId, onClick, setText } from "../dom.js";
import { facts } from "./facts.js";
import { restart } from "./restart.js";

/** @import { Link, Setup, Verdict } from "./frame.js" */

const EMPTY = "No creatures here. Paint some, or pick one of the Presets.";

/** @param {Link} link */
export function setUpReadings(link) {
  const mayPaint = !document.body.matches(".watching, .embedded");
  onClick("continue", () => link.send("play"));
  onClick("try-again", () => restart(link, null) && link.send("play"));
  link.onFrame(({ status, playing, time }) => {
    const [verdict, detail] = inWords(status.verdict, link.setup, Number(time));
    setText(byId("verdict"), verdict);
    setText(byId("verdict-detail"), detail);
    const why = playing ? "" : status.stopped;
    byId("stopped").hidden = !why;
    setText(byId("stopped-why"), why);
    const isEmpty = !Object.values(status.populations).some(Boolean);
    setText(byId("notice"), isEmpty && !why && mayPaint ? EMPTY : "");
  });
}

/** A headline and the rest. Only an ocean with both prey and predators can cycle or be steady.
 * @param {Verdict} verdict @param {Setup} setup @param {number} step @returns {string[]} */
function inWords({ outcome, period, lag }, { losses, hasBothGroups }, step) {
  /** @type {Record<string, string[]>} */
  const words = {
    oscillating: ["Oscillating.", `Period ${period} steps; predators lag by ${lag}.`],
    steady: ["Steady.", "There is only noise round a level."],
    undecided: ["No verdict yet.", awaited(step)],
  };
  if (!hasBothGroups) return [losses[0], losses.slice(1).join(" ")];
  return [words[outcome][0], [...losses, words[outcome][1]].join(" ")];
}

/** Say what a verdict waits for. @param {number} step */
function awaited(step) {
  const fewest = facts.fewestStepsForVerdict;
  if (step < fewest) return `Waiting for step ${fewest} to look for a cycle.`;
  return "Waiting for more peaks, to tell a cycle from chance.";
}
