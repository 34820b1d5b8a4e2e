/** One creature, ringed on the map and followed until it dies. */

import { byId, grouped, make, onClick, setText } from "../dom.js";
import { token } from "../theme.js";
import { wordsOf } from "./facts.js";
import { portrait } from "./sprites.js";

/** @import { Sighting, Species } from "./frame.js" */

const REACH_WHILE_RUNNING = 2; // cells; what was clicked has swum on by the time the server looks

export class Inspector {
  /** Part of the view. @type {{probe?: number[], reach?: number, follow?: number}} */
  question = {};
  /** @type {Sighting | null} */
  #seen = null;
  #seenAt = 0;
  #edition = 0;

  /** @param {import("./sea.js").Sea} sea */
  constructor({ link, stage, swimmers }) {
    this.swimmers = swimmers;
    this.link = link;
    this.stage = stage;
    onClick("inspector-close", () => this.letGo());
    link.onSetup(({ edition }) => {
      if (edition !== this.#edition) this.letGo();
      this.#edition = edition;
    });
    link.onFrame(({ picture, time }) => this.#hear(picture, Number(time)));
    stage.layers.push(() => this.#drawRing());
  }

  /** @param {import("../world/geometry.js").Cell} cell */
  pick(cell) {
    const { x, y } = this.swimmers.cellShownAt({ x: Number(cell.x), y: Number(cell.y) });
    this.letGo();
    const reach = this.link.frame?.playing ? REACH_WHILE_RUNNING : 0;
    this.question = { probe: [x, y], reach };
  }

  letGo() {
    this.question = {};
    this.#seen = null;
    byId("inspector").hidden = true;
    this.stage.redraw();
  }

  /** @param {{probe: number[] | null, follow: number | null, found: Sighting | null}} answer
   * @param {number} time */
  #hear({ probe, follow, found }, time) {
    const asked = this.question;
    if (asked.probe && asked.probe.join() === probe?.join()) {
      this.question = found ? { follow: found.id } : {};
    } else if (asked.follow !== follow) return;
    if (found) this.#show(found, time);
    else if (follow !== null) this.#mourn(time);
    this.#seen = found;
  }

  /** @param {Sighting} found @param {number} time */
  #show(found, time) {
    const { species: name, x, y, age, hunger, energy, traits, states, fields, attributes } = found;
    const species = this.link.setup.species.find((each) => each.name === name);
    if (!species) return;
    const { lifespan, starve_after } = species.parameters;
    const lines = [
      ...(age === null ? [] : [["Age", `${grouped(age)} of ${grouped(lifespan.value)}`]]),
      ...(energy === null ? [] : [["Energy", energy.toFixed(1)]]),
      ...(hunger === null || energy !== null
        ? []
        : [["Hunger", `${grouped(hunger)} of ${grouped(starve_after.value)}`]]),
      ...states.map(([state, value]) => [wordsOf(state), value.replaceAll("_", " ")]),
      ...traits.map(([trait, value]) => [wordsOf(trait), briefly(value)]),
      ...(sightOf(found) ? [["Sees", this.#whatItSees(found, species)]] : []),
      ["Cell", `${x}, ${y}`],
      ...fields.map(([field, value]) => [`${wordsOf(field)} here`, briefly(value)]),
      ...attributes,
    ];
    const title = make("span", { className: "species-name" }, portrait(species), species.label);
    if (this.#seen?.species !== name) byId("inspector-name").replaceChildren(title);
    const terms = lines.flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]);
    byId("inspector-facts").replaceChildren(...terms);
    setText(byId("inspector-end"), "");
    byId("inspector").hidden = false;
    this.#seenAt = time;
  }

  /** @param {Sighting} found @param {Species} own */
  #whatItSees({ sees }, { isHunter }) {
    const all = this.link.setup.species;
    const names = all.filter(({ name }) => sees.some(([seen]) => seen === name));
    if (!sees.length) return isHunter ? "no food" : "no danger";
    const moves = this.#movesTo(sees[0][1], sees[0][2]);
    return `${names.map(({ spoken }) => spoken).join(", ")}, ${moves} away`;
  }

  /** @param {number} dx @param {number} dy */
  #movesTo(dx, dy) {
    const [across, down] = [Math.abs(dx), Math.abs(dy)];
    return this.#hasDiagonals ? Math.max(across, down) : across + down;
  }

  get #hasDiagonals() {
    const { settings } = this.link.setup;
    return settings.some(({ key, value }) => key === "neighbours" && value === 8);
  }

  /** The edge of its sight, and a line to each of the nearest that it sees.
   * @param {Sighting} seen @param {number} x @param {number} y its middle, on the canvas */
  #traceSight(seen, x, y) {
    const { context, cellSize } = this.stage;
    const far = (sightOf(seen) + 0.5) * cellSize;
    if (this.#hasDiagonals) context.rect(x - far, y - far, 2 * far, 2 * far);
    else {
      context.moveTo(x, y - far);
      for (const [dx, dy] of [
        [far, 0],
        [0, far],
        [-far, 0],
        [0, -far],
      ])
        context.lineTo(x + dx, y + dy);
    }
    const own = this.swimmers.placeOf(seen);
    for (const [, dx, dy] of seen.sees) {
      const other = this.swimmers.placeOf({ x: seen.x + dx, y: seen.y + dy });
      context.moveTo(x, y);
      context.lineTo(x + (other.x - own.x) * cellSize, y + (other.y - own.y) * cellSize);
    }
  }

  /** @param {number} time */
  #mourn(time) {
    const last = `Gone. It was last seen at step ${grouped(this.#seenAt)}.`;
    setText(byId("inspector-end"), time < this.#seenAt ? "Not born yet." : last);
  }

  #drawRing() {
    if (!this.#seen) return;
    const { context, cellSize } = this.stage;
    const { x, y } = this.swimmers.placeOf(this.#seen);
    const corner = this.stage.corner({ x: BigInt(this.#seen.x), y: BigInt(this.#seen.y) });
    const left = corner[0] + (x - this.#seen.x) * cellSize;
    const top = corner[1] + (y - this.#seen.y) * cellSize;
    const radius = Math.max(cellSize, 10 * devicePixelRatio);
    context.beginPath();
    context.arc(left + cellSize / 2, top + cellSize / 2, radius, 0, 2 * Math.PI);
    if (sightOf(this.#seen)) this.#traceSight(this.#seen, left + cellSize / 2, top + cellSize / 2);
    for (const [colour, width] of /** @type {const} */ ([
      ["surface", 6],
      ["text", 2.5],
    ])) {
      Object.assign(context, { strokeStyle: token(colour), lineWidth: width * devicePixelRatio });
      context.stroke();
    }
  }
}

/** The farthest that it may see. @param {Sighting} sighting */
function sightOf({ traits }) {
  return Math.ceil(traits.find(([trait]) => trait === "sight")?.[1] ?? 0);
}

/** @param {number} number */
function briefly(number) {
  return grouped(Math.abs(number) < 0.1 ? number : +number.toFixed(2));
}
