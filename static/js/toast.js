/** Short messages that come and go. Any failure that nobody catches ends up as one. */

import { byId, inside, make, setText } from "./dom.js";

const SECONDS = { note: 4, problem: 12 };
const MOST_AT_ONCE = 3;

const shelf = byId("toasts");

/** @typedef {{label: string, run: () => unknown}} Action */

/**
 * @param {string} message
 * @param {{problem?: boolean, action?: Action, seconds?: number | null}} options
 * With null for its seconds, it stays until its action is taken or it is removed.
 */
export function toast(message, { problem = false, action, seconds } = {}) {
  const note = make("div", { className: problem ? "toast problem" : "toast" }, make("span"));
  reword(note, message);
  if (action) note.append(closingButton(note, action));
  if (seconds === null) note.classList.add("lasting");
  else {
    const usual = problem || action ? SECONDS.problem : SECONDS.note;
    note.append(closingButton(note, { label: "✕", run: () => {} }, "Dismiss"));
    setTimeout(() => note.remove(), 1000 * (seconds ?? usual));
  }
  if (problem) note.role = "alert";
  makeRoomFor(message, Boolean(action));
  shelf.append(note);
  lift();
  return note;
}

/** The message is kept as data too, since the browser may translate the text.
 * @param {Element} note @param {string} message */
export function reword(note, message) {
  note.setAttribute("data-message", message);
  setText(inside(note, "span"), message);
}

/** @param {Element} note */
function messageOf(note) {
  return note.getAttribute("data-message") ?? "";
}

/** The oldest go, and so does a plain repetition. @param {string} message
 * @param {boolean} acts */
function makeRoomFor(message, acts) {
  const passing = () => [...shelf.querySelectorAll(".toast:not(.lasting)")];
  const isPlain = (/** @type {Element} */ old) => old.querySelectorAll("button").length === 1;
  for (const old of passing())
    if (!acts && isPlain(old) && messageOf(old) === message) old.remove();
  for (const old of passing()) if (shelf.childElementCount >= MOST_AT_ONCE) old.remove();
}

/** Above any dialog, and inside it, since all that is outside a modal dialog takes no click. */
function lift() {
  const home = document.querySelector("dialog:modal") ?? document.body;
  shelf.togglePopover?.(false); // Safari has no popovers before 17
  if (shelf.parentElement !== home) home.append(shelf);
  shelf.togglePopover?.(true);
}

new MutationObserver((changes) => {
  if (changes.some(({ target }) => target instanceof HTMLDialogElement)) lift();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/** @param {HTMLElement} note @param {Action} action @param {string | null} ariaLabel */
function closingButton(note, { label, run }, ariaLabel = null) {
  const button = make("button", { type: "button", ariaLabel }, label);
  button.addEventListener("click", () => {
    note.remove();
    run();
  });
  return button;
}

/** Take away any that ends in these words, as the page now says them elsewhere.
 * @param {string} words */
export function withdraw(words) {
  for (const note of [...shelf.children]) {
    if ([words, asSentence(words)].some((it) => messageOf(note).endsWith(it))) note.remove();
  }
}

/** @param {string} message */
export function complain(message) {
  toast(asSentence(message), { problem: true });
}

/** Give a capital and a full stop to a message that was worded for the command line. One that
 * begins with a key or a file's name, as in "width: too large", is left as it is.
 * @param {string} message */
export function asSentence(message) {
  if (!/^[a-z]+,? /.test(message)) return message;
  return message[0].toUpperCase() + message.slice(1) + (/[\p{L}\d)]$/u.test(message) ? "." : "");
}

addEventListener("error", (event) => {
  if (event.error?.name !== "Refusal") return;
  event.preventDefault();
  complain(event.error.message);
});

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Refusal") event.preventDefault();
  complain(event.reason?.message ?? String(event.reason));
});
