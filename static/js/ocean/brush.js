/** Painting and erasing. A stroke shows at once, and goes to the server once for each picture. */

import { byId, grouped, make, setPressed } from "../dom.js";
import { toast } from "../toast.js";
import { line, same } from "../world/geometry.js";
import { newStroke } from "../world/link.js";
import { facts, fieldsOf, onSpecies, planktonOf, wordsOf } from "./facts.js";
import { portrait } from "./sprites.js";

/** @import { Field, Species } from "./frame.js" */
/** @import { Cell } from "../world/geometry.js" */
/** @typedef {[number, number]} Place */
/** @typedef {object} Paint
 * @property {string} label
 * @property {string} spoken
 * @property {HTMLElement} picture
 * @property {string[]} keys by which to know it again, after a renaming too
 * @property {object} change to send, less its cells
 * @property {import("./cells.js").Dab} shows until the server answers
 * @property {Field} [field] whose value is the one in the box */

const MOST_CELLS_A_MESSAGE = 4000;
const ERASER = { change: { type: "paint", species: null }, shows: { code: 0 } };
const valueBox = byId("brush-value", HTMLInputElement);

export class Brush {
  #erasing = false;
  /** @type {Paint | undefined} */
  #paint;
  #hasPlankton = false;
  /** @type {Cell | null} */
  #last = null;
  #stroke = 0;
  /** @type {Map<number, Place>} */
  #unsent = new Map();

  /** @param {import("./sea.js").Sea} sea @param {import("./map-key.js").MapKey} mapKey */
  constructor(sea, mapKey) {
    this.sea = sea;
    this.mapKey = mapKey;
    onSpecies(sea.link, (species) => this.#offer(species));
    sea.link.onSetup((setup) => {
      if (this.#hasPlankton !== planktonOf(setup).value > 0) this.#offer(setup.species);
    });
    sea.link.onFrame(() => {
      for (const stroke of sea.link.pending) sea.cells.paint(stroke);
    });
    sea.stage.layers.unshift(() => this.#send());
  }

  /** Paint, or else erase, from now on. @param {boolean} erasing */
  use(erasing) {
    this.#erasing = erasing;
    byId("palette").hidden = erasing;
    valueBox.hidden = erasing || !this.#paint?.field;
  }

  /** The square that it covers. @param {Cell} cell */
  footprint({ x, y }) {
    const size = BigInt(byId("brush-size", HTMLSelectElement).value);
    return { x: x - size / 2n, y: y - size / 2n, width: size, height: size };
  }

  /** @param {Cell} cell */
  down(cell) {
    const field = this.#erasing ? undefined : this.#paint?.field;
    if (field) this.#prepareFor(field);
    this.#stroke = newStroke();
    this.#last = cell;
    this.#dab(cell);
  }

  /** Bring the field into sight, and the value to paint within its limits. @param {Field} field */
  #prepareFor({ name, least, most }) {
    this.mapKey.showField(name);
    if (valueBox.validity.valid) return;
    valueBox.valueAsNumber = valueBox.validity.rangeUnderflow ? least : most;
    const range = `from ${grouped(least)} to ${grouped(most)}`;
    toast(`${wordsOf(name)} goes ${range}, so this paints ${grouped(valueBox.valueAsNumber)}.`);
  }

  /** @param {Cell} cell */
  drag(cell) {
    const last = this.#last ?? cell;
    if (!same(last, cell)) for (const each of line(last, cell)) this.#dab(each);
    this.#last = cell;
  }

  up() {
    this.#last = null;
    this.#send();
  }

  /** @param {Cell} cell */
  #dab(cell) {
    const [left, top, size] = Object.values(this.footprint(cell)).map(Number);
    const { width = 0, height = 0 } = this.sea.link.setupIfAny ?? {};
    for (let y = Math.max(top, 0); y < Math.min(top + size, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + size, width); x++) {
        this.#unsent.set(y * width + x, [x, y]);
      }
    }
    this.sea.stage.redraw();
  }

  #send() {
    const [{ link, cells }, waiting] = [this.sea, [...this.#unsent.values()]];
    const { change, shows } = (!this.#erasing && this.#paint) || ERASER;
    this.#unsent.clear();
    while (waiting.length) {
      const places = waiting.splice(0, MOST_CELLS_A_MESSAGE);
      const fields = { change: { ...change, cells: places }, stroke: this.#stroke };
      if (!link.send("alter", fields, { places, ...shows })) return;
      cells.paint({ places, ...shows });
    }
  }

  /** @param {Species[]} species */
  #offer(species) {
    this.#hasPlankton = planktonOf(this.sea.link.setup).value > 0;
    const layer = this.#hasPlankton ? [false, true].map(planktonPaint) : [];
    const fields = fieldsOf(this.sea.link.setup).map(fieldPaint);
    const paints = [...species.map(speciesPaint), ...layer, ...fields];
    /** @param {Paint | undefined} chosen */
    const choose = (chosen) => {
      if (chosen?.field) offerValues(chosen.field, chosen.field.name !== this.#paint?.field?.name);
      this.#paint = chosen;
      this.use(this.#erasing);
      for (const [nth, button] of buttons.entries()) setPressed(button, paints[nth] === chosen);
    };
    const buttons = paints.map((each) => {
      const looks = { className: "quiet", title: each.label, ariaLabel: `Paint ${each.spoken}` };
      const button = make("button", { ...looks, type: "button" });
      button.addEventListener("click", () => {
        choose(each);
        if (each.field) this.mapKey.showField(each.field.name);
      });
      button.append(each.picture, make("span", {}, each.label));
      return button;
    });
    byId("palette").replaceChildren(...buttons);
    const same = this.#paint?.keys.map((key) => paints.find(({ keys }) => keys.includes(key)));
    choose(same?.find(Boolean) ?? paints[0]);
  }
}

/** @param {Species} species @returns {Paint} */
function speciesPaint(species) {
  const { name, label, spoken, code, base } = species;
  const [change, keys] = [{ type: "paint", species: name }, [name, `${code} ${base}`]];
  return { label, spoken, picture: portrait(species), keys, change, shows: { code } };
}

/** @param {boolean} bare @returns {Paint} */
function planktonPaint(bare) {
  const [label, spoken] = bare ? ["Bare water", "bare water"] : ["Plankton", "plankton"];
  const picture = make("i", { className: "portrait patch" });
  picture.style.backgroundColor = bare ? "var(--depths)" : "var(--plankton-water)";
  return {
    label,
    spoken,
    picture,
    keys: [`(${label})`],
    change: { type: "paint_plankton", bare },
    shows: { bare },
  };
}

/** @param {Field} field @returns {Paint} */
function fieldPaint(field) {
  const [{ name, least, most, colour }, label] = [field, wordsOf(field.name)];
  const picture = make("i", { className: "portrait patch" });
  picture.style.backgroundColor = colour;
  return {
    label,
    spoken: name.replaceAll("_", " "),
    picture,
    keys: [`(field ${name})`],
    field,
    get change() {
      return { type: "paint_field", field: name, value: valueBox.valueAsNumber };
    },
    get shows() {
      const share = (valueBox.valueAsNumber - least) / (most - least);
      return { field: name, level: Math.round(share * (facts.tint.levels - 1)) };
    },
  };
}

/** Fit the box to a field. A newly chosen one starts at the end that differs from its default.
 * @param {Field} field @param {boolean} isNew */
function offerValues({ least, most, default: usual }, isNew) {
  Object.assign(valueBox, { min: least, max: most });
  if (isNew) valueBox.valueAsNumber = usual === most ? least : most;
}
