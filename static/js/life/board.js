/** The board as this page knows it: the latest picture, with its own fresh strokes on top. */

import { token } from "../theme.js";
import { holds, ONE_CELL, rectFrom } from "../world/geometry.js";
import { Bitmap } from "./bitmap.js";
import { drawEdges } from "./edges.js";
import { facts } from "./facts.js";
import { traceHexagon } from "./hexagons.js";

/** @import { Link } from "./frame.js" */
/** @import { Cell, Rect } from "../world/geometry.js" */
/** @import { Stage } from "../world/stage.js" */

const SMALLEST_GRID = 7; // CSS pixels a cell
const SMALLEST_MARKED = 3;
const SMALLEST_HEXAGON = 6;
const SMALLEST_HONEYCOMB = 12;
const FOR_A_MOUSE = { least: 4, usual: 16 };
const FOR_A_FINGER = { least: 14, usual: 24 };
const ORIGIN = { x: -1n, y: -1n, width: 2n, height: 2n };
const GRID_ON_ANY_GROUND = "#80808030";

export class Board {
  bitmap = new Bitmap();
  /** Round the live cells. @type {Rect | null} */
  bounds = null;
  /** Round those, and any trails and marks. @type {Rect | null} */
  extent = null;
  /** All of a bounded board. @type {Rect | null} */
  area = null;

  /** @param {Link} link @param {Stage} stage */
  constructor(link, stage) {
    this.link = link;
    this.stage = stage;
    link.onSetup(({ isHexagonal }) => Object.assign(stage.camera, { isHexagonal }));
    link.onFrame(({ picture, pixels, status }) => {
      this.bitmap.load(picture, pixels);
      this.bounds = rectFrom(status.bounds);
      this.extent = rectFrom(status.extent);
      this.area = rectFrom(link.setup.area);
    });
    stage.layers.push(
      () => this.#drawGround(),
      () => this.drawCells(),
      () => this.#drawFresh(),
      () => this.#drawFates(),
      () => this.#drawGrid(),
    );
  }

