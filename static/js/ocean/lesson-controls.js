/** Under each passage of a lesson, the sliders and counts that it names in bold. */

import { make, onClick } from "../dom.js";
import { passages, plainName } from "../world/lesson-names.js";
import { onSpecies } from "./facts.js";
import { portrait } from "./sprites.js";
import { wordsRound } from "./trait-words.js";
import { everyParameter } from "./traits.js";

/** @import { Link, Parameter, Setup } from "./frame.js" */
/** @import { Restart } from "./restart.js" */
/** @import { Traits } from "./traits.js" */

const NEW_SEED = "Restart, new seed";
const SPEED_OF_PLAY = plainName("Speed");

/** @param {Link} link @param {Traits} traits @param {Restart} restart */
export function setUpLessonControls(link, traits, restart) {
  /** @param {Parameter} parameter */
  const cardOf = (parameter) => {
    const owner = ownerOf(parameter, link.setup);
    const control = parameter.live ? traits.twin(parameter, owner.spoken) : restart.twin(parameter);
    const heading = make("div", { className: "species-name" }, ...owner.heading);
    const card = make("fieldset", { disabled: link.watching }, heading, control);
    card.style.setProperty("--species", owner.colour);
    return card;
  };
  for (const { names, room } of passages) {
    const cards = room.appendChild(make("div", { className: "cards" }));
    onSpecies(link, () => cards.replaceChildren(...namedIn(names, link.setup).map(cardOf)));
    if (!names.includes(plainName(NEW_SEED))) continue;
    const button = room.appendChild(make("button", { className: "owner" }, NEW_SEED));
    onClick(button, () => restart.press(true));
  }
}

/** A trait that is named without its species is shown for each one that has it.
 * "Speed" alone is the slider beside Play, and not how far a fish swims.
 * @param {string[]} names @param {Setup} setup */
function namedIn(names, setup) {
  const owned = everyParameter(setup).filter(({ key }) => key.includes("."));
  const numbers = owned.filter(({ kind }) => kind === "number");
  const wanted = names.filter((name) => name !== SPEED_OF_PLAY);
  return numbers.filter((each) => namesOf(each).some((name) => wanted.includes(name)));
}

/** It goes by its key, or by the first words of its sentence. @param {Parameter} parameter */
function namesOf(parameter) {
  const [owner, trait] = parameter.key.split(".");
  const own = [trait, wordsRound(parameter)[0]];
  return [parameter.label, ...own.flatMap((name) => [name, `${owner} ${name}`])].map(plainName);
}

/** @param {Parameter} parameter @param {Setup} setup */
function ownerOf({ key, species: name }, { species, ownOcean }) {
  const found = species.find((each) => each.name === name);
  const label = found?.label ?? (ownOcean?.keys.includes(key) ? ownOcean.label : "Plankton");
  return {
    heading: [...(found ? [portrait(found)] : []), make("b", {}, label)],
    spoken: found?.spoken ?? label.toLowerCase(),
    colour: found?.colour ?? "var(--accent)",
  };
}
