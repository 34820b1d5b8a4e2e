/** The atlas: whatever the address names is searched if need be, and shown. */

import { download, get, query } from "../api.js";
import { byId, counted, grouped, make, onClick, setText } from "../dom.js";
import { drawCounts } from "./counts.js";
import { capitalised, classNamed, facts, isListed } from "./facts.js";
import { setUpFilters, showFilters, showText } from "./filters.js";
import { Gallery } from "./gallery.js";
import { drawGrowth } from "./growth.js";
import { addressOf, apiAddress, currentPlace, givenCells } from "./place.js";
import { ScrollMemory } from "./scroll-memory.js";
import { searched, smallSizesSearched } from "./search.js";

/**
 * @typedef {import("./place.js").Place} Place
 * @typedef {{cells: number | null, namesakes: {cells: number, name: string, apgcode: string}[]}} Lookup
 */

const MOST_NAMESAKES = 8;
const gallery = new Gallery();
const scrollMemory = new ScrollMemory(gallery);
/** @type {Record<string, import("./facts.js").Counts>} */
let counts = {};
let visits = 0;
let shownSearch = "";

/** @param {string} text @returns {Promise<Lookup>} */
const lookUp = (text) => get(`/api/still-lifes/lookup${query({ text })}`);

/** @param {string} address */
function setAddress(address, { replace = false } = {}) {
  scrollMemory.save();
  history[replace ? "replaceState" : "pushState"]({}, "", address);
}

/** This does not wait for the figures, since a size may stay unsearched for ever.
 * @param {Partial<Place>} place */
function go(place, { replace = false } = {}) {
  setAddress(addressOf(place), { replace });
  show();
}

/** A name or an apgcode of another size leads there. A run of typing is one step for Back.
 * @param {string} text */
async function find(text) {
  const here = { ...currentPlace(), text, figure: "" };
  const { cells, namesakes } = await lookUp(text);
  const mayStay = !text.trim() || !namesakes.length || (await hasFigures(here));
  const size = cells ?? (mayStay ? here.cells : namesakes[0].cells);
  if (text !== byId("text", HTMLInputElement).value) return;
  const place = size === here.cells && mayStay ? here : { cells: size, text };
  go(place, { replace: Boolean(currentPlace().text) });
}

/** @param {Place} place */
async function hasFigures(place) {
  return place.cells in counts && (await get(apiAddress(place, "selection"))).total > 0;
}

async function show() {
  const [place, visit] = [currentPlace(), ++visits];
  const isWanted = () => visit === visits;
  shownSearch = location.search;
  scrollMemory.suspend();
  showCounts();
  await searched(place.cells, isWanted, () => showWaiting(place));
  if (isWanted() && !(place.cells in counts)) await loadCounts();
  if (!isWanted()) return;
  const { total, position } = await get(apiAddress(place, "selection"));
  const notice = await noticeFor(place, position);
  if (!isWanted()) return;
  showHeading(place, total);
  byId("notice").replaceChildren(...notice);
  /** @param {number} page */
  const fetchPage = async (page) => (await get(apiAddress(place, `figures/${page}`))).figures;
  gallery.show(total, fetchPage, position);
  const isReturn = scrollMemory.restore();
  if (position !== null && !isReturn) byId("results").scrollIntoView({ block: "nearest" });
}

async function loadCounts() {
  counts = { ...counts, ...(await get("/api/still-lifes/counts")) };
  showCounts();
  drawGrowth(await get("/api/still-lifes/mirrored-counts"));
}

function showCounts() {
  const place = currentPlace();
  showFilters(place, counts[place.cells]);
  drawCounts(counts, place);
}

/** @param {Place} place */
function showWaiting({ cells }) {
  gallery.clear();
  byId("downloads").hidden = byId("nothing").hidden = true;
  setText(
    byId("summary"),
    `${cells > facts.largestWhole ? "Mirrored still" : "Still"} lifes of ${counted(cells, "cell")}`,
  );
  for (const id of ["detail", "notice"]) setText(byId(id), "");
}

