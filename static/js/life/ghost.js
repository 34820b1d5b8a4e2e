/** A pasted or stamped pattern, floating under the pointer until it is placed. */

import { byId, onClick } from "../dom.js";
import { countPressOnce } from "../double-click.js";
import { postToJob } from "../job.js";
import { token } from "../theme.js";
import { complain } from "../toast.js";
import { middle, rectFrom } from "../world/geometry.js";
import { Bitmap } from "./bitmap.js";
import { composed, facts, turnedSize } from "./facts.js";
import { onTheGrid } from "./hexagons.js";

/** @import { Cell, Rect } from "../world/geometry.js" */

/**
 * @typedef {object} Held
 * @property {Blob | string} text a pattern in any format
 * @property {Rect} size
 * @property {string} orientation
 * @property {Cell} middle
 * @property {number} [replacing] the ticket of the cells that it takes the place of
 */

const MILLISECONDS_TO_REST = 300;
const MOST_STATES = 256;

export class Ghost {
  /** @type {Held | null} */
  #held = null;
  /** On its way to the server. It floats again if that fails. @type {Held | null} */
  #placing = null;
  #bitmap = new Bitmap();
  /** The colours of its states from 2 on, if it has trails. @type {string[] | undefined} */
  #marks;
  /** Where it was last put, or the pointer last rested. @type {Cell | null} */
  #restedAt = null;
  #resting = 0;
  /** Called when the user places or discards it. */
  onGone = () => {};

  /**
   * @param {import("./board.js").Board} board
   * @param {(text: Blob | string) => unknown} openAlone
   */
  constructor(board, openAlone) {
    const { link, stage } = board;
    this.board = board;
    this.openAlone = openAlone;
    this.link = link;
    this.stage = stage;
    stage.layers.push(() => this.#draw());
    onClick("ghost-place", () => this.place());
    onClick("ghost-turn", () => this.orient("TURN_RIGHT"));
    onClick("ghost-flip-x", () => this.orient("FLIP_X"));
    onClick("ghost-flip-y", () => this.orient("FLIP_Y"));
    onClick("ghost-drop", () => this.drop());
    onClick("ghost-open", () => openAlone(this.drop()?.text ?? ""));
  }

  get floating() {
    return this.#held !== null;
  }

  /** @param {Blob | string} text a pattern in any format @param {Cell} middle */
  async lift(text, middle) {
    const answer = await postToJob(`/api/life/${this.link.id}/ghost`, text);
    if (answer?.isRuleFile) await this.openAlone(text);
    else if (answer) this.#hold(text, middle, answer);
  }

  /** One of Find's answers. It belongs where it was found, so it neither moves nor turns.
   * @param {{text: string, ghost: Record<string, any>}} answer @param {number} replacing */
  pin({ text, ghost }, replacing) {
    this.#hold(text, middle(/** @type {Rect} */ (rectFrom(ghost.bounds))), ghost, replacing);
  }

  get isPinned() {
    return (this.#held ?? this.#placing)?.replacing !== undefined;
  }

  /** @param {Blob | string} text @param {Cell} middle @param {Record<string, any>} answer
   * @param {number} [replacing] */
  #hold(text, middle, { bounds, picture, bits, marks, warnings = [] }, replacing) {
    const [size, { camera }] = [/** @type {Rect} */ (rectFrom(bounds)), this.stage];
    const bytes = Uint8Array.from(atob(bits), (character) => character.charCodeAt(0));
    this.#bitmap.load(picture, bytes);
    this.#marks = marks;
    this.#placing = null;
    this.#held = { text, size, orientation: "IDENTITY", middle, replacing };
    this.down(middle);
    const sight = camera.visible();
    if (size.width > sight.width || size.height > sight.height) camera.fit(this.#rect(this.#held));
    for (const warning of warnings) complain(warning);
    this.#show();
  }

  /** @param {Cell} cell */
  down(cell) {
    this.#restedAt = cell;
    this.hover(null);
  }

  /** It goes along with the pointer, but not when that is only on its way to a button.
   * @param {Cell | null} cell null once the pointer has left the board */
  hover(cell) {
    clearTimeout(this.#resting);
    if (!this.#held || this.isPinned) return;
    if (cell) this.#resting = setTimeout(() => this.down(cell), MILLISECONDS_TO_REST);
    this.#held.middle = cell ?? this.#restedAt ?? this.#held.middle;
    this.stage.redraw();
  }

  /** @param {Cell} cell */
  drag(cell) {
    this.down(cell);
  }

  up() {
    countPressOnce();
    return this.place();
  }

  /** @param {string} orientation */
  orient(orientation) {
    const turn = onTheGrid(orientation, this.stage.camera);
    if (this.#held && !this.isPinned)
      this.#held.orientation = composed(this.#held.orientation, turn);
    this.stage.redraw();
  }

  async place() {
    const held = this.#held;
    if (!held) return;
    const [{ x, y }, { orientation, text, replacing }] = [this.#rect(held), held];
    const place = { x, y, orientation, ...(replacing !== undefined && { replacing }) };
    [this.#held, this.#placing] = [null, held];
    this.#show();
    try {
      await this.link.inTurn(async ({ settled }) => {
        await settled();
        await postToJob(`/api/life/${this.link.id}/stamp`, text, place);
      });
      if (this.#placing === held) this.drop();
    } catch (refusal) {
      if (this.#placing === held) [this.#held, this.#placing] = [held, null];
      this.#show();
      throw refusal;
    }
  }

  drop() {
    const held = this.#held ?? this.#placing;
    this.#held = this.#placing = null;
    this.#show();
    if (held) this.onGone();
    return held;
  }

  #show() {
    byId("ghost-bar").hidden = !this.#held;
    byId("ghost-another").hidden = !this.isPinned;
    for (const name of ["turn", "flip-x", "flip-y", "open"])
      byId(`ghost-${name}`).hidden = this.isPinned;
    this.stage.redraw();
  }

  /** @param {{size: Rect, orientation: string, middle: Cell}} held @returns {Rect} */
  #rect({ size, orientation, middle }) {
    const { width, height } = turnedSize(size, orientation);
    return { x: middle.x - width / 2n, y: middle.y - height / 2n, width, height };
  }

  /** By state. One that the board's rule lacks is shown as its last, as it will be when placed. */
  get #colours() {
    const [ground, live, ...rest] = this.board.colours;
    const isPlain = this.#marks || !rest.length || this.link.setup.hasTrails;
    const colours = isPlain
      ? [ground, token("born"), ...(this.#marks ?? [])]
      : [ground, live, ...rest];
    while (colours.length < MOST_STATES) colours.push(colours[colours.length - 1]);
    return colours;
  }

  #draw() {
    if (!this.#held) return;
    const [{ context, cellSize }, { size, orientation }] = [this.stage, this.#held];
    const rect = this.#rect(this.#held);
    const [left, top, width, height] = this.stage.box(rect);
    this.stage.outline(rect, token("born"), { dashed: true });
    context.transform(...facts.orientations[orientation], left + width / 2, top + height / 2);
    context.globalAlpha = 0.8;
    const [across, down] = [Number(size.width) * cellSize, Number(size.height) * cellSize];
    this.#bitmap.draw(
      context,
      this.#colours,
      [-across / 2, -down / 2, across, down],
      this.board.showsHexagons,
    );
  }
}
