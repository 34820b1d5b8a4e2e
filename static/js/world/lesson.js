/** A lesson's panel: its prepared worlds, questions and ticks, and the reader's place in it. */

import { copyText } from "../clipboard.js";
import { byId, make, onClick } from "../dom.js";
import { setUpCopyAndEdit } from "../lessons/copying.js";
import { toast } from "../toast.js";
import { nameOf, passages, setUpFewerControls } from "./lesson-names.js";
import { LessonNotes } from "./lesson-notes.js";
import { Question } from "./lesson-question.js";
import { showPanel } from "./panels.js";

/** @import { Link } from "./link.js" */
/** @typedef {(text: string, seed?: string) => Promise<unknown>} OpenWorld */

export class Lesson {
  #panel = byId("lesson-panel");
  #blocks = [...this.#panel.querySelectorAll(".steps > :not(.spoken-of)")];
  #ticks = [...this.#panel.querySelectorAll("input")].filter((box) => box.dataset.tick);
  #questions;
  #notes;
  /** Which block is at the top. It is null until the saved place has come. @type {number | null} */
  #place = null;
  #hasTicked = false;

  /** @param {Link} link @param {OpenWorld} open */
  constructor(link, open) {
    this.link = link;
    this.#notes = new LessonNotes(link);
    const boxes = /** @type {NodeListOf<HTMLElement>} */ (
      this.#panel.querySelectorAll(".question")
    );
    this.#questions = [...boxes].map((box) => new Question(box, link, this.#notes));
    this.#setUpWorlds(open);
    for (const code of this.#panel.querySelectorAll("pre")) offerCopy(code);
    setUpFewerControls();
    this.#setUpTicks();
    setUpCopyAndEdit(link.id);
    this.#panel.addEventListener("scroll", () => this.#notePlace());
    this.#panel.addEventListener("open", () => this.#goToPlace());
    showPanel("lesson");
  }

  /** @param {import("./schoolwork.js").Schoolwork} work @param {number} askedAt */
  show(work, askedAt) {
    for (const question of this.#questions) question.show(work, askedAt);
    for (const box of this.#hasTicked ? [] : this.#ticks) {
      box.checked = work.ticks.includes(box.dataset.tick ?? "");
    }
    if (this.#place !== null) return;
    const hasScrolled = this.#panel.scrollTop > 0;
    this.#place = hasScrolled ? this.#topBlock() : (work.place ?? this.#startOfThisWorld());
    if (!hasScrolled) this.#goToPlace();
  }

  /** A passage that names a prepared world gets a button for it too. @param {OpenWorld} open */
  #setUpWorlds(open) {
    const buttons = () =>
      [...this.#panel.querySelectorAll("button")].filter((b) => b.dataset.world);
    const prepared = buttons();
    for (const { names, room } of passages) {
      const world = prepared.find((button) => names.includes(nameOf(button)));
      if (world) room.prepend(world.cloneNode(true));
    }
    for (const button of buttons()) {
      onClick(button, () => this.#openPaused(button.dataset.world ?? "", open));
    }
  }

  /** A step or a jump that is asked for meanwhile waits, and is made in the new world.
   * @param {string} world @param {OpenWorld} open */
  #openPaused(world, open) {
    return this.link.inTurn(async (turn) => {
      turn.send("pause");
      await turn.settled();
      await open(world, byId("workspace").dataset.seed);
    });
  }

  #setUpTicks() {
    for (const box of this.#ticks) {
      box.disabled = this.link.watching;
      box.addEventListener("change", () => {
        this.#hasTicked = true;
        this.#notes.add({ ticks: { [box.dataset.tick ?? ""]: box.checked } });
      });
    }
  }

  /** A lesson that goes on from the other kind of world begins at this one's part. */
  #startOfThisWorld() {
    const worlds = this.#blocks.filter((block) => block.matches(".prepared"));
    const own = worlds.find((block) => block.matches("[data-world]"));
    return own && own !== worlds[0] ? this.#blocks.indexOf(own) : 0;
  }

  #topBlock() {
    const { top } = this.#panel.getBoundingClientRect();
    const isInSight = (/** @type {Element} */ it) => it.getBoundingClientRect().bottom > top + 1;
    return Math.max(this.#blocks.findIndex(isInSight), 0);
  }

  #notePlace() {
    if (this.#panel.hidden || this.#place === null || this.#topBlock() === this.#place) return;
    this.#place = this.#topBlock();
    this.#notes.add({ place: this.#place });
  }

  #goToPlace() {
    const block = this.#place ? this.#blocks[this.#place] : null;
    if (!block || this.#panel.hidden) return;
    const [own, its] = [this.#panel, block].map((it) => it.getBoundingClientRect().top);
    this.#panel.scrollBy(0, its - own);
  }
}

/** @param {HTMLElement} code */
function offerCopy(code) {
  const text = code.textContent ?? "";
  const button = make("button", { type: "button", className: "copy-code" }, "Copy");
  button.ariaLabel = "Copy this code";
  onClick(button, async () => (await copyText(text)) && toast("The code is copied."));
  code.firstElementChild?.replaceChildren(...(text.match(/.*\n?/g) ?? []).map(lineOfCode));
  code.prepend(button);
}

/** A long line wraps to the right of its own indentation. @param {string} text */
function lineOfCode(text) {
  const line = make("span", { className: "line" }, text);
  line.style.setProperty("--hang", `${text.search(/[^ ]|$/) + 2}ch`);
  return line;
}
