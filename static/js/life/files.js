/** Patterns in and out: files and the clipboard. */

import { download, post, query, Refusal, request } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, make, onClick, onSubmit, setText } from "../dom.js";
import { complain, toast } from "../toast.js";
import { rectFrom } from "../world/geometry.js";
import { isTyping } from "../world/keys.js";
import { acceptFiles } from "../world/page.js";
import { closePanelIfCramped, isOpen, showPanel } from "../world/panels.js";

/** @import { Board } from "./board.js" */
/** @import { Link } from "../world/link.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Editor } from "./editor.js" */

/** Put a pattern in the place of the board, or a rule file in the place of its rule.
 * @param {Editor} editor @param {Blob | string} content @param {string} [member] of a zip */
export async function openPattern(editor, content, member) {
  const { board } = editor;
  const address = `/api/life/${board.link.id}/open${member ? query({ member }) : ""}`;
  const { isRuleFile, isHexagonal, bounds, warnings, members } = await post(address, content);
  if (isRuleFile) return;
  editor.ghost.drop();
  closePanelIfCramped();
  board.stage.camera.isHexagonal = isHexagonal; // the frame that says so may be yet to come
  board.fit(rectFrom(bounds));
  for (const warning of warnings) complain(warning);
  if (!member) offerMembers(members, (chosen) => openPattern(editor, content, chosen));
}

/** @param {string[]} members @param {(member: string) => Promise<unknown>} open */
function offerMembers(members, open) {
  byId("zip").hidden = members.length < 2;
  byId("zip-members").replaceChildren(
    ...members.map((member) => {
      const button = make("button", { type: "button", className: "quiet" }, member);
      onClick(button, () => open(member));
      return button;
    }),
  );
  if (members.length > 1 && !isOpen("file")) showPanel("file");
}

/** @param {Board} board @param {Editor} editor */
export function setUpFiles(board, editor) {
  const [{ id }, picker] = [board.link, byId("file", HTMLInputElement)];
  const format = byId("format", HTMLSelectElement);
  acceptFiles(picker, (content) => openPattern(editor, content));
  for (const button of ["open-file", "open-rule-file"]) onClick(button, () => picker.click());
  onClick("download-rule-file", () => download(`/api/life/${id}/rule-file`));
  onClick("download", () => download(`/api/life/${id}/pattern.${format.value}`));
  onClick("copy-board", () => copy(board.link, null));
  onClick("selection-copy", () => copy(board.link, editor.selection));
  onClick("selection-cut", () => cut(board.link, editor.selection));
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
  on("copy", () => copy(board.link, editor.selection));
  on("cut", () => cut(board.link, editor.selection));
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

/** The selection, if there is one, or else the board.
 * @param {Link} link @param {Selection | null} selection @param {Promise<unknown>} [ready] */
async function copy(link, selection, ready = Promise.resolve()) {
  const what = selection?.rect ? "selection" : "board";
  const rle = ready.then(async () => {
    await link.settled();
    const area = selection?.rect ? query(selection.rect) : "";
    const text = await (await request(`/api/life/${link.id}/pattern.rle${area}`)).text();
    if (/^x = 0,/m.test(text)) throw new Refusal(`The ${what} has no live cells to copy.`);
    return text;
  });
  const isCopied = await copyText(rle);
  if (isCopied) toast(`Copied the ${what} as RLE.`);
  return isCopied;
}

/** The board waits, so that what is erased is what was copied, and is safely on the clipboard.
 * @param {Link} link @param {Selection} selection */
async function cut(link, selection) {
  if (!selection.rect) return toast("Select something to cut.");
  const wasPlaying = pause(link);
  try {
    return (await copy(link, selection, wasPlaying)) && selection.erase();
  } finally {
    if (await wasPlaying) link.send("play");
  }
}

/** Says whether the board was playing, counting a Play that is still on its way.
 * @param {Link} link */
async function pause(link) {
  await link.settled();
  const wasPlaying = link.frame?.playing;
  link.send("pause");
  return wasPlaying;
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
