/** The page's line to its run: commands and views go out, frames come in. */

import { io } from "../../vendor/socket.io.js";
import { prefixed } from "../api.js";
import { byId } from "../dom.js";
import { COMPILING, poll } from "../job.js";
import { complain, toast } from "../toast.js";
import { takeNews } from "./series.js";

/** @import { Frame, Payloads } from "./frame.js" */

/**
 * @typedef {object} Turn an edit's own way to the server, while other commands wait
 * @property {(type: string, fields?: object) => boolean} send
 * @property {() => Promise<void>} settled
 */

const OFFLINE = "Offline. Trying to reconnect; the world is kept as it was.";
const OFFLINE_IN_A_FRAME = "Offline. Trying to reconnect; this copy will then start again.";
const STARTED_AGAIN = "The connection was lost, so this copy has started again.";
const POLL_FOR_RESTORING_MS = 1500;
const decoder = new TextDecoder();

/** @template {Payloads} [World=Payloads] */
export class Link {
  id = byId("workspace").dataset.id;
  watching = document.body.classList.contains("watching");
  #throwaway = document.body.classList.contains("embedded");
  /** @type {Frame<World> | null} */
  frame = null;
  /** The latest setup, or null before the first frame. @type {World["setup"] | null} */
  setupIfAny = null;
  /** The chart so far. @type {import("./series.js").Row[]} */
  rows = [];

