/** The settings that need a new ocean: counts, size and seed. They wait for a restart. */

import { byId, make, onClick, setText } from "../dom.js";
import { showPanel } from "../world/panels.js";
import { facts } from "./facts.js";
import { numberBox } from "./fields.js";

/** @import { Link } from "../world/link.js" */
/** @import { Parameter, Setup } from "./facts.js" */

const HINTS = { idle: "These take effect at a restart.", pending: "Restart to use these numbers." };

export class Restart {
  /** By key. @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  /** The counts that follow the size, until they are typed themselves. @type {Set<string>} */
  #following = new Set();
  #shown = "";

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
    onClick("try-again", () => link.send("restart") && link.send("play"));
    onClick("defaults", () => this.#fillWithDefaults());
  }

  /** What has been typed stays, until the ocean's own numbers change. @param {Setup} setup */
  #build(setup) {
    byId("keep-painting-tick").hidden = !setup.painted;
    const fields = fieldsOf(setup);
    const shown = JSON.stringify([setup.edition, fields]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#boxes.clear();
    this.#following = new Set(setup.species.map(({ parameters }) => parameters.count.key));
    byId("start-settings").replaceChildren(...fields.map((field) => this.#field(...field)));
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
    this.#following.delete(box.name);
    const { width, height } = this.#values();
    const growth = (width * height) / (this.link.setup.width * this.link.setup.height);
    for (const [key, count] of this.#boxes) {
      if (!this.#following.has(key) || !(growth > 0)) continue;
      count.valueAsNumber = Math.round(Number(count.defaultValue) * growth);
    }
    this.#markPending();
  }

  #fillWithDefaults() {
    const stock = facts.stock.map(({ parameters }) => parameters.count);
    for (const { key, default: usual } of [...this.link.setup.settings, ...stock]) {
      const box = this.#boxes.get(key);
      if (box) box.value = usual;
      this.#following.delete(key);
    }
    this.#markPending();
  }

  #markPending() {
    const boxes = [...this.#boxes.values()];
    const marked = boxes.filter((b) => b.classList.toggle("pending", b.value !== b.defaultValue));
    const hint = this.link.watching ? "How it began." : HINTS[marked.length ? "pending" : "idle"];
    setText(byId("restart-hint"), hint);
    byId("same-seed").classList.toggle("primary", marked.length > 0);
  }

  #values() {
    return Object.fromEntries([...this.#boxes].map(([key, box]) => [key, box.valueAsNumber]));
  }

  /** @param {boolean} withNewSeed */
  #restart(withNewSeed) {
    const [{ link }, { seed, ...settings }] = [this, this.#values()];
    const keep_painting = byId("keep-painting", HTMLInputElement).checked;
    const sent = link.send("restart", { settings, seed: withNewSeed ? null : seed, keep_painting });
    if (sent && link.frame?.status.stopped) link.send("play");
  }
}

/** @param {Setup} setup @returns {[string, Parameter][]} each with its caption */
function fieldsOf({ species, settings, seed }) {
  const whole = [...settings.filter(({ live }) => !live), { ...facts.seed, value: seed }];
  return [
    ...species.map(
      (each) => /** @type {[string, Parameter]} */ ([each.label, each.parameters.count]),
    ),
    ...whole.map((each) => /** @type {[string, Parameter]} */ ([each.label, each])),
  ];
}

/** @param {Link} link */
export function setUpPresets(link) {
  for (const button of document.querySelectorAll("[data-preset]")) {
    button.addEventListener("click", () => {
      link.send("preset", { name: button.getAttribute("data-preset") });
      showPanel("species");
      byId("about", HTMLDetailsElement).open = true;
      byId("species-panel").scrollTop = 0;
    });
  }
}
