/** Plays a downloaded run. It goes into that file as it is, so it imports nothing. */

/**
 * @typedef {object} Recording
 * @property {number} columns of tiles in a frame
 * @property {{width: number, height: number}} tile
 * @property {string} tiles the pixels of each in turn
 * @property {{time: string, cells: string, counts: string[]}[]} frames
 * @property {{left: number, right: number}} plot as shares of the chart's width
 * @property {string[][]} colours of each entry of the legend
 * @property {number} fps
 */

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
const bytesOf = (/** @type {string} */ base64) =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** @type {Recording} */
const { columns, tile, tiles, frames, plot, colours, fps } = JSON.parse(find("#recording").text);
const [canvas, scrubber, button] = ["#world", "#scrubber", "#play"].map(find);
const tilePixels = new Uint32Array(bytesOf(tiles).buffer);
const last = frames.length - 1;
let timer = 0;

/** @param {number} nth */
async function show(nth) {
  scrubber.valueAsNumber = nth;
  const { time, cells, counts } = frames[nth];
  const stream = new Blob([bytesOf(cells)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  const grid = new Uint8Array(await new Response(stream).arrayBuffer());
  if (scrubber.valueAsNumber !== nth) return; // another frame has been asked for since
  draw(grid);
  find("#time").value = scrubber.ariaValueText = time;
  for (const [line, count] of document.querySelectorAll(".legend b").entries()) {
    count.textContent = counts[line];
  }
  find("#future").style.left =
    `${100 * (plot.left + ((plot.right - plot.left) * nth) / (last || 1))}%`;
}

/** @param {Uint8Array} grid the tile of each cell */
function draw(grid) {
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < image.height; y++) {
    const [row, line] = [Math.floor(y / tile.height) * columns, y % tile.height];
    for (let x = 0; x < image.width; x++) {
      const top = grid[row + Math.floor(x / tile.width)] * tile.height;
      pixels[y * image.width + x] = tilePixels[(top + line) * tile.width + (x % tile.width)];
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function play() {
  if (scrubber.valueAsNumber === last) show(0);
  const step = () => (scrubber.valueAsNumber < last ? show(scrubber.valueAsNumber + 1) : pause());
  timer = setInterval(step, 1000 / fps);
  button.textContent = "Pause";
}

function pause() {
  clearInterval(timer);
  timer = 0;
  button.textContent = "Play";
}

/** @param {number} nth */
function goTo(nth) {
  pause();
  show(Math.max(0, Math.min(Math.round(nth), last)));
}

/** @param {PointerEvent} event */
function seekOnChart({ buttons, clientX }) {
  const { left, width } = find("#chart").getBoundingClientRect();
  if (buttons === 1)
    goTo((last * ((clientX - left) / width - plot.left)) / (plot.right - plot.left));
}

button.addEventListener("click", () => (timer ? pause() : play()));
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
for (const type of ["pointerdown", "pointermove"])
  find("#chart").addEventListener(type, seekOnChart);
for (const [nth, swatch] of document.querySelectorAll("i").entries()) {
  swatch.style.background = `linear-gradient(90deg, ${[colours[nth][0], ...colours[nth]]})`;
}
find("#future").style.right = `${100 * (1 - plot.right) - 0.3}%`;
show(0);
