/** Scenarios and runs in and out, the chart's numbers, and a picture of the map. */

import { download, post, saveCanvas } from "../api.js";
import { byId, grouped, onClick } from "../dom.js";
import { toast } from "../toast.js";
import { acceptFiles } from "../world/page.js";
import { worldName } from "../world/sharing.js";

/** @param {import("./sea.js").Sea} sea @param {() => void} undo */
export function setUpFiles({ link, stage }, undo) {
  const [picker, withMap] = ["file", "with-map"].map((id) => byId(id, HTMLInputElement));
  const home = `/api/ocean/${link.id}`;
  acceptFiles(picker, async (content) => {
    const { steps } = await post(`${home}/open`, content);
    const what = steps ? `a run of ${grouped(steps)} steps, at its start` : "the scenario";
    toast(`Opened ${what}.`, { action: { label: "Go back", run: undo } });
  });
  let wasPainted = false;
  link.onSetup(({ painted }) => {
    if (painted !== wasPainted) withMap.checked = wasPainted = painted;
  });
  onClick("open-file", () => picker.click());
  onClick("download-scenario", () =>
    download(`${home}/${withMap.checked ? "map" : "scenario"}.toml`),
  );
  onClick("download-run", () => download(`${home}/run.toml`));
  onClick("download-csv", () => download(`/api/worlds/${link.id}/chart.csv`));
  onClick("save-map", () => saveCanvas(stage.canvas, worldName()));
}
