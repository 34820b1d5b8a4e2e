/** The panel that downloads a stretch of the run: as a GIF, as a video or as a web page. */

import { fileNameOf, Refusal, request, save } from "../api.js";
import { byId, grouped, onClick } from "../dom.js";
import { JobNote } from "../job.js";
import { toast } from "../toast.js";
import { timeFrom } from "./jump.js";
import { isOpen } from "./panels.js";
import { exactly, wholeUpTo } from "./series.js";
import { picturesIn, record, repeated } from "./video.js";

/** @import { Link } from "./link.js" */
/** @typedef {(file: File, loops: boolean, note: JobNote) => Promise<File | null>} Convert */

const USUAL_STEPS = { fewest: 20, ahead: 100n, most: 200 };

const form = byId("clip-form", HTMLFormElement);
const [first, last, every] = ["first", "last", "every"].map((name) =>
  byId(`clip-${name}`, HTMLInputElement),
);

/** @param {Link} link @param {import("./stage.js").Stage} stage */
export function setUpClips(link, { camera }) {
  let [isTyped, endOfRun] = [false, 0];
  form.addEventListener("input", ({ target }) => {
    isTyped ||= [first, last, every].some((field) => field === target);
  });
  byId("clip-panel").addEventListener("open", () => {
    isTyped = false;
    offerRecentSteps(link);
  });
  link.onFrame(({ playing }) => {
    const end = link.rows.at(-1)?.[0] ?? 0;
    isTyped &&= end >= endOfRun; // or it is another run by now
    endOfRun = end;
    if (!playing && !isTyped && isOpen("clip")) offerRecentSteps(link);
  });
  onClick("clip-whole-run", () => {
    isTyped = true;
    offerWholeRun(link);
  });
  /** @param {string} name @param {string} format @param {Convert} convert */
  const wire = (name, format, convert) =>
    onClick(`clip-${name}`, async () => {
      await link.settled();
      await download(`/api/worlds/${link.id}/clip.${format}`, fieldsFor(camera), convert);
    });
  wire("gif", "gif", async (file) => file);
  wire("page", "html", async (file) => file);
  wire("video", "frames", asVideo);
}

/** Those that lead up to the present or, if the run has hardly begun, those to come.
 * @param {Link} link */
function offerRecentSteps({ rows, frame }) {
  const now = BigInt(frame?.time ?? 0);
  const steps = Math.max(wholeUpTo(rows, Number(now), USUAL_STEPS.most + 1).length - 1, 0);
  const start = now > BigInt(steps) ? now - BigInt(steps) : 0n;
  offer(start, steps < USUAL_STEPS.fewest ? start + USUAL_STEPS.ahead : now, 1n);
}

/** @param {Link} link */
function offerWholeRun({ rows }) {
  const [start, end] = [rows[0], rows.at(-1)].map((row) => (row ? exactly(row) : 0n));
  const most = BigInt(form.dataset.mostFrames ?? 1);
  offer(start, end, (end - start + most - 1n) / most || 1n);
}

/** @param {bigint[]} numbers */
function offer(...numbers) {
  [first.value, last.value, every.value] = numbers.map(grouped);
}

/** @param {import("./camera.js").Camera} camera */
function fieldsFor(camera) {
  const { view, ...chosen } = Object.fromEntries(new FormData(form));
  const sight = Object.entries(camera.visible()).map(([name, value]) => [name, `${value}`]);
  const fields = {
    ...chosen,
    first: timeFrom(first.value),
    last: timeFrom(last.value),
    every: timeFrom(every.value),
    ...(view && { view: JSON.stringify(Object.fromEntries(sight)) }),
  };
  if (!fields.every) throw new Refusal("“Every” is the steps to a frame, so it is at least 1.");
  return fields;
}

/** @param {string} address @param {Record<string, any>} fields @param {Convert} convert */
async function download(address, fields, convert) {
  const note = new JobNote("Making the clip");
  /** @param {string} asked @param {RequestInit} options */
  const fetchFile = async (asked, options) => {
    const response = await request(asked, options);
    const about = JSON.parse(response.headers.get("Tidelife-Clip") ?? "{}");
    return { ...about, file: new File([await response.blob()], fileNameOf(response)) };
  };
  try {
    const clip = await note.job.run(fetchFile, address, fields);
    const file = clip && (await convert(clip.file, clip.loops, note));
    if (!file) return;
    save(file, file.name);
    toast(`Downloaded ${clip.shows}.`, { seconds: 8 });
  } finally {
    note.remove();
  }
}

/** @type {Convert} */
async function asVideo(frames, loops, note) {
  const fps = Number(byId("clip-fps", HTMLSelectElement).value);
  const pictures = picturesIn(await frames.arrayBuffer());
  const video = await record(loops ? repeated(pictures, fps) : pictures, fps, (share) => {
    note.show(share, "Recording the video");
    return !note.job.isCancelled;
  });
  const suffix = video?.type.includes("mp4") ? "mp4" : "webm";
  return video && new File([video], frames.name.replace(/frames$/, suffix));
}
