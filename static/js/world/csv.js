/** The chart's numbers as a file: those that it holds, or every step, by replay. */

import { download } from "../api.js";
import { byId, onClick } from "../dom.js";
import { JobNote } from "../job.js";
import { hasGaps } from "./series.js";

/** @param {import("./link.js").Link} link */
export function setUpCsv(link) {
  const home = `/api/worlds/${link.id}`;
  onClick("download-csv", () => download(`${home}/chart.csv`));
  onClick("download-whole-csv", () => downloadEveryStep(`${home}/every-step.csv`));
  link.onFrame(() => {
    const [button, isNeedless] = [byId("download-whole-csv"), !hasGaps(link.rows)];
    if (button.hidden !== isNeedless) button.hidden = isNeedless;
  });
}

/** @param {string} address */
async function downloadEveryStep(address) {
  const note = new JobNote("Working out every step");
  await note.job.run(download, address).finally(() => note.remove());
}
