/** What every world's page starts with. */

import { byId } from "../dom.js";
import { setUpChartSize } from "./chart-size.js";
import { Link } from "./link.js";
import { setUpPanels } from "./panels.js";
import { setUpSharing } from "./sharing.js";
import { Stage } from "./stage.js";
import { setUpTransport } from "./transport.js";

export function openWorld() {
  byId("workspace").inert = false; // until now, a click would have been lost
  setUpChartSize(); // before the stage measures itself
  const [link, stage] = [new Link(), new Stage()];
  setUpTransport(link);
  setUpPanels();
  setUpSharing(link);
  link.onFrame(() => stage.redraw());
  return { link, stage };
}

/** Take a file that is dropped anywhere on the page, or chosen in `picker`.
 * @param {HTMLInputElement} picker @param {(content: Blob | string) => unknown} open */
export function acceptFiles(picker, open) {
  picker.addEventListener("change", () => {
    if (picker.files?.length) open(picker.files[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const content = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text/plain");
    if (content) open(content);
  });
}
