/** What this page asks to see. An ocean that was fitted stays so when the stage changes size. */

import { byId, onClick } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";

const MARGIN = 0.1; // of the canvas, so that a pan has something to bring into sight
const FARTHEST_OUT = 4; // times smaller than it fits
const LARGEST_FITTED = 64; // CSS pixels a cell
const TOOLBAR_WIDTH = 62; // CSS pixels, with its margins
const CLEAR_FISH = 7; // CSS pixels a cell
const MOST_CELLS_CROPPED = 20_000; // a larger ocean is for its waves, and opens whole
const SMALL_CELL = 4; // device pixels

/** @param {import("./sea.js").Sea} sea @param {{question: object}[]} askers add to the view */
export function setUpViewing(sea, askers) {
  const [{ link, stage }, { camera }] = [sea, sea.stage];
  const pose = () => [camera.x, camera.y, camera.scale].join();
  const room = () => [camera.width, camera.height].join();
  let fitted = { pose: "", room: "" };
  let [size, wantsWhole] = ["", false];
  const fit = () => {
    camera.scale = (wantsWhole ? fittingScale : openingScale)(camera, sea.area);
    camera.centreOn(sea.area);
    fitted = { pose: pose(), room: room() };
  };
  onClick("fit", () => {
    wantsWhole = true;
    fit();
  });
  // Not by the id: an embed of this ocean has the same, and would overwrite the note.
  const memoryKey = () => `fitted:${location.pathname}`;
  addEventListener("pagehide", () => remember(memoryKey(), { fitted, wantsWhole }));
  link.onSetup(({ width, height }) => {
    const [isFirst, isResized] = [!size, size !== `${width}x${height}`];
    size = `${width}x${height}`;
    camera.smallestScale = Math.min(fittingScale(camera, sea.area), 8) / FARTHEST_OUT;
    const beforeReload = isFirst && stage.restored && recalled(memoryKey());
    if (beforeReload) ({ fitted, wantsWhole } = beforeReload);
    else if (isResized) fit();
  });
  stage.layers.unshift(() => {
    if (fitted.pose === pose() && fitted.room !== room()) fit();
    link.look(Object.assign(camera.view(MARGIN), ...askers.map(({ question }) => question)));
  });
}

/** In a small window, fish that can be seen matter more than having all of them in sight.
 * @param {{width: number, height: number}} room
 * @param {import("../world/geometry.js").Rect} area */
function openingScale(room, area) {
  const whole = fittingScale(room, area);
  if (whole >= CLEAR_FISH || area.width * area.height > MOST_CELLS_CROPPED) return whole;
  const filling = Math.max(room.width / Number(area.width), room.height / Number(area.height));
  return Math.min(Math.max(filling, CLEAR_FISH), 1.5 * CLEAR_FISH);
}

/** Small cells look even only at a whole number of pixels, which is worth a little of the room.
 * @param {{width: number, height: number}} room
 * @param {import("../world/geometry.js").Rect} area */
function fittingScale(room, area) {
  const across = room.width - (toolbarsFloat() ? 2 * TOOLBAR_WIDTH : 0);
  const most = Math.min(across / Number(area.width), room.height / Number(area.height));
  const even = Math.floor(most * devicePixelRatio) / devicePixelRatio;
  const isSmall = most * devicePixelRatio < SMALL_CELL;
  return Math.min(isSmall && even > 0.85 * most ? even : most, LARGEST_FITTED);
}

/** On a large stage they lie over both sides of the canvas; on a small one, above it. */
function toolbarsFloat() {
  return byId("fit").getBoundingClientRect().top > byId("canvas").getBoundingClientRect().top;
}
