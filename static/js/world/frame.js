/** The types of what every world sends in a frame. tests/webapp/test_frame_types.py holds real
 * frames to these, and to those in `life/frame.js` and `ocean/frame.js`. */

/**
 * @typedef {object} Payloads the parts of a frame that each kind of world fills in its own way
 * @property {Status} status the readouts, in every frame
 * @property {object} setup what seldom changes
 * @property {object} picture what the pixels show
 */
/**
 * @template {Payloads} [World=Payloads]
 * @typedef {object} Frame
 * @property {string} time
 * @property {boolean} playing
 * @property {number | null} speed
 * @property {number | null} progress of a long jump
 * @property {string | null} unsaved why the world could not be saved
 * @property {number} handled how many of this page's commands the server has dealt with
 * @property {import("./series.js").News} chart
 * @property {World["status"]} status
 * @property {World["setup"]} [setup] present only when it has changed
 * @property {World["picture"]} picture
 * @property {Uint8Array} pixels
 */
/**
 * @typedef {object} Status
 * @property {string | null} undoes the name of what Undo would take back
 * @property {string | null} redoes
 * @property {Notice[]} notices
 */
/**
 * @typedef {object} Notice
 * @property {number} id
 * @property {string} text
 * @property {number | null} entry the entry of Undo that it tells of
 * @property {string | null} button the label of a button that undoes that entry
 */
