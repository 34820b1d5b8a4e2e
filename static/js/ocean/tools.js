/** Pan, Paint and Erase, and the pointer or keyboard cursor that works them. */

import { byId, onClick, setPressed } from "../dom.js";
import { token } from "../theme.js";
import { holds, ONE_CELL } from "../world/geometry.js";
import { Gestures } from "../world/gestures.js";
import { ARROWS } from "../world/keys.js";
import { Brush } from "./brush.js";

/** @import { Cell } from "../world/geometry.js" */

const TOOLS = ["pan", "paint", "erase"];

export class Tools {
  /** @type {Cell | null} */
  #cursor = null;
  /** The brush, unless the tool is Pan. @type {Brush | null} */
  #inHand = null;

  /** @param {import("./sea.js").Sea} sea @param {import("./inspector.js").Inspector} inspector
   * @param {import("./map-key.js").MapKey} mapKey */
  constructor(sea, inspector, mapKey) {
    this.sea = sea;
    this.inspector = inspector;
    this.brush = new Brush(sea, mapKey);
    const gestures = new Gestures(sea.stage, () => this.#inHand);
    gestures.onHover = (cell) => this.#pointAt(cell);
    gestures.onTap = (cell) => inspector.pick(cell);
    for (const name of TOOLS) onClick(`tool-${name}`, () => this.use(name));
    this.use("pan");
    sea.stage.layers.push(() => this.#drawCursor());
  }

  /** @param {string} name */
  use(name) {
    this.#inHand = name === "pan" || this.sea.link.watching ? null : this.brush;
    this.brush.use(name === "erase");
    for (const other of TOOLS) setPressed(byId(`tool-${other}`), other === name);
    byId("brush-bar").hidden = !this.#inHand;
    this.sea.stage.canvas.style.cursor = this.#inHand ? "crosshair" : "grab";
  }

  /** @param {KeyboardEvent} event an arrow key */
  steer({ key }) {
    const [[dx, dy], { camera, canvas }] = [ARROWS[key], this.sea.stage];
    const from = this.#cursor && holds(this.sea.area, this.#cursor) ? this.#cursor : camera.centre;
    const to = { x: from.x + dx, y: from.y + dy };
    canvas.focus();
    this.#pointAt(holds(this.sea.area, to) ? to : from);
    if (!holds(camera.visible(), to)) camera.keepInSight(to, 0.9);
  }

  /** What Enter does. */
  press() {
    const cell = this.#cursor ?? this.sea.stage.camera.centre;
    this.#pointAt(cell);
    if (!this.#inHand) return this.inspector.pick(cell);
    this.brush.down(cell);
    this.brush.up();
  }

  /** @param {Cell | null} cell */
  #pointAt(cell) {
    this.#cursor = cell;
    this.sea.stage.redraw();
  }

  #drawCursor() {
    const cell = this.#cursor;
    if (!cell || !holds(this.sea.area, cell)) return;
    const covered = this.#inHand?.footprint(cell) ?? { ...cell, ...ONE_CELL };
    this.sea.stage.outline(covered, token("text"));
  }
}
