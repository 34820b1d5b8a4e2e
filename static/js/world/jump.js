/** The form that goes to a generation or a step. */

import { Refusal } from "../api.js";
import { byId, onSubmit } from "../dom.js";
import { closePanelIfCramped, showPanel } from "./panels.js";

/** Digits in threes, or in India's twos and a three. So 1,5 is no number, and not 15. */
const GROUPED = /(?<!\d)\d{1,3}(?:[\s,_']\d{2,3})*[\s,_']\d{3}(?!\d)/g;

/** @param {import("./link.js").Link} link @param {string} command which takes the time */
export function setUpJump(link, command) {
  const target = byId("target", HTMLInputElement);
  onSubmit("jump-form", () => {
    link.send(command, { time: timeFrom(target.value) });
    closePanelIfCramped();
  });
  target.addEventListener("keydown", ({ key }) => key === "Escape" && showPanel(null));
  byId("jump-panel").addEventListener("open", () => {
    if (matchMedia("(pointer: fine)").matches) setTimeout(() => target.select());
  });
}

/** @param {string} text */
export function timeFrom(text) {
  const ungrouped = text.trim().replace(GROUPED, (number) => number.replace(/\D/g, ""));
  const spelling = /^(\d{1,400})(?: *(e|\^|\*\*) *(\d{1,4}))?$/i.exec(ungrouped);
  if (!spelling) throw new Refusal("Give a whole number, such as 5000, 1e9 or 2^40.");
  const [, digits, operator, exponent] = spelling;
  if (!operator) return BigInt(digits);
  const [base, power] = [BigInt(digits), BigInt(exponent)];
  return operator.toLowerCase() === "e" ? base * 10n ** power : base ** power;
}
