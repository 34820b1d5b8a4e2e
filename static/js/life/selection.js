/** The selection: a rectangle that can be dragged out, moved, turned and emptied. */

import { byId, grouped, onClick, setText } from "../dom.js";
import { token } from "../theme.js";
import { holds, same, spanning } from "../world/geometry.js";
import { turnedSize } from "./facts.js";

/** @import { Cell, Rect } from "../world/geometry.js" */

export class Selection {
  /** @type {Rect | null} */
  rect = null;
  /** Called when a gesture has changed the selection. */
  onSettle = () => {};
  /** @type {{from: Cell, to: Cell, moves: boolean} | null} */
  #drag = null;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    this.stage = board.stage;
    this.link = board.link;
    this.stage.layers.push(() => this.#draw());
    onClick("selection-turn", () => this.orient("TURN_RIGHT"));
    onClick("selection-flip-x", () => this.orient("FLIP_X"));
    onClick("selection-flip-y", () => this.orient("FLIP_Y"));
    onClick("selection-delete", () => this.erase());
    onClick("selection-drop", () => this.set(null));
  }

  /** @param {Rect | null} rect */
  set(rect) {
    this.rect = rect;
    byId("selection-bar").hidden = !rect || this.#drag?.moves === false;
    if (rect) setText(byId("selection-size"), `${grouped(rect.width)} × ${grouped(rect.height)}`);
    this.stage.redraw();
    if (!this.#drag) this.onSettle();
  }

  /** @param {Cell} cell */
  down(cell) {
    const moves = this.rect !== null && holds(this.rect, cell) && !this.link.watching;
    this.#drag = { from: cell, to: cell, moves };
    if (!moves) this.set(null);
  }

  /** @param {Cell} cell */
  drag(cell) {
    if (!this.#drag || same(cell, this.#drag.to)) return;
    this.#drag.to = cell;
    this.set(this.#drag.moves ? this.rect : spanning(this.#drag.from, cell));
  }

  up() {
    const drag = this.#drag;
    this.#drag = null;
    if (drag?.moves && !same(drag.from, drag.to)) {
      this.move(drag.to.x - drag.from.x, drag.to.y - drag.from.y);
    } else {
      this.set(this.rect);
    }
  }

  /** @param {bigint} dx @param {bigint} dy */
  move(dx, dy) {
    if (this.rect) this.#carry({ ...this.rect, x: this.rect.x + dx, y: this.rect.y + dy });
  }

  /** About its middle. Division rounds toward zero, so four turns lead back to the start.
   * @param {string} orientation */
  orient(orientation) {
    if (!this.rect) return;
    const [{ x, y, width, height }, size] = [this.rect, turnedSize(this.rect, orientation)];
    const corner = { x: x + (width - size.width) / 2n, y: y + (height - size.height) / 2n };
    this.#carry({ ...corner, ...size }, orientation);
  }

  erase() {
    if (this.rect) this.link.send("erase", { area: this.rect });
  }

  /** @param {Rect} rect */
  #carry(rect, orientation = "IDENTITY") {
    const to = { x: rect.x, y: rect.y, orientation };
    if (this.link.send("move", { area: this.rect, to })) this.set(rect);
  }

  #draw() {
    if (!this.rect) return;
    const { context } = this.stage;
    const box = this.stage.box(this.rect);
    if (this.#drag?.moves) this.#drawLifted(box, this.#drag);
    this.stage.outline(this.rect, token("born"), { dashed: true });
    Object.assign(context, { fillStyle: token("born"), globalAlpha: 0.1 });
    context.fillRect(...box);
  }

  /** Fade the cells where they were, and carry the drawing along with the pointer.
   * @param {[number, number, number, number]} box @param {{from: Cell, to: Cell}} drag */
  #drawLifted(box, { from, to }) {
    const { context, cellSize } = this.stage;
    Object.assign(context, { fillStyle: token("board"), globalAlpha: 0.75 });
    context.fillRect(...box);
    context.globalAlpha = 1;
    context.translate(Number(to.x - from.x) * cellSize, Number(to.y - from.y) * cellSize);
    context.beginPath();
    context.rect(...box);
    context.clip();
    this.board.drawCells(token("cell"));
  }
}