/** @param {Place} place @param {number} total */
function showHeading({ cells, kind, family, symmetry, text }, total) {
  const isMirrored = cells > facts.largestWhole;
  const what = `${isMirrored ? "mirrored" : kind} still ${total === 1 ? "life" : "lifes"}`.trim();
  const size = `${cells} ${cells === 1 ? "cell" : "cells"}`;
  setText(byId("summary"), `${total ? grouped(total) : "No"} ${what} of ${size}`);
  const symmetric = symmetry ? `${symmetry}, ${classNamed(symmetry)?.words}` : family;
  const details = [symmetric && `symmetry: ${symmetric}`, text && `matching “${text}”`];
  const legend = "a line is a mirror, and a dot the centre of a turn";
  setText(byId("detail"), capitalised(details.filter(Boolean).join(" · ") || legend));
  const isFiltered = Boolean(kind || family || text);
  byId("downloads").hidden = total === 0;
  byId("nothing").hidden = total > 0;
  byId("clear-filters").hidden = !isFiltered;
  const why = isFiltered
    ? "Nothing of this size passes the filters."
    : "It takes 4 cells to be stable.";
  const isUnlisted = !isListed(cells, { kind, family, symmetry });
  if (isUnlisted) setText(byId("summary"), `Not listed at ${size}`);
  setText(
    byId("nothing-words"),
    isUnlisted ? "Such figures were not searched for at this size." : why,
  );
}

/** @param {Place} place @param {number | null} position @returns {Promise<(Node | string)[]>} */
async function noticeFor(place, position) {
  const { figure, text } = place;
  const asked = /^\s*xs(\d+)_/i.exec(figure || text)?.[1] ?? givenCells();
  if (Number(asked) > facts.largest) return [`The atlas ends at ${facts.largest} cells.`];
  if (place.cells > facts.largestWhole) {
    const missing = figure && position === null ? ` ${figure} is not among those shown.` : "";
    const only = `Past ${facts.largestWhole} cells, only the strict still lifes that have a mirror are listed.`;
    return [only + missing, ...(await pointerToBoth(place)), ...(await otherSizes(place))];
  }
  if (figure && position === null)
    return [
      `${figure} is not in this list. Still lifes that stand too far apart to affect each other are a constellation, and not one figure: look up each part by itself.`,
    ];
  return [...(await pointerToBoth(place)), ...(await otherSizes(place))];
}

/** The families do not overlap, so a block is not among those with a diagonal mirror.
 * @param {Place} place */
async function pointerToBoth(place) {
  const [alongGrid, diagonal, both] = facts.families;
  if (place.symmetry || ![alongGrid, diagonal].includes(place.family)) return [];
  const there = { ...place, family: both };
  const { total } = await get(apiAddress(there, "selection"));
  const link = make("a", { href: addressOf(there) }, `See ${grouped(total)} under Both`);
  return total ? ["Figures with both kinds of mirror are listed apart.", link] : [];
}

/** @param {Place} place */
async function otherSizes({ cells, text }) {
  const namesakes = text.trim() ? (await lookUp(text)).namesakes : [];
  const links = namesakes
    .filter((other) => other.cells !== cells)
    .slice(0, MOST_NAMESAKES)
    .map(({ cells, name, apgcode }) =>
      make("a", { href: addressOf({ cells, figure: apgcode }) }, name),
    );
  return links.length ? ["In other sizes:", ...links] : [];
}

/** A link within the atlas needs no new page. @param {MouseEvent} event */
function followLink(event) {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setAddress(href);
  byId("results").scrollIntoView({ block: "nearest" });
  return arrive();
}

/** An address may give a name or an apgcode and leave out its size. */
async function arrive() {
  const place = currentPlace();
  showText(place);
  const sought = !givenCells() && (place.figure || place.text);
  const cells = sought && (await lookUp(sought)).cells;
  if (cells) go({ ...place, cells }, { replace: true });
  else show();
}

setUpFilters(go, find);
onClick("clear-filters", () => {
  setAddress(addressOf({ cells: currentPlace().cells }));
  return arrive();
});
for (const format of ["csv", "rle"])
  onClick(`download-${format}`, () => download(apiAddress(currentPlace(), `figures.${format}`)));
byId("by-class").addEventListener("change", showCounts);
addEventListener("click", followLink);
addEventListener("popstate", () => location.search === shownSearch || arrive()); // not for #links
arrive();
smallSizesSearched().then(loadCounts);
