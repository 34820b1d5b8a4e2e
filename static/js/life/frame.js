/** The types of what a Life world sends in a frame. Numbers that may be huge come as text. */

/** @import { Status } from "../world/frame.js" */
/** @import { RectJson } from "../world/geometry.js" */

/** @typedef {{status: Status & LifeStatus, setup: Setup, picture: Picture}} Life */
/** @typedef {import("../world/link.js").Link<Life>} Link */

/**
 * @typedef {object} LifeStatus
 * @property {string} population
 * @property {RectJson | null} bounds round the live cells
 * @property {RectJson | null} extent round those, and any trails and marks
 * @property {boolean} hasBoundary whether some of the marks are boundary cells
 * @property {RectJson | null} selection
 * @property {boolean} selectionWraps whether the selection goes on across a torus's edge
 * @property {string[] | null} selectionOffset dx, dy and generations since its cells were lifted
 * @property {string | null} ending words for how the run has died, repeated or settled
 * @property {number} edition goes up whenever the board changes other than by a step
 * @property {boolean} isDrawing whether the board is the user's own work
 */
/**
 * @typedef {object} Setup
 * @property {string} rule without its edges
 * @property {string} ruleInBrief
 * @property {string | null} ruleNamed
 * @property {string} ruleInWords
 * @property {boolean} isRuleFile
 * @property {boolean} isHexagonal
 * @property {boolean} canFind
 * @property {boolean} hasObjects whether a census makes sense in this rule
 * @property {string[]} stateNames
 * @property {(string | null)[]} colours by state; null where the page's own is used
 * @property {boolean} hasTrails if so, the states are those of LifeHistory, and the odd ones live
 * @property {string | null} whyNoTrails words for why this rule cannot have them
 * @property {string | null} edges
 * @property {RectJson | null} area all of a bounded board
 * @property {Topology | null} topology
 * @property {number} stride a step is 2**stride generations
 * @property {{name: string, author: string, comments: string[]}} about
 * @property {string[]} ruleFiles the names of those that this world has been given
 */
/** @typedef {{spelling: string, size: number[], twists: boolean[], shifts: number[]}} Topology */
/**
 * @typedef {object} Picture
 * @property {RectJson | null} window in pixels; null if there is nothing in view
 * @property {number} shrink a pixel is 2**shrink cells a side
 * @property {number} [planes] 2 if the next generation follows this one
 * @property {number} [layers] of bits in each plane
 * @property {import("./tints.js").Digits} [tints] which follow the planes
 * @property {string | null} [probe] words for the fate of the cell that the view asked about
 */
