/** Play or Pause, Back, Step, the speed, the clock, and how a long jump or a failed save shows. */

import { byId, grouped, onClick, setText } from "../dom.js";

/** @import { Link } from "./link.js" */

/** Steps a second; null is as fast as it goes. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 200, 1000, null];
const LONG_NUMBER = 13;

/** What each counter shows, by its id. @type {Map<string, string>} */
const counts = new Map();

/** @param {Link} link */
export function setUpTransport(link) {
  for (const name of ["back", "step"]) onClick(name, () => link.send(name));
  onClick("cancel", () => link.send("pause"));
  setUpPlay(link);
  setUpSpeed(link);
  link.onFrame(({ time, progress, unsaved }) => {
    showCount("time", time);
    byId("busy").hidden = progress === null;
    if (progress !== null) byId("progress", HTMLProgressElement).value = progress;
    byId("unsaved").hidden = !unsaved;
    setText(byId("unsaved"), unsaved ? `Not saved. ${unsaved}` : "");
  });
}

/** One button plays and pauses, and is named for what it will do. @param {Link} link */
function setUpPlay(link) {
  const button = byId("play");
  button.addEventListener("click", (event) => endsDoubleClick(event) || togglePlaying(link));
  link.onFrame(() => {
    if (button.dataset.does !== nextCommand(link)) button.dataset.does = nextCommand(link);
  });
}

/** Two quick taps of a finger are both meant. @param {MouseEvent} event */
function endsDoubleClick(event) {
  const isFinger = event instanceof PointerEvent && event.pointerType === "touch";
  return !isFinger && event.detail > 0 && event.detail % 2 === 0;
}

/** @param {Link} link */
export function togglePlaying(link) {
  link.send(nextCommand(link));
}

/** Pause also stops a long jump. @param {Link} link */
function nextCommand({ frame }) {
  return frame?.playing || frame?.progress != null ? "pause" : "play";
}

/** Every digit is there. Many come in smaller type, and unfold when they are given the focus.
 * @param {string} id @param {string | number} count */
export function showCount(id, count) {
  const [output, text] = [byId(id), grouped(count)];
  if (counts.get(id) === text || output.classList.contains("typed")) return;
  counts.set(id, text);
  output.textContent = text;
  if (output.matches("[contenteditable]:focus")) selectAll(output);
  output.style.setProperty("--characters", String(text.length));
  const isLong = output.classList.toggle("long", text.length > LONG_NUMBER);
  output.title = isLong ? `${grouped(String(count).length)} digits` : "";
  if (isLong) output.tabIndex = 0;
  else output.removeAttribute("tabindex");
}

/** Put a count back in place of what was typed over it.
 * @param {string} id @param {string | number} count */
export function restoreCount(id, count) {
  byId(id).classList.remove("typed");
  counts.delete(id);
  showCount(id, count);
}

/** @param {HTMLElement} element */
export function selectAll(element) {
  getSelection()?.selectAllChildren(element);
}

/** @param {Link} link */
function setUpSpeed(link) {
  const slider = byId("speed", HTMLInputElement);
  slider.max = String(SPEEDS.length - 1);
  /** @param {number | null} speed */
  const show = (speed) => {
    const place = SPEEDS.findIndex((offered) => (offered ?? Infinity) >= (speed ?? Infinity));
    if (slider.valueAsNumber !== place) slider.valueAsNumber = place;
    slider.ariaValueText = speed ? `${grouped(speed)} a second` : "flat out";
    setText(byId("speed-text"), speed ? `${grouped(speed)}/s` : "flat out");
  };
  slider.addEventListener("input", () => {
    const speed = SPEEDS[slider.valueAsNumber];
    link.send("speed", { speed });
    show(speed);
  });
  link.onFrame(({ speed }) => link.isSettled && show(speed));
}
