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
   * @param {boolean} alive false for the eraser
   */
  constructor(board, mirror, alive) {
    this.board = board;
    this.mirror = mirror;
    this.alive = alive;
  }

  /** @param {Cell} cell */
  down(cell) {
    if (this.#isTooFarOut()) return toast("Zoom in to draw: cells are too small here.");
    this.#stroke = newStroke();
    this.#last = cell;
    this.#paint([cell], this.alive && !this.board.isAlive(cell));
  }

  /** @param {Cell} cell */
  drag(cell) {
    if (!this.#last || same(cell, this.#last) || this.#isTooFarOut()) return;
    this.#paint(line(this.#last, cell), this.alive);
    this.#last = cell;
  }

  up() {
    this.#last = null;
  }

  #isTooFarOut() {
    return this.board.stage.camera.scale < SMALLEST_DRAWABLE;
  }

  /** @param {Cell[]} cells @param {boolean} alive */
  #paint(cells, alive) {
    this.board.paint(this.mirror.withImages(cells), alive, this.#stroke);
  }
}
