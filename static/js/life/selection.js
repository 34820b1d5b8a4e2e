/** The selection: a rectangle that can be dragged out, moved, turned, stepped and emptied.
 * The owner's lives on the server, where its cells float and Undo restores it. */

import { byId, grouped, onClick, setText } from "../dom.js";
import { token } from "../theme.js";
import { holds, rectFrom, same, spanning } from "../world/geometry.js";
import { newStroke } from "../world/link.js";
import { turnedSize } from "./facts.js";
import { onTheGrid } from "./hexagons.js";
import { positionOf, Stepper, signed } from "./stepping.js";
import { copiesOn } from "./torus.js";

/** @import { Cell, Rect } from "../world/geometry.js" */

export class Selection {
  /** @type {Rect | null} */
  rect = null;
  /** Called when another area has been selected. @type {(() => void)[]} */
  onSettle = [];
  /** @type {{from: Cell, to: Cell, moves: boolean} | null} */
  #drag = null;
  #settledOn = "";
  /** Whether it was moved over the edge of a torus, and goes on at the far side. */
  #wraps = false;
  /** How far its cells have been moved and stepped since they were lifted. */
  #offset = [0n, 0n, 0n];

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    this.stage = board.stage;
    this.link = board.link;
    this.stepper = new Stepper(this.link);
    this.stage.layers.push(() => this.#draw());
    onClick("selection-turn", () => this.orient("TURN_RIGHT"));
    for (const place of ["selection", "more"]) {
      onClick(`${place}-flip-x`, () => this.orient("FLIP_X"));
      onClick(`${place}-flip-y`, () => this.orient("FLIP_Y"));
    }
    onClick("selection-earlier", () => void this.step(-1n));
    onClick("selection-later", () => void this.step(1n));
    onClick("selection-delete", () => this.erase());
    onClick("selection-drop", () => this.set(null));
    this.link.onFrame(() => this.#followTheServer());
  }

  #followTheServer() {
    const { frame, watching, isSettled } = this.link;
    if (!frame || watching || !isSettled || this.#drag) return;
    this.#wraps = frame.status.selectionWraps;
    this.#offset = frame.status.selectionOffset?.map(BigInt) ?? [0n, 0n, 0n];
    this.#settle(this.#onTheServer);
    this.#describe();
  }

  /** @param {Cell} cell */
  holds(cell) {
    return this.#frames.some((frame) => holds(frame, cell));
  }

  /** @returns {Rect[]} */
  get #frames() {
    const [{ rect }, { area }] = [this, this.board];
    if (!rect) return [];
    return this.#wraps && area ? copiesOn(rect, area) : [rect];
  }

