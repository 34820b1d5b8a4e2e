/** The controls that act live: a slider for each trait of each species, the edges and the reach. */

import { byId, make, setText, swatch } from "../dom.js";
import { newStroke } from "../world/link.js";
import { Throttle } from "../world/throttle.js";
import { isChanged, onSpecies, planktonOf } from "./facts.js";
import { choiceField, genesField, TraitField, TraitFields } from "./fields.js";
import { portrait } from "./sprites.js";

/** @import { Link, Parameter, Setup, Species } from "./frame.js" */

const MILLISECONDS_BETWEEN_CHANGES = 200;
const FOLDS = ["food", "senses", "evolution"];

export class Traits {
  /** By key. @type {Map<string, {show: (value: any) => void}>} */
  #fields = new Map();
  /** Each with the name of its species. @type {[string, TraitFields][]} */
  #groups = [];
  /** The fields that stand a second time, in a lesson. @type {TraitField[]} */
  #twins = [];
  /** Where to say that there is nothing to eat, by the key to mend.
   * @type {Map<string, HTMLElement>} */
  #lacks = new Map();
  /** @type {Setup | null} */
  #shown = null;
  /** A seed and a title. @type {unknown[]} */
  #unfoldedFor = [];
  #stroke = newStroke();

  /** @param {Link} link @param {(species: Species) => void} [edit] */
  constructor(link, edit) {
    this.link = link;
    this.edit = edit;
    this.throttle = new Throttle(link, MILLISECONDS_BETWEEN_CHANGES);
    onSpecies(link, (species) => this.#build(species));
    link.onSetup(showAbout);
    link.onSetup((setup) => this.#unfold(setup));
    link.onFrame(() => this.throttle.isSettled && this.#show(link.setup));
  }

  /** Make another slider for a trait, which works until the species change.
   * @param {Parameter} parameter @param {string} owner as it is spoken */
  twin(parameter, owner) {
    const field = this.#sending(new TraitField(parameter.key.split(".")[1], parameter, owner));
    this.#twins.push(field);
    followSetup(field, this.link.setup);
    return field.element;
  }

  /** @param {Species[]} species */
  #build(species) {
    this.#twins = [];
    /** @type {Parameter[]} */
    const choices = this.link.setup.settings.filter(({ choices }) => choices);
    const creatures = species.filter(({ isCreature }) => isCreature);
    const scenery = species.filter(({ isCreature }) => !isCreature);
    [this.#fields, this.#lacks, this.#groups, this.#shown] = [new Map(), new Map(), [], null];
    const cards = creatures.map((each) => this.#card(each));
    byId("traits").replaceChildren(...this.#oceanCard(this.link.setup), ...cards);
    byId("scenery").replaceChildren(...scenery.map((each) => this.#card(each)));
    byId("geometry").replaceChildren(...choices.map((each) => this.#choice(each)));
    for (const group of FOLDS) {
      byId(`${group}-traits`).replaceChildren(...creatures.map((each) => this.#card(each, group)));
    }
    byId("food-traits").prepend(this.#planktonCard(planktonOf(this.link.setup)));
  }

  /** @param {Species} species @param {string} [group] */
  #card(species, group) {
    const looks = { className: "quiet owner", ariaLabel: `Edit ${species.spoken}` };
    const edit = make("button", { ...looks, onclick: () => this.edit?.(species) }, "Edit");
    const name = [portrait(species), make("b", {}, species.label)];
    if (this.edit && !group) name.push(edit);
    const card = make("div", {}, make("div", { className: "species-name" }, ...name));
    if (group === "evolution") card.append(this.#genes(species.parameters.evolves));
    card.append(this.#sliders(species, group));
    if (!group || group === "food")
      card.append(this.#lack(`${species.name}.${group ? "gain" : "eats"}`));
    card.style.setProperty("--species", species.colour);
    return card;
  }

  /** The sliders of the ocean's own class, if it has any. @param {Setup} setup */
  #oceanCard({ ownOcean, settings }) {
    if (!ownOcean?.keys.length) return [];
    const own = settings.filter(({ key }) => ownOcean.keys.includes(key));
    const owner = ownOcean.label.toLowerCase();
    const fields = own.map((each) => new TraitField(each.key.split(".")[1], each, owner));
    const heading = make("div", { className: "species-name" }, make("b", {}, ownOcean.label));
    const card = make("div", {}, heading, ...fields.map((field) => this.#wired(field).element));
    card.style.setProperty("--species", "var(--accent)");
    return [card];
  }

  /** @param {Parameter} parameter */
  #planktonCard(parameter) {
    const name = [swatch("var(--plankton)"), make("b", {}, "Plankton")];
    const field = this.#wired(new TraitField("regrow_after", parameter, "the plankton"));
    const heading = make("div", { className: "species-name" }, ...name);
    const card = make("div", {}, heading, field.element, this.#lack(parameter.key));
    card.style.setProperty("--species", "var(--plankton)");
    return card;
  }

  /** @param {string} key */
  #lack(key) {
    const note = make("p", { className: "caution", role: "status" });
    this.#lacks.set(key, note);
    return note;
  }

  /** @param {Species} species @param {string} [group] */
  #sliders(species, group) {
    const sliders = new TraitFields(species, species.spoken, group);
    for (const field of sliders.fields.values()) this.#wired(field);
    this.#groups.push([species.name, sliders]);
    return sliders.element;
  }

  /** @param {TraitField} field */
  #wired(field) {
    this.#fields.set(field.parameter.key, field);
    return this.#sending(field);
  }

  /** @param {TraitField} field */
  #sending(field) {
    field.onInput = (value) => this.#set(field.parameter.key, value);
    field.onDone = () => this.#finish();
    return field;
  }

  /** @param {Parameter} parameter */
  #genes(parameter) {
    const field = genesField(parameter, (traits) => {
      this.#set(parameter.key, traits);
      this.#finish();
    });
    this.#fields.set(parameter.key, field);
    return field.element;
  }

  /** @param {Parameter} parameter */
  #choice(parameter) {
    const { select, element } = choiceField(parameter);
    select.addEventListener("change", () => {
      this.#set(parameter.key, (parameter.choices ?? [])[select.selectedIndex]);
      this.#finish();
    });
    const show = (/** @type {string | number} */ value) => {
      if (select.value !== String(value)) select.value = String(value);
    };
    this.#fields.set(parameter.key, { show });
    return element;
  }

  /** @param {string} key @param {string | number | string[]} value */
  #set(key, value) {
    this.#shown = null; // if it is refused, the control must go back
    this.throttle.send("alter", { change: { type: "set", key, value }, stroke: this.#stroke });
  }

  #finish() {
    this.throttle.flush();
    this.#stroke = newStroke();
  }

  /** @param {Setup} setup */
  #show(setup) {
    if (setup === this.#shown) return;
    this.#shown = setup;
    for (const [key, note] of this.#lacks) setText(note, setup.lacksOfFood[key] ?? "");
    for (const { key, value } of everyParameter(setup)) this.#fields.get(key)?.show(value);
    for (const field of this.#twins) followSetup(field, setup);
    const byName = new Map(setup.species.map((each) => [each.name, each]));
    for (const [name, sliders] of this.#groups)
      sliders.follow(/** @type {Species} */ (byName.get(name)));
  }

  /** A new ocean opens the folds that it uses, and another preset closes the rest.
   * @param {Setup} setup */
  #unfold(setup) {
    const [{ seed, title }, all] = [setup, everyParameter(setup)];
    const inUse = FOLDS.filter((fold) =>
      all.some((each) => each.group === fold && isChanged(each)),
    );
    const [lastSeed, lastTitle] = this.#unfoldedFor;
    this.#unfoldedFor = [seed, title];
    for (const fold of seed === lastSeed && title === lastTitle ? [] : FOLDS) {
      const details = byId(`${fold}-fold`, HTMLDetailsElement);
      details.open = inUse.includes(fold) || (details.open && title === lastTitle);
    }
  }
}

/** @param {TraitField} field @param {Setup} setup */
function followSetup(field, setup) {
  const { key, species } = field.parameter;
  const now = everyParameter(setup).find((each) => each.key === key) ?? field.parameter;
  const genes = setup.species.find(({ name }) => name === species)?.genes ?? [];
  field.show(now.value);
  field.explain(now.idle ?? "", genes.includes(key.split(".")[1]));
}

/** @param {Setup} setup */
export function everyParameter({ settings, species }) {
  return [...settings, ...species.flatMap(({ parameters }) => Object.values(parameters))];
}

/** @param {Setup} setup */
function showAbout({ title, notes }) {
  byId("about").hidden = !notes;
  setText(byId("about-title"), `${title ?? "This ocean"}: what to notice`);
  setText(byId("about-notes"), notes ?? "");
}
