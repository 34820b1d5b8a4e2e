/** The pencil and the eraser. */

import { toast } from "../toast.js";
import { line, same } from "../world/geometry.js";
import { newStroke } from "../world/link.js";

/** @import { Cell } from "../world/geometry.js" */

const SMALLEST_DRAWABLE = 0.25; // CSS pixels a cell

/** With the pencil a click toggles a cell, and a drag paints. */
export class Pencil {
  /** @type {Cell | null} */
  #last = null;
  #stroke = 0;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./mirror.js").Mirror} mirror
   * @param {() => number} state to draw in: 0 for the eraser
   */
  constructor(board, mirror, state) {
    this.board = board;
    this.mirror = mirror;
    this.state = state;
  }

  /** @param {Cell} cell */
  down(cell) {
    if (this.#isTooFarOut()) return toast("Zoom in to draw: cells are too small here.");
    this.#stroke = newStroke();
    this.#last = cell;
    this.#paint([cell], this.board.stateAt(cell) === this.state() ? 0 : this.state());
  }

  /** @param {Cell} cell */
  drag(cell) {
    if (!this.#last || same(cell, this.#last) || this.#isTooFarOut()) return;
    this.#paint(line(this.#last, cell), this.state());
    this.#last = cell;
  }

  up() {
    this.#last = null;
  }

  #isTooFarOut() {
    return this.board.stage.camera.scale < SMALLEST_DRAWABLE;
  }

  /** @param {Cell[]} cells @param {number} state */
  #paint(cells, state) {
    this.board.paint(this.mirror.withImages(cells), state, this.#stroke);
  }
}
