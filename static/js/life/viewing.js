/** What this page asks to see: the window, following the pattern, and the marks for learners. */

import { byId, onClick, setPressed } from "../dom.js";
import { middle } from "../world/geometry.js";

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
  fates.addEventListener("change", () => stage.redraw());
  link.onFrame(() => {
    if (!isPlaced) board.fit();
    isPlaced = true;
    if (follow && board.bounds) stage.camera.keepInSight(middle(board.bounds), FOLLOW_SLACK);
  });
  stage.layers.push(() => {
    const probe = editor.cursor && editor.isClose ? [editor.cursor.x, editor.cursor.y] : null;
    const view = stage.camera.view(follow ? FOLLOW_SLACK : 0);
    link.look({ ...view, follow, probe, fates: fates.checked });
  });
}
