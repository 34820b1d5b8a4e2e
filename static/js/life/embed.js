/** Life in another site's frame. A click toggles a cell, and a drag moves the view. */

import { onClick } from "../dom.js";
import { openEmbedded } from "../world/embed.js";
import { newStroke } from "../world/link.js";
import { Board } from "./board.js";
import { setUpPopulation } from "./population.js";

/** @type {ReturnType<typeof openEmbedded<import("./frame.js").Life>>} */
const { link, stage, gestures } = openEmbedded();
const board = new Board(link, stage);
let isPlaced = false;

setUpPopulation(link);
onClick("fit", () => board.fit());
gestures.onTap = (cell) => board.paint([cell], board.isAlive(cell) ? 0 : 1, newStroke());
stage.layers.push(() => link.look(stage.camera.view()));
link.onFrame(({ playing, picture }) => {
  const hasFlownOff = playing && board.bounds && !picture.window;
  if (!isPlaced || hasFlownOff) board.fit();
  isPlaced = true;
});
