/** Where in the atlas the page is. The address holds all of it, so links and Back work. */

import { query } from "../api.js";
import { classNamed, facts } from "./facts.js";

/**
 * @typedef {object} Place an empty text means no filter
 * @property {number} cells
 * @property {string} kind
 * @property {string} family
 * @property {string} symmetry
 * @property {string} text
 * @property {string} figure the apgcode to scroll to and mark
 */

const OPENING_SIZE = 12;

/** Whatever makes no sense in the address is left out. @returns {Place} */
export function currentPlace() {
  const given = new URLSearchParams(location.search);
  /** @param {string} name @param {string[]} choices */
  const oneOf = (name, choices) => choices.find((choice) => choice === given.get(name)) ?? "";
  const cells = Number(givenCells());
  const exact = classNamed(given.get("symmetry")?.replace(" ", "+") ?? "");
  return {
    cells: Number.isInteger(cells) && cells >= 1 && cells <= facts.largest ? cells : OPENING_SIZE,
    kind: oneOf("kind", ["strict", "pseudo"]),
    family: exact?.family ?? oneOf("family", facts.families),
    symmetry: exact?.name ?? "",
    text: given.get("text") ?? "",
    figure: given.get("figure") ?? "",
  };
}

/** As the address has it, which may be missing or out of range. */
export function givenCells() {
  return new URLSearchParams(location.search).get("cells");
}

/** @param {Partial<Place>} place */
export function addressOf(place) {
  return query(Object.fromEntries(Object.entries(place).filter(([, value]) => value)));
}

/** @param {Place} place @param {string} path */
export function apiAddress(place, path) {
  return `/api/still-lifes/${place.cells}/${path}${addressOf(place)}`;
}
