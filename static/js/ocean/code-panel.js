/** The Code panel. It shows the ocean's own code, or a draft that has yet to run. */

import { NoAnswer, Refusal, save } from "../api.js";
import { byId, grouped, onClick, setText } from "../dom.js";
import { postToJob } from "../job.js";
import { recalled, remember } from "../tab-memory.js";
import { complain, toast, withdraw } from "../toast.js";
import { isOpen, showPanel } from "../world/panels.js";
import { worldName } from "../world/sharing.js";
import { facts } from "./facts.js";
import { prepareSandbox, waitForSandbox } from "./sandbox.js";

/** @import { Frame } from "../world/frame.js" */
/** @import { Link, Ocean } from "./frame.js" */

const STATES = {
  sending: "Running it…",
  draft: "Changed, and not run yet.",
  own: "This code is in the ocean.",
  example: "An example. Run it, or change it first.",
  none: "This ocean has no code.",
};
const UNSENT = "The server cannot be reached. Your text is kept, so try again in a moment.";

export class CodePanel {
  /** @type {import("../code-editor.js").CodeEditor | null} */
  #editor = null;
  /** The text, while it is not the ocean's. @type {string | null} */
  #draft = null;
  /** Why a text was not taken. @type {{text: string, why: string} | null} */
  #refusal = null;
  /** The error of the ocean's own code in the last frame. @type {string | null} */
  #lastError = null;
  #sending = 0;
  #wasPlaying = false;
  /** Whether an error paused the ocean, which then plays on once that is mended. */
  #wasStopped = false;

