/** One creature, ringed on the map and followed until it dies. */

import { byId, grouped, make, onClick, setText } from "../dom.js";
import { token } from "../theme.js";
import { portrait } from "./sprites.js";

/** @import { Species } from "./facts.js" */
/**
 * @typedef {object} Sighting
 * @property {number} id
 * @property {string} species
 * @property {number} x
 * @property {number} y
 * @property {number | null} age
 * @property {number | null} hunger
 * @property {[string, string][]} attributes those that Python code gave it
 */

const REACH_WHILE_RUNNING = 2; // cells; what was clicked has swum on by the time the server looks

export class Inspector {
  /** Part of the view. @type {{probe?: number[], reach?: number, follow?: number}} */
  question = {};
  /** @type {Sighting | null} */
  #seen = null;
  #seenAt = 0;
  #edition = 0;

  /** @param {import("./sea.js").Sea} sea */
  constructor({ link, stage }) {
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
  pick({ x, y }) {
    this.letGo();
    const reach = this.link.frame?.playing ? REACH_WHILE_RUNNING : 0;
    this.question = { probe: [Number(x), Number(y)], reach };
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
  #show({ species: name, x, y, age, hunger, attributes }, time) {
    /** @type {Species} */
    const species = this.link.setup.species.find((/** @type {Species} */ s) => s.name === name);
    const { lifespan, starve_after } = species.parameters;
    const lines = [
      ...(age === null ? [] : [["Age", `${grouped(age)} of ${grouped(lifespan.value)}`]]),
      ...(hunger === null
        ? []
        : [["Hunger", `${grouped(hunger)} of ${grouped(starve_after.value)}`]]),
      ["Cell", `${x}, ${y}`],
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

  /** @param {number} time */
  #mourn(time) {
    const last = `Gone. It was last seen at step ${grouped(this.#seenAt)}.`;
    setText(byId("inspector-end"), time < this.#seenAt ? "Not born yet." : last);
  }

  #drawRing() {
    if (!this.#seen) return;
    const { context, cellSize } = this.stage;
    const [left, top] = this.stage.corner({ x: BigInt(this.#seen.x), y: BigInt(this.#seen.y) });
    const radius = Math.max(cellSize, 10 * devicePixelRatio);
    context.beginPath();
    context.arc(left + cellSize / 2, top + cellSize / 2, radius, 0, 2 * Math.PI);
    for (const [colour, width] of /** @type {const} */ ([
      ["surface", 6],
      ["text", 2.5],
    ])) {
      Object.assign(context, { strokeStyle: token(colour), lineWidth: width * devicePixelRatio });
      context.stroke();
    }
  }
}
