/** The dialog that adds, edits and removes a species. It stays open until the server agrees. */

import { post } from "../api.js";
import { byId, make, onClick, onSubmit, setText } from "../dom.js";
import { toast } from "../toast.js";
import { facts, numericTraits } from "./facts.js";
import { TraitField } from "./fields.js";
import { channelsOf } from "./sprites.js";
import { dinerOf, foodWeb } from "./web.js";

/** @import { Species } from "./facts.js" */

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
  /** @type {Map<string, TraitField>} */
  #traits = new Map();

  /** @param {import("../world/link.js").Link} link */
  constructor(link) {
    this.link = link;
    onClick("add-species", () => this.add());
    onClick("editor-remove", () => this.#remove());
    onSubmit("editor-form", () => this.#save());
    base.addEventListener("change", () => this.#takeAfterBase());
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
    this.#open(`Edit ${name.value.toLowerCase()}`, this.#edited.base);
  }

  /** @returns {Species[]} */
  get #present() {
    return this.link.setup.species;
  }

  /** Those in the ocean, then the stock species that are not. */
  get #bases() {
    const isAbsent = (/** @type {Species} */ s) => !this.#present.some((p) => p.name === s.name);
    return [...this.#present, ...facts.stock.filter(isAbsent)];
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
    this.#takeAfterBase();
    dialog.showModal();
  }

  /** An absent stock species is offered under its own name and colour. */
  #takeAfterBase() {
    const model = this.#model;
    const isAbsentStock = facts.stock.includes(model);
    if (!this.#edited && name.value === name.defaultValue) {
      name.value = name.defaultValue = isAbsentStock ? model.label : "";
    }
    colour.value = isAbsentStock ? model.colour : colour.defaultValue;
    this.#traits = new Map(numericTraits(model).map(([key, p]) => [key, new TraitField(key, p)]));
    byId("editor-traits").replaceChildren(...[...this.#traits.values()].map((f) => f.element));
    byId("editor-ticks").replaceChildren(...this.#tickLists(model));
    this.#preview();
  }

  /** @param {Species} model */
  #tickLists(model) {
    const creatures = this.#present.filter(({ isCreature }) => isCreature);
    const hunters = creatures.filter((each) => each.isHunter && each.name !== this.#edited?.name);
    const eaters = hunters.filter((each) => dinerOf(each).eats.includes(model.name));
    const { eats, shelters } = model.parameters;
    const eatenBy = eaters.map((each) => each.name);
    return [
      eats && tickList("eats", "Eats", creatures, eats.value),
      shelters && tickList("shelters", "Shelters", creatures, shelters.value),
      model.isCreature && hunters.length && tickList("eaten_by", "Eaten by", hunters, eatenBy),
    ].filter((list) => list instanceof HTMLElement);
  }

  #preview() {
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
      base: model.base,
      colour: colour.value,
      eats: ticked("eats"),
    };
    byId("editor-web").replaceChildren(foodWeb(model.isCreature ? [...diners, draft] : diners));
    byId("editor-traits").style.setProperty("--species", colour.value);
  }

  #save() {
    const model = this.#model;
    const lists = ["eats", "shelters"].filter((key) => key in model.parameters);
    const settings = Object.fromEntries([
      ...[...this.#traits].map(([key, field]) => [key, field.value]),
      ...lists.map((key) => [key, ticked(key)]),
      ...(symbol.value ? [["symbol", symbol.value]] : []),
      ["colour", colour.value],
    ]);
    const eaten_by = model.isCreature ? ticked("eaten_by") : null;
    if (this.#edited) {
      const names = {
        name: this.#edited.name,
        rename: name.value === this.#edited.label ? null : name.value,
      };
      return this.#make({ type: "edit_species", ...names, settings, eaten_by });
    }
    Object.assign(settings, { based_on: model.name, count: count.valueAsNumber });
    return this.#make({ type: "add_species", name: name.value, settings, eaten_by });
  }

  #remove() {
    return this.#make({ type: "remove_species", name: this.#model.name });
  }

  /** @param {object} change @returns {Promise<boolean>} whether it was made */
  async #make(change) {
    try {
      await post(`/api/ocean/${this.link.id}/change`, JSON.stringify({ change }));
      dialog.close();
      return true;
    } catch (refusal) {
      const textContent = /** @type {Error} */ (refusal).message;
      Object.assign(byId("editor-problem"), { textContent, hidden: false }).scrollIntoView();
      return false;
    }
  }
}

/** @param {string[]} colours @param {string[]} taken */
function mostDistinct(colours, taken) {
  /** @param {string} a @param {string} b */
  const apart = (a, b) => Math.hypot(...channelsOf(a).map((own, nth) => own - channelsOf(b)[nth]));
  const gaps = colours.map((one) => Math.min(...taken.map((other) => apart(one, other))));
  return colours[gaps.indexOf(Math.max(...gaps))];
}

/** @param {string} key @param {string} title @param {Species[]} species @param {string[]} chosen */
function tickList(key, title, species, chosen) {
  const ticks = species.map(({ name: value, label }) => {
    const state = { name: key, value, checked: chosen.includes(value) };
    const ariaLabel = `${title} ${label.toLowerCase()}`;
    const box = make("input", { type: "checkbox", ariaLabel, ...state });
    return make("label", { className: "tick" }, box, label);
  });
  return make("fieldset", { className: "row" }, make("legend", {}, title), ...ticks);
}

/** @param {string} key */
function ticked(key) {
  return new FormData(byId("editor-form", HTMLFormElement)).getAll(key).map(String);
}
