/** A lesson's steps: the buttons of its prepared worlds, and its questions. */

import { byId, make, onClick, setText } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { closePanelIfCramped, showPanel } from "./panels.js";

/** @param {import("./link.js").Link} link @param {(text: string) => Promise<unknown>} open */
export function setUpLesson(link, open) {
  if (!document.querySelector(".lesson")) return;
  const panel = byId("lesson-panel");
  for (const button of panel.querySelectorAll("button")) {
    const { world } = button.dataset;
    if (world) onClick(button, () => openPaused(link, () => open(world)));
  }
  for (const details of panel.querySelectorAll("details")) makeQuestion(details);
  for (const code of panel.querySelectorAll("pre")) code.tabIndex = 0; // it scrolls
  keepAnswers(panel, `answers:${link.id}`);
  keepPlace(panel, `lesson:${link.id}`);
  showPanel("lesson");
}

/** @param {import("./link.js").Link} link @param {() => Promise<unknown>} open */
async function openPaused(link, open) {
  link.send("pause");
  await link.settled();
  await open();
  closePanelIfCramped();
}

/** An answer that begins with a number in bold can be tried first.
 * @param {HTMLDetailsElement} details */
function makeQuestion(details) {
  const [summary, lead] = [details.children[0], details.querySelector("p > strong:first-child")];
  const question = make("b", {}, ...summary.childNodes);
  const box = make("div", { className: "stack question" }, question);
  const answer = numberIn(lead?.textContent ?? "");
  summary.append("Answer");
  details.replaceWith(box);
  box.append(...(Number.isNaN(answer) ? [] : [answerForm(answer, question, details)]), details);
}

/** @param {number} answer @param {HTMLElement} question @param {HTMLDetailsElement} details */
function answerForm(answer, question, details) {
  const field = make("input", { inputMode: "decimal", ariaLabel: question.textContent });
  const verdict = make("span", { className: "hint", role: "status" });
  const form = make("form", { className: "row" }, field, make("button", {}, "Check"), verdict);
  field.addEventListener("input", () => setText(verdict, ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Some write 1.103 and 0,45.
    const given = [field.value, field.value.replace(/\.(?=\d{3}\b)/g, "").replace(",", ".")].map(
      numberIn,
    );
    details.open ||= given.includes(answer);
    const fault = given.every(Number.isNaN) ? "Give a number." : "Not yet.";
    setText(verdict, given.includes(answer) ? "Right." : fault);
  });
  return form;
}

/** @param {string} text such as "1,103." */
function numberIn(text) {
  return Number.parseFloat(text.replace(/[\s,]/g, ""));
}

/** @param {HTMLElement} panel @param {string} key */
function keepAnswers(panel, key) {
  const [fields, typed] = [[...panel.querySelectorAll("input")], recalled(key) ?? []];
  for (const [nth, field] of fields.entries()) field.value = typed[nth] ?? "";
  panel.addEventListener("input", () =>
    remember(
      key,
      fields.map(({ value }) => value),
    ),
  );
}

/** Through a reload, and while another panel has its place. One that goes on from the other world
 * begins at this one's part. @param {HTMLElement} panel @param {string} key */
function keepPlace(panel, key) {
  panel.addEventListener("scroll", () => panel.hidden || remember(key, panel.scrollTop));
  panel.addEventListener("open", () => {
    if (recalled(key) !== null) return panel.scrollTo(0, recalled(key));
    const [first, own] = [".prepared", "[data-world]"].map((which) => panel.querySelector(which));
    if (first !== own) own?.scrollIntoView();
  });
}
