/** Short messages that come and go. Any failure that nobody catches ends up as one. */

import { byId, make } from "./dom.js";

const SECONDS = { note: 4, problem: 12 };
const MOST_AT_ONCE = 3;

/**
 * @param {string} message
 * @param {{problem?: boolean, action?: {label: string, run: () => unknown}}} options
 */
export function toast(message, { problem = false, action } = {}) {
  const shelf = byId("toasts");
  const note = make("div", { className: problem ? "toast problem" : "toast" }, message);
  const dismiss = { label: "✕", run: () => {} };
  const { label, run } = action ?? dismiss;
  const button = make("button", { type: "button", ariaLabel: action ? null : "Dismiss" }, label);
  button.addEventListener("click", () => {
    note.remove();
    run();
  });
  note.append(button);
  if (problem) note.role = "alert";
  const others = [...shelf.children].filter(
    (old) => action || old.textContent !== note.textContent,
  );
  shelf.replaceChildren(...others.slice(1 - MOST_AT_ONCE), note);
  shelf.hidePopover(); // showing it afresh lifts it above any dialog
  shelf.showPopover();
  setTimeout(() => note.remove(), 1000 * (problem || action ? SECONDS.problem : SECONDS.note));
}

/** @param {string} message */
export function complain(message) {
  toast(message, { problem: true });
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Refusal") event.preventDefault();
  complain(event.reason?.message ?? String(event.reason));
});
