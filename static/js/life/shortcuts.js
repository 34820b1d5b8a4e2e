/** The keys of the Life page. */

import { byId } from "../dom.js";
import { showPanel } from "../world/panels.js";

/** @param {import("./editor.js").Editor} editor @returns {import("../world/keys.js").Shortcut[]} */
export function shortcutsOf(editor) {
  const { selection } = editor;
  /** @param {KeyboardEvent} event */
  const steer = (event) => editor.steer(event);
  /** @param {string} id */
  const click = (id) => () => byId(id).click();
  return [
    { keys: "D", does: "Draw", run: click("tool-draw") },
    { keys: "E", does: "Erase", run: click("tool-erase") },
    { keys: "]", does: "Draw in the next state", run: () => editor.palette.turn(1) },
    { keys: "[", does: "Draw in the state before", run: () => editor.palette.turn(-1) },
    { keys: "H", does: "Pan (or drag with the right button)", run: click("tool-pan") },
    { keys: "S", does: "Select", run: click("tool-select") },
    { keys: "Arrows", does: "Move the cursor", run: steer },
    { keys: "Enter", does: "Toggle its cell, or place a paste", run: () => editor.press() },
    { keys: "Shift+Arrows", does: "Select from the cursor", run: steer },
    { keys: "Alt+Arrows", does: "Move the selection", run: steer },
    { keys: "Ctrl+A", does: "Select all", run: () => selection.set(editor.board.extent) },
    { keys: "Ctrl+C, Ctrl+X, Ctrl+V", does: "Copy, cut and paste, as RLE" },
    { keys: "Delete, Backspace", does: "Delete the selection", run: () => selection.erase() },
    { keys: "R", does: "Rotate the selection or paste", run: () => editor.orient("TURN_RIGHT") },
    { keys: "X", does: "Flip it left to right", run: () => editor.orient("FLIP_X") },
    { keys: "Y", does: "Flip it top to bottom", run: () => editor.orient("FLIP_Y") },
    { keys: ">", does: "Step it forward by itself", run: (event) => editor.step(1n, event) },
    { keys: "<", does: "Step it back by itself", run: (event) => editor.step(-1n, event) },
    { keys: "Escape", does: "Let go of it", run: () => editor.letGo() || showPanel(null) },
    { keys: "P", does: "Place a paste where it was copied", run: click("paste-in-place") },
    { keys: "I", does: "Identify", run: () => showPanel("identify") },
    { keys: "L", does: "Leave trails", run: click("trails") },
    { keys: "T", does: "Follow the pattern", run: click("follow") },
  ];
}
