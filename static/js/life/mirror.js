/** Mirror mode: each cell that is drawn gets its images. */

import { byId, onClick, setPressed } from "../dom.js";
import { drawAxes } from "./axes.js";
import { facts } from "./facts.js";

/** @import { Cell } from "../world/geometry.js" */

const ACROSS_ANY_SCREEN = 10_000;

export class Mirror {
  #group = byId("mirror-group", HTMLSelectElement);
  #between = byId("mirror-between", HTMLInputElement);
  /** @type {Cell | null} */
  #centre = null;

  /** @param {import("../world/stage.js").Stage} stage */
  constructor(stage) {
    /** @param {Cell | null} centre */
    const moveTo = (centre) => {
      this.#centre = this.#group.value ? centre : null;
      setPressed(byId("mirror"), this.#centre !== null);
      stage.redraw();
    };
    byId("mirror-panel").addEventListener("change", () =>
      moveTo(this.#centre ?? stage.camera.centre),
    );
    onClick("mirror-centre", () => moveTo(stage.camera.centre));
    stage.layers.push(() => {
      const axes = this.#orientations.flatMap((name) => facts.axes[name] ?? []);
      if (this.#centre) drawAxes(stage, this.#halves(this.#centre), axes, ACROSS_ANY_SCREEN);
    });
  }

  /** As the fill command takes it. */
  get setting() {
    const between = this.#between.checked;
    return this.#centre && { group: this.#group.value, ...this.#centre, between };
  }

  /** @param {Cell[]} cells @returns {Cell[]} */
  withImages(cells) {
    if (!this.#centre) return cells;
    const centre = this.#halves(this.#centre);
    const images = this.#orientations.flatMap((name) => {
      const [a, b, c, d] = facts.orientations[name].map(BigInt);
      return cells.map(({ x, y }) => {
        const [dx, dy] = [2n * x + 1n - centre.x, 2n * y + 1n - centre.y];
        return { x: (centre.x + a * dx + c * dy) >> 1n, y: (centre.y + b * dx + d * dy) >> 1n };
      });
    });
    return [...cells, ...images];
  }

  get #orientations() {
    return facts.groups[this.#group.value] ?? [];
  }

  /** @param {Cell} cell */
  #halves({ x, y }) {
    const intoCell = this.#between.checked ? 0n : 1n;
    return { x: 2n * x + intoCell, y: 2n * y + intoCell };
  }
}
