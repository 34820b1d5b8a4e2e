/**
 * The second press of a double click reaches only the control that the first one did.
 *
 * If the first press has put something else under the pointer (the next card, the canvas behind
 * a bar, another page), the second is dropped before any listener hears of it. A pointerdown has
 * no click count, so a second press is known by its time and its place.
 */

import { recalled, remember } from "./tab-memory.js";

/**
 * @typedef {object} Press
 * @property {number} time in milliseconds, by a clock that all pages share
 * @property {number} x
 * @property {number} y
 * @property {Element | null} [control] absent for a press on the page before this one
 * @property {boolean} [countsOnce] even its own control takes no second press
 */

const DOUBLE_CLICK_MS = 500;
const REACH = { mouse: 6, finger: 30 }; // pixels between the two presses
const CONTROLS = "a, button, label, summary";

/** @type {Press | null} */
let first = recalled("press");
let isDropping = false;

/** What the present press has begun must not happen twice, so a second press is dropped. */
export function countPressOnce() {
  if (first) first.countsOnce = true;
}

/** @param {PointerEvent} event */
function onPress(event) {
  const control = controlOf(event.target);
  const time = performance.timeOrigin + event.timeStamp;
  const press = { time, x: event.clientX, y: event.clientY, control };
  const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
  isDropping = first !== null && areDouble(first, press, reach) && isUnmeant(first, press);
  if (!isDropping) first = { ...press, countsOnce: control instanceof HTMLAnchorElement };
}

/** @param {Press} first @param {Press} second @param {number} reach */
function areDouble(first, second, reach) {
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return Math.abs(second.time - first.time) < DOUBLE_CLICK_MS && distance <= reach;
}

/** A press on a neighbour is meant, if the first control is still where it was.
 * @param {Press} first @param {Press} second */
function isUnmeant(first, second) {
  if (second.control === first.control) return Boolean(first.countsOnce);
  return controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  return target instanceof Element ? (target.closest(CONTROLS) ?? target) : null;
}

/** @param {UIEvent} event */
function dropIfUnmeant(event) {
  const isFromKeyOrScript = event.type === "click" && event.detail === 0;
  if (!isDropping || isFromKeyOrScript) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Two presses with typing or a choice between them are two separate ones. @param {Event} event */
function onOtherInput({ type, target }) {
  if (type === "keydown" || controlOf(target) !== first?.control) first = null;
}

addEventListener("pointerdown", onPress, true);
for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "click"]))
  addEventListener(type, dropIfUnmeant, true);
for (const type of ["keydown", "input"]) addEventListener(type, onOtherInput, true);
addEventListener("pagehide", () => remember("press", first && { ...first, control: undefined }));
