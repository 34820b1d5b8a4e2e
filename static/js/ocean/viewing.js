/** Where the camera starts, and what this page asks to see.
 *
 * A slow ocean opens close to a hunt, and any other as nearly whole as leaves its fish visible.
 * Until the camera is moved, it is placed afresh whenever the stage changes size.
 */

import { byId, make, onClick } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { ONE_CELL } from "../world/geometry.js";
import { fieldsOf } from "./facts.js";
import { FASTEST_GLIDE } from "./glide.js";

/** @import { Lively, Setup } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Sea } from "./sea.js" */
/** @typedef {{width: number, height: number}} Room */

const MARGIN = 0.1; // of the canvas, so that a pan has something to bring into sight
const FARTHEST_OUT = 4; // times smaller than it fits
const LARGEST_FITTED = 64; // CSS pixels a cell
const TOOLBAR_WIDTH = 62; // CSS pixels, with its margins
const CLEAR_FISH = 7; // CSS pixels a cell
const CLOSE = { least: 24, most: 40, rows: 12 }; // CSS pixels a cell, for so many rows in sight
const CLOSE_ENOUGH = 18; // CSS pixels a cell; an ocean that fits at this size opens whole
const SMALLEST_CROWD = 6; // creatures; among fewer, a close view would be mostly water
const MOST_CELLS_CROPPED = 20_000; // a larger ocean is for its waves, and opens whole
const SMALL_CELL = 4; // device pixels

/** @param {Sea} sea @param {{question: object}[]} askers add to the view */
export function setUpViewing(sea, askers) {
  const [{ link, stage }, framing] = [sea, new Framing(sea)];
  stage.layers.unshift(() => {
    framing.keepUp();
    const questions = [sea, framing, ...askers].map(({ question }) => question);
    link.look(Object.assign(stage.camera.view(MARGIN), ...questions));
  });
}

class Framing {
  /** How the camera was last placed, and on what. It is kept through a reload. */
  #placed = {
    pose: "",
    room: "",
    wantsWhole: false,
    isClose: false,
    lively: /** @type {Lively | null} */ (null),
  };
  #ocean = { size: "", start: "" };
  /** Whether the server is being asked where there is most to watch. */
  #isScouting = true;

  /** @param {Sea} sea */
  constructor(sea) {
    this.sea = sea;
    this.camera = sea.stage.camera;
    onClick("fit", () => this.#showWhole());
    byId("fit").after(make("label", { className: "whole-sea", htmlFor: "fit" }, "Whole sea"));
    addEventListener("pagehide", () => remember(memoryKey(), this.#placed));
    sea.link.onSetup((setup) => this.#meet(setup));
    sea.link.onFrame(({ picture: { lively } }) => lively !== undefined && this.#aimAt(lively));
  }

  /** Part of the view. */
  get question() {
    return this.#isScouting ? { lively: true } : {};
  }

  /** Follow a change in the stage's size, and point out Fit while the opening view is cropped. */
  keepUp() {
    if (this.#isUnmoved && this.#placed.room !== this.#room) this.#place();
    const isCropped = this.camera.scale > fittingScale(this.camera, this.sea.area);
    byId("fit").classList.toggle("inviting", isCropped && this.#isUnmoved);
  }

  get #pose() {
    return [this.camera.x, this.camera.y, this.camera.scale].join();
  }

  get #room() {
    return [this.camera.width, this.camera.height].join();
  }

  get #isUnmoved() {
    return this.#placed.pose === this.#pose;
  }

  #showWhole() {
    this.#placed.wantsWhole = true;
    this.#place();
  }

  /** A new ocean of the old size leaves a moved camera alone, unless that shows only water.
   * @param {Setup} setup */
  #meet({ width, height, seed, title }) {
    const [{ stage, area }, old] = [this.sea, this.#ocean];
    this.#ocean = { size: `${width}x${height}`, start: `${seed} ${title}` };
    this.camera.smallestScale = Math.min(fittingScale(this.camera, area), 8) / FARTHEST_OUT;
    const beforeReload = !old.size && stage.restored && recalled(memoryKey());
    if (beforeReload) {
      this.#placed = { ...this.#placed, ...beforeReload };
      this.#isScouting = false;
    } else if (old.size !== this.#ocean.size) {
      Object.assign(this.#placed, { lively: null, isClose: false });
      this.#isScouting = true;
      this.#place();
    } else if (old.start !== this.#ocean.start) {
      if (!this.sea.showsCreatures) this.#placed.pose = this.#pose;
      this.#isScouting = true;
    }
  }

  /** @param {Lively | null} lively */
  #aimAt(lively) {
    const wasScouting = this.#isScouting;
    this.#isScouting = false;
    if (!wasScouting || !lively || !this.#isUnmoved) return;
    const { frame, setup } = this.sea.link;
    const isSlow = (frame?.speed ?? Infinity) <= FASTEST_GLIDE;
    // A field, such as a reserve, makes sense only as a whole.
    const isClose = isSlow && lively.crowd >= SMALLEST_CROWD && !fieldsOf(setup).length;
    Object.assign(this.#placed, { lively, isClose });
    this.#place();
  }

  #place() {
    const [{ camera }, { area }, { wantsWhole, isClose, lively }] = [this, this.sea, this.#placed];
    camera.scale = wantsWhole ? fittingScale(camera, area) : openingScale(camera, area, isClose);
    camera.centreOn(lively ? { x: BigInt(lively.x), y: BigInt(lively.y), ...ONE_CELL } : area);
    camera.keepWithin(area);
    Object.assign(this.#placed, { pose: this.#pose, room: this.#room });
  }
}

/** Not by the id: an embed of this ocean has the same, and would overwrite the note. */
function memoryKey() {
  return `fitted:${location.pathname}`;
}

/** In a small window, fish that can be seen matter more than having all of them in sight.
 * @param {Room} room @param {Rect} area @param {boolean} isClose */
function openingScale(room, area, isClose) {
  const whole = fittingScale(room, area);
  if (whole >= (isClose ? CLOSE_ENOUGH : CLEAR_FISH)) return whole;
  if (area.width * area.height > MOST_CELLS_CROPPED) return whole;
  const close = Math.round(Math.min(room.width, room.height) / CLOSE.rows);
  if (isClose) return Math.max(CLOSE.least, Math.min(close, CLOSE.most));
  const filling = Math.max(room.width / Number(area.width), room.height / Number(area.height));
  return Math.min(Math.max(filling, CLEAR_FISH), 1.5 * CLEAR_FISH);
}

/** Small cells look even only at a whole number of pixels, which is worth a little of the room.
 * @param {Room} room @param {Rect} area */
function fittingScale(room, area) {
  const across = room.width - (toolbarsFloat() ? 2 * TOOLBAR_WIDTH : 0);
  const most = Math.min(across / Number(area.width), room.height / Number(area.height));
  const even = Math.floor(most * devicePixelRatio) / devicePixelRatio;
  const isSmall = most * devicePixelRatio < SMALL_CELL;
  return Math.min(isSmall && even > 0.85 * most ? even : most, LARGEST_FITTED);
}

/** On a large stage they lie over both sides of the canvas; on a small one, above it. */
function toolbarsFloat() {
  return byId("fit").getBoundingClientRect().top > byId("canvas").getBoundingClientRect().top;
}
