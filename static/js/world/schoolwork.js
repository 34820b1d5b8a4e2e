/** A world's lesson and class: the page asks the server about them, and again when they change. */

import { get, prefixed } from "../api.js";
import { byId, onClick, setText } from "../dom.js";
import { poll } from "../job.js";
import { Lesson } from "./lesson.js";
import { closeAllPanels } from "./panels.js";

/** @import { Link } from "./link.js" */

/**
 * @typedef {object} Schoolwork
 * @property {string | null} name the pupil's, or null out of a class
 * @property {boolean} isPaused
 * @property {Record<string, string>} explanations the lesson's own answers as HTML, if not held back
 * @property {number | null} place
 * @property {string[]} ticks
 * @property {Record<string, string>} drafts
 * @property {Record<string, import("./lesson-question.js").Answer>} answers
 */

const TEACHERS_POLL_MS = 2000;

/** @param {Link} link @param {import("./lesson.js").OpenWorld} open */
export function setUpSchoolwork(link, open) {
  const { classCode } = byId("workspace").dataset;
  const lesson = document.querySelector(".lesson") ? new Lesson(link, open) : null;
  if (!lesson && !classCode) return;
  let turns = 0;
  const refresh = async () => {
    const [turn, askedAt] = [++turns, performance.now()];
    /** @type {Schoolwork} */
    const work = await get(`/api/worlds/${link.id}/schoolwork`);
    if (turn !== turns) return;
    if (classCode && work.name === null) return (await goToOwnWork()) || location.reload();
    if (classCode) showClass(work);
    lesson?.show(work, askedAt);
  };
  const goToOwnWork = async () => classCode && !link.watching && goToWorkIn(classCode, link.id);
  link.onClassNews(() =>
    refresh().catch(async (error) => {
      if (!(await goToOwnWork()) && byId("offline").hidden) throw error; // else the banner says why
    }),
  );
  if (!classCode || !link.watching) return void refresh();
  setUpProjecting();
  poll(async () => document.hidden || refresh().then(() => true), TEACHERS_POLL_MS);
}

/** Whether this is a teacher who looks at a pupil's work, and does not project it. */
export function isTeachersView() {
  return Boolean(document.querySelector(".teachers") && !document.querySelector(".projecting"));
}

/** Leave a world that is no longer this browser's work in a class, for the one that now is.
 * @param {string} code @param {string | undefined} lostWorld its id
 * @returns {Promise<boolean>} whether there is such a world */
async function goToWorkIn(code, lostWorld) {
  const found = await fetch(prefixed(`/join/${code}`), { method: "HEAD" }).catch(() => null);
  if (!found?.redirected || found.url.endsWith(`/${lostWorld}`)) return false;
  location.replace(found.url);
  return true;
}

/** @param {Schoolwork} work */
function showClass({ name, isPaused }) {
  for (const label of document.querySelectorAll(".pupil-name")) setText(label, name ?? "");
  const banner = document.getElementById("class-paused");
  if (!banner) return;
  banner.hidden = !isPaused;
  for (const part of byId("workspace").children) {
    if (!part.matches(".banners, dialog")) part.toggleAttribute("inert", isPaused);
  }
}

function setUpProjecting() {
  const tick = byId("show-name", HTMLInputElement);
  const project = () => {
    document.body.classList.add("projecting");
    closeAllPanels();
    history.replaceState(null, "", "?project");
  };
  onClick("project", project);
  tick.addEventListener("change", () => {
    byId("projected-name").hidden = !tick.checked;
  });
  if (new URLSearchParams(location.search).has("project")) project();
}
