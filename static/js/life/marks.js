/** The cells of the selection that are marked for Find: to stay dead, to be free though
 * drawn, or never to change. */

import { byId, onClick, setPressed } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { token } from "../theme.js";
import { holds, line, ONE_CELL } from "../world/geometry.js";

/** @import { Cell } from "../world/geometry.js" */

const SIGNS = { dead: "×", free: "?", unchanging: "=" };
const MEMORY = `marks:${byId("workspace").dataset.id}`;
const KINDS = Object.keys(SIGNS);

export class Marks {
  /** What a click marks, or "" while the usual tools are in hand. */
  brush = "";
  onChanged = () => {};
  /** By "column,row" within the selection. @type {Map<string, string>} */
  #marks = new Map();
  /** The selection's place and its marks. @type {[string, [string, string][]] | null} */
  #beforeReload = recalled(MEMORY);
  #stroke = "";
  /** Where the stroke has got to. */
  #last = { x: 0n, y: 0n };
  #selection;

  /** @param {import("./selection.js").Selection} selection */
  constructor(selection) {
    this.#selection = selection;
    for (const kind of KINDS)
      onClick(`mark-${kind}`, () => this.use(this.brush === kind ? "" : kind));
    selection.stage.layers.push(() => this.#draw());
  }

  /** @param {string} brush */
  use(brush) {
    this.brush = brush;
    for (const kind of KINDS) setPressed(byId(`mark-${kind}`), kind === brush);
  }

  /** Forget the marks. After a reload, those of the same selection come back instead. */
  clear() {
    const [place, marks] = this.#beforeReload ?? [];
    this.#marks = new Map(place === this.#place ? marks : []);
    this.#beforeReload = null;
    this.#keep();
    this.use("");
    this.#selection.stage.redraw();
  }

  /** @param {string} kind */
  cellsOf(kind) {
    const keys = [...this.#marks.keys()].filter((key) => this.#marks.get(key) === kind);
    return keys.map((key) => key.split(",").map(Number));
  }

  /** A click on a mark of the same kind takes it off. @param {Cell} cell */
  down(cell) {
    this.#stroke = this.#marks.get(this.#keyOf(cell)) === this.brush ? "" : this.brush;
    this.#last = cell;
    this.drag(cell);
  }

  /** @param {Cell} cell */
  drag(cell) {
    const isClose = this.#selection.stage.camera.scale >= 1; // or a line has too many cells
    for (const each of [cell, ...(isClose ? line(this.#last, cell) : [])]) {
      const key = this.#keyOf(each);
      if (key) this.#marks.set(key, this.#stroke);
    }
    this.#last = cell;
    this.#selection.stage.redraw();
  }

  up() {
    this.#keep();
    this.onChanged();
  }

  get #place() {
    return Object.values(this.#selection.rect ?? {}).join();
  }

  #keep() {
    remember(MEMORY, [this.#place, [...this.#marks]]);
  }

  /** @param {Cell} cell */
  #keyOf(cell) {
    const { rect } = this.#selection;
    return rect && holds(rect, cell) ? `${cell.x - rect.x},${cell.y - rect.y}` : "";
  }

  #draw() {
    const { rect, stage } = this.#selection;
    if (!rect) return;
    const { context } = stage;
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: token("dying"),
    });
    context.font = `bold ${stage.cellSize * 0.9}px sans-serif`;
    for (const [kind, sign] of Object.entries(SIGNS)) {
      for (const [column, row] of this.cellsOf(kind)) {
        const cell = { x: rect.x + BigInt(column), y: rect.y + BigInt(row), ...ONE_CELL };
        const [left, top, width, height] = stage.box(cell);
        context.fillText(sign, left + width / 2, top + height * 0.55);
      }
    }
  }
}
