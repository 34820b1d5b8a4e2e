/** Patterns in and out, as files. */

import { download } from "../api.js";
import { byId, make, onClick, setText } from "../dom.js";
import { downloadFromJob, postToJob } from "../job.js";
import { complain } from "../toast.js";
import { rectFrom } from "../world/geometry.js";
import { acceptFiles } from "../world/page.js";
import { closePanelIfCramped, isOpen, showPanel } from "../world/panels.js";

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */

/** Put a pattern in the place of the board, or a rule file in the place of its rule.
 * @param {Editor} editor @param {File[] | Blob | string} content
 * @param {string} [member] of a zip, or of several files */
export async function openPattern(editor, content, member) {
  const { board } = editor;
  const body = Array.isArray(content) ? bodyOf(content) : content;
  const answer = await postToJob(`/api/life/${board.link.id}/open`, body, member ? { member } : {});
  if (!answer) return;
  const { isRuleFile, isHexagonal, bounds, warnings, members } = answer;
  for (const warning of warnings) complain(warning);
  if (isRuleFile) return;
  editor.ghost.drop();
  closePanelIfCramped();
  board.stage.camera.isHexagonal = isHexagonal; // the frame that says so may be yet to come
  board.fit(rectFrom(bounds));
  if (!member) offerMembers(members, (chosen) => openPattern(editor, content, chosen));
}

/** They go with their names, which are all that an old table or tree has. @param {File[]} files */
function bodyOf(files) {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return form;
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
  onClick("download", () => downloadFromJob(`/api/life/${id}/pattern.${format.value}`));
  onClick("pattern-title", () => showPanel("file"));
  board.link.onSetup(({ about }) => showAbout(about));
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
