/** Find: asking for a figure, and floating each answer as a ghost. */

import { get } from "../api.js";
import { byId, onClick, onSubmit, setText } from "../dom.js";
import { RequestJob } from "../job.js";
import { token } from "../theme.js";
import { rectFrom } from "../world/geometry.js";
import { newStroke } from "../world/link.js";
import { closePanelIfCramped } from "../world/panels.js";
import { facts } from "./facts.js";
import { STABLE, setUpFindForm, wishOfTheForm } from "./find-form.js";

/** @import { Link } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { FindRequest } from "./find-form.js" */
/**
 * @typedef {object} Answer
 * @property {string} status
 * @property {string} description
 * @property {string[]} warnings what was doubtful in a template
 * @property {number[][]} [cells]
 * @property {string} text
 * @property {Record<string, any>} ghost
 * @property {Record<string, string>[]} [atFault] the cells that make the request impossible
 */

const OVERCROWDED =
  "A cell marked ! has more than 3 neighbours and must die, so no still life can hold this drawing.";

/** @param {import("./board.js").Board} board @param {import("./editor.js").Editor} editor */
export function setUpFind(board, editor) {
  const finder = new Finder(board.link, editor);
  setUpFindForm(board, editor);
  onClick("make-stable", async () => finder.begin(STABLE));
  onSubmit("find-form", async () => {
    const goesFar = byId("find-far", HTMLInputElement).checked;
    finder.begin(wishOfTheForm(), goesFar);
  });
  onClick("ghost-another", async () => finder.another());
  onClick("find-cancel", () => finder.stop());
  byId("find-form").addEventListener("input", () => board.stage.redraw());
  byId("find-panel").addEventListener("close", () => editor.marks.use(""));
}

/** A rectangle with its numbers as text, which JSON can hold. @param {Rect | null} rect */
function spelt(rect) {
  return rect && Object.fromEntries(Object.entries(rect).map(([key, n]) => [key, `${n}`]));
}

class Finder {
  /** @type {RequestJob | null} */
  #job = null;
  /** @type {Promise<unknown> | null} */
  #searching = null;
  /** @type {FindRequest} */
  #request = {};
  /** The cells of each answer so far, the one on show last. @type {number[][][]} */
  #answers = [];
  /** What the board was when it was asked about. Any change makes the answer untrue. */
  #askedOf = "";
  /** Under which the cells that an answer would replace are claimed. */
  #ticket = 0;
  /** The cells that make the request impossible. @type {Record<string, string>[]} */
  #atFault = [];
  #link;
  #editor;

