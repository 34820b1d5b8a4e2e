/** The three lists of a search. Each entry is a link to the soup that made it. */

import { prefixed, query } from "../api.js";
import { byId, counted, grouped, make, setText } from "../dom.js";
import { pictureOf, titleOf } from "../life/object-picture.js";

/**
 * @typedef {{apgcode: string, name: string | null, count: number, soups: number[]}} Find
 * @typedef {{id: string | null, root: string, isHexagonal: boolean}} Search
 *
 * @typedef {object} Finds
 * @property {number} objects
 * @property {number} kinds
 * @property {Find[]} commonest
 * @property {Find[]} rarest
 * @property {[number, number][]} longestLived each soup's number and lifespan
 */

const LONGEST_CODE_SENT = 500;
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {Finds} finds @param {number} soups @param {Search} search */
export function showFinds({ objects, kinds, commonest, rarest, longestLived }, soups, search) {
  const total = `${counted(objects, "object")} of ${counted(kinds, "kind")}`;
  setText(byId("summary"), soups ? `${counted(soups, "soup")} left ${total}.` : "");
  const cut = `These are the commonest ${commonest.length} kinds. The CSV has them all.`;
  setText(byId("cut"), kinds > commonest.length ? cut : "");
  byId("lists").hidden = !soups;
  for (const [id, finds] of Object.entries({ commonest, rarest })) {
    const links = finds.map((find) => linkTo(search, find.soups[0], find.apgcode));
    arrange(id, links, (link, n) => showFind(link, finds[n], soups, search));
  }
  const links = longestLived.map(([soup]) => linkTo(search, soup));
  arrange("longest", links, (link, n) => showLifespan(link, search, longestLived[n]));
}

/** @param {Search} search @param {number} soup @param {string} [apgcode] of a find in it */
function linkTo({ id, root }, soup, apgcode) {
  const find = apgcode ? query({ find: apgcode.slice(0, LONGEST_CODE_SENT) }) : "";
  const href = prefixed(`/soups/${id}/soup/${soup}${find}`);
  const link = make("a", { className: "find", href, title: `Open the soup ${root}${soup}` });
  link.dataset.key = apgcode ?? `${soup}`;
  return link;
}

/** A link that is there already is kept, so that neither a click nor the focus is lost.
 * @param {string} id @param {HTMLAnchorElement[]} wanted
 * @param {(link: HTMLAnchorElement, n: number) => void} fill */
function arrange(id, wanted, fill) {
  const list = byId(id);
  const present = new Map([...list.querySelectorAll("a")].map((link) => [link.dataset.key, link]));
  const keys = new Set(wanted.map((link) => link.dataset.key));
  for (const [key, link] of present) if (!keys.has(key)) link.parentElement?.remove();
  for (const [n, fresh] of wanted.entries()) {
    const link = present.get(fresh.dataset.key) ?? fresh;
    const item = link.parentElement ?? make("li", {}, link);
    if (list.children[n] !== item) list.insertBefore(item, list.children[n] ?? null);
    fill(link, n);
  }
}

/** @param {HTMLElement} link @param {Find} find @param {number} soups @param {Search} search */
function showFind(link, find, soups, search) {
  if (!link.children.length) {
    const numbers = make("span", { className: "count" }, make("span"), make("small"));
    link.append(pictureOf(find.apgcode, search.isHexagonal), titleOf(find), numbers);
  }
  const [count, frequency] = link.children[2].children;
  const [each, between] = [find.count / soups, soups / find.count].map(threeDigits.format);
  setText(count, grouped(find.count));
  setText(frequency, find.count >= soups ? `${each} a soup` : `1 per ${between} soups`);
}

/** @param {HTMLElement} link @param {Search} search @param {[number, number]} elder */
function showLifespan(link, { root }, [soup, lifespan]) {
  if (link.children.length) return;
  const seed = make(
    "span",
    { className: "object-title" },
    make("strong", { translate: false }, `${root}${soup}`),
  );
  link.append(seed, make("span", { className: "count" }, counted(lifespan, "generation")));
}
