/** The dialog that adds, edits and removes a species. It stays open until the server agrees. */

import { NoAnswer, post } from "../api.js";
import { byId, make, onClick, onSubmit, setText } from "../dom.js";
import { toast } from "../toast.js";
import { facts } from "./facts.js";
import { TraitFields } from "./fields.js";
import { distanceBetween } from "./sprites.js";
import { dinerOf, foodWeb } from "./web.js";

/** @import { Link, Species } from "./frame.js" */

const CELLS_FOR_EACH_NEWCOMER = 100;
const NEWCOMER = ""; // its name in the food web, which no species can have

const dialog = byId("editor-dialog", HTMLDialogElement);
const base = byId("editor-base", HTMLSelectElement);
const [name, colour, symbol, count] = ["name", "colour", "symbol", "count"].map((field) =>
  byId(`editor-${field}`, HTMLInputElement),
);

export class Editor {
  /** Null while a new one is being made. @type {Species | null} */
  #edited = null;
  /** @type {TraitFields | null} */
  #traits = null;
  /** What each field of an edited species held when the form was opened.
   * @type {Record<string, unknown>} */
  #atOpening = {};
  /** The same, but for the newer values that a refusal has told of.
   * @type {Record<string, unknown>} */
  #seen = {};
  #isColourChosen = false;
  #isWaiting = false;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    onClick("add-species", () => this.add());
    onClick("editor-remove", () => this.#remove());
    onSubmit("editor-form", () => this.#save());
    base.addEventListener("change", () => this.#takeAfterBase());
    colour.addEventListener("input", () => {
      this.#isColourChosen = true;
    });
    byId("editor-form").addEventListener("input", () => this.#preview());
  }

  add() {
    const { width, height } = this.link.setup;
    if (this.#present.length >= facts.mostSpecies) {
      return toast(`An ocean holds at most ${facts.mostSpecies} species.`);
    }
    const taken = this.#present.map((each) => each.colour);
    this.#edited = null;
    name.value = name.defaultValue = symbol.value = "";
    colour.defaultValue = mostDistinct(facts.spareColours, taken);
    count.valueAsNumber = Math.ceil((width * height) / CELLS_FOR_EACH_NEWCOMER);
    this.#open("A new species", "prey");
  }

  /** @param {Species} species */
  edit(species) {
    this.#edited = this.#present.find((each) => each.name === species.name) ?? species;
    name.value = this.#edited.label;
    colour.defaultValue = this.#edited.colour;
    symbol.value = this.#edited.parameters.symbol.value;
    this.#open(`Edit ${this.#edited.spoken}`, this.#edited.base);
  }

  /** @returns {Species[]} */
  get #present() {
    return this.link.setup.species;
  }

  /** Those in the ocean, then the classes and stock species that are not. @returns {Species[]} */
  get #bases() {
    const isAbsent = (/** @type {Species} */ s) => !this.#present.some((p) => p.name === s.name);
    return [...this.#present, ...this.link.setup.absentClasses, ...facts.stock.filter(isAbsent)];
  }

  /** The species whose traits the form started from. */
  get #model() {
    return this.#edited ?? this.#bases[base.selectedIndex];
  }

  /** @param {string} title @param {string} basedOn */
  #open(title, basedOn) {
    const isNew = !this.#edited;
    setText(byId("editor-dialog-title"), title);
    setText(byId("editor-save"), isNew ? "Add to the ocean" : "Save");
    base.replaceChildren(...this.#bases.map((each) => new Option(each.label, each.name)));
    base.value = basedOn;
    base.disabled = count.disabled = byId("editor-count-field").hidden = !isNew;
    byId("editor-remove").hidden = isNew;
    byId("editor-problem").hidden = true;
    this.#isColourChosen = false;
    this.#takeAfterBase();
    this.#atOpening = { ...this.#settings, eaten_by: ticked("eaten_by") };
    this.#seen = { ...this.#atOpening };
    dialog.showModal();
    dialog.scrollTop = 0;
  }

  /** An absent class or stock species is offered under its own name. */
  #takeAfterBase() {
    const model = this.#model;
    const isAbsent = !this.#present.includes(model);
    if (!this.#edited && name.value === name.defaultValue) {
      name.value = name.defaultValue = isAbsent ? model.label : "";
    }
    this.#traits = new TraitFields(model);
    byId("editor-traits").replaceChildren(this.#traits.element);
    byId("editor-ticks").replaceChildren(...this.#tickLists(model));
    this.#preview();
  }

  /** @param {Species} model */
  #tickLists(model) {
    const creatures = this.#present.filter(({ isCreature }) => isCreature);
    const hunters = creatures.filter((each) => each.isHunter && each.name !== this.#edited?.name);
    const like = creatures.some(({ name }) => name === model.name) ? model.name : model.base;
    const eaters = hunters.filter((each) => dinerOf(each).eats.includes(like));
    const { eats, shelters } = model.parameters;
    const eatenBy = eaters.map((each) => each.name);
    return [
      eats && tickList("eats", "Eats", creatures, eats.value),
      shelters && tickList("shelters", "Shelters", creatures, shelters.value),
      model.isCreature && hunters.length && tickList("eaten_by", "Eaten by", hunters, eatenBy),
    ].filter((list) => list instanceof HTMLElement);
  }

  /** A stock species that joins under its own name has its own colour, unless that is in use. */
  #offerColour() {
    const model = this.#model;
    const isStock = facts.stock.includes(model) && name.value.trim().toLowerCase() === model.spoken;
    const isFree = this.#present.every((each) => each.colour !== model.colour);
    colour.value = isStock && isFree ? model.colour : colour.defaultValue;
  }

  #preview() {
    if (!this.#isColourChosen) this.#offerColour();
    const [model, own] = [this.#model, this.#edited?.name ?? NEWCOMER];
    const others = this.#present.filter((each) => each.isCreature && each.name !== own);
    const diners = others.map(dinerOf).map((diner) => {
      const eats = diner.eats.filter((food) => food !== own);
      return { ...diner, eats: ticked("eaten_by").includes(diner.name) ? [...eats, own] : eats };
    });
    const label = name.value || "New species";
    const draft = {
      name: own,
      label,
      spoken: label,
      base: model.base,
      colour: colour.value,
      eats: ticked("eats"),
    };
    byId("editor-web").replaceChildren(foodWeb(model.isCreature ? [...diners, draft] : diners));
    byId("editor-traits").style.setProperty("--species", colour.value);
    this.#traits?.warn(name.value || "It");
  }

  /** What has no tick, such as an absent stock species in a diet, stays as it was. */
  get #settings() {
    const { parameters } = this.#model;
    const isAbsent = (/** @type {string} */ one) => !this.#present.some((p) => p.name === one);
    const lists = ["eats", "shelters"]
      .filter((key) => key in parameters)
      .map((key) => [key, [...ticked(key), ...parameters[key].value.filter(isAbsent)]]);
    const looks = { colour: colour.value, ...(symbol.value && { symbol: symbol.value }) };
    return { ...this.#traits?.values, ...Object.fromEntries(lists), ...looks };
  }

  #save() {
    return this.#edited ? this.#saveEdit(this.#edited) : this.#saveNewcomer(this.#model);
  }

  /** @param {Species} model */
  #saveNewcomer(model) {
    const [settings, { python }] = [this.#settings, model];
    const eaten_by = model.isCreature ? ticked("eaten_by") : null;
    const folded = Object.entries(model.parameters).filter(([, { group }]) => group);
    for (const [key, { value }] of folded) settings[key] = value;
    Object.assign(settings, { based_on: model.base, count: count.valueAsNumber });
    return this.#make({ type: "add_species", name: name.value, settings, eaten_by, python });
  }

  /** Only the fields that were changed here are sent, with what was seen of them.
   * @param {Species} edited */
  #saveEdit(edited) {
    const fields = Object.entries({ ...this.#settings, eaten_by: ticked("eaten_by") });
    const changed = fields.filter(([key, value]) => `${value}` !== `${this.#atOpening[key]}`);
    const { eaten_by = null, ...settings } = Object.fromEntries(changed);
    const seen = Object.fromEntries(changed.map(([key]) => [key, this.#seen[key]]));
    const rename = name.value.toLowerCase() === edited.label.toLowerCase() ? null : name.value;
    if (rename === null && name.value !== edited.label) settings.label = name.value;
    const change = { type: "edit_species", name: edited.name, rename, settings, eaten_by };
    return this.#make(change, seen);
  }

  /** After a refusal, saving again replaces what others have set. @param {Species} edited */
  #catchUpWith(edited) {
    const { parameters = {} } = this.#present.find((each) => each.name === edited.name) ?? {};
    for (const [key, { value }] of Object.entries(parameters)) {
      if (!Array.isArray(value)) this.#seen[key] = value;
    }
  }

  #remove() {
    return this.#make({ type: "remove_species", name: this.#model.name });
  }

  /** @param {object} change @param {object} [seen] @returns {Promise<boolean>} if it was made */
  async #make(change, seen) {
    if (this.#isWaiting) return false;
    this.#isWaiting = true;
    try {
      await post(`/api/ocean/${this.link.id}/change`, JSON.stringify({ change, seen }));
      dialog.close();
      return true;
    } catch (refusal) {
      showProblem(/** @type {Error} */ (refusal).message);
      if (this.#edited && !(refusal instanceof NoAnswer)) this.#catchUpWith(this.#edited);
      return false;
    } finally {
      this.#isWaiting = false;
    }
  }
}

/** It takes the focus, which the clicked button let go of, so that keys stay in the dialog.
 * @param {string} textContent */
function showProblem(textContent) {
  Object.assign(byId("editor-problem"), { textContent, hidden: false }).focus({
    preventScroll: true,
  });
}

/** @param {string[]} colours @param {string[]} taken */
function mostDistinct(colours, taken) {
  const gaps = colours.map((one) => Math.min(...taken.map((other) => distanceBetween(one, other))));
  return colours[gaps.indexOf(Math.max(...gaps))];
}

/** @param {string} key @param {string} title @param {Species[]} species @param {string[]} chosen */
function tickList(key, title, species, chosen) {
  const ticks = species.map(({ name: value, label, spoken }) => {
    const state = { name: key, value, checked: chosen.includes(value) };
    const ariaLabel = `${title} ${spoken}`;
    const box = make("input", { type: "checkbox", ariaLabel, ...state });
    return make("label", { className: "tick" }, box, label);
  });
  return make("fieldset", { className: "row" }, make("legend", {}, title), ...ticks);
}

/** @param {string} key */
function ticked(key) {
  return new FormData(byId("editor-form", HTMLFormElement)).getAll(key).map(String);
}
