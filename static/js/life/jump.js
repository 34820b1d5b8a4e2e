/** The step size, and going to a generation. */

import { byId, grouped, make, onSubmit, setText } from "../dom.js";
import { complain } from "../toast.js";
import { facts } from "./facts.js";

const SPELT_OUT_UP_TO = 20;

/** @param {import("../world/link.js").Link} link */
export function setUpJump(link) {
  const stride = byId("stride", HTMLSelectElement);
  for (let power = 0; power <= facts.longestStride; power++) {
    stride.append(make("option", { value: `${power}` }, strideText(power)));
  }
  stride.addEventListener("change", () => link.send("stride", { power: Number(stride.value) }));
  link.onSetup((setup) => {
    stride.value = setup.stride;
    setText(byId("step-size"), setup.stride ? `×${strideText(setup.stride)}` : "");
  });
  onSubmit("jump-form", () => {
    const time = generationFrom(byId("target", HTMLInputElement).value);
    if (time === null) complain("A generation is a whole number, such as 5000, 1e9 or 2^40.");
    else link.send("seek", { time });
  });
}

/** @param {number} power */
function strideText(power) {
  return power > SPELT_OUT_UP_TO ? `2^${power}` : grouped(2 ** power);
}

/** @param {string} text */
function generationFrom(text) {
  const spelling = /^(\d{1,400})(?:(e|\^|\*\*)(\d{1,4}))?$/i.exec(text.replace(/[\s,_']/g, ""));
  if (!spelling) return null;
  const [, digits, operator, exponent] = spelling;
  if (!operator) return BigInt(digits);
  const [base, power] = [BigInt(digits), BigInt(exponent)];
  return operator.toLowerCase() === "e" ? base * 10n ** power : base ** power;
}
