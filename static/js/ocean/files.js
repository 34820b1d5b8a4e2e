/** Scenarios and runs in and out. */

import { byId, onClick } from "../dom.js";
import { downloadFromJob, postToJob } from "../job.js";
import { complain } from "../toast.js";
import { acceptFiles } from "../world/page.js";
import { isTable } from "./observed.js";
import { waitForSandbox } from "./sandbox.js";

/** @import { Link } from "./frame.js" */

/** @param {Link} link @param {Blob | string} content
 * @param {string} [seed] from which it starts, in place of its own */
export async function openFile(link, content, seed) {
  if (await holdsCode(content)) await waitForSandbox(link);
  return postToJob(`/api/ocean/${link.id}/open`, content, seed ? { seed } : {});
}

/** @param {Blob | string} content */
async function holdsCode(content) {
  const start = new Blob([content]).slice(0, 2 ** 20);
  return /^code *=/m.test(await start.text().catch(() => ""));
}

/** @param {Link} link @param {import("./observed.js").Observed} observed takes a CSV
 * @param {import("./code-panel.js").CodePanel} code takes a Python file */
export function setUpFiles(link, observed, code) {
  const [picker, withMap] = ["file", "with-map"].map((id) => byId(id, HTMLInputElement));
  const home = `/api/ocean/${link.id}`;
  acceptFiles(picker, (content) => {
    if (typeof content === "string") return openFile(link, content);
    if (content.length === 1 && isTable(content[0])) return observed.open(content[0]);
    if (content.length === 1 && /\.py$/i.test(content[0].name)) return code.open(content[0]);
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
