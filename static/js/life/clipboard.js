/** Copy, Cut and Paste of cells. */

import { Refusal, request } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { RequestJob } from "../job.js";
import { toast } from "../toast.js";
import { isTyping } from "../world/keys.js";
import { newStroke } from "../world/link.js";
import { closePanelIfCramped } from "../world/panels.js";

/** @import { Link } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Editor } from "./editor.js" */

/** The text of a Cut that has yet to reach the clipboard. @type {Promise<string> | null} */
let beingCut = null;
/** What this page last copied, for a browser that will not let it read the clipboard. */
let lastCopied = "";

/** @param {Editor} editor */
export function setUpClipboard(editor) {
  const [{ link }, { selection }] = [editor.board, editor];
  onClick("copy-board", () => copy(link, () => null));
  onClick("selection-copy", () => copy(link, selection.areaInTurn()));
  onClick("selection-cut", () => cut(link, selection.areaInTurn()));
  onClipboard("copy", () => copy(link, selection.areaInTurn()));
  onClipboard("cut", () => cut(link, selection.areaInTurn()));
  onClipboard("paste", async ({ clipboardData: data }) => {
    const onTheClipboard = data?.files[0] ?? data?.getData("text/plain") ?? "";
    await editor.paste((await beingCut) ?? onTheClipboard);
  });
  // With no text selected, Safari offers Copy and Cut only if these are cancelled.
  for (const type of ["beforecopy", "beforecut"]) onClipboard(type, () => {});
  setUpPasteBox(editor);
}

/** Take over an event of the clipboard, unless it is meant for some text.
 * @param {string} type @param {(event: ClipboardEvent) => unknown} handle */
function onClipboard(type, handle) {
  document.addEventListener(type, (event) => {
    const hasText = type !== "paste" && getSelection()?.toString();
    if (isTyping(event) || hasText) return;
    event.preventDefault();
    handle(/** @type {ClipboardEvent} */ (event));
  });
}

/** For touch screens, which have no Ctrl+V. @param {Editor} editor */
function setUpPasteBox(editor) {
  const dialog = byId("paste-dialog", HTMLDialogElement);
  onClick("paste", () => dialog.showModal());
  onClick("selection-paste", async () => {
    const text = (await beingCut) ?? (await readClipboard());
    if (text) await editor.paste(text);
    else dialog.showModal();
  });
  onSubmit("paste-form", async () => {
    await editor.paste(byId("paste-text", HTMLTextAreaElement).value);
    dialog.close();
    closePanelIfCramped();
  });
}

async function readClipboard() {
  return (await navigator.clipboard?.readText?.().catch(() => "")) || lastCopied;
}

/** @param {Link} link @param {() => Rect | null} area or null for the whole board */
function copy(link, area) {
  const what = area() ? "selection" : "board";
  return link.inTurn(({ settled }) =>
    copied(
      settled().then(() => rleOf(link, what, area() ?? {})),
      what,
    ),
  );
}

/** The cells are erased only when they are safely on the clipboard.
 * @param {Link} link @param {() => Rect | null} area */
async function cut(link, area) {
  if (!area()) return toast("Select something to cut.");
  if (beingCut) return;
  await link.inTurn(async ({ send, settled }) => {
    const [ticket, wasPlaying] = [newStroke(), settled().then(() => link.frame?.playing)];
    beingCut = wasPlaying
      .then(() => send("claim", { ticket, area: area() }))
      .then(settled)
      .then(() => rleOf(link, "selection", { claim: ticket }));
    try {
      if (await copied(beingCut, "selection")) send("cut", { ticket });
    } finally {
      beingCut = null;
      if (await wasPlaying) send("play");
    }
  });
}

/** @param {Link} link @param {string} what
 * @param {Record<string, number | bigint>} part the fields that name it */
async function rleOf(link, what, part) {
  const response = await new RequestJob().run(request, `/api/life/${link.id}/pattern.rle`, part);
  if (!response) throw new Refusal("Cancelled.");
  const text = await response.text();
  if (/^x = 0,/m.test(text)) throw new Refusal(`The ${what} has no live cells to copy.`);
  return text;
}

/** @param {Promise<string>} rle @param {string} what
 * @returns {Promise<boolean>} whether it is on the clipboard */
async function copied(rle, what) {
  const isCopied = await copyText(rle);
  lastCopied = await rle;
  if (isCopied) toast(`Copied the ${what} as RLE.`);
  return isCopied;
}
