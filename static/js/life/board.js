/** The board as this page knows it: the latest picture, with its own fresh strokes on top. */

import { token } from "../theme.js";
import { holds, ONE_CELL, rectFrom } from "../world/geometry.js";
import { Bitmap } from "./bitmap.js";
import { facts } from "./facts.js";

/** @import { Cell, Rect } from "../world/geometry.js" */
/** @import { Link } from "../world/link.js" */
/** @import { Stage } from "../world/stage.js" */

const SMALLEST_GRID = 7; // CSS pixels a cell
const SMALLEST_MARKED = 3;

export class Board {
  bitmap = new Bitmap();
  /** Round the live cells. @type {Rect | null} */
  bounds = null;
  /** All of a bounded board. @type {Rect | null} */
  area = null;

  /** @param {Link} link @param {Stage} stage */
  constructor(link, stage) {
    this.link = link;
    this.stage = stage;
    link.onFrame(({ picture, pixels, status }) => {
      this.bitmap.load(picture, pixels);
      this.bounds = rectFrom(status.bounds);
      this.area = rectFrom(link.setup.area);
    });
    stage.layers.push(
      () => this.#drawGround(),
      () => this.drawCells(token("cell")),
      () => this.#drawFresh(),
      () => this.#drawFates(),
      () => this.#drawGrid(),
    );
  }

  /** Strokes that the picture does not show yet. @returns {{cells: Cell[], alive: boolean}[]} */
  get #fresh() {
    return this.link.pending;
  }

  /** @param {Cell} cell */
  isAlive(cell) {
    const has = (/** @type {Cell} */ { x, y }) => x === cell.x && y === cell.y;
    return this.#fresh.findLast(({ cells }) => cells.some(has))?.alive ?? this.bitmap.isAlive(cell);
  }

  /** @param {Cell[]} wanted @param {boolean} alive @param {number} stroke */
  paint(wanted, alive, stroke) {
    const inside = wanted.filter((cell) => !this.area || holds(this.area, cell));
    while (inside.length) {
      const cells = inside.splice(0, facts.mostPaintedCells / 4);
      const pairs = cells.map(({ x, y }) => [x, y]);
      if (!this.link.send("paint", { cells: pairs, alive, stroke }, { cells, alive })) return;
    }
    this.stage.redraw();
  }

  /** @param {Rect | null} shown */
  fit(shown = this.area ?? this.bounds) {
    if (shown) this.stage.camera.fit(shown, this.area ? { largest: 40, share: 0.92 } : {});
    else this.showOrigin();
  }

  /** Close enough to draw. */
  showOrigin() {
    this.stage.camera.fit({ x: -1n, y: -1n, width: 2n, height: 2n });
  }

  /** @param {string} colour */
  drawCells(colour) {
    const { area } = this.bitmap;
    if (area) this.bitmap.draw(this.stage.context, colour, this.stage.box(area));
  }

  #drawGround() {
    const { context, canvas } = this.stage;
    context.fillStyle = token(this.area ? "beyond" : "board");
    context.fillRect(0, 0, canvas.width, canvas.height);
    if (!this.area) return;
    this.stage.outline(this.area, token("muted"), { dashed: this.link.setup.edges === "torus" });
    context.fillStyle = token("board");
    context.fillRect(...this.stage.box(this.area));
  }

  #drawFresh() {
    const { stage } = this;
    for (const { cells, alive } of this.#fresh) {
      stage.context.fillStyle = token(alive ? "cell" : "board");
      for (const cell of cells) stage.context.fillRect(...stage.box({ ...cell, ...ONE_CELL }));
    }
  }

  /** A small dot where a cell will be born, a large one on a cell that will die. */
  #drawFates() {
    const [{ bitmap }, { context, cellSize, camera }] = [this, this.stage];
    if (this.link.frame?.picture.planes !== 2 || !bitmap.window) return;
    const [left, top] = this.stage.corner(bitmap.window);
    const isSmall = camera.scale < SMALLEST_MARKED;
    for (const [alive, colour, share] of FATES) {
      const [size, inset] = isSmall ? [cellSize, 0] : [cellSize * share, (1 - share) / 2];
      context.fillStyle = token(colour);
      for (let row = 0; row < bitmap.height; row++) {
        for (let column = 0; column < bitmap.width; column++) {
          if (bitmap.bit(column, row) !== alive || bitmap.bit(column, row, 1) === alive) continue;
          const [x, y] = [left + (column + inset) * cellSize, top + (row + inset) * cellSize];
          context.fillRect(Math.round(x), Math.round(y), Math.ceil(size), Math.ceil(size));
        }
      }
    }
  }

  #drawGrid() {
    const { context, canvas, camera, cellSize } = this.stage;
    if (camera.scale < SMALLEST_GRID) return;
    if (this.area) {
      context.beginPath();
      context.rect(...this.stage.box(this.area));
      context.clip();
    }
    const [left, top] = this.stage.corner(camera.visible());
    context.fillStyle = token("grid");
    for (let x = left; x < canvas.width; x += cellSize) {
      context.fillRect(Math.round(x), 0, 1, canvas.height);
    }
    for (let y = top; y < canvas.height; y += cellSize) {
      context.fillRect(0, Math.round(y), canvas.width, 1);
    }
  }
}

/** Alive now, colour, and the mark's share of the cell. @type {[number, string, number][]} */
const FATES = [
  [0, "born", 0.4],
  [1, "dying", 0.7],
];
