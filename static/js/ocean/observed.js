/** A file of observed numbers under the chart of populations: choosing it, and its legend. */

import { Refusal } from "../api.js";
import { byId, counted, make, onClick, setPressed, setText } from "../dom.js";
import { postToJob } from "../job.js";
import { recalled, remember } from "../tab-memory.js";
import { complain, toast } from "../toast.js";
import { ObservedLines } from "../world/observed-lines.js";
import { closePanelIfCramped } from "../world/panels.js";

/** What the server read, with the file's name and the columns that are left off the chart.
 * @typedef {{timeName: string, times: number[], file: string, hidden: number[],
 *   columns: {name: string, values: (number | null)[]}[]}} Table */

// They show on white and on the dark theme, and the first few are no stock species' colour.
const COLOURS = [
  ...["#2f7ed8", "#9a6b3f", "#9467bd", "#17a2b8", "#7f8c8d", "#8f9a1e"],
  ...["#d66fb3", "#4f9d69", "#d9603b", "#6670d6", "#b8860b", "#b0566b"],
];
const FORGETFUL = "The numbers are shown, but this browser has no room to keep them over a reload.";

/** @param {File} file */
export function isTable({ name }) {
  return /\.[ct]sv$/i.test(name);
}

export class Observed {
  /** @type {Table | null} */
  #table;
  #memoryKey;
  #choices = 0; // an answer counts only if nothing has been chosen or removed since it was asked

  /** @param {string | undefined} worldId @param {import("../world/chart.js").Chart} chart */
  constructor(worldId, chart) {
    const picker = byId("observed-file", HTMLInputElement);
    this.chart = chart;
    this.#memoryKey = `observed:${worldId}`;
    this.#table = recalled(this.#memoryKey);
    picker.addEventListener("change", () => {
      if (picker.files?.length) this.open(picker.files[0]);
      picker.value = "";
    });
    onClick("choose-observed", async () => picker.click());
    for (const id of ["remove-observed", "dismiss-observed"]) onClick(id, () => this.#take(null));
    if (this.#table) this.#show();
  }

  /** @param {File} file */
  async open(file) {
    const choice = ++this.#choices;
    const answer = await postToJob("/api/charts/observed", file).catch((error) => {
      throw error instanceof Refusal
        ? new Refusal(`${file.name}: ${error.message.replace(/\.?$/, ".")}`)
        : error;
    });
    if (!answer || choice !== this.#choices) return;
    const { notes, ...table } = answer;
    this.#take({ ...table, file: file.name, hidden: [] });
    closePanelIfCramped();
    if (notes.length) toast(notes.join(" "), { seconds: 12 });
  }

  /** @param {Table | null} table */
  #take(table) {
    this.#choices++;
    this.#table = table;
    remember(this.#memoryKey, null); // or a table too large to keep would leave the old one there
    if (!remember(this.#memoryKey, table) && table) complain(FORGETFUL);
    this.#show();
  }

  #show() {
    const table = this.#table;
    byId("observed-key").hidden = byId("remove-observed").hidden = !table;
    byId("observed-names").replaceChildren(...(table ? this.#switchesOf(table) : []));
    setText(byId("observed-about"), table ? aboutOf(table) : "");
    this.#draw();
  }

  #draw() {
    if (!this.#table) return this.chart.setObserved(null);
    const { timeName, times, columns, hidden } = this.#table;
    const lines = columns.flatMap(({ name, values }, nth) =>
      hidden.includes(nth) ? [] : { label: name, colour: COLOURS[nth], values },
    );
    this.chart.setObserved(lines.length ? new ObservedLines(timeName, times, lines) : null);
  }

  /** @param {Table} table */
  #switchesOf(table) {
    return table.columns.map(({ name }, nth) => {
      const bead = make("span", { className: "bead" });
      const button = make("button", { title: "Hide or show its line on the chart" }, bead, name);
      bead.style.borderColor = COLOURS[nth];
      setPressed(button, !table.hidden.includes(nth));
      onClick(button, () => {
        const wasHidden = table.hidden.includes(nth);
        table.hidden = wasHidden ? table.hidden.filter((it) => it !== nth) : [...table.hidden, nth];
        setPressed(button, wasHidden);
        remember(this.#memoryKey, table);
        this.#draw();
      });
      return button;
    });
  }
}

/** @param {Table} table */
function aboutOf({ file, times, columns, timeName }) {
  const names = columns.map(({ name }) => name).join(", ");
  return `${file}: ${counted(times.length, "row")} of ${names}, by ${timeName}.`;
}
