/** The colours that stand for the values of an evolving trait, on the map and in its histogram. */

import { byId, make, setText } from "../dom.js";
import { asNumeric, facts } from "./facts.js";
import { distanceBetween } from "./sprites.js";

/** @import { Link, Species, Spread } from "./frame.js" */

const SHADES = facts.shades;
const GREY = "#8d979c";
const ALIKE = 60; // a distance between colours

/** All species, and one of them over again in each shade. Any that could pass for that is grey.
 * @param {Spread | undefined} spread @param {Species[]} all */
export function withShades(spread, all) {
  const [species, first] = [all.find(({ name }) => name === spread?.of[0]), spread?.firstShade];
  if (!species || !first) return all;
  return [
    ...all.map((each) => (isAlike(each) ? { ...each, colour: GREY } : each)),
    ...SHADES.map((colour, nth) => ({ ...species, colour, code: first + nth })),
  ];
}

/** @param {Species} species */
function isAlike({ isCreature, colour }) {
  return isCreature && SHADES.some((shade) => distanceBetween(shade, colour) < ALIKE);
}

/** The key on the map is a small histogram. @param {Link} link */
export function setUpShadeKey(link) {
  const key = byId("shade-key");
  link.onFrame(({ picture: { trait: spread } }) => {
    const all = link.setup.species;
    const own = all.find(({ name }) => name === spread?.of[0]);
    key.hidden = !spread?.firstShade;
    if (!spread || !own) return;
    showHistogram(key, spread, own);
    const greyed = all.filter((each) => each !== own && isAlike(each)).map(({ label }) => label);
    key.dataset.greyed = greyed.length ? `In grey: ${greyed.join(", ")}` : "";
  });
}

/** @param {HTMLElement} box @param {Spread} spread @param {Species} species */
export function showHistogram(box, { of: [, trait], counts, mean }, { label, parameters }) {
  if (!box.firstChild) build(box, counts.length);
  const [bars, , least, title, most] = box.children;
  const tallest = Math.max(...counts, 1);
  for (const [nth, bar] of [...bars.querySelectorAll("i")].entries()) {
    bar.style.height = `${counts[nth] && Math.max(2, Math.round((100 * counts[nth]) / tallest))}%`;
  }
  const { limits } = asNumeric(parameters[trait]);
  setText(least, `${limits[0]}`);
  setText(most, `${limits[1]}`);
  setText(title, `${label} ${trait}: ${mean === null ? "none alive" : `mean ${mean.toFixed(2)}`}`);
}

/** @param {HTMLElement} box @param {number} bins */
function build(box, bins) {
  const bars = Array.from({ length: bins }, (_, nth) => {
    const bar = make("i");
    bar.style.background = SHADES[Math.floor((nth * SHADES.length) / bins)];
    return bar;
  });
  const ramp = make("div", { className: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${SHADES})`;
  const plot = make("div", { className: "bars", role: "img", ariaLabel: "Histogram" }, ...bars);
  box.append(plot, ramp, make("span"), make("b"), make("span"));
}

/** The histogram, to download.
 * @param {Spread} spread @param {Species} species @returns {import("../download-menu.js").Plot} */
export function plotOfHistogram({ of: [, trait], counts, mean }, { label, colour, parameters }) {
  const { limits } = asNumeric(parameters[trait]);
  const width = (limits[1] - limits[0]) / counts.length;
  const x = counts.map((_, nth) => limits[0] + (nth + 0.5) * width);
  const shades = counts.map((_, nth) => SHADES[Math.floor((nth * SHADES.length) / counts.length)]);
  return {
    kind: "plot",
    x: { title: `${label} ${trait}`, limits },
    y: { title: "Number of fish", from_zero: true },
    series: [{ colour, style: "bars", x, y: counts, bar_colours: shades }],
    marks: mean === null ? [] : [{ x: mean, label: `Mean ${mean.toFixed(2)}`, kind: "change" }],
  };
}
