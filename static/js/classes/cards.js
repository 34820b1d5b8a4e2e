/** A card for each pupil: their world as it is now, where they are, and whether they are stuck. */

import { prefixed } from "../api.js";
import { byId, grouped, inside, onClick, setText } from "../dom.js";

/**
 * @typedef {object} Pupil
 * @property {string} id
 * @property {string} name numbered, if another has the same
 * @property {string} givenName
 * @property {{id: string, kind: string} | null} world
 * @property {boolean} isAway
 * @property {string | null} time
 * @property {string | null} picture a PNG in base 64
 * @property {{number: number, words: string} | null} question
 * @property {boolean} isFinished
 * @property {string[]} stuck the reasons
 */

const LONGEST_TIME = 15; // digits

/** By the pupils' ids. @type {Map<string, HTMLElement>} */
const cards = new Map();

/** Cards keep the order of joining, so none moves from under the teacher's pointer.
 * @param {Pupil[]} pupils @param {(id: string) => void} onMore */
export function showCards(pupils, onMore) {
  for (const [id, card] of cards) {
    if (pupils.some((pupil) => pupil.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const pupil of pupils) {
    fill(cards.get(pupil.id) ?? newCard(pupil.id, onMore), pupil);
  }
}

/** @param {Pupil} pupil @returns {string} the address at which the teacher sees their world */
export function addressOf({ world }) {
  return world ? prefixed(`/watch/${world.id}`) : "";
}

/** @param {string} id @param {(id: string) => void} onMore */
function newCard(id, onMore) {
  const card = inside(document.importNode(byId("card", HTMLTemplateElement).content, true), "li");
  onClick(inside(card, "button"), () => onMore(id));
  byId("pupils").append(card);
  cards.set(id, card);
  return card;
}

/** @param {HTMLElement} card @param {Pupil} pupil */
function fill(card, pupil) {
  const { name, picture, stuck, question } = pupil;
  card.classList.toggle("away", pupil.isAway);
  card.classList.toggle("is-stuck", stuck.length > 0);
  setText(inside(card, "h2"), name);
  setText(inside(card, ".where"), whereabouts(pupil));
  setText(inside(card, ".stuck"), stuck.length ? `Stuck: ${stuck.join(" · ")}` : "");
  set(inside(card, "a"), "title", stuck.join("\n"));
  set(inside(card, ".where"), "title", question?.words ?? "");
  set(inside(card, "a"), "href", addressOf(pupil));
  set(inside(card, "button"), "aria-label", `More for ${name}`);
  if (picture) set(inside(card, "img"), "src", `data:image/png;base64,${picture}`);
}

/** @param {Pupil} pupil */
function whereabouts({ isAway, world, time, question, isFinished }) {
  const clock = world?.kind === "life" ? "Generation" : "Step";
  const isLong = time && time.length > LONGEST_TIME;
  return [
    isAway && "Away",
    time && `${clock} ${isLong ? `${time[0]}e${time.length - 1}` : grouped(time)}`,
    question && `Question ${question.number}`,
    isFinished && "All answered",
  ]
    .flatMap((part) => (part ? part.replace(" ", "\u00a0") : [])) // a line breaks only between them
    .join(" · ");
}

/** An unchanged attribute is left alone, and an empty one goes.
 * @param {Element} element @param {string} name @param {string} value */
function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
