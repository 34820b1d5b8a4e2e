/** The tools, and the pointer or keyboard cursor that works them. */

import { byId, grouped, onClick, setPressed, setText } from "../dom.js";
import { token } from "../theme.js";
import { withdraw } from "../toast.js";
import { spanning } from "../world/geometry.js";
import { Gestures } from "../world/gestures.js";
import { ARROWS } from "../world/keys.js";
import { Ghost } from "./ghost.js";
import { nameTurnsAndFlips } from "./hexagons.js";
import { Marks } from "./marks.js";
import { Mirror } from "./mirror.js";
import { Palette } from "./palette.js";
import { Pencil } from "./pencil.js";
import { Selection } from "./selection.js";

/** @import { Cell } from "../world/geometry.js" */
/** @import { Tool } from "../world/gestures.js" */

const SMALLEST_OUTLINED = 4; // CSS pixels a cell
const SMALLEST_SPELT_OUT = 1e-9; // farther out, most digits of a coordinate mean nothing
const roughly = new Intl.NumberFormat("en", { notation: "scientific" });

export class Editor {
  /** The name of what lies at a cell, if that is known. @type {(cell: Cell) => string | null} */
  objectAt = () => null;
  /** The cell under the pointer, or the keyboard's. @type {Cell | null} */
  cursor = null;
  /** Where Shift and the arrows began a selection. @type {Cell | null} */
  #anchor = null;
  #toolName = "";

  /** @param {import("./board.js").Board} board
   * @param {(text: Blob | string) => unknown} openAlone */
  constructor(board, openAlone) {
    this.board = board;
    this.stage = board.stage;
    this.mirror = new Mirror(board);
    this.palette = new Palette(board.link);
    this.palette.onChoose = () => this.#toolName === "select" || this.use("draw");
    this.selection = new Selection(board);
    this.marks = new Marks(this.selection);
    this.selection.onSettle.push(() => this.marks.clear());
    this.ghost = new Ghost(board, openAlone);
    /** @type {Record<string, Tool | null>} */
    this.tools = {
      draw: new Pencil(board, this.mirror, () => this.palette.state),
      erase: new Pencil(board, this.mirror, () => 0),
      pan: null,
      select: this.selection,
    };
    for (const name in this.tools) onClick(`tool-${name}`, () => this.use(name));
    this.use(board.link.watching ? "pan" : "draw");
    this.gestures = new Gestures(board.stage, () => this.#tool);
    this.gestures.onHover = (cell) => this.#pointAt(cell);
    this.gestures.onTap = (cell) => this.#tap(cell);
    board.stage.layers.push(() => this.#drawCursor());
    board.link.onSetup(({ isHexagonal }) => nameTurnsAndFlips(isHexagonal));
  }

  /** @param {string} name */
  use(name) {
    this.#toolName = name;
    this.marks.use("");
    for (const other in this.tools) setPressed(byId(`tool-${other}`), other === name);
    this.stage.redraw();
  }

  /** @param {Blob | string} text a pattern, to float until it is placed */
  paste(text) {
    this.selection.set(null);
    withdraw("Copied the selection as RLE."); // on a small screen it would cover the paste
    return this.ghost.lift(text, this.cursor ?? this.stage.camera.centre);
  }

  /** @param {string} orientation */
  orient(orientation) {
    (this.ghost.floating ? this.ghost : this.selection).orient(orientation);
  }

  /** Step the paste or the selection. A key that is held down goes no faster than the server.
   * @param {bigint} direction 1 or -1 @param {KeyboardEvent} event */
  step(direction, { repeat }) {
    const part = this.ghost.floating ? this.ghost : this.selection;
    return repeat && part.stepper.isBusy ? undefined : part.step(direction);
  }

  /** Arrows move the cursor. With Shift they select, and with Alt they move the selection.
   * @param {KeyboardEvent} event */
  steer({ key, shiftKey, altKey }) {
    const [[dx, dy], { camera, canvas }] = [ARROWS[key], this.stage];
    if (altKey) return this.selection.move(dx, dy);
    const from = this.cursor ?? camera.centre;
    const to = { x: from.x + dx, y: from.y + dy };
    this.#anchor = shiftKey ? (this.#anchor ?? from) : null;
    if (this.#anchor) this.selection.set(spanning(this.#anchor, to));
    canvas.focus();
    camera.keepInSight(to, 0.9);
    this.#pointAt(to);
    this.ghost.down(to);
  }

  /** What Enter does. */
  press() {
    if (this.ghost.floating) return this.ghost.place();
    const pencil = this.tools[this.#toolName === "erase" ? "erase" : "draw"];
    this.#pointAt(this.cursor ?? this.stage.camera.centre);
    if (this.cursor) pencil?.down(this.cursor);
    return pencil?.up();
  }

  /** What Escape does. @returns {boolean} whether there was anything to let go of */
  letGo() {
    const wasHolding = this.ghost.floating || this.selection.rect !== null;
    this.ghost.drop();
    this.selection.set(null);
    return wasHolding;
  }

  /** Whether single cells are large enough to point at. */
  get isClose() {
    return this.stage.camera.scale >= SMALLEST_OUTLINED;
  }

  get #tool() {
    if (this.marks.brush) return this.marks;
    const tool = this.tools[this.#toolName];
    return tool && this.ghost.floating ? this.ghost : tool;
  }

  /** With Pan, a tap places what floats. Otherwise it points, which a finger cannot do by hovering.
   * @param {Cell} cell */
  #tap(cell) {
    if (!this.ghost.floating) return this.#pointAt(cell);
    this.ghost.down(cell);
    return this.ghost.up();
  }

  /** @param {Cell | null} cell */
  #pointAt(cell) {
    this.cursor = cell;
    this.ghost.hover(cell);
    this.stage.redraw();
  }

  #drawCursor() {
    const { cursor, stage } = this;
    const fate = this.isClose && this.board.link.frame?.picture.probe;
    const spelt = stage.camera.scale < SMALLEST_SPELT_OUT ? roughly.format : grouped;
    const place = cursor ? `x ${spelt(cursor.x)}, y ${spelt(cursor.y)}` : "";
    const facts = cursor ? [this.objectAt(cursor), place, fate] : [];
    setText(byId("pointer-line"), facts.filter(Boolean).join(" · "));
    stage.canvas.style.cursor = this.#pointerShape();
    if (!cursor || !this.isClose || this.ghost.floating) return;
    stage.context.strokeStyle = token("accent");
    stage.context.lineWidth = 2 * Math.round(devicePixelRatio);
    stage.context.beginPath();
    this.board.trace(cursor);
    stage.context.stroke();
  }

  #pointerShape() {
    const isOverIt = this.cursor && this.selection.holds(this.cursor);
    if (this.#tool === this.selection && isOverIt) return "move";
    return this.#tool ? "crosshair" : "grab";
  }
}
