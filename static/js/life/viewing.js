/** What this page asks to see: the window, following the pattern, ages, and fates. */

import { byId, onClick, setPressed } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { middle } from "../world/geometry.js";
import { setUpTrails } from "./trails.js";

const FOLLOW_SLACK = 0.15; // of the canvas, so that the camera does not shake with each phase

/** @param {import("./board.js").Board} board @param {import("./editor.js").Editor} editor */
export function setUpViewing(board, editor) {
  const [{ link, stage }, fates] = [board, byId("fates", HTMLInputElement)];
  let [follow, isPlaced] = [false, stage.restored];
  onClick("fit", () => board.fit());
  /** @param {boolean} wanted */
  const setFollow = (wanted) => {
    follow = wanted;
    setPressed(byId("follow"), follow);
    stage.redraw();
  };
  onClick("follow", () => setFollow(!follow));
  editor.gestures.onPan = () => setFollow(false);
  const ages = setUpAges(stage, fates);
  setUpTrails(link);
  link.onFrame(() => {
    if (!isPlaced) board.fit();
    isPlaced = true;
    if (follow && board.bounds) stage.camera.keepInSight(middle(board.bounds), FOLLOW_SLACK);
  });
  stage.layers.push(() => {
    const probe = editor.cursor && editor.isClose ? [editor.cursor.x, editor.cursor.y] : null;
    const view = stage.camera.view(follow ? FOLLOW_SLACK : 0);
    link.look({ ...view, follow, probe, fates: fates.checked, ages: ages.checked });
  });
}

/** The choice is this tab's own, and outlasts a reload.
 * @param {import("../world/stage.js").Stage} stage
 * @param {HTMLInputElement} fates whose marks are of the same colour, so only one can be on */
function setUpAges(stage, fates) {
  const ages = byId("ages", HTMLInputElement);
  ages.checked = recalled("ages") === true;
  for (const [tick, other] of [
    [ages, fates],
    [fates, ages],
  ]) {
    tick.addEventListener("change", () => {
      other.checked = false;
      remember("ages", ages.checked);
      stage.redraw();
    });
  }
  return ages;
}
