/** Play, Pause, Back, Step, the speed, the clock, and how a long jump or a failed save shows. */

import { byId, grouped, onClick, setPressed, setText } from "../dom.js";

/** @import { Link } from "./link.js" */

/** Steps a second; null is as fast as it goes. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 200, 1000, null];
const LONG_NUMBER = 13;

/** @param {Link} link */
export function setUpTransport(link) {
  for (const name of ["play", "pause", "back", "step"]) onClick(name, () => link.send(name));
  onClick("cancel", () => link.send("pause"));
  setUpSpeed(link);
  link.onFrame(({ time, playing, progress, unsaved }) => {
    showCount("time", time);
    setPressed(byId("play"), playing);
    setPressed(byId("pause"), !playing);
    byId("busy").hidden = progress === null;
    if (progress !== null) byId("progress", HTMLProgressElement).value = progress;
    byId("unsaved").hidden = !unsaved;
    setText(byId("unsaved"), unsaved ? `Not saved. ${unsaved}` : "");
  });
}

/** @param {Link} link */
export function togglePlaying(link) {
  link.send(link.frame?.playing || link.frame?.progress != null ? "pause" : "play");
}

/** Every digit is there. Many come in smaller type, and unfold when they are given the focus.
 * @param {string} id @param {string | number} count */
export function showCount(id, count) {
  const [output, text] = [byId(id), grouped(count)];
  if (output.textContent === text) return;
  output.textContent = text;
  output.style.setProperty("--characters", String(text.length));
  const isLong = output.classList.toggle("long", text.length > LONG_NUMBER);
  output.title = isLong ? `${grouped(String(count).length)} digits` : "";
  if (isLong) output.tabIndex = 0;
  else output.removeAttribute("tabindex");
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
