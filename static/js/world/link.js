/** The page's line to its run: commands and views go out, frames come in. */

import { io } from "/static/vendor/socket.io.js";
import { byId } from "../dom.js";
import { complain } from "../toast.js";

/**
 * @typedef {object} Frame
 * @property {string} time
 * @property {boolean} playing
 * @property {number | null} speed
 * @property {number | null} progress of a long jump
 * @property {string | null} unsaved why the world could not be saved
 * @property {number} handled how many of this page's commands the server has dealt with
 * @property {{keep: number, rows: number[][]}} chart
 * @property {any} status
 * @property {any} [setup] present only when it has changed
 * @property {any} picture what the pixels show
 * @property {Uint8Array} pixels
 */

const OFFLINE = "Offline. Trying to reconnect; the world is kept as it was.";
const decoder = new TextDecoder();

export class Link {
  id = byId("workspace").dataset.id;
  watching = document.body.classList.contains("watching");
  /** @type {Frame | null} */
  frame = null;
  /** @type {any} */
  setup = null;
  /** The chart so far: the time, then the world's counts. @type {number[][]} */
  rows = [];
  /** Commands sent since joining. A frame shows the first `frame.handled` of them. */
  sent = 0;

  #socket = io({ transports: ["websocket"], reconnectionDelay: 300, reconnectionDelayMax: 2000 });
  /** @type {((frame: Frame) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #joinListeners = [];
  #view = "";
  #joined = false;
  /** What was asked for while the page was still making its first connection.
   * @type {[string, object][] | null} */
  #early = [];

  constructor() {
    this.#socket.on("connect", () => this.#attend());
    this.#socket.on("frame", (buffer) => this.#receive(buffer));
    this.#socket.on("problem", ({ message, final }) =>
      final ? this.#lose(message) : this.#joined && complain(message),
    );
    this.#socket.on("disconnect", () => this.#lose(OFFLINE));
    this.#socket.on("connect_error", ({ message }) =>
      this.#lose(this.#socket.active ? OFFLINE : message),
    );
    document.addEventListener("visibilitychange", () => this.#attend());
  }

  /** @param {(frame: Frame) => void} listener */
  onFrame(listener) {
    this.#listeners.push(listener);
  }

  /** @param {(setup: any) => void} listener */
  onSetup(listener) {
    this.onFrame((frame) => frame.setup && listener(frame.setup));
  }

  /** The count of commands starts afresh at each join. @param {() => void} listener */
  onJoin(listener) {
    this.#joinListeners.push(listener);
  }

  /** Nothing is sent while offline, where it would be replayed later on a different world.
   * @param {string} type @param {object} fields @returns {boolean} whether it went */
  send(type, fields = {}) {
    if (this.#joined) {
      this.sent += 1;
      this.#socket.emit("command", JSON.parse(toJson({ type, ...fields })));
    } else if (this.#early) {
      this.#early.push([type, fields]);
    } else {
      complain("Not connected to this world, so that did nothing.");
    }
    return this.#joined;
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
    this.sent = 0;
    for (const listener of this.#joinListeners) listener();
    this.#socket.emit("join", { id: this.id, watch: this.watching });
    if (this.#view) this.#socket.emit("look", JSON.parse(this.#view));
    for (const command of this.#early ?? []) this.send(...command);
    this.#early = null;
  }

  /** @param {ArrayBuffer} buffer the length of a JSON header, the header, then the pixels */
  #receive(buffer) {
    requestAnimationFrame(() => this.#socket.connected && this.#socket.emit("ack"));
    const length = new DataView(buffer).getUint32(0, true);
    const header = JSON.parse(decoder.decode(new Uint8Array(buffer, 4, length)));
    /** @type {Frame} */
    const frame = { ...header, pixels: new Uint8Array(buffer, 4 + length) };
    this.frame = frame;
    this.setup = frame.setup ?? this.setup;
    this.rows.length = frame.chart.keep;
    this.rows.push(...frame.chart.rows);
    if (this.#joined) byId("offline").hidden = byId("curtain").hidden = true;
    for (const listener of this.#listeners) listener(frame);
  }

  /** @param {string} why */
  #lose(why) {
    this.#joined = false;
    this.#early = null;
    this.#socket.sendBuffer = [];
    byId("curtain").hidden = true;
    Object.assign(byId("offline"), { textContent: why, hidden: false });
  }
}

/** The server undoes all changes with the same number as one. */
export function newStroke() {
  return Math.floor(Math.random() * 2 ** 48);
}

/** @param {unknown} message */
function toJson(message) {
  return JSON.stringify(message, (_, value) => (typeof value === "bigint" ? `${value}` : value));
}
