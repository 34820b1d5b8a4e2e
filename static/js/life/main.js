/** The Life page, put together. */

import { byId, onClick, setText } from "../dom.js";
import { setUpChartDownload } from "../world/chart-figure.js";
import { setUpJump } from "../world/jump.js";
import { setUpKeys } from "../world/keys.js";
import { openWorld } from "../world/page.js";
import { setUpSchoolwork } from "../world/schoolwork.js";
import { setUpBars } from "./bars.js";
import { Board } from "./board.js";
import { setUpCensus } from "./census.js";
import { setUpClipboard } from "./clipboard.js";
import { Editor } from "./editor.js";
import { openPattern, setUpFiles } from "./files.js";
import { setUpFill } from "./fill.js";
import { setUpFind } from "./find.js";
import { setUpIdentify } from "./identify.js";
import { setUpKeeping, setUpLibrary } from "./library.js";
import { setUpPopulation } from "./population.js";
import { setUpRule } from "./rule.js";
import { shortcutsOf } from "./shortcuts.js";
import { setUpSoupFind } from "./soup-find.js";
import { setUpStride } from "./stride.js";
import { setUpViewing } from "./viewing.js";

const EMPTY = "An empty board. Draw some cells, or pick one of the Patterns, then press Play.";

/** @type {ReturnType<typeof openWorld<import("./frame.js").Life>>} */
const { link, stage } = openWorld();
const board = new Board(link, stage);
/** @type {Editor} */
const editor = new Editor(board, (text) => openPattern(editor, text));

setUpViewing(board, editor);
setUpFiles(board, editor);
setUpClipboard(editor);
setUpLibrary({ open: (text) => openPattern(editor, text), stamp: (text) => editor.paste(text) });
setUpKeeping(editor.selection);
setUpBars(editor);
setUpFill(board, editor);
setUpRule(board, (text) => openPattern(editor, text));
setUpStride(link);
setUpJump(link, "seek");
setUpIdentify(board, editor.selection);
setUpCensus(board, editor);
setUpFind(board, editor);
setUpSchoolwork(link, (text) => openPattern(editor, text));
setUpSoupFind(board);
setUpKeys(link, stage, shortcutsOf(editor));

onClick("clear", () => link.send("clear") && board.zoomInToDraw());
onClick("restart", () => link.send("reset"));

setUpChartDownload(byId("save-chart"), setUpPopulation(link), "Chart", () => "population");

link.onFrame(({ status, progress }) => {
  const notice = status.ending ?? (status.bounds || link.watching ? "" : EMPTY);
  setText(byId("notice"), progress === null ? notice : "");
});
