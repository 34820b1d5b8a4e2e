/** A menu for each side of the map: another way to pick a setting, where tiles are small. */

import { byId, make } from "../dom.js";

export class SettingMenus {
  #menus;
  #height;

  /** @param {import("./facts.js").Axis[]} axes @param {(setting: number) => void} onPick */
  constructor(axes, onPick) {
    this.#height = axes[1]?.values.length ?? 1;
    this.#menus = axes.map(({ values }) => {
      const menu = make("select", {}, ...values.map((value) => new Option(`${value}`, `${value}`)));
      menu.selectedIndex = -1;
      menu.addEventListener("change", () => onPick(this.#setting));
      return menu;
    });
    const fields = axes.map(({ label }, n) =>
      make("label", { className: "field" }, make("span", {}, label), this.#menus[n]),
    );
    byId("setting-menus").replaceChildren(...fields);
  }

  /** @param {number} setting */
  show(setting) {
    const place = [Math.floor(setting / this.#height), setting % this.#height];
    for (const [n, menu] of this.#menus.entries()) menu.selectedIndex = place[n];
  }

  get #setting() {
    const [x, y = 0] = this.#menus.map((menu) => Math.max(0, menu.selectedIndex));
    return x * this.#height + y;
  }
}
