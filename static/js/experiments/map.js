/** The outcome map: a tile for each setting, the first parameter across and the second upward. */

import { byId, make, setText, swatch } from "../dom.js";
import { facts, settingsIn } from "./facts.js";

/** @typedef {import("./facts.js").Axis} Axis */

const MOST_ROOMY_TILES = 20; // on one side
const LABEL = { characterWidth: 8, height: 16, gap: 8 }; // in pixels

/** Settings are numbered as in a sweep: the second parameter changes fastest. */
export class OutcomeMap {
  #axes;
  #tiles;
  #height;

  /** @param {Axis[]} axes @param {(setting: number) => void} [onPick] absent for a preview */
  constructor(axes, onPick) {
    this.#axes = axes;
    this.#height = axes[1]?.values.length ?? 1;
    this.#tiles = Array.from({ length: settingsIn(axes) }, (_, setting) => {
      const tile = make(onPick ? "button" : "div", { className: "tile" }, make("span"));
      if (!onPick) return tile;
      tile.tabIndex = setting === this.#height - 1 ? 0 : -1;
      tile.addEventListener("click", () => onPick(setting));
      tile.onkeydown = (event) => this.#onKey(event, setting);
      return tile;
    });
    this.#layOut();
  }

  /** Such as "Prey lifespan 20, predator count 400". @param {number} setting */
  nameOf(setting) {
    const place = [Math.floor(setting / this.#height), setting % this.#height];
    const [first, ...rest] = this.#axes.map(
      ({ label, values }, n) => `${label} ${values[place[n]]}`,
    );
    return [first, ...rest.map((words) => words.toLowerCase())].join(", ");
  }

  /** @param {import("./measures.js").Look[]} looks @param {number | null} picked */
  paint(looks, picked) {
    for (const [setting, { stripes, text, words }] of looks.entries()) {
      const tile = this.#tiles[setting];
      tile.style.setProperty("--look", backgroundOf(stripes));
      setText(tile.children[0], text);
      tile.ariaLabel = tile.title = `${this.nameOf(setting)}: ${words}`;
      tile.ariaCurrent = setting === picked ? "true" : null;
    }
  }

  #layOut() {
    const [across, up] = this.#axes;
    const isDense = this.#axes.some(({ values }) => values.length > MOST_ROOMY_TILES);
    const grid = make("div", { className: isDense ? "grid dense" : "grid" });
    grid.style.setProperty("--columns", `${across.values.length}`);
    grid.style.setProperty("--rows", `${this.#height}`);
    for (let y = this.#height - 1; y >= 0; y--) {
      const line = across.values.map((_, x) => this.#tiles[x * this.#height + y]);
      grid.append(tick(up, y, "left"), ...line);
    }
    grid.append(make("span"), ...across.values.map((_, x) => tick(across, x, "below")));
    byId("map").replaceChildren(
      make("p", { className: "title upward" }, up?.label ?? ""),
      grid,
      make("p", { className: "title along" }, across.label),
    );
    new ResizeObserver(() => thinLabels(grid, this.#tiles[0])).observe(grid);
  }

  /** @param {KeyboardEvent} event @param {number} setting */
  #onKey(event, setting) {
    const [height, y] = [this.#height, setting % this.#height];
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: -height,
      ArrowRight: height,
      ArrowUp: y < height - 1 ? 1 : 0,
      ArrowDown: y > 0 ? -1 : 0,
    };
    const next = this.#tiles[setting + moves[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    for (const tile of this.#tiles) tile.tabIndex = tile === next ? 0 : -1;
    next.focus();
  }
}

/** @param {import("./measures.js").Group[]} groups */
export function showLegend(groups) {
  const lines = groups.map(({ title, entries }) => {
    const spans = entries.map(({ before = "", stripes, label }) => {
      const sample = swatch(stripes.length ? backgroundOf(stripes) : "var(--raised)");
      sample.classList.toggle("ramp", stripes.length > 1);
      return make("span", {}, before, sample, label);
    });
    return make("p", {}, make("strong", {}, title), ...spans);
  });
  byId("legend").replaceChildren(...lines);
}

/** Each lies under the ones before it. @param {import("./measures.js").Stripe[]} stripes */
export function backgroundOf(stripes) {
  const layers = stripes.map(({ colour, isHatched, end }) => {
    const image = isHatched
      ? `repeating-linear-gradient(135deg, ${colour} 0 5px, ${facts.hatching} 5px 6.5px)`
      : `linear-gradient(${colour}, ${colour})`;
    return `${image} left / ${100 * end}% 100% no-repeat`;
  });
  return layers.join() || "none";
}

/** @param {Axis | undefined} axis @param {number} n @param {string} side */
function tick(axis, n, side) {
  return make("span", { className: `value ${side}` }, `${axis?.values[n] ?? ""}`);
}

/** On a crowded side, only as many values are labelled as there is room for.
 * @param {HTMLElement} grid @param {HTMLElement} tile */
function thinLabels(grid, tile) {
  const [left, below] = [".left", ".below"].map((side) => [...grid.querySelectorAll(side)]);
  const longest = Math.max(...below.map((label) => label.textContent?.length ?? 0));
  const { width, height } = tile.getBoundingClientRect();
  showEvery(Math.ceil((longest * LABEL.characterWidth + LABEL.gap) / width), below);
  showEvery(Math.ceil(LABEL.height / height), left.toReversed());
}

/** @param {number} stride @param {Element[]} labels */
function showEvery(stride, labels) {
  for (const [n, label] of labels.entries()) label.classList.toggle("crowded", n % stride > 0);
}
