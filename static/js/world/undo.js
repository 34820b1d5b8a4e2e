/** Undo and Redo, and the world's notices, whose buttons undo the thing that they name. */

import { byId, onClick } from "../dom.js";
import { toast } from "../toast.js";

/** @import { Link } from "./link.js" */

/** @param {Link} link */
export function setUpUndo(link) {
  for (const name of ["undo", "redo"]) onClick(name, () => link.send(name));
  link.onFrame(({ status }) => {
    offer("undo", status.undoes && `Undo ${status.undoes} (Ctrl+Z)`);
    offer("redo", status.redoes && `Redo ${status.redoes} (Ctrl+Y)`);
  });
  if (!link.watching) setUpNotices(link);
}

/** @param {string} id @param {string | null} title */
function offer(id, title) {
  const [button, words] = [byId(id, HTMLButtonElement), title ?? `Nothing to ${id}`];
  if (button.title !== words) Object.assign(button, { title: words, disabled: !title });
}

/** A notice that the server withdraws is no longer true. @param {Link} link */
function setUpNotices(link) {
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  link.onFrame(({ status: { notices } }) => {
    for (const [id, note] of shown) {
      if (!notices.some((notice) => notice.id === id) && shown.delete(id)) note.remove();
    }
    for (const { id, text, entry, button } of notices.filter(({ id }) => !shown.has(id))) {
      const action = button ? { label: button, run: () => takeBack(link, entry) } : undefined;
      shown.set(id, toast(text, { action, seconds: 12 }));
    }
  });
}

/** An open dialog is about the world as it was, so it closes.
 * @param {Link} link @param {number | null} entry */
function takeBack(link, entry) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  link.send("undo", { entry });
}
