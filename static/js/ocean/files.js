/** Scenarios and runs in and out, and a picture of the map. */

import { download, post, saveCanvas } from "../api.js";
import { byId, onClick } from "../dom.js";
import { acceptFiles } from "../world/page.js";
import { worldName } from "../world/sharing.js";

/** @param {import("./sea.js").Sea} sea */
export function setUpFiles({ link, stage }) {
  const [picker, withMap] = ["file", "with-map"].map((id) => byId(id, HTMLInputElement));
  const home = `/api/ocean/${link.id}`;
  acceptFiles(picker, (content) => post(`${home}/open`, content));
  let wasPainted = false;
  link.onSetup(({ painted }) => {
    if (painted !== wasPainted) withMap.checked = wasPainted = painted;
  });
  onClick("open-file", () => picker.click());
  onClick("download-scenario", () =>
    download(`${home}/${withMap.checked ? "map" : "scenario"}.toml`),
  );
  onClick("download-run", () => download(`${home}/run.toml`));
  onClick("save-map", () => saveCanvas(stage.canvas, worldName()));
}
