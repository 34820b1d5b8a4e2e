/** Keyboard shortcuts, declared once for the handler and for the list under "?". */

import { byId, make, onClick } from "../dom.js";
import { ZOOM_STEP } from "./stage.js";
import { togglePlaying } from "./transport.js";

/**
 * @typedef {object} Shortcut
 * @property {string} keys such as "Ctrl+Y, Ctrl+Shift+Z"
 * @property {string} does
 * @property {(event: KeyboardEvent) => unknown} [run] absent if the browser's own event serves
 */

/** @type {Record<string, [bigint, bigint]>} */
export const ARROWS = {
  ArrowLeft: [-1n, 0n],
  ArrowRight: [1n, 0n],
  ArrowUp: [0n, -1n],
  ArrowDown: [0n, 1n],
};

/**
 * @param {import("./link.js").Link} link
 * @param {import("./stage.js").Stage} stage
 * @param {Shortcut[]} own the shortcuts that only this world has
 */
export function setUpKeys(link, { camera }, own) {
  /** @type {Shortcut[]} */
  const shortcuts = [
    { keys: "Space", does: "Play or pause", run: () => togglePlaying(link) },
    { keys: ".", does: "One step", run: () => link.send("step") },
    { keys: ",", does: "One step back", run: () => link.send("back") },
    { keys: "G", does: "Type a time to go to", run: () => byId("time").focus() },
    ...own,
    { keys: "Ctrl+Z", does: "Undo", run: () => link.send("undo") },
    { keys: "Ctrl+Y, Ctrl+Shift+Z", does: "Redo", run: () => link.send("redo") },
    { keys: "+, =", does: "Zoom in (or use the wheel)", run: () => camera.zoom(ZOOM_STEP) },
    { keys: "-", does: "Zoom out", run: () => camera.zoom(1 / ZOOM_STEP) },
    { keys: "F", does: "Fit everything", run: () => byId("fit").click() },
    { keys: "?", does: "This list", run: showKeys },
  ];
  onClick("show-keys", showKeys);
  byId("keys").append(...shortcuts.flatMap(entryOf));
  addEventListener("keydown", (event) => {
    const pressed = nameOf(event);
    const run = shortcuts.find(({ keys }) => keys.split(", ").includes(pressed))?.run;
    if (!run || belongsToControl(event)) return;
    event.preventDefault();
    run(event);
  });
  // A button that was clicked lets go of the keyboard, or the space bar would press it again.
  addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element) target.closest("button")?.blur();
  });
}

function showKeys() {
  byId("keys-dialog", HTMLDialogElement).showModal();
}

/** Whether an event is part of typing, or of a dialog. @param {Event} event */
export function isTyping({ target }) {
  const typed =
    "textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
  const isInField = target instanceof Element && target.closest(typed) !== null;
  return isInField || document.querySelector("dialog[open]") !== null;
}

/** @param {KeyboardEvent} event */
function belongsToControl(event) {
  const { target, key } = event;
  if (isTyping(event) || !(target instanceof Element)) return true;
  if (target.matches("select")) return !event.ctrlKey && !event.metaKey;
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  return target.matches("button, a, summary, input") && (key === " " || key === "Enter");
}

/** @param {KeyboardEvent} event */
function nameOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key.replace(/^Arrow.*/, "Arrows").replace(/^ $/, "Space");
  const isSymbol = /^[^a-z]$/i.test(name); // which may need Shift just to be typed
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSymbol && "Shift"];
  return [...held.filter(Boolean), name.length === 1 ? name.toUpperCase() : name].join("+");
}

/** @param {Shortcut} shortcut */
function entryOf({ keys, does }) {
  const caps = keys.split(", ").flatMap((key) => [make("kbd", {}, key), " "]);
  return [make("dt", {}, ...caps), make("dd", {}, does)];
}
