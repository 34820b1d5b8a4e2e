/** What a teacher can do for one pupil: project, rename, give their work back, or remove. */

import { post } from "../api.js";
import { byId, make, onClick, onSubmit, setText } from "../dom.js";
import { toast } from "../toast.js";
import { addressOf } from "./cards.js";
import { isSure } from "./sure.js";

/** @import { Pupil } from "./cards.js" */

export class PupilDialog {
  #dialog = byId("pupil-dialog", HTMLDialogElement);
  #name = byId("pupil-name", HTMLInputElement);
  #newcomer = byId("newcomer", HTMLSelectElement);
  /** @type {Pupil[]} */
  #pupils = [];
  #id = "";
  #offered = "";

  /** @param {string} api @param {() => Promise<void>} refresh */
  constructor(api, refresh) {
    /** @param {string} action @param {string} [body] */
    const act = async (action, body) => {
      await post(`${api}/pupils/${this.#id}/${action}`, body).finally(refresh);
      this.#dialog.close();
    };
    onSubmit("rename-form", () => act("rename", JSON.stringify({ name: this.#name.value })));
    onSubmit("move-form", async () => {
      await act(`move-to/${this.#newcomer.value}`);
      toast(`${this.#pupil?.name} has their work back, on the new device.`);
    });
    onClick("remove", async () => {
      const words = `The name and the answers of ${this.#pupil?.name} are deleted for good.`;
      if (await isSure(`${words} They keep their own world.`, "Remove")) await act("remove");
    });
  }

  get #pupil() {
    return this.#pupils.find(({ id }) => id === this.#id);
  }

  /** @param {string} id */
  open(id) {
    [this.#id, this.#offered, this.#newcomer.value] = [id, "", ""];
    this.#name.value = this.#pupil?.givenName ?? "";
    this.#dialog.showModal();
    this.follow(this.#pupils);
  }

  /** @param {Pupil[]} pupils */
  follow(pupils) {
    this.#pupils = pupils;
    if (!this.#dialog.open) return;
    if (!this.#pupil) return this.#dialog.close();
    byId("pupil-dialog-title").translate = false;
    setText(byId("pupil-dialog-title"), this.#pupil.name);
    const [hidden, href] = [!this.#pupil.world, `${addressOf(this.#pupil)}?project`];
    Object.assign(byId("project"), { hidden, href });
    this.#offer(pupils.filter(({ id }) => id !== this.#id).reverse());
  }

  /** @param {Pupil[]} others the latest to join first */
  #offer(others) {
    const offered = JSON.stringify(others.map(({ id, name }) => [id, name]));
    if (offered === this.#offered) return;
    this.#offered = offered;
    const chosen = this.#newcomer.value;
    this.#newcomer.replaceChildren(
      make("option", { value: "" }, "Choose…"),
      ...others.map(({ id, name }) => make("option", { value: id, selected: id === chosen }, name)),
    );
  }
}
