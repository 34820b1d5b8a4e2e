/** A pasted or stamped pattern, floating under the pointer until it is placed. */

import { byId, onClick, setText } from "../dom.js";
import { countPressOnce } from "../double-click.js";
import { postToJob } from "../job.js";
import { token } from "../theme.js";
import { complain } from "../toast.js";
import { middle, rectFrom } from "../world/geometry.js";
import { Bitmap } from "./bitmap.js";
import { composed, facts, turnedSize } from "./facts.js";
import { onTheGrid } from "./hexagons.js";
import { positionOf, Stepper, signed } from "./stepping.js";

/** @import { Cell, Rect } from "../world/geometry.js" */

/**
 * @typedef {object} Held
 * @property {Blob | string} text a pattern in any format
 * @property {Rect} size round its cells, in the pattern's own coordinates
 * @property {{text: Blob | string, size: Rect}} source what it was before any step
 * @property {bigint} steps from the source, which is why a step forward can always be taken back
 * @property {bigint} generations in those steps
 * @property {string} orientation
 * @property {Cell} middle of the source, on the board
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
    this.stepper = new Stepper(link);
    stage.layers.push(() => this.#draw());
    byId("paste-mode").addEventListener("change", () => stage.redraw());
    onClick("ghost-place", () => this.place());
    onClick("ghost-turn", () => this.orient("TURN_RIGHT"));
    onClick("ghost-flip-x", () => this.orient("FLIP_X"));
    onClick("ghost-flip-y", () => this.orient("FLIP_Y"));
    onClick("ghost-earlier", () => void this.step(-1n));
    onClick("ghost-later", () => void this.step(1n));
    onClick("ghost-drop", () => this.drop());
    onClick("paste-in-place", () => this.placeAtSource());
    for (const id of ["ghost-open", "more-open"]) onClick(id, () => this.#openIt());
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
  #hold(text, middle, answer, replacing) {
    const [size, { camera }] = [/** @type {Rect} */ (rectFrom(answer.bounds)), this.stage];
    const unstepped = { source: { text, size }, steps: 0n, generations: 0n };
    this.#load(answer);
    this.#placing = null;
    this.#held = { text, size, orientation: "IDENTITY", middle, replacing, ...unstepped };
    this.down(middle);
    const sight = camera.visible();
    if (size.width > sight.width || size.height > sight.height) camera.fit(this.#rect(this.#held));
    for (const warning of answer.warnings ?? []) complain(warning);
    this.#show();
  }

  /** @param {Record<string, any>} answer with a picture */
  #load({ picture, bits, marks }) {
    const bytes = Uint8Array.from(atob(bits), (character) => character.charCodeAt(0));
    this.#bitmap.load(picture, bytes);
    this.#marks = marks;
  }

  /** Run it by itself, forward or back. @param {bigint} direction 1 or -1 */
  async step(direction) {
    const held = this.#held;
    if (!held || this.isPinned) return;
    await this.stepper.press(direction, async (more, { settled }) => {
      await settled();
      const steps = held.steps + more;
      const answer = await this.stepper.ask("step-paste", { steps }, held.source.text);
      if (!answer) return;
      const [size, generations] = [rectFrom(answer.bounds), BigInt(answer.generations)];
      Object.assign(held, { text: answer.text, size, steps, generations });
      if (held === (this.#held ?? this.#placing)) this.#load(answer);
      this.stage.redraw();
    });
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

  /** Place it where its text says that it was, and bring that into view. */
  async placeAtSource() {
    if (!this.#held || this.isPinned) return;
    const there = middle(this.#held.source.size);
    this.down(there);
    this.stage.camera.keepInSight(there, 0.8);
    await this.place();
  }

  async place() {
    const held = this.#held;
    if (!held) return;
    const { orientation, replacing } = held;
    const how = { orientation, ...(replacing === undefined ? { mode: mode() } : { replacing }) };
    [this.#held, this.#placing] = [null, held];
    this.#show();
    try {
      await this.link.inTurn(async ({ settled }) => {
        await settled();
        const { x, y } = this.#rect(held); // only now, since steps may have been ahead in line
        await postToJob(`/api/life/${this.link.id}/stamp`, held.text, { x, y, ...how });
      });
      if (this.#placing === held) this.drop();
    } catch (refusal) {
      if (this.#placing === held) [this.#held, this.#placing] = [held, null];
      this.#show();
      throw refusal;
    }
  }

  async #openIt() {
    if (this.stepper.isBusy) await this.link.settled();
    const held = this.drop();
    if (held) await this.openAlone(held.text);
  }

  drop() {
    const held = this.#held ?? this.#placing;
    if (this.#held) this.stepper.cancel();
    this.#held = this.#placing = null;
    this.#show();
    if (held) this.onGone();
    return held;
  }

  #show() {
    byId("ghost-bar").hidden = !this.#held;
    byId("ghost-another").hidden = !this.isPinned;
    for (const name of ["turn", "flip-x", "flip-y", "earlier", "later", "open", "more", "position"])
      byId(`ghost-${name}`).hidden = this.isPinned;
    this.stage.redraw();
  }

  /** Where it lies on the board. Steps move it from where its source would lie.
   * @param {Held} held @returns {Rect} */
  #rect({ size, source, orientation, middle }) {
    const [was, { width, height }] = [source.size, size].map((it) => turnedSize(it, orientation));
    const dx = 2n * (size.x - source.size.x) + size.width - source.size.width; // in half cells
    const dy = 2n * (size.y - source.size.y) + size.height - source.size.height;
    const [a, b, c, d] = facts.orientations[orientation].map(BigInt);
    const x = middle.x - was.width / 2n + (a * dx + c * dy + was.width - width) / 2n;
    const y = middle.y - was.height / 2n + (b * dx + d * dy + was.height - height) / 2n;
    return { x, y, width, height };
  }

  /** @param {Held} held */
  #describe(held) {
    const notes = [
      held.generations && `stepped ${signed(held.generations)}`,
      !this.isPinned && mode() !== "or" && `as ${mode()}`,
    ];
    const lines = [`At ${positionOf(this.#rect(held))}`, notes.filter(Boolean).join(" · ")];
    setText(byId("ghost-position"), lines.join("\n").trim());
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
    this.#describe(this.#held);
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

/** How a paste meets the cells beneath it. */
function mode() {
  return byId("paste-mode", HTMLSelectElement).value;
}