  /** Commands sent since joining. A frame shows the first `frame.handled` of them. */
  #sent = 0;
  #handled = 0;
  /** @type {{command: number, edit: any}[]} */
  #pending = [];
  /** What waits for an edit that has its turn. @type {(() => void)[] | null} */
  #waiting = null;
  /** @type {(() => void)[]} */
  #awaitingSettled = [];
  #socket = io({
    path: prefixed("/socket.io"),
    transports: ["websocket"],
    auth: { guest: this.watching || this.#throwaway },
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
  });
  /** @type {Function[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #classListeners = [];
  #awaitsFirstFrame = false;
  #view = "";
  #joined = false;
  /** What was asked for while the page was still making its first connection.
   * @type {[string, object][] | null} */
  #early = [];

  constructor() {
    const offline = this.#throwaway ? OFFLINE_IN_A_FRAME : OFFLINE;
    this.#socket.on("connect", () => {
      if (this.#throwaway && this.frame) toast(STARTED_AGAIN);
      this.#attend();
    });
    this.#socket.on("frame", (buffer) => this.#receive(buffer));
    this.#socket.on("compiling", ({ share }) => showCompiling(share));
    this.#socket.on("class", () => this.#tellOfClass());
    this.#socket.on("problem", ({ message, final }) =>
      final ? this.#end(message) : this.#joined && complain(message),
    );
    this.#socket.on("disconnect", () => this.#lose(offline));
    this.#socket.on("connect_error", ({ message }) =>
      this.#lose(this.#socket.active ? offline : message),
    );
    document.addEventListener("visibilitychange", () => this.#attend());
  }

  /** @param {(frame: Frame<World>) => void} listener */
  onFrame(listener) {
    this.#listeners.push(listener);
  }

  /** @param {(setup: World["setup"]) => void} listener */
  onSetup(listener) {
    this.onFrame((frame) => frame.setup && listener(frame.setup));
  }

  /** Listen for a change in the world's class. A new joining may have missed one, and the end of
   * the run may be due to one, so those count too. @param {() => void} listener */
  onClassNews(listener) {
    this.#classListeners.push(listener);
  }

  #tellOfClass() {
    for (const listener of this.#classListeners) listener();
  }

  /** The latest setup, for code that runs only once a frame has come. */
  get setup() {
    if (!this.setupIfAny) throw new Error("No frame has come yet.");
    return this.setupIfAny;
  }

  /** The edits that the latest frame does not show yet, for the page to draw over it. */
  get pending() {
    return this.#pending.map(({ edit }) => edit);
  }

  /** Whether the latest frame answers every command. */
  get isSettled() {
    return !this.#waiting && this.#handled >= this.#sent;
  }

  /** A request that reads the world waits for this, or it might overtake a command. */
  async settled() {
    await new Promise((go) => this.#whenFree(() => go(null)));
    await this.#answered();
  }

  /** Nothing is sent while offline, where it would be replayed later on a different world.
   * @param {string} type @param {object} fields
   * @param {object} [edit] is pending until the command is answered
   * @returns {boolean} whether it went, or will */
  send(type, fields = {}, edit = undefined) {
    const pending = { command: Number.POSITIVE_INFINITY, edit };
    if (edit && this.#joined) this.#pending.push(pending);
    if (!this.#joined) return this.#emit(type, fields);
    if (this.#waiting && type === "pause") this.#emit(type, fields); // it cancels a slow edit
    this.#whenFree(() => {
      if (this.#emit(type, fields)) pending.command = this.#sent;
    });
    return true;
  }

  /** Make an edit that takes several messages. Later commands wait for it, so Undo undoes it.
   * @template Outcome @param {(turn: Turn) => Promise<Outcome>} edit @returns {Promise<Outcome>} */
  inTurn(edit) {
    /** @type {Turn} */
    const turn = {
      send: (type, fields = {}) => this.#emit(type, fields),
      settled: () => this.#answered(),
    };
    return new Promise((resolve) =>
      this.#whenFree(() => {
        this.#waiting = [];
        resolve(edit(turn).finally(() => this.#endTurn()));
      }),
    );
  }

  /** @param {() => void} act */
  #whenFree(act) {
    if (this.#waiting) this.#waiting.push(act);
    else act();
  }

  #endTurn() {
    const acts = this.#waiting ?? [];
    this.#waiting = null;
    for (const act of acts) this.#whenFree(act);
  }

  /** @param {string} type @param {object} fields */
  #emit(type, fields) {
    if (this.#joined) {
      this.#sent += 1;
      this.#socket.emit("command", JSON.parse(toJson({ type, ...fields })));
    } else if (this.#early) {
      this.#early.push([type, fields]);
    } else {
      complain("Not connected to this world, so that did nothing.");
    }
    return this.#joined;
  }

  async #answered() {
    if (this.#handled >= this.#sent) return;
    await new Promise((go) => this.#awaitingSettled.push(() => go(null)));
  }

  /** @param {object} view */
  look(view) {
    const text = toJson(view);
    if (text !== this.#view && this.#joined) this.#socket.emit("look", JSON.parse(text));
    this.#view = text;
  }

  /** A hidden tab leaves its run, which pauses when nobody is looking. */
  #attend() {
    if (!this.#socket.connected) return;
    this.#joined = !document.hidden;
    if (document.hidden) return void this.#socket.emit("leave");
    this.#forgetCommands();
    this.#awaitsFirstFrame = true;
    const as = { watch: this.watching, throwaway: this.#throwaway };
    this.#socket.emit("join", { id: this.id, ...as });
    if (this.#view) this.#socket.emit("look", JSON.parse(this.#view));
    for (const command of this.#early ?? []) this.send(...command);
    this.#early = null;
  }

  /** @param {ArrayBuffer} buffer the length of a JSON header, the header, then the pixels */
  #receive(buffer) {
    requestAnimationFrame(() => this.#socket.connected && this.#socket.emit("ack"));
    const length = new DataView(buffer).getUint32(0, true);
    const header = JSON.parse(decoder.decode(new Uint8Array(buffer, 4, length)));
    /** @type {Frame<World>} */
    const frame = { ...header, pixels: new Uint8Array(buffer, 4 + length) };
    this.frame = frame;
    endCompiling();
    this.setupIfAny = frame.setup ?? this.setupIfAny;
    takeNews(this.rows, frame.chart);
    this.#handled = Math.min(frame.handled, this.#sent);
    this.#pending = this.#pending.filter(({ command }) => command > this.#handled);
    if (this.#joined) byId("offline").hidden = byId("curtain").hidden = true;
    for (const listener of this.#listeners) listener(frame);
    if (this.#awaitsFirstFrame) this.#tellOfClass();
    this.#awaitsFirstFrame = false;
    if (this.#handled >= this.#sent) for (const go of this.#awaitingSettled.splice(0)) go();
  }

  #forgetCommands() {
    [this.#sent, this.#handled, this.#pending] = [0, 0, []];
    for (const go of this.#awaitingSettled.splice(0)) go();
  }

  /** A world that was deleted may be restored. @param {string} why */
  async #end(why) {
    this.#lose(why);
    this.#tellOfClass();
    const isGone = async () =>
      (await fetch(location.href, { method: "HEAD" }).catch(() => null))?.status === 404;
    if (!(await isGone())) return;
    await poll(async () => !this.#joined && (document.hidden || isGone()), POLL_FOR_RESTORING_MS);
    if (!this.#joined) this.#attend();
  }

  /** @param {string} why */
  #lose(why) {
    this.#joined = false;
    this.#early = null;
    endCompiling();
    this.#forgetCommands();
    this.#socket.sendBuffer = [];
    byId("curtain").hidden = true;
    Object.assign(byId("offline"), { textContent: why, hidden: false });
  }
}

/** The server undoes all changes with the same number as one. It also serves as a ticket. */
export function newStroke() {
  return Math.floor(Math.random() * 2 ** 48);
}

/** @type {HTMLElement | null} */
let compilingNote = null;

/** @param {number} share of the kernels that are ready, at the very first start */
function showCompiling(share) {
  byId("starting", HTMLProgressElement).value = share;
  byId("compiling").hidden = false;
  if (byId("curtain").hidden) compilingNote ??= toast(COMPILING, { seconds: null });
}

function endCompiling() {
  compilingNote?.remove();
  compilingNote = null;
}

/** @param {unknown} message */
function toJson(message) {
  return JSON.stringify(message, (_, value) => (typeof value === "bigint" ? `${value}` : value));
}