  /** @param {Link} link @param {import("./editor.js").Editor} editor */
  constructor(link, editor) {
    this.#link = link;
    this.#editor = editor;
    editor.ghost.onGone = editor.marks.onChanged = () => this.#forget();
    link.onFrame(() => this.#askedOf && this.#askedOf !== this.#boardNow && this.#forget());
    editor.stage.layers.push(() => this.#drawFaults());
  }

  /** @param {FindRequest} request */
  async begin(request, goesFar = false) {
    this.#forget();
    const [{ selection, marks }, ticket] = [this.#editor, newStroke()];
    this.#ticket = ticket;
    await selection.settled(); // a step or an Undo that is on its way may move it
    if (this.#ticket !== ticket) return;
    const area = spelt(selection.rect);
    const marked = ["dead", "free", "unchanging"].map((kind) => [kind, marks.cellsOf(kind)]);
    this.#request = { ...request, area, ...Object.fromEntries(marked) };
    this.#link.send("claim", { ticket, area });
    await selection.settled();
    const hasMoved = JSON.stringify(area) !== JSON.stringify(spelt(selection.rect));
    if (this.#ticket !== ticket || hasMoved) return;
    [this.#answers, this.#askedOf] = [[], this.#boardNow];
    marks.use("");
    closePanelIfCramped();
    await this.#busyWith(() =>
      goesFar && request.kind === "parent" && !request.template ? this.#goBack() : this.#improve(),
    );
  }

  another() {
    return this.#job ? undefined : this.#busyWith(() => this.#improve());
  }

  stop() {
    this.#job?.cancel();
  }

  get #boardNow() {
    const { time, status } = this.#link.frame ?? {};
    return JSON.stringify([time, status?.edition, status?.selection]);
  }

  /** A search for the fewest or the densest comes back with its best so far, and is asked again. */
  async #improve() {
    const [unlike, { seconds, is_roomy }] = [[...this.#answers], this.#request];
    const deadline = performance.now() + 1000 * seconds;
    let answer = await this.#ask({ unlike });
    while (answer) {
      this.#show(answer, unlike);
      const left = (deadline - performance.now()) / 1000;
      if (answer.status !== "timed-out" || !answer.cells || is_roomy) return;
      if (left <= 0) return this.#say(`Time ran out. ${answer.description}`);
      answer = await this.#ask({ unlike, best: answer.cells, seconds: left });
    }
  }

  /** One generation further each time, for as long as there is an answer. */
  async #goBack() {
    const deadline = performance.now() + 1000 * this.#request.seconds;
    let reached = "";
    for (let period = 1; period <= facts.longestPeriod; period++) {
      const answer = await this.#ask({
        period,
        seconds: Math.max(0.1, (deadline - performance.now()) / 1000),
      });
      if (!answer) return;
      if (!answer.cells) return this.#say(`${reached} ${answer.description}`);
      this.#show(answer, []);
      [this.#request.period, reached] = [period, answer.description];
    }
  }

  /** @param {FindRequest} more @returns {Promise<Answer | null>} null if it was cancelled */
  async #ask(more) {
    const [job, body] = [new RequestJob(), JSON.stringify({ ...this.#request, ...more })];
    this.#job = job;
    /** @param {string} address @param {RequestInit} options */
    const send = (address, options) => get(address, { ...options, method: "POST", body });
    const answer = await job.run(send, `/api/life/${this.#link.id}/find`);
    return this.#job === job ? answer : null;
  }

  /** @param {() => Promise<unknown>} search */
  async #busyWith(search) {
    const searching = search();
    this.#searching = searching;
    this.#showBusy(true);
    try {
      await searching;
    } finally {
      if (this.#searching === searching) this.#showBusy(false);
    }
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    if (!isBusy) this.#job = null;
    byId("find-busy").hidden = !isBusy;
  }

  /** @param {Answer} answer @param {number[][][]} earlier */
  #show(answer, earlier) {
    this.#atFault = answer.atFault ?? [];
    this.#say(
      this.#atFault.length ? OVERCROWDED : [answer.description, ...answer.warnings].join(" "),
    );
    this.#editor.stage.redraw();
    if (!answer.cells) return;
    this.#answers = [...earlier, answer.cells];
    const isLoose = this.#request.template && !this.#request.area;
    if (isLoose) this.#editor.ghost.lift(answer.text, this.#editor.stage.camera.centre);
    else this.#editor.ghost.pin(answer, this.#ticket);
  }

  #drawFaults() {
    const { stage } = this.#editor;
    const font = `bold ${stage.cellSize * 0.9}px sans-serif`;
    Object.assign(stage.context, { font, textAlign: "center", textBaseline: "middle" });
    for (const cell of this.#atFault) {
      const [left, top, width, height] = stage.box(/** @type {Rect} */ (rectFrom(cell)));
      stage.context.fillStyle = token("danger");
      stage.context.fillRect(left, top, width, height);
      stage.context.fillStyle = token("board");
      stage.context.fillText("!", left + width / 2, top + height * 0.55);
    }
  }

  /** Over the board, where it shows whether or not the panel is open. @param {string} words */
  #say(words) {
    setText(byId("find-notice"), words.trim());
  }

  #forget() {
    [this.#askedOf, this.#atFault] = ["", []];
    this.#editor.stage.redraw();
    this.stop();
    this.#showBusy(false);
    this.#say("");
    if (this.#editor.ghost.isPinned) this.#editor.ghost.drop();
  }
}
