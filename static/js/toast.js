/** Short messages that come and go. Any failure that nobody catches ends up as one. */

import { byId, make } from "./dom.js";

const SECONDS = { note: 4, problem: 12 };
const MOST_AT_ONCE = 3;

/** @typedef {{label: string, run: () => unknown}} Action */

/**
 * @param {string} message
 * @param {{problem?: boolean, action?: Action, seconds?: number | null}} options
 * With null for its seconds, it stays until its action is taken or it is removed.
 */
export function toast(message, { problem = false, action, seconds } = {}) {
  const shelf = byId("toasts");
  const note = make("div", { className: problem ? "toast problem" : "toast" }, message);
  if (action) note.append(closingButton(note, action));
  if (seconds !== null) {
    const usual = problem || action ? SECONDS.problem : SECONDS.note;
    note.append(closingButton(note, { label: "✕", run: () => {} }, "Dismiss"));
    setTimeout(() => note.remove(), 1000 * (seconds ?? usual));
  }
  if (problem) note.role = "alert";
  const others = [...shelf.children].filter(
    (old) => action || old.textContent !== note.textContent,
  );
  shelf.replaceChildren(...others.slice(1 - MOST_AT_ONCE), note);
  shelf.hidePopover(); // showing it afresh lifts it above any dialog
  shelf.showPopover();
  return note;
}

/** @param {HTMLElement} note @param {Action} action @param {string | null} ariaLabel */
function closingButton(note, { label, run }, ariaLabel = null) {
  const button = make("button", { type: "button", ariaLabel }, label);
  button.addEventListener("click", () => {
    note.remove();
    run();
  });
  return button;
}

/** @param {string} message */
export function complain(message) {
  toast(message, { problem: true });
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Refusal") event.preventDefault();
  complain(event.reason?.message ?? String(event.reason));
});
