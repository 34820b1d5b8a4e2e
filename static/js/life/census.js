/** The panel that lists the objects that the board settles into, and marks and names them. */

import { byId, grouped, make, onClick, setPressed, setText } from "../dom.js";
import { token } from "../theme.js";
import { holds, middle, spanning } from "../world/geometry.js";
import { isOpen } from "../world/panels.js";
import { kindOf, pictureOf, titleOf } from "./object-picture.js";
import { Question } from "./question.js";
import { copiesOn } from "./torus.js";

/** @import { Cell, Rect } from "../world/geometry.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Kind
 * @property {string} apgcode
 * @property {string | null} name
 * @property {number} count
 * @property {number} period
 * @property {number[][]} places x, y, width and height, and how far it moves in a period
 *
 * @typedef {object} Answer
 * @property {string} generation
 * @property {string} description
 * @property {Kind[]} objects
 * @property {Omit<Kind, "period" | "places">[]} [emits] what a gun or a puffer adds in each period
 * @property {number} [period]
 * @property {string} placedAt the generation from which the places hold
 * @property {string[]} origin of the places
 */

const MARGIN = 3; // CSS pixels round a marked object

/** @param {Board} board @param {import("./editor.js").Editor} editor */
export function setUpCensus(board, editor) {
  const census = new Census(board);
  new Question("census", board.link, { path: "census", show: census.show.bind(census) });
  editor.objectAt = (cell) => census.nameAt(cell);
  board.link.onFrame(({ status }) => {
    byId("census-offer").hidden = !(status.ending && status.bounds && board.link.setup.hasObjects);
  });
}

class Census {
  /** @type {Answer | null} */
  #answer = null;
  /** The apgcode of the objects that are marked. @type {string | null} */
  #picked = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    onClick("census-go", async () => this.#goOn());
    board.link.onFrame(() => this.#showWhetherInPlace());
    board.stage.layers.push(() => this.#drawMarks());
  }

  /** @param {Answer | null} answer @param {string} hint */
  show(answer, hint) {
    this.#answer = answer;
    if (!isOpen("census")) this.#picked = null;
    const from = answer && `Looked at generation ${grouped(answer.generation)}.`;
    byId("census").replaceChildren(
      ...(answer ? [make("p", {}, answer.description)] : []),
      make("p", { className: "hint" }, from ?? hint, make("span", { id: "census-advice" })),
    );
    byId("census-objects").replaceChildren(
      ...(answer?.objects ?? []).map((kind) => this.#row(kind)),
      ...(answer?.emits ?? []).map((kind) => this.#emittedRow(kind, answer?.period ?? 1)),
    );
    this.#showWhetherInPlace();
    this.#board.stage.redraw();
  }

  /** Of objects that share the cell's place, the smallest. @param {Cell} cell */
  nameAt(cell) {
    let [name, smallest] = [/** @type {string | null} */ (null), Number.POSITIVE_INFINITY];
    for (const kind of this.#answer?.objects ?? []) {
      for (const place of this.#placesOf(kind)) {
        const size = Number(place.width * place.height);
        if (size >= smallest || !holds(place, cell)) continue;
        [name, smallest] = [kind.name ?? kindOf(kind.apgcode), size];
      }
    }
    return name;
  }

  /** @param {Kind} kind */
  #row(kind) {
    const count = make("span", { className: "count" }, grouped(kind.count));
    const row = make("button", { type: "button", className: "find" });
    row.append(pictureOf(kind.apgcode, this.#board.link.setup.isHexagonal), titleOf(kind), count);
    setPressed(row, kind.apgcode === this.#picked);
    onClick(row, async () => this.#pick(kind, row));
    return make("li", {}, row);
  }

  /** @param {Omit<Kind, "period" | "places">} kind @param {number} period */
  #emittedRow(kind, period) {
    const often = make("small", {}, `every ${grouped(period)}`);
    const count = make("span", { className: "count" }, grouped(kind.count), often);
    const picture = pictureOf(kind.apgcode, this.#board.link.setup.isHexagonal);
    return make("li", { className: "find emitted" }, picture, titleOf(kind), count);
  }

  /** @param {Kind} kind @param {HTMLElement} row */
  #pick(kind, row) {
    this.#picked = this.#picked === kind.apgcode ? null : kind.apgcode;
    if (this.#picked) this.#bringIntoSight([...this.#placesOf(kind)]);
    for (const each of byId("census-objects").querySelectorAll("button")) {
      setPressed(each, each === row && this.#picked !== null);
    }
    this.#showWhetherInPlace();
    this.#board.stage.redraw();
  }

  /** If none is in sight, the view widens to take in the first. @param {Rect[]} places */
  #bringIntoSight(places) {
    const { camera } = this.#board.stage;
    const sight = camera.visible();
    if (!places.length || places.some((place) => holds(sight, middle(place)))) return;
    camera.fit(spanning(middle(sight), middle(places[0])), { largest: camera.scale, share: 0.6 });
  }

  /** The generations since the objects took their places; negative before. */
  get #lapse() {
    const [answer, time] = [this.#answer, this.#board.link.frame?.time];
    return answer?.objects.length && time ? BigInt(time) - BigInt(answer.placedAt) : -1n;
  }

  #goOn() {
    this.#board.link.send("seek", { time: this.#answer?.placedAt });
  }

  #showWhetherInPlace() {
    const [kinds, advice] = [this.#answer?.objects ?? [], document.getElementById("census-advice")];
    byId("census-go").hidden = !kinds.length || this.#lapse >= 0n;
    if (!kinds.length || !advice) return;
    setText(byId("census-go"), `Go to generation ${grouped(this.#answer?.placedAt ?? 0)}`);
    const isTooMany = kinds.some((kind) => kind.apgcode === this.#picked && !kind.places.length);
    if (this.#lapse < 0n) setText(advice, " They can be marked once the board has got that far.");
    else if (isTooMany) setText(advice, " There are too many of those to mark.");
    else setText(advice, " Click a row to mark its objects, or point at one for its name.");
  }

  /** As of the present generation. @param {Kind} kind @returns {Generator<Rect>} */
  *#placesOf({ places, period }) {
    if (!this.#answer || this.#lapse < 0n) return;
    const [[left, top], laps] = [this.#answer.origin.map(BigInt), this.#lapse / BigInt(period)];
    for (const place of places) {
      const [x, y, width, height, dx, dy] = place.map(BigInt);
      yield* this.#onTheBoard({ x: left + x + dx * laps, y: top + y + dy * laps, width, height });
    }
  }

  /** A place on the seam of a torus shows at both sides. @param {Rect} place */
  #onTheBoard(place) {
    const { area, link } = this.#board;
    if (!area || link.setup.edges !== "torus" || link.setup.topology?.size.includes(0))
      return [place];
    return copiesOn(place, area);
  }

  #drawMarks() {
    const kind = this.#answer?.objects.find(({ apgcode }) => apgcode === this.#picked);
    if (kind) markPlaces(this.#board.stage, this.#placesOf(kind));
  }
}

/** @param {import("../world/stage.js").Stage} stage @param {Iterable<Rect>} places */
export function markPlaces(stage, places) {
  const margin = MARGIN * devicePixelRatio;
  stage.context.strokeStyle = token("guide");
  stage.context.lineWidth = 2 * Math.round(devicePixelRatio);
  for (const place of places) {
    const [x, y, width, height] = stage.box(place);
    stage.context.strokeRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }
}
