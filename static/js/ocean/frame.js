/** The types of what an ocean sends in a frame. */

/** @import { Status } from "../world/frame.js" */

/** @typedef {{status: Status & OceanStatus, setup: Setup, picture: Picture}} Ocean */
/** @typedef {import("../world/link.js").Link<Ocean>} Link */

/**
 * @typedef {object} OceanStatus
 * @property {Record<string, number>} populations by species
 * @property {number | null} plankton how many cells have some, if this ocean has food
 * @property {Record<string, number | null>} measures a model's own numbers, by their CSV headings
 * @property {Verdict} verdict
 * @property {string} stopped why the run goes no further from this step, or ""
 */
/**
 * @typedef {object} Picture
 * @property {number} x the first cell's place
 * @property {number} y
 * @property {number} width in samples
 * @property {number} height
 * @property {number} stride cells from one sample to the next
 * @property {number} base each byte holds `digits` codes, as digits in this base
 * @property {number} digits
 * @property {number} [planktonAt] the byte at which a bit for each cell's plankton begins
 * @property {{name: string, at: number}} [field] half a byte for each cell's tint begins `at` there
 * @property {number} [movesAt] the byte at which the latest step's moves begin, if they are known
 * @property {Lively | null} [lively] where there is most to watch; null if nothing lives
 * @property {ShownState[]} [states] those that colour their species
 * @property {number[] | null} probe the view's own question, which `found` answers
 * @property {number | null} follow
 * @property {Sighting | null} found
 * @property {Spread} [trait]
 * @property {Fit | null} [equations]
 * @property {string[]} [printed] the last lines that its code has printed
 */
/** @typedef {{x: number, y: number, crowd: number}} Lively */
/** @typedef {{species: string, state: string, firstCode: number}} ShownState */
/**
 * @typedef {object} Parameter
 * @property {string} key
 * @property {string | null} species whose trait it is; null for a setting of the whole ocean
 * @property {string} label
 * @property {string} help
 * @property {"number" | "choice" | "names" | "genes" | "symbol" | "colour"} kind
 * @property {boolean} live or else a change needs a new ocean
 * @property {any} value a number, a word or a list of words, as `kind` says
 * @property {any} default
 * @property {[number, number]} [limits] a number has these three
 * @property {[number, number]} [slider]
 * @property {boolean} [whole] or else it may have decimals
 * @property {(string | number)[]} [choices]
 * @property {string} [group] if it is off by default, and folded away
 * @property {string | null} idle words to follow "It has no effect", if that is so
 */
/** @typedef {Parameter & Required<Pick<Parameter, "limits" | "slider" | "whole">>} Numeric */
/**
 * @typedef {object} Species
 * @property {string} name
 * @property {string} label
 * @property {string} spoken its label within a sentence
 * @property {string} base the stock species whose rules it follows
 * @property {string} colour
 * @property {number} code on the map
 * @property {boolean} isCreature
 * @property {boolean} isHunter
 * @property {PythonClass | null} python its class, if it is written in Python
 * @property {string[]} genes the traits that evolve
 * @property {State[]} states
 * @property {Caution[]} cautions those that can hold for its kind
 * @property {Record<string, Parameter>} parameters by trait
 */
/** @typedef {{name: string, values: string[], colours: string[]}} State */
/** @typedef {{file: string, hash: string, [other: string]: unknown}} PythonClass */
/**
 * @typedef {object} Caution It holds when the trait `least` is at most each of `others`.
 * @property {string} trait the one to change
 * @property {string} least
 * @property {string[]} others
 * @property {string} unless a trait that, when it is on, makes it beside the point
 * @property {string} words they follow the species' label
 */
/**
 * @typedef {object} Setup
 * @property {string | null} title
 * @property {string | null} notes
 * @property {string | null} code its own, which runs in the sandbox
 * @property {string | null} codeError why that has stopped, after "Line 5: " if a line is at fault
 * @property {{text: string, why: string} | null} refusedCode the last text that Run code refused
 * @property {number} seed
 * @property {number} width
 * @property {number} height
 * @property {string} edges
 * @property {boolean} painted
 * @property {number} edition goes up whenever another ocean takes the place of this one
 * @property {Parameter[]} settings
 * @property {Species[]} species
 * @property {Species[]} absentClasses those of its code or the server's files that it lacks
 * @property {SpeciesFile[]} files the server's
 * @property {OwnOcean | null} ownOcean if it is of a subclass of Ocean
 * @property {Measure[]} measures
 * @property {string[]} causes a model's own causes of death
 * @property {Record<string, string>} lacksOfFood a sentence for each such diet, by its key
 * @property {number | null} planktonColumn
 * @property {Record<string, number>} startingNumbers the size and counts that it began with, by key
 * @property {import("../world/chart.js").Mark[]} marks
 * @property {SpeciesLine[]} lines
 * @property {CodeNews | null} codeNews
 * @property {string[]} losses who died out and when, and who is absent
 * @property {boolean} hasBothGroups alive: prey and predators
 */
/**
 * @typedef {object} SpeciesFile
 * @property {string} name
 * @property {string} title
 * @property {string} notes
 * @property {boolean} opens some version of it has loaded
 * @property {string} problem why it does not load as it is now, or ""
 */
/**
 * @typedef {object} OwnOcean
 * @property {string} label
 * @property {string} hash of its file
 * @property {string[]} keys of its traits, among the settings
 * @property {Field[]} fields
 */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {number} default
 * @property {number} least
 * @property {number} most
 * @property {string} help
 * @property {string} colour of its tint
 */
/** @typedef {{name: string, help: string, column: number | null}} Measure */
/**
 * @typedef {object} CodeNews what the page must say of the species files
 * @property {string} words
 * @property {string} frames a traceback
 * @property {boolean} isProblem
 * @property {boolean} offersRestart
 */
/**
 * @typedef {object} Spread the histogram of an evolving trait
 * @property {[string, string]} of the species and the trait
 * @property {number[]} counts
 * @property {number | null} mean
 * @property {number} [firstShade] the code on the map of the lowest values, if it is shaded
 */
/**
 * @typedef {object} SpeciesLine
 * @property {number} id
 * @property {string | null} name at the present step, if it is in the ocean then
 * @property {string} label
 * @property {string} colour
 * @property {boolean} isCreature or else it has lines only for its states
 * @property {boolean} isHunter
 * @property {boolean} isRemoved
 * @property {Span[]} spans
 */
/** @typedef {{columns: Record<string, number>, after: number, until: number | null}} Span */
/**
 * @typedef {object} Sighting
 * @property {number} id
 * @property {string} species
 * @property {number} x
 * @property {number} y
 * @property {number | null} age
 * @property {number | null} hunger
 * @property {[string, string][]} attributes those that Python code gave it
 * @property {number | null} energy
 * @property {[string, number][]} traits its genes, and any of its senses that are on
 * @property {[string, string][]} states
 * @property {[string, number][]} fields of its cell
 * @property {[string, number, number][]} sees the nearest food or danger, by species and offset
 */
/**
 * @typedef {object} Fit
 * @property {number} a
 * @property {number} b
 * @property {number} c
 * @property {number} m
 * @property {number} explained
 * @property {number} first_step
 * @property {number} last_step
 * @property {number | null} period
 * @property {number | null} measured_period
 * @property {string | null} fault why it is poor
 * @property {number[][]} curve the step, prey and predators
 */
/** @typedef {{outcome: string, period: number | null, lag: number | null}} Verdict */
