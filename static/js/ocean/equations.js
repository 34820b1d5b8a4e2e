/** Lotka and Volterra's equations, as the server has fitted them to the run. */

import { byId, grouped, make, setText } from "../dom.js";
import { isOpen } from "../world/panels.js";

/** @import { Fit, Link } from "./frame.js" */

const TOO_EARLY = "A fit needs both prey and predators, and 200 steps since your last change.";

const tick = byId("show-equations", HTMLInputElement);

export class Equations {
  /** What to draw. @type {number[][]} */
  curve = [];
  /** Once round it. @type {number[][]} */
  loop = [];
  #hasBeenOpened = false;
  #told = "";

  /** @param {Link} link @param {() => void} lookAgain */
  constructor(link, lookAgain) {
    link.onFrame(({ picture }) => this.#take(picture.equations));
    tick.addEventListener("change", lookAgain);
    byId("charts-panel").addEventListener("close", lookAgain);
    byId("charts-panel").addEventListener("open", () => {
      this.#hasBeenOpened = true;
      lookAgain();
    });
  }

  /** Part of the view. The curve stays when the panel closes, for the chart's picture. */
  get question() {
    const stays = this.#hasBeenOpened && tick.checked;
    return isOpen("charts") || stays ? { equations: true } : {};
  }

  /** @param {number} step @param {number} group 0 for prey, and 1 for predators */
  at(step, group) {
    return this.isDrawn ? this.curve[step - this.curve[0][0]]?.[1 + group] : undefined;
  }

  get isDrawn() {
    return tick.checked && this.curve.length > 0;
  }

  /** @param {Fit | null | undefined} fit undefined if it was not asked for */
  #take(fit) {
    this.curve = fit?.curve ?? [];
    const start = this.curve[0]?.[1];
    const crossings = this.curve.flatMap(([, prey], nth) =>
      nth > 1 && prey > start !== this.curve[nth - 1][1] > start ? [nth] : [],
    );
    this.loop = this.curve.slice(0, (crossings[1] ?? Infinity) + 1);
    const told = `${fit?.a} ${fit?.last_step} ${fit === null}`;
    if (told === this.#told) return;
    this.#told = told;
    const terms = fit ? termsOf(fit) : [];
    byId("equation-facts").replaceChildren(
      ...terms.flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]),
    );
    setText(byId("equation-fault"), fit?.fault ? `A poor fit: ${fit.fault}` : "");
    setText(byId("equation-span"), fit ? spanOf(fit) : fit === null ? TOO_EARLY : "");
  }
}

/** @param {Fit} fit */
function termsOf({ a, b, c, m, period, measured_period }) {
  const steps = (/** @type {number | null} */ count) =>
    count ? `${grouped(Math.round(count))} steps` : "no cycle";
  return [
    ["Predicted period", steps(period)],
    ["Measured period", measured_period ? steps(measured_period) : "no cycle found"],
    ["Prey, x", `x′ = ${term(a, "x", "")}${term(-b, "xy")}`],
    ["Predators, y", `y′ = ${term(c, "xy", "")}${term(-m, "y")}`],
  ];
}

/** @param {number} rate @param {string} factor @param {string} plus */
function term(rate, factor, plus = " + ") {
  const minus = plus ? " − " : "−";
  return `${rate < 0 ? minus : plus}${Number(Math.abs(rate).toPrecision(2))} ${factor}`;
}

/** @param {Fit} fit */
function spanOf({ first_step, last_step, curve, explained }) {
  const fitted = `Fitted to steps ${grouped(first_step)} to ${grouped(last_step)}`;
  const start = curve.length
    ? ` The curve starts from the counts at step ${grouped(curve[0][0])}.`
    : "";
  return `${fitted}, where they explain ${Math.round(100 * explained)}% of the changes in growth.${start}`;
}
