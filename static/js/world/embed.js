/** What a world in another site's frame starts with. */

import { byId, onClick } from "../dom.js";
import { Gestures } from "./gestures.js";
import { Link } from "./link.js";
import { Stage } from "./stage.js";
import { setUpTransport } from "./transport.js";

/** @template {import("./frame.js").Payloads} World
 * @returns {{link: Link<World>, stage: Stage, gestures: Gestures}} */
export function openEmbedded() {
  byId("workspace").inert = false;
  /** @type {Link<World>} */
  const link = new Link();
  const stage = new Stage();
  setUpTransport(link);
  link.onFrame(() => stage.redraw());
  onClick("start-again", () => location.reload());
  // The wheel scrolls the page round the frame, unless Ctrl is held.
  addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), true);
  return { link, stage, gestures: new Gestures(stage, () => null) };
}
