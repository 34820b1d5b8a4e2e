/** An editor for Python or Markdown, with colours, indenting and line numbers. It is loaded on demand. */

import {
  createEditor,
  defaultKeymap,
  editHistory,
  editorCommands,
  insertText,
  setIgnoreTab,
} from "../vendor/prism-code-editor.js";
import { prefixed } from "./api.js";
import { make } from "./dom.js";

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

  /** @param {HTMLElement} home
   * @param {{language: "python" | "markdown", name: string, describedBy: string,
   *   readOnly?: boolean}} options */
  constructor(home, { language, name, describedBy, readOnly = false }) {
    const { "Mod+Enter": _, ...keys } = defaultKeymap; // that one runs the code
    const editing = readOnly ? [] : [editorCommands(keys, []), editHistory()];
    const options = { language, tabSize: 4, readOnly, wordWrap: language === "markdown" };
    home.translate = false;
    this.#editor = createEditor(home, options, ...editing);
    const { textarea, keyCommandMap } = this.#editor;
    Object.assign(textarea, { ariaLabel: name, readOnly });
    textarea.setAttribute("autocorrect", "off");
    textarea.setAttribute("aria-describedby", describedBy);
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

  /** Where the cursor is, as the number of characters before it. */
  get cursor() {
    return this.#editor.getSelection()[1];
  }

  /** Insert text as if it were typed, so that Ctrl+Z takes it back.
   * @param {string} text @param {number} place */
  insert(text, place) {
    insertText(this.#editor, text, place, place);
    this.#editor.lines[this.#editor.activeLine]?.scrollIntoView({ block: "nearest" });
  }

  /** Put the cursor at the start of a line, and show it. @param {number} number */
  goTo(number) {
    const { lines, textarea } = this.#editor;
    const before = this.#text.split("\n").slice(0, number - 1);
    const place = before.reduce((length, line) => length + line.length + 1, 0);
    textarea.setSelectionRange(place, place);
    textarea.focus({ preventScroll: true });
    lines[number]?.scrollIntoView({ block: "center" });
  }

  /** Mark the line of an error. @param {number | null} number @param {boolean} scrollsToIt */
  mark(number, scrollsToIt = true) {
    const { container, lines, textarea } = this.#editor;
    const line = number ? lines[Math.min(number, lines.length - 1)] : null;
    const marked = container.querySelector(".at-fault");
    textarea.ariaInvalid = line ? "true" : null;
    if (line === marked) return;
    marked?.classList.remove("at-fault");
    line?.classList.add("at-fault");
    if (scrollsToIt) line?.scrollIntoView({ block: "nearest" });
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
