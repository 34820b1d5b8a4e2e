/** A grid of any number of figures. Only the tiles in sight exist, and they come a page at a
 * time. */

import { byId, make } from "../dom.js";
import { facts } from "./facts.js";
import { tileOf } from "./tile.js";

/**
 * @typedef {import("./tile.js").Figure} Figure
 * @typedef {object} Sight
 * @property {number} passed how many figures have been scrolled past, which suits any width
 * @property {number | null} marked
 */

const TILE = { leastWidth: 106, usualWidth: 128, height: 158 };
const TALLEST = 10_000_000; // pixels; browsers lay out no more, so a longer list scrolls faster
const SPARE_ROWS = 2;
const PAGES_KEPT = 40;
const REQUESTS_AT_ONCE = 2; // so that dragging the scroll bar queues nothing up

export class Gallery {
  #view = byId("gallery");
  #list = byId("tiles");
  #total = 0;
  #columns = 1;
  /** The tile that Tab stops at, and the one that a link asked for or that was opened. */
  #current = 0;
  /** @type {number | null} */
  #marked = null;
  /** @type {Map<number, HTMLLIElement>} */
  #slots = new Map();
  /** @type {Map<number, Figure[] | null>} null while it is on its way */
  #pages = new Map();
  /** @type {(page: number) => Promise<Figure[]>} */
  #fetchPage = async () => [];

  constructor() {
    this.#view.addEventListener("scroll", () => this.#draw());
    this.#view.addEventListener("keydown", (event) => this.#onKey(event));
    this.#view.addEventListener("click", (event) => this.#markOpened(event));
    new ResizeObserver(() => this.#draw()).observe(this.#view);
  }

  /** @param {number} total @param {(page: number) => Promise<Figure[]>} fetchPage
   * @param {number | null} marked */
  show(total, fetchPage, marked) {
    this.clear();
    [this.#total, this.#fetchPage, this.#marked] = [total, fetchPage, marked];
    this.#current = marked ?? 0;
    this.#view.hidden = total === 0;
    this.#layOut();
    this.#top = this.#topOf(this.#current) - (this.#view.clientHeight - TILE.height) / 2;
    this.#draw();
  }

  /** @returns {Sight} */
  get sight() {
    return { passed: (this.#top / TILE.height) * this.#columns, marked: this.#marked };
  }

  /** Tab goes on from the marked figure. @param {Sight} sight */
  returnTo({ passed, marked }) {
    this.#marked = marked;
    this.#current = marked ?? 0;
    this.#top = (passed / this.#columns) * TILE.height;
    this.#draw();
  }

  clear() {
    [this.#total, this.#pages, this.#slots] = [0, new Map(), new Map()];
    this.#list.replaceChildren();
    this.#view.hidden = true;
  }

  /** How far down the whole list the view begins, were it laid out in full. */
  get #top() {
    return this.#view.scrollTop * this.#speed;
  }

  set #top(top) {
    this.#view.scrollTop = top / this.#speed;
  }

  get #speed() {
    const sight = this.#view.clientHeight;
    return Math.max(1, (this.#fullHeight - sight) / (TALLEST - sight));
  }

  get #fullHeight() {
    return Math.ceil(this.#total / this.#columns) * TILE.height;
  }

  /** @param {number} index */
  #topOf(index) {
    return Math.floor(index / this.#columns) * TILE.height;
  }

  #layOut() {
    const width = this.#view.clientWidth;
    const narrow = Math.min(3, Math.floor(width / TILE.leastWidth));
    this.#columns = Math.max(1, narrow, Math.floor(width / TILE.usualWidth));
    this.#list.style.height = `${Math.min(this.#fullHeight, TALLEST)}px`;
    this.#list.style.setProperty("--tile-width", `${Math.floor(width / this.#columns)}px`);
    this.#list.style.setProperty("--tile-height", `${TILE.height}px`);
  }

  #draw() {
    this.#layOut();
    const [top, columns] = [this.#top, this.#columns];
    const first = Math.max(0, Math.floor(top / TILE.height) - SPARE_ROWS) * columns;
    const rows = Math.ceil(this.#view.clientHeight / TILE.height) + 2 * SPARE_ROWS + 1;
    const end = Math.min(this.#total, first + rows * columns);
    const shift = Math.round(this.#view.scrollTop - top);
    this.#dropSlotsOutside(first, end);
    if (this.#current < first || this.#current >= end)
      this.#current = Math.min(end - 1, Math.ceil(top / TILE.height) * columns);
    for (let index = end - 1; index >= first; index--) {
      const slot = this.#slots.get(index) ?? this.#addSlot(index);
      slot.style.top = `${this.#topOf(index) + shift}px`;
      slot.style.left = `calc(${index % columns} * var(--tile-width))`;
      this.#fill(slot, index);
    }
  }

  /** @param {number} first @param {number} end */
  #dropSlotsOutside(first, end) {
    for (const [index, slot] of this.#slots) {
      if (index >= first && index < end) continue;
      if (slot.contains(document.activeElement)) this.#holdFocus();
      slot.remove();
      this.#slots.delete(index);
    }
  }

  /** The keys go on working while the tile that should have the focus is on its way. */
  #holdFocus() {
    this.#list.tabIndex = -1;
    this.#list.focus({ preventScroll: true });
  }

  /** @param {number} index */
  #addSlot(index) {
    const slot = make("li", { ariaPosInSet: `${index + 1}`, ariaSetSize: `${this.#total}` });
    this.#list.insertBefore(slot, this.#slots.get(index + 1) ?? null);
    this.#slots.set(index, slot);
    return slot;
  }

  /** @param {HTMLLIElement} slot @param {number} index */
  #fill(slot, index) {
    const figure = this.#figureAt(index);
    if (!figure) return;
    const tile = slot.querySelector("a") ?? slot.appendChild(tileOf(figure));
    tile.ariaCurrent = index === this.#marked ? "true" : null;
    tile.tabIndex = index === this.#current ? 0 : -1;
    if (index === this.#current && document.activeElement === this.#list)
      tile.focus({ preventScroll: true });
  }

  /** @param {number} index */
  #figureAt(index) {
    const page = Math.floor(index / facts.pageLength);
    if (!this.#pages.has(page)) this.#load(page);
    return this.#pages.get(page)?.[index % facts.pageLength];
  }

  /** A page that fails is asked for again at the next scroll. @param {number} page */
  async #load(page) {
    const pages = this.#pages;
    if ([...pages.values()].filter((figures) => !figures).length >= REQUESTS_AT_ONCE) return;
    pages.set(page, null);
    const figures = await this.#fetchPage(page).finally(() => pages.delete(page));
    pages.set(page, figures);
    for (const old of [...pages.keys()].slice(0, -PAGES_KEPT)) pages.delete(old);
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #markOpened({ target }) {
    const slot = /** @type {Element} */ (target).closest("a")?.parentElement;
    if (!slot) return;
    this.#marked = this.#current = Number(slot.ariaPosInSet) - 1;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [row, sight] = [this.#columns, this.#view.clientHeight];
    const screen = row * Math.max(1, Math.floor(sight / TILE.height));
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -row,
      ArrowDown: row,
      PageUp: -screen,
      PageDown: screen,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#current = Math.max(0, Math.min(this.#total - 1, this.#current + moves[event.key]));
    const top = this.#topOf(this.#current);
    this.#top = Math.min(top, Math.max(this.#top, top + TILE.height - sight));
    this.#holdFocus();
    this.#draw();
  }
}
