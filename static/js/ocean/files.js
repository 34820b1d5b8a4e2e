/** Scenarios and runs in and out. */

import { byId, onClick } from "../dom.js";
import { downloadFromJob, postToJob } from "../job.js";
import { complain } from "../toast.js";
import { acceptFiles } from "../world/page.js";
import { isTable } from "./observed.js";

/** @import { Link } from "./frame.js" */

/** @param {Link} link @param {Blob | string} content */
export function openFile(link, content) {
  return postToJob(`/api/ocean/${link.id}/open`, content);
}

/** @param {Link} link @param {import("./observed.js").Observed} observed takes a CSV */
export function setUpFiles(link, observed) {
  const [picker, withMap] = ["file", "with-map"].map((id) => byId(id, HTMLInputElement));
  const home = `/api/ocean/${link.id}`;
  acceptFiles(picker, (content) => {
    if (typeof content === "string") return openFile(link, content);
    if (content.length === 1 && isTable(content[0])) return observed.open(content[0]);
    if (content.length === 1) return openFile(link, content[0]);
    return complain("An ocean opens one file at a time, so none of those was opened.");
  });
  let wasPainted = false;
  link.onSetup(({ painted }) => {
    if (painted !== wasPainted) withMap.checked = wasPainted = painted;
  });
  onClick("open-file", () => picker.click());
  onClick("download-scenario", () =>
    downloadFromJob(`${home}/${withMap.checked ? "map" : "scenario"}.toml`),
  );
  onClick("download-creatures", () => downloadFromJob(`${home}/creatures.csv`));
  onClick("download-run", () => downloadFromJob(`${home}/run.toml`));
}
