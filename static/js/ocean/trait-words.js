/** Each trait as a pupil would say it: a sentence round its number, with the unit. */

import { wordsOf } from "./facts.js";

/** @import { Parameter } from "./frame.js" */

/** The number stands at the #. @type {Map<string, string>} */
const SENTENCES = new Map([
  ["lifespan", "Lives for # steps"],
  ["breed_every", "Breeds every # steps"],
  ["starve_after", "Starves after # steps without food"],
  ["fed_for", "Stays fed for # steps after a meal"],
  ["gain", "Gains # energy from a meal"],
  ["breed_above", "Breeds above # energy"],
  ["dodge", "Dodges with a chance of #"],
  ["sight", "Sees # cells away"],
  ["attention", "Pays attention with a chance of #"],
  ["speed", "Swims # cells in a step"],
  ["dodge_cost", "Dodge costs # energy per unit"],
  ["sight_cost", "Sight costs # energy per cell"],
  ["speed_cost", "Speed costs # energy per unit"],
  ["mutation", "Mutates by up to # of a trait's range"],
]);
const PLANKTON = { key: "plankton.regrow_after", sentence: "Regrows after # steps" };

/** Give the words before a trait's number and after it. A model's own trait has just its name.
 * @param {Parameter} parameter @param {number} [value] */
export function wordsRound({ key, species }, value) {
  const trait = key.split(".")[1];
  const known = key === PLANKTON.key ? PLANKTON.sentence : species && SENTENCES.get(trait);
  const [before, after] = (known || `${wordsOf(trait)} #`).split("#").map((part) => part.trim());
  return [before, value === 1 ? after.replace(/^(step|cell)s/, "$1") : after];
}
