/** Finding, making and filling elements. Text only ever goes in as text. */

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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Unchanged text is left alone, or each frame would cost a layout.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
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

/** With commas, and exact at any size. @param {string | number | bigint} number */
export function grouped(number) {
  return numbers.format(typeof number === "string" ? BigInt(number) : number);
}

/** @param {string} colour */
export function swatch(colour) {
  const square = make("span", { className: "swatch" });
  square.style.background = colour;
  return square;
}