  /** @param {Link} link @param {() => void} askAgain sends the view, with `question` in it */
  constructor(link, askAgain) {
    this.link = link;
    this.#draft = link.watching ? null : recalled(`code:${link.id}`);
    const panel = byId("code-panel");
    for (const event of ["open", "close"]) panel.addEventListener(event, askAgain);
    panel.addEventListener("open", () => this.#load());
    panel.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat && !link.watching) this.#run();
    });
    onClick("run-code", () => this.#run());
    onClick("run-and-restart", () => this.#run({ restart: 1 }));
    onClick("drop-draft", () => this.#replaceDraft(null));
    onClick("download-code", () => this.#download());
    link.onFrame((frame) => this.#follow(frame));
  }

  get question() {
    return isOpen("code") ? { printed: true } : {};
  }

  /** Put a Python file into the editor, and run it. @param {File} file */
  async open(file) {
    if (this.link.watching) return complain("Only the owner can change this world.");
    if (file.size > 4 * facts.mostLetters) {
      return complain(
        `That file is too long. Code may have ${grouped(facts.mostLetters)} letters.`,
      );
    }
    this.#replaceDraft((await file.text()).replace(/\r\n?/g, "\n"));
    showPanel("code");
    await this.#run();
  }

  get #own() {
    return this.link.setupIfAny?.code ?? null;
  }

  /** What the editor shows when there is no draft. */
  get #original() {
    return this.#own ?? (this.link.watching ? "" : facts.firstCode);
  }

  get #text() {
    return this.#draft ?? this.#original;
  }

  async #load() {
    prepareSandbox(this.link);
    this.#show();
    const { CodeEditor } = await import("../code-editor.js").catch(() => {
      throw new Refusal("The editor could not be loaded. Reload the page to try again.");
    });
    if (this.#editor) return;
    this.#editor = new CodeEditor(byId("code-editor"), {
      language: "python",
      name: "Species code",
      describedBy: "code-error code-keys",
      readOnly: this.link.watching,
    });
    this.#editor.onEdit = (text) => this.#setDraft(text);
    this.#editor.onLeave = () => byId(this.link.watching ? "download-code" : "run-code").focus();
    this.#show();
  }

  /** @param {string | null} text */
  #setDraft(text) {
    this.#draft = text === this.#original ? null : text;
    if (!this.link.watching) this.#keepDraft();
    this.#show();
  }

  #keepDraft() {
    remember(`code:${this.link.id}`, this.#draft);
    const isGivenUp = this.#draft === null && this.link.setupIfAny?.refusedCode;
    if (isGivenUp) this.link.send("drop_refused_code");
  }

  /** The ocean's Undo knows nothing of a draft, so this offers its own.
   * @param {string | null} text */
  #replaceDraft(text) {
    const old = this.#draft;
    this.#setDraft(text);
    if (old === null || old === text) return;
    const action = { label: "Bring them back", run: () => this.#replaceDraft(old) };
    toast("The changes that you had not run are gone.", { action });
  }

  /** @param {Record<string, number>} fields */
  async #run(fields = {}) {
    if (!this.link.setupIfAny) return;
    const [text, wasStopped] = [this.#text, this.#wasStopped];
    [this.#refusal, this.#sending] = [null, this.#sending + 1];
    this.#show();
    try {
      const wasTaken = await this.link.inTurn(async (turn) => {
        await waitForSandbox(this.link);
        await turn.settled();
        const answer = await postToJob(`/api/ocean/${this.link.id}/code`, text, fields);
        if (answer && wasStopped) turn.send("play");
        return answer;
      });
      if (wasTaken && !text.trim() && this.#draft === text) this.#setDraft(null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = { text, why: error instanceof NoAnswer ? UNSENT : error.message };
      if (!isOpen("code")) complain(this.#refusal.why);
    } finally {
      this.#sending -= 1;
      this.#show();
    }
  }

  #download() {
    const name = worldName().trim().replace(/\s+/g, "-");
    save(new Blob([this.#text], { type: "text/x-python" }), `${name}.py`);
  }

  /** @param {Frame<Ocean>} frame */
  #follow({ setup, picture, playing }) {
    const { code, codeError } = this.link.setup;
    this.#wasStopped = Boolean(codeError) && !playing && (this.#wasStopped || this.#wasPlaying);
    this.#wasPlaying = playing;
    if (codeError && codeError !== this.#lastError) this.#refusal = null; // it would hide this one
    this.#lastError = codeError;
    if (setup && this.link.watching) this.#showOwnersTry(setup.refusedCode);
    else if (setup && code !== null && this.#draft === code) this.#setDraft(null);
    else if (setup) this.#show();
    if (codeError && isOpen("code")) withdraw(codeError);
    if (picture.printed) showPrinted(picture.printed);
  }

  /** A watcher, such as a teacher, sees the last text that Run code refused, and why.
   * @param {{text: string, why: string} | null} refused */
  #showOwnersTry(refused) {
    this.#refusal = refused;
    this.#setDraft(refused?.text ?? null);
  }

  #show() {
    if (!this.link.setupIfAny || !isOpen("code")) return;
    const [text, { codeError }] = [this.#text, this.link.setup];
    const error = this.#refusal?.why ?? codeError ?? "";
    const isAboutThis = text === (this.#refusal?.text ?? this.#own);
    if (this.#refusal && !isAboutThis && this.#draft === null) {
      this.#refusal = null; // the text that was refused has gone
      this.#show();
      return;
    }
    const whose = this.#refusal ? "Before your change." : "In the ocean’s code.";
    setText(byId("code-error"), error && !isAboutThis ? `${whose} ${error}` : error);
    byId("code-error").classList.toggle("old", !isAboutThis);
    setText(byId("code-state"), STATES[this.#state]);
    setText(byId("drop-draft"), this.#own ? "Back to the ocean’s code" : "Back to the example");
    byId("drop-draft").hidden = this.#state !== "draft" || this.link.watching;
    byId("code-editor").hidden = byId("download-code").hidden = this.#state === "none";
    this.#editor?.show(text);
    this.#editor?.mark(isAboutThis ? lineOf(error) : null);
  }

  /** @returns {keyof typeof STATES} */
  get #state() {
    if (this.#sending) return "sending";
    if (this.#draft !== null) return "draft";
    if (this.#own) return "own";
    return this.link.watching ? "none" : "example";
  }
}

/** @param {string} error such as "Line 5: …" */
function lineOf(error) {
  return Number(/^Line (\d+):/.exec(error)?.[1]) || null;
}

/** The newest line stays in sight, unless the reader has scrolled up. @param {string[]} lines */
function showPrinted(lines) {
  const [box, text] = [byId("printed"), lines.join("\n")];
  if (box.textContent === text) return;
  const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
  Object.assign(box, { textContent: text, hidden: !text });
  if (isAtEnd) box.scrollTop = box.scrollHeight;
}
