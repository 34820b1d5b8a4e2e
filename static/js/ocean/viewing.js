/** What this page asks to see. An ocean that was fitted stays so when the stage changes size. */

import { onClick } from "../dom.js";

const MARGIN = 0.1; // of the canvas, so that a pan has something to bring into sight
const FARTHEST_OUT = 4; // times smaller than it fits

/** @param {import("./sea.js").Sea} sea @param {import("./inspector.js").Inspector} inspector */
export function setUpViewing(sea, inspector) {
  const [{ link, stage }, { camera }] = [sea, sea.stage];
  const pose = () => [camera.x, camera.y, camera.scale].join();
  const room = () => [camera.width, camera.height].join();
  let fitted = { pose: "", room: "" };
  let size = "";
  const fit = () => {
    camera.fit(sea.area, { largest: 64, share: 0.99 });
    fitted = { pose: pose(), room: room() };
  };
  onClick("fit", fit);
  link.onSetup(({ width, height }) => {
    const [isFirst, isResized] = [!size, size !== `${width}x${height}`];
    size = `${width}x${height}`;
    camera.smallestScale = Math.min(camera.width / width, camera.height / height, 8) / FARTHEST_OUT;
    if (isFirst ? !stage.restored : isResized) fit();
  });
  stage.layers.unshift(() => {
    if (fitted.pose === pose() && fitted.room !== room()) fit();
    link.look({ ...camera.view(MARGIN), ...inspector.question });
  });
}
