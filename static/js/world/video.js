/** Pictures from the server, played onto a canvas for the browser's own recorder. */

import { Refusal } from "../api.js";
import { make } from "../dom.js";

/** The first is what slides take. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];
const CANNOT_RECORD = "This browser cannot record a video. A GIF plays on a slide too.";
const BITS_A_PIXEL = 3; // of each frame; cells are noise to a codec
/** A frame that is coded as changes to the last one keeps smears of what has moved. */
const EVERY_FRAME_WHOLE = { videoKeyFrameIntervalCount: 0 };
const SHORTEST_LOOP_SECONDS = 3;

function videoType() {
  const type = TYPES.find((each) => window.MediaRecorder?.isTypeSupported(each));
  if (!type) throw new Refusal(CANNOT_RECORD);
  return type;
}

/** Each picture is a PNG, after four bytes for its length. @param {ArrayBuffer} buffer */
export function picturesIn(buffer) {
  const [lengths, pictures] = [new DataView(buffer), /** @type {Blob[]} */ ([])];
  for (let at = 0; at < buffer.byteLength; ) {
    const end = at + 4 + lengths.getUint32(at, true);
    pictures.push(new Blob([buffer.slice(at + 4, end)], { type: "image/png" }));
    at = end;
  }
  return pictures;
}

/** Whole periods, for long enough to be seen. @param {Blob[]} period @param {number} fps */
export function repeated(period, fps) {
  return Array(Math.ceil((SHORTEST_LOOP_SECONDS * fps) / period.length))
    .fill(period)
    .flat();
}

/** It takes as long as the video lasts, and waits while the tab is hidden.
 * @param {Blob[]} pictures @param {number} fps
 * @param {(share: number) => boolean} goOn @returns {Promise<Blob | null>} null if told to stop */
export async function record(pictures, fps, goOn) {
  let picture = await createImageBitmap(pictures[0]);
  const [width, height] = [picture.width, picture.height].map((side) => side + (side % 2));
  const canvas = make("canvas", { width, height }); // a codec needs even sides
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const draw = () => {
    context.drawImage(picture, 1, 1);
    context.drawImage(picture, 0, 0);
  };
  const videoBitsPerSecond = Math.max(BITS_A_PIXEL * width * height * fps, 1e6);
  const recorder = new MediaRecorder(canvas.captureStream(), {
    mimeType: videoType(),
    videoBitsPerSecond,
    ...EVERY_FRAME_WHOLE,
  });
  const video = outputOf(recorder);
  recorder.start();
  let [nth, due] = [0, performance.now()];
  for (; nth < pictures.length && goOn(nth / pictures.length); nth++) {
    if (document.hidden) await whileHidden(recorder);
    draw();
    due = Math.max(due, performance.now() - 500 / fps) + 1000 / fps;
    picture = await createImageBitmap(pictures[nth + 1] ?? pictures[nth]);
    await new Promise((go) => setTimeout(go, due - performance.now()));
  }
  draw(); // or the last frame would have no length
  await new Promise((go) => setTimeout(go, 100));
  recorder.stop();
  if (nth < pictures.length) return null;
  if (!(await video).size) throw new Refusal(CANNOT_RECORD);
  return video;
}

/** Empty if it fails, as WebKitGTK's does without a word.
 * @param {MediaRecorder} recorder @returns {Promise<Blob>} */
function outputOf(recorder) {
  /** @type {Blob[]} */
  const parts = [];
  recorder.ondataavailable = ({ data }) => parts.push(data);
  return new Promise((done) => {
    recorder.onerror = () => done(new Blob());
    recorder.onstop = () => done(new Blob(parts, { type: parts[0]?.type }));
  });
}

/** @param {MediaRecorder} recorder */
async function whileHidden(recorder) {
  recorder.pause();
  await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
  recorder.resume();
}