  /** Whatever was floating lands. @param {Rect | null} area */
  set(area) {
    if (!this.link.watching && (area || this.#settledOn)) this.link.send("select", { area });
    [this.#wraps, this.#offset] = [false, [0n, 0n, 0n]];
    this.#settle(area);
    this.#describe();
  }

  /** @param {Cell} cell */
  down(cell) {
    const moves = this.holds(cell) && !this.link.watching;
    this.#drag = { from: cell, to: cell, moves };
    this.#wraps &&= moves;
    if (!moves) this.#show(null);
  }

  /** @param {Cell} cell */
  drag(cell) {
    if (!this.#drag || same(cell, this.#drag.to)) return;
    this.#drag.to = cell;
    this.#show(this.#drag.moves ? this.rect : spanning(this.#drag.from, cell));
  }

  up() {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag?.moves) this.set(this.rect);
    else if (!same(drag.from, drag.to)) this.move(drag.to.x - drag.from.x, drag.to.y - drag.from.y);
    this.#show(this.rect);
  }

  /** @param {bigint} dx @param {bigint} dy */
  move(dx, dy) {
    if (!this.rect || !this.link.send("move_selection", { dx, dy })) return;
    this.#offset = [this.#offset[0] + dx, this.#offset[1] + dy, this.#offset[2]];
    this.#show({ ...this.rect, x: this.rect.x + dx, y: this.rect.y + dy });
  }

  /** @param {string} orientation */
  orient(orientation) {
    const turn = onTheGrid(orientation, this.stage.camera);
    if (this.rect && this.link.send("move_selection", { orientation: turn }))
      this.#show(turned(this.rect, turn));
  }

  /** Run its cells by themselves, forward or back. @param {bigint} direction 1 or -1 */
  async step(direction) {
    if (!this.rect || this.link.watching) return;
    try {
      await this.stepper.press(direction, (steps, turn) => this.#stepInTurn(steps, turn));
    } finally {
      await this.settled();
    }
  }

  /** Wait until every edit is answered, so that `rect` is where the server has the selection. */
  async settled() {
    while (!this.link.isSettled) await this.link.settled();
    this.#followTheServer(); // a frame that came during a turn was passed over
  }

  /** @param {bigint} steps @param {import("../world/link.js").Turn} turn */
  async #stepInTurn(steps, { send, settled }) {
    await settled();
    const [claim, area] = [newStroke(), this.#onTheServer];
    if (!area || !send("claim", { ticket: claim, area })) return;
    await settled();
    await this.stepper.ask("step-selection", { claim, steps });
    send("pause"); // for a frame that shows the step, before whatever has the next turn
    await settled();
  }

  /** A way to read the present area when an edit's turn comes, as steps ahead of it may move it.
   * @returns {() => Rect | null} */
  areaInTurn() {
    const { rect } = this;
    return rect && this.stepper.isBusy ? () => this.#onTheServer ?? rect : () => rect;
  }

  get #onTheServer() {
    return rectFrom(this.link.frame?.status.selection ?? null);
  }

  erase() {
    if (this.rect) this.link.send("erase_selection");
  }

  /** @param {Rect | null} rect */
  #settle(rect) {
    const [before, shown] = [this.#settledOn, keyOf(this.rect)];
    this.#settledOn = keyOf(rect);
    if (this.#settledOn !== shown || this.#settledOn !== before) this.#show(rect);
    if (this.#settledOn !== before) for (const listener of this.onSettle) listener();
  }

  /** @param {Rect | null} rect */
  #show(rect) {
    this.rect = rect;
    byId("selection-bar").hidden = !rect || this.#drag?.moves === false;
    this.#describe();
    this.stage.redraw();
  }

  /** Tell its size and top left cell, and how far it has been moved and stepped. */
  #describe() {
    const [{ rect }, drag, [across, down, generations]] = [this, this.#drag, this.#offset];
    if (!rect) return;
    const [dx, dy] = drag?.moves ? [drag.to.x - drag.from.x, drag.to.y - drag.from.y] : [0n, 0n];
    const corner = positionOf({ x: rect.x + dx, y: rect.y + dy });
    const offset = [
      (across + dx || down + dy) && `moved ${signed(across + dx)}, ${signed(down + dy)}`,
      generations && `stepped ${signed(generations)}`,
    ];
    const size = `${grouped(rect.width)} × ${grouped(rect.height)}`;
    const lines = [`${size} at ${corner}`, offset.filter(Boolean).join(" · ")];
    setText(byId("selection-place"), lines.join("\n").trim());
  }

  #draw() {
    if (!this.rect) return;
    const { context } = this.stage;
    if (this.#wraps && this.board.area) {
      context.beginPath();
      context.rect(...this.stage.box(this.board.area));
      context.clip();
    }
    for (const frame of this.#frames) {
      const box = this.stage.box(frame);
      context.save();
      if (this.#drag?.moves) this.#drawLifted(box, this.#drag);
      this.stage.outline(frame, token("born"), { dashed: true });
      Object.assign(context, { fillStyle: token("born"), globalAlpha: 0.1 });
      context.fillRect(...box);
      context.restore();
    }
  }

  /** Fade the cells where they were, and carry the drawing along with the pointer.
   * @param {[number, number, number, number]} box @param {{from: Cell, to: Cell}} drag */
  #drawLifted(box, { from, to }) {
    const { context, cellSize } = this.stage;
    Object.assign(context, { fillStyle: this.board.colours[0], globalAlpha: 0.75 });
    context.fillRect(...box);
    context.globalAlpha = 1;
    context.translate(Number(to.x - from.x) * cellSize, Number(to.y - from.y) * cellSize);
    context.beginPath();
    context.rect(...box);
    context.clip();
    this.board.drawCells();
  }
}

/** About its middle, as the server turns it. @param {Rect} rect @param {string} orientation */
function turned(rect, orientation) {
  const size = turnedSize(rect, orientation);
  const shift = (rect.width - size.width) / 2n;
  return { x: rect.x + shift, y: rect.y - shift, ...size };
}

/** @param {Rect | null} rect */
function keyOf(rect) {
  return rect ? [rect.x, rect.y, rect.width, rect.height].join() : "";
}
