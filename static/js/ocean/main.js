/** The Ocean page, put together. */

import { byId, onClick } from "../dom.js";
import { onThemeChange } from "../theme.js";
import { setUpJump } from "../world/jump.js";
import { setUpKeys } from "../world/keys.js";
import { openWorld } from "../world/page.js";
import { isOpen, panelsHideChart, showPanel } from "../world/panels.js";
import { isTeachersView, setUpSchoolwork } from "../world/schoolwork.js";
import { Charts } from "./charts.js";
import { setUpCodeNews } from "./code-news.js";
import { CodePanel } from "./code-panel.js";
import { Editor } from "./editor.js";
import { openFile, setUpFiles } from "./files.js";
import { Inspector } from "./inspector.js";
import { Legend } from "./legend.js";
import { setUpLessonControls } from "./lesson-controls.js";
import { MapKey } from "./map-key.js";
import { setUpPresets } from "./presets.js";
import { setUpReadings } from "./readings.js";
import { Restart } from "./restart.js";
import { Sea } from "./sea.js";
import { Tools } from "./tools.js";
import { Traits } from "./traits.js";
import { setUpViewing } from "./viewing.js";
import { dinerOf, foodWeb } from "./web.js";

if (!panelsHideChart() && !document.querySelector(".lesson")) showPanel("species");
/** @type {ReturnType<typeof openWorld<import("./frame.js").Ocean>>} */
const { link, stage } = openWorld();
const sea = new Sea(link, stage);
const inspector = new Inspector(sea);
const mapKey = new MapKey(link, () => stage.redraw());
const tools = new Tools(sea, inspector, mapKey);
const editor = new Editor(link);
const charts = new Charts(link, () => stage.redraw());
const code = new CodePanel(link, () => stage.redraw());
const traits = new Traits(link, (species) => editor.edit(species));

setUpLessonControls(link, traits, new Restart(link));
new Legend(link, charts.populations, charts.beside);
setUpViewing(sea, [inspector, charts, mapKey, code]);
setUpPresets(link);
setUpCodeNews(link);
setUpReadings(link);
setUpFiles(link, charts.observed, code);
setUpSchoolwork(link, (text, seed) => openFile(link, text, seed));
showPupilsCode();
setUpJump(link, "go_to");
setUpKeys(link, stage, [
  {
    keys: "H",
    does: "Pan, or click to follow a creature",
    run: () => tools.use("pan"),
  },
  { keys: "D", does: "Paint", run: () => tools.use("paint") },
  { keys: "E", does: "Erase", run: () => tools.use("erase") },
  { keys: "Arrows", does: "Move the cursor", run: (event) => tools.steer(event) },
  { keys: "Enter", does: "Use the tool at the cursor", run: () => tools.press() },
  { keys: "Escape", does: "Stop following", run: () => inspector.letGo() },
]);

onClick("last-change", () => link.send("reset"));
onClick("clear", () => link.send("clear"));
byId("learn-panel").addEventListener("open", showFoodWeb);
link.onSetup(showFoodWeb);
onThemeChange(showFoodWeb);

/** A teacher who opens a pupil's ocean sees its code at once, if it has any. */
function showPupilsCode() {
  let isFirst = true;
  link.onSetup(({ code, refusedCode }) => {
    if (isFirst && isTeachersView() && (code || refusedCode)) showPanel("code");
    isFirst = false;
  });
}

function showFoodWeb() {
  if (!isOpen("learn")) return;
  const species = link.setupIfAny?.species ?? [];
  byId("food-web").replaceChildren(foodWeb(species.filter((s) => s.isCreature).map(dinerOf)));
}
