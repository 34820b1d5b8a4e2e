/** Finding, making and filling elements. Text only ever goes in as text. */

import { countPressOnce } from "./double-click.js";

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no fitting #${id}`);
  return /** @type {Kind} */ (/** @type {unknown} */ (found));
}

/**
 * Like `byId`, for the first element within another that a selector matches.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function inside(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`No fitting ${selector} is there`);
  return /** @type {Kind} */ (/** @type {unknown} */ (found));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  if (["code", "kbd", "pre"].includes(tag)) element.translate = false;
  element.append(...children);
  return element;
}

/** @param {string | HTMLElement} control or its id @param {() => unknown} action see `perform` */
export function onClick(control, action) {
  const element = typeof control === "string" ? byId(control) : control;
  element.addEventListener("click", () => perform(element, action));
}

/** @param {string} id @param {() => unknown} action see `perform` */
export function onSubmit(id, action) {
  const form = byId(id);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    perform(form, action);
  });
}

/** An action that returns a promise runs once for a double click, and not again until the promise
 * settles. Any other runs at every click, as Step must.
 * @param {HTMLElement} control @param {() => unknown} action */
function perform(control, action) {
  if (control.classList.contains("working")) return;
  const result = action();
  if (!(result instanceof Promise)) return;
  countPressOnce();
  control.classList.add("working");
  result.finally(() => control.classList.remove("working"));
}

/** The text that each element was last given. @type {WeakMap<Element, string>} */
const texts = new WeakMap();

/** Unchanged text is left alone, or each frame would cost a layout and undo a translation.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (texts.get(element) === text) return;
  texts.set(element, text);
  element.textContent = text;
}

/** @param {HTMLElement} element @param {boolean} pressed */
export function setPressed(element, pressed) {
  if (element.ariaPressed !== String(pressed)) element.ariaPressed = String(pressed);
}

/** What the server wrote into a script element of type application/json. @param {string} id */
export function embedded(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

const numbers = new Intl.NumberFormat("en");

/** With commas, and exact at any size. A fraction keeps three figures however small it is.
 * @param {string | number | bigint} number */
export function grouped(number) {
  if (typeof number === "number" && Math.abs(number) < 0.1) return `${+number.toPrecision(3)}`;
  return numbers.format(typeof number === "string" ? BigInt(number) : number);
}

/** Such as "1,200 runs". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} colour */
export function swatch(colour) {
  const square = make("span", { className: "swatch" });
  square.style.background = colour;
  return square;
}

/** Like `make`, for SVG. @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Leave for another page. The promise settles only if the browser comes back to this one, so the
 * control that led there cannot act twice. @param {string} address */
export function goTo(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}
