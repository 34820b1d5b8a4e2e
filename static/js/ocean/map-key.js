/** The key to a field's tint, and the choice of the field and the state that the map shows. */

import { byId, grouped, setText } from "../dom.js";
import { facts, fieldsOf, onSpecies, wordsOf } from "./facts.js";

/** @import { Link } from "./frame.js" */

const [fieldMenu, stateMenu] = ["shown-field", "shown-state"].map((id) =>
  byId(id, HTMLSelectElement),
);

export class MapKey {
  /** @param {Link} link @param {() => void} lookAgain */
  constructor(link, lookAgain) {
    this.link = link;
    this.lookAgain = lookAgain;
    onSpecies(link, (species) => {
      const states = species.flatMap((each) => each.states.map(({ name }) => name));
      offer(stateMenu, [...new Set(states)]);
      offer(
        fieldMenu,
        fieldsOf(link.setup).map(({ name }) => name),
      );
      byId("state-key").hidden = !species.some((each) => each.states.length > 1);
      this.#showField();
    });
    stateMenu.addEventListener("change", lookAgain);
    fieldMenu.addEventListener("change", () => this.showField(fieldMenu.value));
  }

  /** Part of the view. */
  get question() {
    return {
      ...(fieldMenu.value && { field: fieldMenu.value }),
      ...(stateMenu.value && { state: stateMenu.value }),
    };
  }

  /** Tint the water by a field. @param {string} name */
  showField(name) {
    fieldMenu.value = name;
    this.#showField();
    this.lookAgain();
  }

  #showField() {
    const [key, fields] = [byId("field-key"), fieldsOf(this.link.setup)];
    const field = fields.find(({ name }) => name === fieldMenu.value);
    key.hidden = !field;
    if (!field) return;
    key.title = field.help;
    fieldMenu.hidden = fields.length === 1;
    setText(byId("field-name"), fieldMenu.hidden ? wordsOf(field.name) : "");
    setText(byId("field-least"), grouped(field.least));
    setText(byId("field-most"), grouped(field.most));
    const strongest = Math.round(255 * facts.tint.strongest).toString(16);
    const ramp = `linear-gradient(90deg, ${field.colour}00, ${field.colour}${strongest})`;
    byId("field-ramp").style.backgroundImage = ramp;
  }
}

/** Fill a menu, and keep its choice if that is still on offer.
 * @param {HTMLSelectElement} menu @param {string[]} names */
function offer(menu, names) {
  const chosen = menu.value;
  menu.replaceChildren(
    ...names.map((name) => new Option(wordsOf(name), name, false, name === chosen)),
  );
}
