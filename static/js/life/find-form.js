/** The Find panel's form, and the buttons that offer Find over the board. */

import { byId, setText } from "../dom.js";

/** @typedef {Record<string, any>} FindRequest as the server takes it */

const SMALL_DRAWING = { side: 16n, cells: 60 };
const LONGEST_SIDE = 64n;
export const STABLE = { kind: "still-life", is_roomy: true, goal: "fewest" };

const choice = (/** @type {string} */ name) => byId(`find-${name}`, HTMLSelectElement).value;
const number = (/** @type {string} */ name) => byId(`find-${name}`, HTMLInputElement).valueAsNumber;

/** @returns {FindRequest} */
export function wishOfTheForm() {
  const [kind, count] = [choice("kind"), choice("count")];
  const isTimed = kind === "oscillator" || kind === "spaceship";
  return {
    kind,
    period: isTimed ? number("period") : 1,
    move: kind === "spaceship" ? [number("across"), number("down")] : [0, 0],
    symmetry: choice("symmetry"),
    cells: count === "exactly" ? number("cells") : null,
    goal: count === "fewest" || count === "densest" ? count : null,
    seconds: Number(choice("seconds")),
  };
}

/** @param {import("./board.js").Board} board @param {import("./editor.js").Editor} editor */
export function setUpFindForm(board, { selection, ghost }) {
  byId("find-form").addEventListener("input", showWhatApplies);
  showWhatApplies();
  board.stage.layers.push(() => {
    const [{ frame, setupIfAny: setup, watching }, { rect }] = [board.link, selection];
    const fits = (/** @type {bigint} */ side, box = rect) =>
      Boolean(box && box.width <= side && box.height <= side);
    const isFew = frame?.status.isDrawing && Number(frame.status.population) <= SMALL_DRAWING.cells;
    const isSmall = rect
      ? fits(SMALL_DRAWING.side) && board.hasCellsIn(rect)
      : isFew && fits(SMALL_DRAWING.side, board.bounds);
    const isCalm = setup?.canFind && !watching && !frame?.playing && !ghost.floating;
    byId("find-offers").hidden = !isCalm || !(isSmall || fits(LONGEST_SIDE));
    byId("make-stable").hidden = !isSmall;
    byId("find-marks").hidden = !rect || choice("kind") === "parent";
    setText(byId("find-hint"), hintFor(Boolean(rect), choice("kind") === "parent"));
  });
}

/** @param {boolean} hasSelection @param {boolean} isParent */
function hintFor(hasSelection, isParent) {
  if (isParent) return `What could ${hasSelection ? "the selection" : "the board"} have come from?`;
  if (hasSelection) return "What is drawn in the selection stays, and the rest of it is free.";
  return "Select a region to search in. With none, your drawing stays and the space round it is free.";
}

function showWhatApplies() {
  const kind = choice("kind");
  const shown = {
    period: kind === "oscillator" || kind === "spaceship",
    move: kind === "spaceship",
    far: kind === "parent",
    cells: choice("count") === "exactly",
  };
  byId("find-period", HTMLInputElement).min = kind === "oscillator" ? "2" : "1";
  for (const [name, isShown] of Object.entries(shown)) {
    const fields = byId(`find-${name}-fields`, HTMLFieldSetElement);
    fields.hidden = fields.disabled = !isShown;
  }
}
