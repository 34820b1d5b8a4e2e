/** The settings that need a new ocean: counts, size and seed. They wait for a restart. */

import { byId, make, onClick, setText } from "../dom.js";
import { showPanel } from "../world/panels.js";
import { facts } from "./facts.js";
import { numberBox } from "./fields.js";

/** @import { Link, Parameter, Setup } from "./frame.js" */

const HINTS = { idle: "These take effect at a restart.", pending: "Restart to use these numbers." };

export class Restart {
  /** By key. @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  /** How many of a species go in a cell. Its count follows the size, until it is typed itself.
   * @type {Map<string, number>} */
  #densities = new Map();
  #shown = "";
  /** The boxes that stand a second time, in a lesson. @type {HTMLInputElement[]} */
  #twins = [];

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    const form = byId("restart-form", HTMLFormElement);
    link.onSetup((setup) => this.#build(setup));
    form.addEventListener("input", ({ target }) => this.#typed(target));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#restart(event.submitter?.id === "new-seed");
    });
    onClick("restart", () => this.press(false));
    onClick("defaults", () => {
      link.send("defaults");
      this.#fillWithDefaults();
    });
  }

  /** Restart from a button outside the form. A box that is wrong is shown instead.
   * @param {boolean} withNewSeed */
  async press(withNewSeed) {
    const form = byId("restart-form", HTMLFormElement);
    if (!this.#boxes.size) return;
    if (this.#isCleared) this.#refill();
    if (!form.checkValidity()) showPanel("species");
    if (form.reportValidity()) this.#restart(withNewSeed);
  }

  /** Make another box for a count, in a sentence. @param {Parameter} parameter */
  twin(parameter) {
    const twin = Object.assign(numberBox(parameter, parameter.label), { name: parameter.key });
    twin.addEventListener("input", () => {
      this.#fill(twin.name, twin.valueAsNumber);
      this.#typed(twin);
    });
    twin.addEventListener("keydown", ({ key }) => key === "Enter" && this.press(false));
    this.#twins.push(twin);
    this.#match(twin);
    const sentence = make("div", {}, "Starts with ", twin, " at a restart");
    return make("div", { className: "trait count" }, sentence);
  }

  /** @param {HTMLInputElement} twin */
  #match(twin) {
    const box = this.#boxes.get(twin.name);
    if (box && !Object.is(box.valueAsNumber, twin.valueAsNumber)) twin.value = box.value;
    twin.style.setProperty("--characters", String(twin.value.length));
  }

  /** What has been typed stays, until the ocean's own numbers change. @param {Setup} setup */
  #build(setup) {
    for (const id of ["add-species", "defaults"]) byId(id, HTMLButtonElement).disabled = false;
    byId("keep-painting-tick").hidden = !setup.painted;
    const fields = boxesOf(setup);
    const shown = JSON.stringify([setup.edition, fields.map(([name, { value }]) => [name, value])]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#boxes.clear();
    byId("start-settings").replaceChildren(...fields.map((field) => this.#field(...field)));
    const cells = setup.width * setup.height;
    const counts = setup.species.map(({ parameters }) => parameters.count);
    this.#densities = new Map(counts.map(({ key, value }) => [key, value / cells]));
    this.#markPending();
  }

  /** @param {string} caption @param {Parameter} parameter */
  #field(caption, parameter) {
    const box = numberBox(parameter, parameter.label);
    Object.assign(box, { name: parameter.key, defaultValue: parameter.value });
    this.#boxes.set(parameter.key, box);
    return make("label", { className: "field" }, make("span", {}, caption), box);
  }

  /** A larger ocean is filled as densely as this one. @param {EventTarget | null} box */
  #typed(box) {
    if (!(box instanceof HTMLInputElement)) return;
    this.#densities.delete(box.name);
    this.#scaleCounts();
  }

  #scaleCounts() {
    const { width, height } = this.#values();
    for (const [key, density] of width * height > 0 ? this.#densities : []) {
      this.#fill(key, Math.round(density * width * height));
    }
    this.#markPending();
  }

  /** Whether a restart would only give the same empty water again. */
  get #isCleared() {
    const { setup, frame } = this.link;
    const counts = setup.species.map(({ parameters }) => parameters.count.value);
    const hasAny = [...counts, ...Object.values(frame?.status.populations ?? {})].some(Boolean);
    return !hasAny && !setup.painted && !this.#isChanged;
  }

  get #isChanged() {
    return [...this.#boxes.values()].some((box) => box.value !== box.defaultValue);
  }

  #fillWithDefaults() {
    const { width, height } = this.link.setup.startingNumbers;
    this.#fill("width", width);
    this.#fill("height", height);
    this.#refill();
  }

  /** Set the counts to the densities that the ocean began with. A species that has no starting
   * number keeps its density, or the count that was typed. */
  #refill() {
    const { width, height, ...counts } = this.link.setup.startingNumbers;
    for (const [key, count] of Object.entries(counts)) {
      this.#densities.set(key, count / (width * height));
    }
    this.#scaleCounts();
  }

  /** @param {string} key @param {number} value */
  #fill(key, value) {
    const box = this.#boxes.get(key);
    if (box) box.valueAsNumber = value;
  }

  #markPending() {
    const boxes = [...this.#boxes.values()];
    const marked = boxes.filter((b) => b.classList.toggle("pending", b.value !== b.defaultValue));
    const hint = this.link.watching ? "How it began." : HINTS[marked.length ? "pending" : "idle"];
    setText(byId("restart-hint"), hint);
    byId("same-seed").classList.toggle("primary", marked.length > 0);
    byId("restart").classList.toggle("due", marked.length > 0);
    this.#twins = this.#twins.filter((twin) => twin.isConnected);
    for (const twin of this.#twins) this.#match(twin);
  }

  #values() {
    return Object.fromEntries([...this.#boxes].map(([key, box]) => [key, box.valueAsNumber]));
  }

  /** @param {boolean} withNewSeed */
  #restart(withNewSeed) {
    const sent = restart(this.link, withNewSeed ? null : this.#values().seed);
    if (sent && this.link.frame?.status.stopped) this.link.send("play");
  }
}

/** Every button that restarts obeys the boxes that were changed, and "Keep what is painted".
 * An embedded view has neither. @param {Link} link @param {number | null} seed */
export function restart(link, seed) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const changed = document.querySelectorAll("#start-settings .pending:not([name=seed])");
  const settings = Object.fromEntries([...changed].map((box) => [box.name, box.valueAsNumber]));
  const keep_painting = !document.querySelector("#keep-painting:not(:checked)");
  return link.send("restart", { settings, seed, keep_painting });
}

/** @param {Setup} setup @returns {[string, Parameter][]} each with its caption */
function boxesOf({ species, settings, seed }) {
  const whole = [...settings.filter(({ live }) => !live), { ...facts.seed, value: seed }];
  return [
    ...species.map(
      (each) => /** @type {[string, Parameter]} */ ([each.label, each.parameters.count]),
    ),
    ...whole.map((each) => /** @type {[string, Parameter]} */ ([each.label, each])),
  ];
}
