/** The step size. */

import { byId, grouped, make, setText } from "../dom.js";
import { facts } from "./facts.js";

/** @import { Link } from "./frame.js" */

const SPELT_OUT_UP_TO = 20;

/** @param {Link} link */
export function setUpStride(link) {
  const stride = byId("stride", HTMLSelectElement);
  for (let power = 0; power <= facts.longestStride; power++) {
    stride.append(make("option", { value: `${power}` }, strideText(power)));
  }
  stride.addEventListener("change", () => link.send("stride", { power: Number(stride.value) }));
  link.onSetup((setup) => {
    stride.value = String(setup.stride);
    setText(byId("step-size"), setup.stride ? `×${strideText(setup.stride)}` : "");
  });
}

/** @param {number} power */
function strideText(power) {
  return power > SPELT_OUT_UP_TO ? `2^${power}` : grouped(2 ** power);
}
