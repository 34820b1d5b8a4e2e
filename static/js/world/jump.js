/** The form that goes to a generation or a step. */

import { byId, onSubmit } from "../dom.js";
import { complain } from "../toast.js";
import { closePanelIfCramped, showPanel } from "./panels.js";

/** @param {import("./link.js").Link} link @param {string} command which takes the time */
export function setUpJump(link, command) {
  const target = byId("target", HTMLInputElement);
  onSubmit("jump-form", () => {
    const time = timeFrom(target.value);
    if (time === null) return complain("Give a whole number, such as 5000, 1e9 or 2^40.");
    link.send(command, { time });
    return closePanelIfCramped();
  });
  target.addEventListener("keydown", ({ key }) => key === "Escape" && showPanel(null));
  byId("jump-panel").addEventListener("open", () => {
    if (matchMedia("(pointer: fine)").matches) setTimeout(() => target.select());
  });
}

/** @param {string} text */
function timeFrom(text) {
  const spelling = /^(\d{1,400})(?:(e|\^|\*\*)(\d{1,4}))?$/i.exec(text.replace(/[\s,_']/g, ""));
  if (!spelling) return null;
  const [, digits, operator, exponent] = spelling;
  if (!operator) return BigInt(digits);
  const [base, power] = [BigInt(digits), BigInt(exponent)];
  return operator.toLowerCase() === "e" ? base * 10n ** power : base ** power;
}
