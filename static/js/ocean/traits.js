/** The controls that act live: a slider for each trait of each species, the edges and the reach. */

import { byId, make, onClick, setText } from "../dom.js";
import { newStroke } from "../world/link.js";
import { Throttle } from "../world/throttle.js";
import { onSpecies } from "./facts.js";
import { choiceField, TraitFields } from "./fields.js";
import { portrait } from "./sprites.js";

/** @import { Parameter, Setup, Species } from "./facts.js" */

const MILLISECONDS_BETWEEN_CHANGES = 200;

export class Traits {
  /** By key. @type {Map<string, {show: (value: any) => void}>} */
  #fields = new Map();
  /** Where to say that a diet has nothing to eat, by its key. @type {Map<string, HTMLElement>} */
  #lacks = new Map();
  #stroke = newStroke();

  /** @param {import("../world/link.js").Link} link @param {(species: Species) => void} edit */
  constructor(link, edit) {
    this.link = link;
    this.edit = edit;
    this.throttle = new Throttle(link, MILLISECONDS_BETWEEN_CHANGES);
    onSpecies(link, (species) => this.#build(species));
    link.onSetup(showAbout);
    link.onFrame(() => this.throttle.isSettled && this.#show(link.setup));
    onClick("defaults", () => link.send("defaults"));
  }

  /** @param {Species[]} species */
  #build(species) {
    /** @type {Parameter[]} */
    const settings = this.link.setup.settings;
    const creatures = species.filter(({ isCreature }) => isCreature);
    const scenery = species.filter(({ isCreature }) => !isCreature);
    this.#fields.clear();
    this.#lacks.clear();
    for (const id of ["add-species", "defaults"]) byId(id, HTMLButtonElement).disabled = false;
    byId("traits").replaceChildren(...creatures.map((each) => this.#card(each)));
    byId("scenery").replaceChildren(...scenery.map((each) => this.#card(each)));
    byId("geometry").replaceChildren(...settings.filter((s) => s.live).map((s) => this.#choice(s)));
  }

  /** @param {Species} species */
  #card(species) {
    const looks = { className: "quiet owner", ariaLabel: `Edit ${species.spoken}` };
    const edit = make("button", { ...looks, onclick: () => this.edit(species) }, "Edit");
    const name = make("b", {}, species.label);
    const heading = make("div", { className: "species-name" }, portrait(species), name, edit);
    const lack = make("p", { className: "caution", role: "status" });
    const card = make("div", {}, heading, this.#sliders(species), lack);
    this.#lacks.set(`${species.name}.eats`, lack);
    card.style.setProperty("--species", species.colour);
    return card;
  }

  /** @param {Species} species */
  #sliders(species) {
    const { fields, element } = new TraitFields(species, species.spoken);
    for (const field of fields.values()) {
      field.onInput = (value) => this.#set(field.parameter.key, value);
      field.onDone = () => this.#finish();
      this.#fields.set(field.parameter.key, field);
    }
    return element;
  }

  /** @param {Parameter} parameter */
  #choice(parameter) {
    const { select, element } = choiceField(parameter);
    select.addEventListener("change", () => {
      this.#set(parameter.key, parameter.choices[select.selectedIndex]);
      this.#finish();
    });
    const show = (/** @type {string | number} */ value) => {
      if (select.value !== String(value)) select.value = String(value);
    };
    this.#fields.set(parameter.key, { show });
    return element;
  }

  /** @param {string} key @param {string | number} value */
  #set(key, value) {
    this.throttle.send("alter", { change: { type: "set", key, value }, stroke: this.#stroke });
  }

  #finish() {
    this.throttle.flush();
    this.#stroke = newStroke();
  }

  /** @param {Setup} setup */
  #show({ settings, species, lacksOfFood }) {
    for (const [key, note] of this.#lacks) setText(note, lacksOfFood[key] ?? "");
    const traits = species.flatMap(({ parameters }) => Object.values(parameters));
    for (const { key, value } of [...settings, ...traits]) this.#fields.get(key)?.show(value);
  }
}

/** @param {Setup} setup */
function showAbout({ title, notes }) {
  byId("about").hidden = !notes;
  setText(byId("about-title"), `${title ?? "This ocean"}: what to notice`);
  setText(byId("about-notes"), notes ?? "");
}
