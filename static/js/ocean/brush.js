/** Painting and erasing. A stroke shows at once, and goes to the server once for each picture. */

import { byId, make, setPressed } from "../dom.js";
import { line, same } from "../world/geometry.js";
import { newStroke } from "../world/link.js";
import { onSpecies } from "./facts.js";
import { portrait } from "./sprites.js";

/** @import { Cell } from "../world/geometry.js" */
/** @import { Species } from "./facts.js" */
/** @typedef {[number, number]} Place */

const MOST_CELLS_A_MESSAGE = 4000;

export class Brush {
  erasing = false;
  /** @type {Species | undefined} */
  #species;
  /** @type {Cell | null} */
  #last = null;
  #stroke = 0;
  /** @type {Map<number, Place>} */
  #unsent = new Map();

  /** @param {import("./sea.js").Sea} sea */
  constructor(sea) {
    this.sea = sea;
    onSpecies(sea.link, (species) => this.#offer(species));
    sea.link.onFrame(() => {
      for (const { places, code } of sea.link.pending) sea.cells.paint(places, code);
    });
    sea.stage.layers.unshift(() => this.#send());
  }

  /** The square that it covers. @param {Cell} cell */
  footprint({ x, y }) {
    const size = BigInt(byId("brush-size", HTMLSelectElement).value);
    return { x: x - size / 2n, y: y - size / 2n, width: size, height: size };
  }

  /** @param {Cell} cell */
  down(cell) {
    this.#stroke = newStroke();
    this.#last = cell;
    this.#dab(cell);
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
    const { width = 0, height = 0 } = this.sea.link.setup ?? {};
    for (let y = Math.max(top, 0); y < Math.min(top + size, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + size, width); x++) {
        this.#unsent.set(y * width + x, [x, y]);
      }
    }
    this.sea.stage.redraw();
  }

  #send() {
    const [{ link, cells }, waiting] = [this.sea, [...this.#unsent.values()]];
    const { name = null, code = 0 } = (!this.erasing && this.#species) || {};
    this.#unsent.clear();
    while (waiting.length) {
      const places = waiting.splice(0, MOST_CELLS_A_MESSAGE);
      const change = { type: "paint", species: name, cells: places };
      if (!link.send("alter", { change, stroke: this.#stroke }, { places, code })) return;
      cells.paint(places, code);
    }
  }

  /** @param {Species[]} species */
  #offer(species) {
    /** @param {Species | undefined} chosen */
    const choose = (chosen) => {
      this.#species = chosen;
      for (const [nth, button] of buttons.entries()) setPressed(button, species[nth] === chosen);
    };
    const buttons = species.map((each) => {
      const looks = {
        type: /** @type {const} */ ("button"),
        className: "quiet",
        title: each.label,
      };
      const named = { ariaLabel: `Paint ${each.spoken}`, onclick: () => choose(each) };
      return make("button", { ...looks, ...named }, portrait(each), make("span", {}, each.label));
    });
    byId("palette").replaceChildren(...buttons);
    const { name, code, base } = this.#species ?? {};
    const renamed = species.find((each) => each.code === code && each.base === base);
    choose(species.find((each) => each.name === name) ?? renamed ?? species[0]);
  }
}
