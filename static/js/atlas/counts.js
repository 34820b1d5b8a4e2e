/** The table of counts, size by symmetry. Each number leads to its figures. */

import { byId, grouped, make, setText } from "../dom.js";
import { capitalised, classesOf, countOf, facts, isListed } from "./facts.js";
import { addressOf } from "./place.js";

/**
 * @typedef {import("./place.js").Place} Place
 * @typedef {{heading: string, title?: string, filters: Partial<Place>}} Column
 */

/** @param {Record<string, import("./facts.js").Counts>} counts by size @param {Place} place */
export function drawCounts(counts, { cells, kind }) {
  const columns = byId("by-class", HTMLInputElement).checked ? classColumns() : familyColumns();
  columns.unshift({ heading: "All", filters: {} });
  const headings = columns.map(({ heading, title = "" }) => make("th", { title }, heading));
  const sizes = Object.keys(counts).filter((size) => countOf(counts[size], {}));
  const rows = sizes.map(Number).map((size) => {
    const places = columns.map(({ filters }) => ({ cells: size, kind, ...filters }));
    const numbers = places.map((place) => cellOf(countOf(counts[size], place), place));
    const className = size === cells ? "chosen" : "";
    return make(
      "tr",
      { className },
      make("th", { scope: "row" }, `${size}${size > facts.largestWhole ? "*" : ""}`),
      ...numbers,
    );
  });
  const what = capitalised(`${kind || "strict and pseudo"} still lifes`);
  const starred =
    Number(sizes.at(-1)) > facts.largestWhole ? " * Only the strict ones with a mirror." : "";
  setText(byId("counted"), `${what}. A larger size joins once it has been searched.${starred}`);
  byId("counts").style.setProperty("--columns", `${columns.length}`);
  byId("counts").replaceChildren(
    make("thead", {}, make("tr", {}, make("th", {}, "Cells"), ...headings)),
    make("tbody", {}, ...rows),
  );
}

/** @returns {Column[]} */
function familyColumns() {
  return facts.families.map((family) => ({ heading: capitalised(family), filters: { family } }));
}

/** @returns {Column[]} */
function classColumns() {
  return facts.families
    .flatMap(classesOf)
    .map(({ name, words }) => ({ heading: name, title: words, filters: { symmetry: name } }));
}

/** @param {number} count @param {Partial<Place>} place */
function cellOf(count, place) {
  if (!isListed(place.cells ?? 0, place)) return make("td", { title: "Not searched" }, "–");
  return make("td", {}, count ? make("a", { href: addressOf(place) }, grouped(count)) : "0");
}
