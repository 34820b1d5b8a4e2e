/** The Find panel's form, and the buttons that offer Find over the board. */

import { byId, onClick, setText } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { complain } from "../toast.js";

/** @typedef {Record<string, any>} FindRequest as the server takes it */

const SMALL_DRAWING = { side: 16n, cells: 60 };
const LONGEST_SIDE = 64n;
const LONGEST_TEMPLATE = 2 ** 16; // characters
const TEMPLATE = `find-template:${byId("workspace").dataset.id}`;
export const STABLE = { kind: "still-life", is_roomy: true, goal: "fewest" };

const choice = (/** @type {string} */ name) => byId(`find-${name}`, HTMLSelectElement).value;
const number = (/** @type {string} */ name) => byId(`find-${name}`, HTMLInputElement).valueAsNumber;
const templateBox = byId("find-template", HTMLTextAreaElement);
const templateFold = byId("find-template-fold", HTMLDetailsElement);
/** A template counts only while it is in sight. */
const template = () => (templateFold.open ? templateBox.value.trimEnd() : "");

/** @returns {FindRequest} */
export function wishOfTheForm() {
  const [kind, count] = [choice("kind"), choice("count")];
  const isTimed = kind === "oscillator" || kind === "spaceship";
  return {
    kind,
    period: (isTimed && number("period")) || null,
    template: template(),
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
  setUpTemplate();
  showWhatApplies();
  let isDismissed = false;
  onClick("find-offers-close", () => {
    isDismissed = true;
    board.stage.redraw();
  });
  board.stage.layers.push(() => {
    const [{ frame, setupIfAny: setup, watching }, { rect }] = [board.link, selection];
    const fits = (/** @type {bigint} */ side, box = rect) =>
      Boolean(box && box.width <= side && box.height <= side);
    const isFew = frame?.status.isDrawing && Number(frame.status.population) <= SMALL_DRAWING.cells;
    const isSmall = rect
      ? fits(SMALL_DRAWING.side) && board.hasCellsIn(rect)
      : isFew && fits(SMALL_DRAWING.side, board.bounds);
    const isCalm = setup?.canFind && !watching && !frame?.playing && !ghost.floating;
    isDismissed &&= Boolean(board.bounds); // until the board is empty again
    byId("find-offers").hidden = isDismissed || !isCalm || !(isSmall || fits(LONGEST_SIDE));
    byId("make-stable").hidden = !isSmall;
    byId("find-marks").hidden = !rect || choice("kind") === "parent";
    for (const kind of ["dead", "free"]) byId(`mark-${kind}`).hidden = Boolean(template());
    setText(byId("find-hint"), hintFor(Boolean(rect), choice("kind") === "parent"));
  });
}

function setUpTemplate() {
  const picker = byId("find-template-file", HTMLInputElement);
  const tellOfChange = () => templateBox.dispatchEvent(new Event("input", { bubbles: true }));
  [templateBox.value, templateFold.open] = recalled(TEMPLATE) ?? ["", false];
  templateBox.addEventListener("input", () =>
    remember(TEMPLATE, [templateBox.value, templateFold.open]),
  );
  templateFold.addEventListener("toggle", tellOfChange);
  onClick("find-template-open", async () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    const text = await file?.slice(0, 4 * LONGEST_TEMPLATE).text();
    picker.value = "";
    if (text === undefined) return;
    if (text.length > LONGEST_TEMPLATE) complain("That file is too long to be a template.");
    else templateBox.value = text;
    tellOfChange();
  });
}

/** A template tells its own period, so the field is emptied as one comes, and filled as it goes. */
function showWhetherPeriodIsNeeded() {
  const [period, isNeeded] = [byId("find-period", HTMLInputElement), !template()];
  if (period.required === isNeeded) return;
  period.required = isNeeded;
  period.placeholder = isNeeded ? "" : "As in the template";
  if (period.value === (isNeeded ? "" : period.defaultValue)) {
    period.value = isNeeded ? period.defaultValue : "";
  }
}

/** @param {boolean} hasSelection @param {boolean} isParent */
function hintFor(hasSelection, isParent) {
  if (template() && hasSelection)
    return "The template starts at the selection's top left, in the place of what is drawn there.";
  if (template()) return "The answer to the template will float, for you to place.";
  if (isParent) return `What could ${hasSelection ? "the selection" : "the board"} have come from?`;
  if (hasSelection) return "What is drawn in the selection stays, and the rest of it is free.";
  return "Select a region to search in. With none, your drawing stays and the space round it is free.";
}

function showWhatApplies() {
  const kind = choice("kind");
  const shown = {
    period: kind === "oscillator" || kind === "spaceship",
    move: kind === "spaceship",
    far: kind === "parent" && !template(),
    cells: choice("count") === "exactly",
  };
  showWhetherPeriodIsNeeded();
  byId("find-period", HTMLInputElement).min = kind === "oscillator" ? "2" : "1";
  for (const [name, isShown] of Object.entries(shown)) {
    const fields = byId(`find-${name}-fields`, HTMLFieldSetElement);
    fields.hidden = fields.disabled = !isShown;
  }
}
