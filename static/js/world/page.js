/** What every world's page starts with. */

import { saveCanvas } from "../api.js";
import { byId, onClick } from "../dom.js";
import { setUpChartSize } from "./chart-size.js";
import { setUpClips } from "./clips.js";
import { setUpCsv } from "./csv.js";
import { isTyping } from "./keys.js";
import { Link } from "./link.js";
import { setUpPanels } from "./panels.js";
import { setUpSharing, worldName } from "./sharing.js";
import { Stage } from "./stage.js";
import { setUpTransport } from "./transport.js";
import { setUpUndo } from "./undo.js";

const FROM_THIS_PAGE = "application/x-tidelife";

/** @template {import("./frame.js").Payloads} World @returns {{link: Link<World>, stage: Stage}} */
export function openWorld() {
  byId("workspace").inert = false; // until now, a click would have been lost
  setUpChartSize(); // before the stage measures itself
  /** @type {Link<World>} */
  const link = new Link();
  const stage = new Stage();
  stage.keepCamera();
  setUpTransport(link);
  setUpPanels();
  setUpSharing(link);
  setUpUndo(link);
  setUpCsv(link);
  setUpClips(link, stage);
  onClick("save-picture", () => saveCanvas(stage.stillPicture(), worldName()));
  onClick("show-time", () => byId("time-dialog", HTMLDialogElement).showModal());
  link.onFrame(() => stage.redraw());
  return { link, stage };
}

/** Take the files or the text that are dropped on the page from outside it, or chosen in `picker`.
 * @param {HTMLInputElement} picker @param {(content: File[] | string) => unknown} open */
export function acceptFiles(picker, open) {
  picker.addEventListener("change", () => {
    if (picker.files?.length) open([...picker.files]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("dragstart", (event) => event.dataTransfer?.setData(FROM_THIS_PAGE, "yes"));
  addEventListener("drop", (event) => {
    const [data, files] = [event.dataTransfer, [...(event.dataTransfer?.files ?? [])]];
    if (!files.length && isTyping(event)) return;
    event.preventDefault();
    const content = files.length ? files : data?.getData("text/plain");
    if (content && !data?.types.includes(FROM_THIS_PAGE)) open(content);
  });
}
