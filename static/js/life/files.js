/** Patterns in and out: files, the clipboard, the picture and the chart. */

import { download, post, query, request, saveCanvas } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, onClick, onSubmit, setText } from "../dom.js";
import { complain, toast } from "../toast.js";
import { rectFrom } from "../world/geometry.js";
import { isTyping } from "../world/keys.js";
import { acceptFiles } from "../world/page.js";
import { closePanelIfCramped, showPanel } from "../world/panels.js";
import { worldName } from "../world/sharing.js";

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */

/** Put a pattern in the place of the board.
 * @param {Editor} editor @param {Blob | string} content */
export async function openPattern(editor, content) {
  const { board } = editor;
  const { bounds, warnings } = await post(`/api/life/${board.link.id}/open`, content);
  editor.letGo();
  closePanelIfCramped();
  board.fit(rectFrom(bounds));
  for (const warning of warnings) complain(warning);
}

/** @param {Board} board @param {Editor} editor */
export function setUpFiles(board, editor) {
  const [{ id }, picker] = [board.link, byId("file", HTMLInputElement)];
  const format = byId("format", HTMLSelectElement);
  acceptFiles(picker, (content) => openPattern(editor, content));
  onClick("open-file", () => picker.click());
  onClick("download", () => download(`/api/life/${id}/pattern.${format.value}`));
  onClick("download-csv", () => download(`/api/worlds/${id}/chart.csv`));
  onClick("download-png", () => saveCanvas(board.stage.canvas, worldName()));
  onClick("copy-board", () => copy(board, null));
  onClick("selection-copy", () => copy(board, editor.selection.rect));
  onClick("selection-cut", () => cut(board, editor.selection.rect));
  onClick("pattern-title", () => showPanel("file"));
  board.link.onSetup(({ about }) => showAbout(about));
  setUpClipboard(board, editor);
}

/** @param {Board} board @param {Editor} editor */
function setUpClipboard(board, editor) {
  /** @param {"copy" | "cut" | "paste"} type @param {(event: ClipboardEvent) => unknown} handle */
  const on = (type, handle) =>
    document.addEventListener(type, (event) => {
      const hasText = type !== "paste" && getSelection()?.toString();
      if (isTyping(event) || hasText) return;
      event.preventDefault();
      handle(event);
    });
  on("copy", () => copy(board, editor.selection.rect));
  on("cut", () => cut(board, editor.selection.rect));
  on("paste", async ({ clipboardData: data }) =>
    editor.paste((await data?.files[0]?.text()) ?? data?.getData("text/plain") ?? ""),
  );
  setUpPasteBox(editor);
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

/** @param {Board} board @param {import("../world/geometry.js").Rect | null} area */
async function copy({ link }, area) {
  const rle = request(`/api/life/${link.id}/pattern.rle${area ? query(area) : ""}`);
  await copyText(rle.then((response) => response.text()));
  toast(`Copied the ${area ? "selection" : "board"} as RLE.`);
}

/** Nothing is erased until it is safely on the clipboard.
 * @param {Board} board @param {import("../world/geometry.js").Rect | null} area */
async function cut(board, area) {
  if (!area) return toast("Select something to cut.");
  await copy(board, area);
  board.link.send("erase", { area });
}

/** @param {{name: string, author: string, comments: string[]}} about */
function showAbout({ name, author, comments }) {
  const isKnown = Boolean(name || author || comments.length);
  byId("pattern-about").hidden = byId("pattern-title").hidden = !isKnown;
  setText(byId("pattern-title"), name || "About this pattern");
  setText(byId("pattern-name"), name || "An unnamed pattern");
  setText(byId("pattern-author"), author);
  setText(byId("pattern-comments"), comments.join("\n"));
}
