/** The find that a soup was opened for: marked, in view, and one press from the soup's start. */

import { byId, grouped, make, onClick, setText } from "../dom.js";
import { markPlaces } from "./census.js";
import { kindOf } from "./object-picture.js";

/** @import { Board } from "./board.js" */

/** The generation, the place's x, y, width and height, the period, and the move in a period. */
const COURSE = /^\d+,-?\d+,-?\d+(,[1-9]\d*){3},-?\d+,-?\d+$/;
const SOUP = { x: -16n, y: -16n, width: 48n, height: 48n };
const UNEDITED_SOUP = /^Soup (?!.*\(edited\)$)/;

/** The address tells of the find after its #. @param {Board} board */
export function setUpSoupFind(board) {
  const told = new URLSearchParams(location.hash.slice(1));
  const [code, course] = [told.get("find"), told.get("at") ?? ""];
  if (code && COURSE.test(course)) {
    new SoupFind(board, told.get("name") || kindOf(code), course.split(",").map(BigInt));
  }
}

class SoupFind {
  #words = make("span");
  #go = make("button", { type: "button", className: "owner" });
  #notice = make("div", { className: "float notice soup-find", hidden: true });
  #isDismissed = false;
  #isInView;
  #board;
  #name;
  #course;

  /** @param {Board} board @param {string} name @param {bigint[]} course */
  constructor(board, name, course) {
    this.#board = board;
    this.#name = name;
    this.#course = course;
    this.#isInView = board.stage.restored;
    const dismiss = make("button", { type: "button", className: "quiet" }, "Unmark");
    this.#notice.append(this.#words, this.#go, dismiss);
    byId("find-notice").after(this.#notice);
    onClick(this.#go, async () => this.#goToTheOtherEnd());
    onClick(dismiss, async () => this.#dismiss());
    board.link.onFrame(() => this.#show());
    board.stage.layers.push(() => {
      if (this.#holds && this.#lapse >= 0n)
        markPlaces(board.stage, [this.#placeAfter(this.#lapse)]);
    });
  }

  /** An edit or another pattern may leave nothing to mark. Undo brings the mark back. */
  get #holds() {
    return !this.#isDismissed && UNEDITED_SOUP.test(this.#board.link.setupIfAny?.about.name ?? "");
  }

  /** The generations since the find took its place; negative before. */
  get #lapse() {
    return BigInt(this.#board.link.frame?.time ?? 0) - this.#course[0];
  }

  /** @param {bigint} lapse */
  #placeAfter(lapse) {
    const [, x, y, width, height, period, dx, dy] = this.#course;
    return { x: x + dx * (lapse / period), y: y + dy * (lapse / period), width, height };
  }

  #show() {
    this.#notice.hidden = !this.#holds;
    const [isThere, generation] = [this.#lapse >= 0n, grouped(this.#course[0])];
    setText(this.#words, `${this.#name}: ${isThere ? "marked" : `at generation ${generation}`}`);
    setText(this.#go, isThere ? "Go to the soup's start" : "Go to the find");
    if (!this.#isInView && this.#holds && isThere) this.#lookAt(this.#placeAfter(this.#lapse));
    this.#isInView = true;
  }

  #goToTheOtherEnd() {
    const isThere = this.#lapse >= 0n;
    if (!this.#board.link.send("seek", { time: isThere ? "0" : `${this.#course[0]}` })) return;
    if (isThere) this.#board.stage.camera.fit(SOUP);
    else this.#lookAt(this.#placeAfter(0n));
  }

  /** @param {import("../world/geometry.js").Rect} place */
  #lookAt(place) {
    this.#board.stage.camera.fit(place, { largest: 10, share: 0.4 });
  }

  #dismiss() {
    this.#isDismissed = true;
    history.replaceState(null, "", location.pathname + location.search);
    this.#show();
    this.#board.stage.redraw();
  }
}
