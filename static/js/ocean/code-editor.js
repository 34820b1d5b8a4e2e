/** An editor for Python, with colours, indenting and line numbers. It is loaded on demand. */

import {
  createEditor,
  defaultKeymap,
  editHistory,
  editorCommands,
  setIgnoreTab,
} from "../../vendor/prism-code-editor.js";
import { prefixed } from "../api.js";
import { make } from "../dom.js";

await new Promise((resolve) => {
  const href = prefixed("/static/vendor/prism-code-editor.css");
  document.head.prepend(make("link", { rel: "stylesheet", href, onload: resolve }));
});

export class CodeEditor {
  /** Called when the user has changed the text. @type {(text: string) => void} */
  onEdit = () => {};
  /** Called for Escape, which must move the keyboard elsewhere. */
  onLeave = () => {};
  #editor;
  #text = "";

  /** @param {HTMLElement} home @param {boolean} readOnly */
  constructor(home, readOnly) {
    const { "Mod+Enter": _, ...keys } = defaultKeymap; // that one runs the code
    const editing = readOnly ? [] : [editorCommands(keys, []), editHistory()];
    this.#editor = createEditor(home, { language: "python", tabSize: 4, readOnly }, ...editing);
    const { textarea, keyCommandMap } = this.#editor;
    Object.assign(textarea, { ariaLabel: "Species code", readOnly });
    textarea.setAttribute("autocorrect", "off");
    textarea.setAttribute("aria-describedby", "code-error code-keys");
    keyCommandMap.Escape = () => this.onLeave();
    letTabPassUntilUsed(textarea);
    this.#editor.on("update", (text) => {
      if (text === this.#text) return;
      this.#text = text;
      this.onEdit(text);
    });
  }

  /** The same text again leaves the cursor and the editor's own Undo alone. @param {string} text */
  show(text) {
    if (text === this.#text) return;
    this.#text = text;
    this.#editor.setOptions({ value: text });
  }

  /** Mark the line of an error, and bring it into sight. @param {number | null} number */
  mark(number) {
    const { container, lines, textarea } = this.#editor;
    const line = number ? lines[Math.min(number, lines.length - 1)] : null;
    const marked = container.querySelector(".at-fault");
    textarea.ariaInvalid = line ? "true" : null;
    if (line === marked) return;
    marked?.classList.remove("at-fault");
    line?.classList.add("at-fault");
    line?.scrollIntoView({ block: "nearest" });
  }
}

/** Someone who is only tabbing through the page goes straight on. Tab indents after a click, an
 * edit or an arrow key. @param {HTMLTextAreaElement} textarea */
function letTabPassUntilUsed(textarea) {
  setIgnoreTab(true);
  textarea.addEventListener("blur", () => document.hasFocus() && setIgnoreTab(true));
  for (const use of ["pointerdown", "input"]) {
    textarea.addEventListener(use, () => setIgnoreTab(false));
  }
  textarea.addEventListener("keyup", ({ key }) => {
    if (key.startsWith("Arrow")) setIgnoreTab(false);
  });
}