  /** Strokes that the picture does not show yet. @returns {{cells: Cell[], state: number}[]} */
  get #fresh() {
    return this.link.pending;
  }

  /** By state: the rule's own, or else the theme's. @returns {string[]} */
  get colours() {
    const [ground, live, ...rest] = this.link.setupIfAny?.colours ?? [];
    return [ground ?? token("board"), live ?? token("cell"), .../** @type {string[]} */ (rest)];
  }

  /** The bits of a state that matter to the rule. Among trails, the odd states are alive. */
  get #telling() {
    return this.link.setupIfAny?.hasTrails ? 1 : 255;
  }

  /** Whether cells are both hexagons and large enough to be drawn as such. */
  get showsHexagons() {
    return this.stage.camera.isHexagonal && this.stage.camera.scale >= SMALLEST_HEXAGON;
  }

  /** @param {Cell} cell */
  stateAt(cell) {
    const has = (/** @type {Cell} */ { x, y }) => x === cell.x && y === cell.y;
    return this.#fresh.findLast(({ cells }) => cells.some(has))?.state ?? this.bitmap.stateAt(cell);
  }

  /** @param {Cell} cell */
  isAlive(cell) {
    return (this.stateAt(cell) & this.#telling) !== 0;
  }

  /** Whether any are alive, as far as the picture shows. @param {Rect} rect a small one */
  hasCellsIn({ x, y, width, height }) {
    for (let n = 0n; n < width * height; n++) {
      if (this.bitmap.stateAt({ x: x + (n % width), y: y + n / width }) & this.#telling)
        return true;
    }
    return false;
  }

  /** @param {Cell[]} wanted @param {number} state @param {number} stroke */
  paint(wanted, state, stroke) {
    const inside = wanted.filter((cell) => !this.area || holds(this.area, cell));
    while (inside.length) {
      const cells = inside.splice(0, facts.mostPaintedCells / 4);
      const fields = { cells: cells.map(({ x, y }) => [x, y]), alive: state > 0, stroke };
      if (!this.link.send("paint", { ...fields, state: state || 1 }, { cells, state })) return;
    }
    this.stage.redraw();
  }

  /** @param {Rect | null} shown */
  fit(shown = this.#whole) {
    if (shown) this.stage.camera.fit(shown, this.area ? { largest: 40, share: 0.9 } : {});
    else this.showOrigin();
  }

  /** A bounded board, but along an endless side only as far as its cells go. */
  get #whole() {
    const [{ area, extent }, size] = [this, this.link.setupIfAny?.topology?.size];
    if (!area || !size) return extent;
    const cells = extent ?? { x: 0n, y: 0n, ...ONE_CELL };
    const [{ x, width }, { y, height }] = [size[0] ? area : cells, size[1] ? area : cells];
    return { x, y, width, height };
  }

  /** Close enough to draw. */
  showOrigin() {
    this.stage.camera.fit(ORIGIN);
  }

  /** Show the origin if cells are too small to draw in, with a mouse or with a finger. */
  zoomInToDraw() {
    const { camera } = this.stage;
    const { least, usual } = matchMedia("(pointer: coarse)").matches ? FOR_A_FINGER : FOR_A_MOUSE;
    if (camera.scale < least) camera.fit(ORIGIN, { largest: usual });
  }

  drawCells() {
    const [{ area }, { stage }] = [this.bitmap, this];
    if (!area) return;
    // Stretched to whole pixels, the picture would put some cells a pixel off the grid.
    const box = stage.box(area, { isRounded: stage.camera.scale < SMALLEST_GRID });
    this.bitmap.draw(stage.context, this.colours, box, this.showsHexagons);
  }

  /** Add a cell's outline to the path. @param {Cell} cell */
  trace(cell) {
    const { stage } = this;
    const [left, top] = stage.corner(cell);
    if (this.showsHexagons) traceHexagon(stage.context, left, top, stage.cellSize);
    else stage.context.rect(...stage.box({ ...cell, ...ONE_CELL }));
  }

  #drawGround() {
    const { context, canvas } = this.stage;
    context.save();
    context.resetTransform();
    context.fillStyle = this.area ? token("beyond") : this.colours[0];
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.restore();
    if (!this.area) return;
    const { edges, topology } = this.link.setup;
    if (edges && topology) drawEdges(this.stage, this.area, edges, topology);
    context.fillStyle = this.colours[0];
    context.fillRect(...this.stage.box(this.area));
  }

  #drawFresh() {
    const [{ context }, { colours }] = [this.stage, this];
    for (const { cells, state } of this.#fresh) {
      context.beginPath();
      for (const cell of cells) this.trace(cell);
      context.fillStyle = colours[state] ?? colours[1];
      context.fill();
    }
  }

  /** A small dot where a cell will be born, and a large one on a cell that will die.
   * With more states, each cell that will change has a dot of its next colour. */
  #drawFates() {
    const [{ bitmap }, { context, cellSize, camera }] = [this, this.stage];
    if (this.link.frame?.picture.planes !== 2 || !bitmap.window) return;
    const [left, top] = this.stage.corner(bitmap.window);
    const hasTwoStates = this.colours.length === 2 || this.link.setup.hasTrails;
    const colours = hasTwoStates ? [token("dying"), token("born")] : this.colours;
    for (let row = 0; row < bitmap.height; row++) {
      for (let column = 0; column < bitmap.width; column++) {
        const next = bitmap.state(column, row, 1) & this.#telling;
        if (next === (bitmap.state(column, row) & this.#telling)) continue;
        const share = camera.scale < SMALLEST_MARKED ? 1 : hasTwoStates && !next ? 0.7 : 0.4;
        const [x, y] = [column, row].map((at) => (at + (1 - share) / 2) * cellSize);
        const size = Math.ceil(cellSize * share);
        context.fillStyle = colours[next];
        context.fillRect(Math.round(left + x), Math.round(top + y), size, size);
      }
    }
  }

  #drawGrid() {
    const { context, camera } = this.stage;
    if (camera.scale < (camera.isHexagonal ? SMALLEST_HONEYCOMB : SMALLEST_GRID)) return;
    if (this.area) {
      context.beginPath();
      context.rect(...this.stage.box(this.area));
      context.clip();
    }
    const colour = this.link.setupIfAny?.colours?.[0] ? GRID_ON_ANY_GROUND : token("grid");
    context.fillStyle = context.strokeStyle = colour;
    if (camera.isHexagonal) this.#drawHoneycomb();
    else this.#drawSquares();
  }

  #drawSquares() {
    const { context, canvas, camera, cellSize } = this.stage;
    const [left, top] = this.stage.corner(camera.visible());
    for (let x = left; x < canvas.width; x += cellSize) {
      context.fillRect(Math.round(x), 0, 1, canvas.height);
    }
    for (let y = top; y < canvas.height; y += cellSize) {
      context.fillRect(0, Math.round(y), canvas.width, 1);
    }
  }

  /** Each cell gives three of its sides, and all rows are alike. */
  #drawHoneycomb() {
    const { context, camera, cellSize } = this.stage;
    const [sight, row] = [camera.visible(), new Path2D()];
    for (let x = 0; x < sight.width; x++) traceHexagon(row, x * cellSize, 0, cellSize, 3);
    const [left, top] = this.stage.corner(sight);
    context.translate(left, top);
    for (let y = 0; y < sight.height; y++) {
      context.stroke(row);
      context.translate(0, cellSize);
    }
  }
}
