/** Mirror mode: each cell that is drawn gets its images. */

import { byId, onClick, setPressed } from "../dom.js";
import { middle } from "../world/geometry.js";
import { drawAxes } from "./axes.js";
import { facts } from "./facts.js";
import { HEXAGONAL_ORIENTATIONS } from "./hexagons.js";

/** @import { Cell } from "../world/geometry.js" */

const ACROSS_ANY_SCREEN = 10_000;

export class Mirror {
  #group = byId("mirror-group", HTMLSelectElement);
  #between = byId("mirror-between", HTMLInputElement);
  /** @type {Cell | null} */
  #centre = null;
  /** Whether the axes run between columns, and between rows. */
  #isBetween = [false, false];
  /** New edges put the axes back in the board's middle. @type {string | undefined} */
  #edges;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    const { stage } = board;
    this.#group.addEventListener("change", () => this.#moveTo(this.#centre));
    this.#between.addEventListener("change", () => {
      this.#isBetween.fill(this.#between.checked);
      stage.redraw();
    });
    board.link.onSetup(({ isHexagonal, topology }) => {
      this.#offerGroups(isHexagonal);
      if (topology && topology.spelling !== this.#edges) this.#moveTo(null);
      this.#edges = topology?.spelling;
    });
    onClick("mirror-centre", () => this.#moveTo(stage.camera.centre));
    stage.layers.push(() => {
      const axes = this.#orientations.flatMap((name) => facts.axes[name] ?? []);
      if (this.#centre) drawAxes(stage, this.#halves(this.#centre), axes, ACROSS_ANY_SCREEN);
    });
  }

  /** As the fill command takes it. */
  get setting() {
    const between = this.#betweenOnGrid;
    return this.#centre && { group: this.#group.value, ...this.#centre, between };
  }

  /** Only those that take hexagons to hexagons. @param {boolean} isHexagonal */
  #offerGroups(isHexagonal) {
    for (const option of this.#group.options) {
      const fits = (facts.groups[option.value] ?? []).every((name) =>
        HEXAGONAL_ORIENTATIONS.includes(name),
      );
      option.disabled = isHexagonal && !fits;
    }
    if (!this.#group.selectedOptions[0].disabled) return;
    this.#group.value = "";
    this.#moveTo(null);
  }

  /** @param {Cell | null} centre by default a bounded board's own, or else the view's */
  #moveTo(centre) {
    const { stage, link } = this.board;
    const area = link.setupIfAny?.topology?.size.includes(0) ? null : this.board.area;
    if (!centre && area && this.#group.value) {
      this.#isBetween = [area.width % 2n === 0n, area.height % 2n === 0n];
      this.#between.checked = this.#isBetween.includes(true);
    }
    const chosen = centre ?? (area ? middle(area) : stage.camera.centre);
    this.#centre = this.#group.value ? chosen : null;
    setPressed(byId("mirror"), this.#centre !== null);
    stage.redraw();
  }

  /** What swaps rows and columns must treat them alike, or its images would miss the grid. */
  get #betweenOnGrid() {
    const swaps = this.#orientations.some((name) => !facts.orientations[name][0]);
    return swaps ? [this.#between.checked, this.#between.checked] : this.#isBetween;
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
    const [across, down] = this.#betweenOnGrid.map((isBetween) => (isBetween ? 0n : 1n));
    return { x: 2n * x + across, y: 2n * y + down };
  }
}
