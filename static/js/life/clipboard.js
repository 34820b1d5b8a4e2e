/** Copy, Cut and Paste of cells. */

import { query, Refusal, request } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { toast } from "../toast.js";
import { isTyping } from "../world/keys.js";
import { newStroke } from "../world/link.js";
import { closePanelIfCramped } from "../world/panels.js";

/** @import { Rect } from "../world/geometry.js" */
/** @import { Link } from "../world/link.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function setUpClipboard(editor) {
  const [{ link }, { selection }] = [editor.board, editor];
  onClick("copy-board", () => copy(link, null));
  onClick("selection-copy", () => copy(link, selection.rect));
  onClick("selection-cut", () => cut(link, selection.rect));
  onClipboard("copy", () => copy(link, selection.rect));
  onClipboard("cut", () => cut(link, selection.rect));
  onClipboard("paste", ({ clipboardData: data }) =>
    editor.paste(data?.files[0] ?? data?.getData("text/plain") ?? ""),
  );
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
  onSubmit("paste-form", async () => {
    await editor.paste(byId("paste-text", HTMLTextAreaElement).value);
    dialog.close();
    closePanelIfCramped();
  });
}

/** @param {Link} link @param {Rect | null} area or null for the whole board */
function copy(link, area) {
  return copyRle(link, area ? "selection" : "board", area ? query(area) : "");
}

/** The cells are claimed at once, and erased only when they are safely on the clipboard.
 * @param {Link} link @param {Rect | null} area */
async function cut(link, area) {
  if (!area) return toast("Select something to cut.");
  const [ticket, wasPlaying] = [newStroke(), link.willBePlaying];
  if (!link.send("claim", { ticket, area })) return;
  try {
    if (await copyRle(link, "selection", query({ claim: ticket }))) link.send("cut", { ticket });
  } finally {
    if (wasPlaying) link.send("play");
  }
}

/** @param {Link} link @param {string} what @param {string} part the query that names it
 * @returns {Promise<boolean>} whether it is on the clipboard */
async function copyRle(link, what, part) {
  const rle = link.settled().then(async () => {
    const text = await (await request(`/api/life/${link.id}/pattern.rle${part}`)).text();
    if (/^x = 0,/m.test(text)) throw new Refusal(`The ${what} has no live cells to copy.`);
    return text;
  });
  const isCopied = await copyText(rle);
  if (isCopied) toast(`Copied the ${what} as RLE.`);
  return isCopied;
}
