/** One question's answers: numbers as a dot plot, and words as a list. */

import { counted, grouped, make, setText, shape } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { scaleOf, shortestSpanFor } from "../scale.js";

/** @import { Figure } from "../download-menu.js" */
/** @import { Showing } from "./pool.js" */

/**
 * @typedef {{name: string, text: string, number: number | null, isRight: boolean | null}} Answer
 * @typedef {Answer & {number: number}} Dot
 * @typedef {{key: string, words: string, answers: Answer[]}} Answers
 */

const [DOT, SIDE, AXIS, TALLEST_STACK] = [12, 28, 24, 200]; // pixels
const DOT_COLOUR = "#0b6e6b";
const COLUMNS_IN_A_FIGURE = 50;

export class PooledQuestion {
  #plot = make("div", { className: "pooled", role: "img" });
  #list = make("ul", { tabIndex: 0 });
  #summary = make("p", { className: "hint" });
  #download = make("div");
  /** @type {Dot[]} */
  #dots = [];
  #shown = "";

  /** @param {HTMLElement} home @param {number} number @param {string} words */
  constructor(home, number, words) {
    const title = make("h2", { dir: "auto" }, `${number}. ${words}`);
    const heading = make("div", { className: "heading" }, title, this.#download);
    const parts = [heading, this.#plot, this.#summary, this.#list];
    this.card = make("div", { className: "card stack" }, ...parts);
    home.append(this.card);
    setUpDownload(this.#download, `Dot plot ${number}`, () => figureOf(words, this.#dots));
  }

  /** @param {Answers} question @param {Showing} showing */
  show({ answers }, showing) {
    const shown = JSON.stringify([answers, showing, this.card.clientWidth]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#dots = onTheScale(answers);
    const others = answers.filter((answer) => !this.#dots.some((dot) => dot === answer));
    this.#plot.hidden = this.#download.hidden = !this.#dots.length;
    if (this.#dots.length) this.#drawDots(showing);
    const listed = showing.names ? [...this.#dots, ...others] : others;
    this.#list.hidden = !listed.length;
    this.#list.replaceChildren(...listed.map((answer) => itemOf(answer, showing)));
    setText(this.#summary, summaryOf(answers, this.#dots, showing));
  }

  /** @param {Showing} showing */
  #drawDots({ names, marks }) {
    const [width, numbers] = [this.#plot.clientWidth, this.#dots.map(({ number }) => number)];
    const spread = numbers.every(Number.isInteger)
      ? 0
      : Math.max(...numbers) - Math.min(...numbers);
    const x = scaleOf(numbers, SIDE, width - SIDE, spread || shortestSpanFor(numbers));
    const levels = stacked(numbers.map(x.at), DOT);
    const rise = Math.min(DOT, TALLEST_STACK / Math.max(...levels));
    const base = Math.max(...levels, 2) * rise + DOT + 4;
    const dots = this.#dots.map(({ name, text, number, isRight }, nth) => {
      const place = { cx: x.at(number), cy: base - DOT / 2 - 2 - levels[nth] * rise };
      const looks = { r: DOT / 2 - 1, class: marks && isRight === false ? "wrong" : "" };
      const title = shape("title", {}, names ? `${name}: ${text}` : text);
      return shape("circle", { ...place, ...looks }, title);
    });
    const ticks = x.ticks.map((it) => shape("text", { x: x.at(it), y: base + 17 }, grouped(it)));
    const d = `M${x.from} ${base}H${x.to}${x.ticks.map((it) => `M${x.at(it)} ${base}v4`).join("")}`;
    const size = { width, height: base + AXIS };
    this.#plot.replaceChildren(shape("svg", size, shape("path", { d }), ...ticks, ...dots));
    this.#plot.ariaLabel = `Dot plot of ${numbers.map(grouped).join("; ")}`;
  }
}

/** One absurd number would squeeze all the others, so it is listed and not drawn.
 * @param {Answer[]} answers @returns {Dot[]} in order */
function onTheScale(answers) {
  const dots = /** @type {Dot[]} */ (answers.filter(({ number }) => number !== null));
  dots.sort((a, b) => a.number - b.number);
  if (dots.length < 4) return dots;
  const at = (/** @type {number} */ share) => dots[Math.round(share * (dots.length - 1))].number;
  const reach = 20 * (Math.max(at(0.75) - at(0.25), Math.abs(at(0.5))) || 1);
  return dots.filter(({ number }) => Math.abs(number - at(0.5)) <= reach);
}

/** Give each place the lowest level at which it touches no other.
 * @param {number[]} places in order @param {number} apart */
function stacked(places, apart) {
  /** @type {number[]} */
  const lastOnLevel = [];
  return places.map((place) => {
    const free = lastOnLevel.findIndex((last) => place - last >= apart);
    const level = free < 0 ? lastOnLevel.length : free;
    lastOnLevel[level] = place;
    return level;
  });
}

/** @param {Answer} answer @param {Showing} showing */
function itemOf({ name, text }, { names }) {
  const who = names ? [make("b", {}, make("bdi", { translate: false }, name), ": ")] : [];
  return make("li", {}, ...who, make("bdi", {}, text));
}

/** @param {Answer[]} answers @param {Dot[]} dots @param {Pick<Showing, "marks">} showing */
function summaryOf(answers, dots, { marks }) {
  if (!answers.length) return "No answers yet.";
  const right = answers.filter(({ isRight }) => isRight).length;
  const isMarked = marks && answers.some(({ isRight }) => isRight !== null);
  const count = counted(answers.length, "answer") + (isMarked ? `, ${right} right` : "");
  if (!dots.length) return `${count}.`;
  const mean = dots.reduce((sum, { number }) => sum + number, 0) / dots.length;
  const middle = [Math.floor, Math.ceil].map((round) => dots[round((dots.length - 1) / 2)].number);
  const left = answers.length - dots.length;
  const without = left ? `, without ${left} that ${left === 1 ? "is" : "are"} only listed` : "";
  return `${count}. Mean ${grouped(mean)}, median ${grouped((middle[0] + middle[1]) / 2)}${without}.`;
}

/** @param {string} title @param {Dot[]} dots @returns {Figure} */
function figureOf(title, dots) {
  const x = dots.map(({ number }) => number);
  const apart = (Math.max(...x) - Math.min(...x) || 1) / COLUMNS_IN_A_FIGURE;
  const y = stacked(x, apart).map((level) => level + 1);
  const axes = { x: { title: "Answer" }, y: { title: "Pupils", from_zero: true } };
  return {
    title,
    caption: summaryOf(dots, dots, { marks: false }),
    panels: [{ kind: "plot", ...axes, series: [{ colour: DOT_COLOUR, style: "dots", x, y }] }],
  };
}
