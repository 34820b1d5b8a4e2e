/** The state that the pencil and the random fill draw in. With two states, it is out of sight. */

import { byId, make, onClick, setPressed } from "../dom.js";

/** @import { Link } from "./frame.js" */

const MOST_BUTTONS = 8; // with more live states than this, they are a list

export class Palette {
  state = 1;
  /** @type {string[]} */
  #names = [];
  /** @type {(string | null)[]} */
  #colours = [];
  #list = byId("state-list", HTMLSelectElement);
  onChoose = () => {};

  /** @param {Link} link */
  constructor(link) {
    this.#list.addEventListener("change", () => this.#choose(Number(this.#list.value)));
    link.onSetup(({ stateNames, colours }) => {
      if (JSON.stringify([stateNames, colours]) === JSON.stringify([this.#names, this.#colours]))
        return;
      [this.#names, this.#colours, this.state] = [stateNames, colours, 1];
      byId("palette").hidden = stateNames.length <= 2;
      this.#build();
    });
  }

  /** The next state, or with -1 the one before. @param {number} way */
  turn(way) {
    const count = this.#names.length - 1;
    if (count > 1) this.#choose(((this.state - 1 + way + count) % count) + 1);
  }

  /** @param {number} state */
  #choose(state) {
    this.state = state;
    this.#show();
    this.onChoose();
  }

  #build() {
    const states = [...this.#names.keys()].slice(1);
    const isList = states.length > MOST_BUTTONS;
    this.#list.replaceChildren(...states.map((n) => new Option(this.#label(n), String(n))));
    this.#list.hidden = !isList;
    byId("state-buttons").replaceChildren(...(isList ? [] : states).map((n) => this.#button(n)));
    this.#show();
  }

  /** @param {number} state */
  #button(state) {
    const label = this.#label(state);
    const button = make("button", { type: "button", className: "quiet square", title: label });
    button.ariaLabel = label;
    button.append(this.#swatch(state));
    onClick(button, () => this.#choose(state));
    return button;
  }

  #show() {
    const buttons = [...byId("state-buttons").querySelectorAll("button")];
    for (const [place, button] of buttons.entries()) setPressed(button, place + 1 === this.state);
    this.#list.value = String(this.state);
    const chosen = this.#list.hidden ? this.#names[this.state] : this.#swatch(this.state);
    byId("state-chosen").replaceChildren(chosen);
  }

  /** @param {number} state */
  #swatch(state) {
    const swatch = make("span", { className: "swatch" });
    swatch.style.background = this.#colours[state] ?? "var(--cell)";
    return swatch;
  }

  /** @param {number} state */
  #label(state) {
    const [name, number] = [this.#names[state], `State ${state}`];
    return name === number.toLowerCase() ? number : `${number}: ${name}`;
  }
}
