/** The lesson editor's page: the Markdown, its preview and mistakes, and the ways to use it. */

import { addressToShare, get, prefixed, save } from "../api.js";
import { setUpStartingAClass } from "../classes/starting.js";
import { copyText } from "../clipboard.js";
import { CodeEditor } from "../code-editor.js";
import { byId, embedded, goTo, make, onClick, onSubmit } from "../dom.js";
import { RequestJob } from "../job.js";
import { toast } from "../toast.js";
import { SavedText } from "./saved-text.js";

/** @typedef {{line: number, words: string, isFatal: boolean}} Mistake */

const NEW_QUESTION = `<details><summary>Your question?</summary>

**10 ± 2.** Why that is the answer. With no number in bold, it is not checked.

</details>
`;

/** A fenced block, a question, and a paragraph. */
const BLOCKS = [
  /^(`{3,})[\s\S]*?^\1.*/,
  /^<details[\s\S]*?<\/details>.*/,
  /^ *\S.*(?:\n(?!```|<details) *\S.*)*/,
];

/** @type {{id: string, revision: number, source: string}} */
const { id, revision, source } = embedded("facts");
const address = prefixed(`/lessons/${id}`);
const lesson = new SavedText(`/api/lessons/${id}`, revision, source);
const editor = new CodeEditor(byId("markdown"), {
  language: "markdown",
  name: "Lesson text",
  describedBy: "mistakes",
});
const [worldDialog, worlds] = [
  byId("world-dialog", HTMLDialogElement),
  byId("world", HTMLSelectElement),
];
let [title, previews, hasCursor] = ["lesson", 0, false];

editor.show(lesson.text);
editor.onEdit = (text) => lesson.change(text);
editor.onLeave = () => byId("preview").focus();
byId("markdown").addEventListener("focusin", () => {
  hasCursor = true;
});
lesson.onSaved = showPreview;
showPreview();

onClick("add-question", async () => insertBlock(NEW_QUESTION));
onClick("add-world", offerWorlds);
onSubmit("world-form", putWorldIn);
onClick("download", async () => {
  save(new Blob([lesson.text], { type: "text/markdown" }), `${title.replace(/\s+/g, "-")}.md`);
});
onClick("print", () => lesson.saved().then(() => goTo(`${address}/sheet`)));
onClick("try", () => lesson.saved().then(() => goTo(`${address}?fresh`)));
setUpSharing();
byId("lesson-editor").inert = false;

function setUpSharing() {
  const link = byId("handout-link", HTMLInputElement);
  link.value = addressToShare(address);
  onClick("share", () => byId("share-dialog", HTMLDialogElement).showModal());
  onClick("copy-handout-link", async () => {
    link.select();
    if (await copyText(link.value)) toast("Copied the link.");
  });
  setUpStartingAClass({ lesson: id }, () => lesson.saved());
}

/** The prepared worlds are tried afterwards, since one with code may wait for the sandbox. */
async function showPreview() {
  const turn = ++previews;
  const preview = await get(`/api/lessons/${id}/preview`);
  if (turn !== previews) return;
  title = preview.title;
  document.title = `${title} · Tidelife`;
  byId("preview").innerHTML = preview.html; // the server has made it safe
  for (const code of byId("preview").querySelectorAll("pre")) code.tabIndex = 0; // it scrolls
  if (preview.mistakes.length) showMistakes(preview.mistakes);
  const { mistakes } = await get(`/api/lessons/${id}/mistakes`);
  if (turn === previews) showMistakes(mistakes);
}

/** @param {Mistake[]} mistakes */
function showMistakes(mistakes) {
  const items = mistakes.map(({ line, words, isFatal }) => {
    const className = isFatal ? "fatal" : "";
    const button = make("button", { type: "button", className }, `Line ${line}: ${words}`);
    onClick(button, () => editor.goTo(line));
    return make("li", {}, button);
  });
  byId("mistakes").replaceChildren(...items);
  editor.mark(mistakes.find(({ isFatal }) => isFatal)?.line ?? null, false);
}

/** The world that the teacher came from is chosen at first, and later their latest. */
async function offerWorlds() {
  /** @type {{id: string, name: string, kind: string}[]} */
  const own = (await get("/api/worlds")).worlds;
  const cameFrom = worlds.length ? null : new URLSearchParams(location.search).get("world");
  const options = own.map(({ id, name, kind }) =>
    make("option", { value: id, selected: id === cameFrom }, `${name} (${kind})`),
  );
  worlds.replaceChildren(...options);
  worldDialog.showModal();
}

async function putWorldIn() {
  const answer = await new RequestJob().run(get, `/api/worlds/${worlds.value}/prepared`);
  worldDialog.close();
  if (answer) insertBlock(answer.block);
}

/** It goes after the paragraph, block or question that the cursor is in, or else at the end.
 * @param {string} block */
function insertBlock(block) {
  const { text } = lesson;
  const place = hasCursor ? endOfBlockAt(text, editor.cursor) : text.trimEnd().length;
  const after = /^(\n\n|\s*$)/.test(text.slice(place)) ? "" : "\n";
  editor.insert(`${place ? "\n\n" : ""}${block.trimEnd()}${after}`, place);
}

/** @param {string} text @param {number} cursor */
function endOfBlockAt(text, cursor) {
  const blocks = new RegExp(BLOCKS.map(({ source }) => source).join("|"), "gim");
  const begun = [...text.matchAll(blocks)].filter(({ index }) => index <= cursor).at(-1);
  return begun ? begun.index + begun[0].length : 0;
}
