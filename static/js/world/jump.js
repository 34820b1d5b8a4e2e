/** The counter of generations or steps as a field: type a time into it, and Enter goes there.
 *
 * It is editable text and no input, so that a number of hundreds of digits can wrap. It goes on
 * counting until the first key is typed.
 */

import { Refusal } from "../api.js";
import { byId } from "../dom.js";
import { withdraw } from "../toast.js";
import { restoreCount, selectAll } from "./transport.js";

/** Digits in threes, or in India's twos and a three. So 1,5 is no number, and not 15. */
const GROUPED = /(?<!\d)\d{1,3}(?:[\s,_']\d{2,3})*[\s,_']\d{3}(?!\d)/g;
const NOT_A_TIME = "Give a whole number, such as 5000, 1e4 or 2^12.";

/** @param {import("./link.js").Link} link @param {string} command which takes the time */
export function setUpJump(link, command) {
  if (link.watching) return;
  const counter = editable(byId("time"));
  counter.addEventListener("beforeinput", () => counter.classList.add("typed"));
  counter.addEventListener("blur", () => {
    if (counter.contains(getSelection()?.anchorNode ?? null)) getSelection()?.removeAllRanges();
    restoreCount("time", link.frame?.time ?? 0);
  });
  counter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    const typed = counter.classList.contains("typed") && counter.textContent?.trim();
    if (event.key === "Enter" && typed) link.send(command, { time: timeFrom(typed) });
    withdraw(NOT_A_TIME);
    counter.blur();
  });
}

/** Make a field of it, whose whole number is selected on entering. @param {HTMLElement} counter */
function editable(counter) {
  counter.setAttribute("contenteditable", "plaintext-only");
  if (!counter.isContentEditable) counter.contentEditable = "true"; // an older Firefox
  counter.setAttribute("role", "textbox");
  counter.setAttribute("aria-labelledby", "time-label");
  Object.assign(counter, { enterKeyHint: "go", spellcheck: false });
  counter.addEventListener("focus", () => selectAll(counter));
  counter.addEventListener("mousedown", (event) => {
    if (counter.matches(":focus")) return;
    event.preventDefault(); // or the caret would take the place of the selection
    counter.focus();
  });
  return counter;
}

/** @param {string} text */
export function timeFrom(text) {
  const ungrouped = text.trim().replace(GROUPED, (number) => number.replace(/\D/g, ""));
  const spelling = /^(\d{1,400})(?: *(e|\^|\*\*) *(\d{1,4}))?$/i.exec(ungrouped);
  if (!spelling) throw new Refusal(NOT_A_TIME);
  const [, digits, operator, exponent] = spelling;
  if (!operator) return BigInt(digits);
  const [base, power] = [BigInt(digits), BigInt(exponent)];
  return operator.toLowerCase() === "e" ? base * 10n ** power : base ** power;
}
