/** What a lesson names in bold. The page shows those controls, and tucks most others away. */

import { byId, make, onClick, setPressed } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";

/**
 * @typedef {object} Passage a paragraph or an item of a list that has bold words
 * @property {string[]} names those words, each as `plainName` gives it
 * @property {HTMLElement} room an element after it, for the controls that it speaks of
 */

/** @type {Passage[]} */
export const passages = findPassages();

/** Spell a name so that "Predators' starves after" equals "predator.starve_after".
 * @param {string} name */
export function plainName(name) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = words.map((word) => word.replace(/s$/, ""));
  return stems.filter(Boolean).join(" ");
}

/** Mark the controls that the lesson names, and wire the button that shows all the others. */
export function setUpFewerControls() {
  const named = new Set(passages.flatMap(({ names }) => names));
  for (const control of document.querySelectorAll(":is(a, button)[data-name]")) {
    control.classList.toggle("named", named.has(nameOf(control)));
  }
  const key = `all-controls:${byId("workspace").dataset.id}`;
  const showAll = (/** @type {boolean} */ isAll) => {
    document.body.classList.toggle("fewer-controls", !isAll);
    setPressed(byId("all-controls"), isAll);
    remember(key, isAll);
  };
  showAll(recalled(key) === true);
  onClick("all-controls", () => showAll(document.body.classList.contains("fewer-controls")));
}

/** @param {Element} element */
export function nameOf(element) {
  return plainName(element.getAttribute("data-name") ?? "");
}

function findPassages() {
  /** @type {Map<Element, string[]>} */
  const namesIn = new Map();
  for (const bold of document.querySelectorAll(".lesson .steps strong[data-name]")) {
    const block = bold.closest("li, .steps > *") ?? bold;
    namesIn.set(block, [...(namesIn.get(block) ?? []), nameOf(bold)]);
  }
  return [...namesIn].map(([block, names]) => {
    const room = make("div", { className: "spoken-of" });
    block.insertAdjacentElement(block.matches("li") ? "beforeend" : "afterend", room);
    return { names, room };
  });
}
