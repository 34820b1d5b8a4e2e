/** The form beside the gallery. */

import { byId, grouped, make, onClick, setText } from "../dom.js";
import { classesOf, countOf, facts, isListed } from "./facts.js";
import { currentPlace } from "./place.js";

/** @typedef {import("./place.js").Place} Place */

const form = byId("filters", HTMLFormElement);
const text = byId("text", HTMLInputElement);
const TYPING_MS = 250;

/** @param {(place: Partial<Place>) => unknown} go @param {(text: string) => unknown} find */
export function setUpFilters(go, find) {
  /** @param {Record<string, string | number>} change */
  const refine = (change) => go({ ...currentPlace(), figure: "", ...change });
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "family") refine({ family: value, symmetry: "" });
    else if (name !== "text") refine({ [name]: value });
  });
  onClick("smaller", () => refine({ cells: currentPlace().cells - 1 }));
  onClick("larger", () => refine({ cells: currentPlace().cells + 1 }));
  let typing = 0;
  text.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => find(text.value), TYPING_MS);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
}

/** @param {Place} place @param {import("./facts.js").Counts | undefined} counts */
export function showFilters({ cells, kind, family, symmetry }, counts) {
  /** @param {{family?: string, symmetry?: string}} filter */
  const tally = (filter) =>
    counts && isListed(cells, { kind, ...filter })
      ? grouped(countOf(counts, { kind, ...filter }))
      : "";
  const options = classesOf(family).map(({ name, words }) => {
    const number = tally({ symmetry: name }) ? ` (${tally({ symmetry: name })})` : "";
    return make("option", { value: name }, `${name}${number}: ${words}`);
  });
  byId("symmetry").replaceChildren(make("option", { value: "" }, "Any class"), ...options);
  byId("symmetry", HTMLSelectElement).value = symmetry;
  byId("cells", HTMLSelectElement).value = `${cells}`;
  for (const radio of form.kind) radio.checked = radio.value === kind;
  for (const radio of form.family) radio.checked = radio.value === family;
  for (const span of form.querySelectorAll("span"))
    if (span.dataset.family !== undefined) setText(span, tally(span.dataset));
  byId("smaller", HTMLButtonElement).disabled = cells === 1;
  byId("larger", HTMLButtonElement).disabled = cells === facts.largest;
}

/** Apart from the rest, since an answer must not overwrite what has been typed meanwhile.
 * @param {Place} place */
export function showText(place) {
  text.value = place.text;
}
