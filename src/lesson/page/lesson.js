// What crossflip recorded about the puzzle. Cells and presses go by their row and column in A.

/**
 * A vector over GF(2): bit i is entry i, and ^ adds.
 * @typedef {bigint} Vector
 *
 * @typedef {object} Pivot
 * @property {number} row Where the pivot's row ends up.
 * @property {number} foundIn The row that it is swapped with first.
 * @property {number[]} addedTo The rows that it is then added to.
 *
 * Vectors come as strings of 0 and 1, entry 0 first, and sentences and tables as HTML.
 * @typedef {object} Lesson
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} places Where each cell is, counted row by row with the holes.
 * @property {boolean} hasButtons Whether presses are a wiring's buttons, and not cells.
 * @property {boolean} isGraph Whether each cell is a vertex, with the name of its button.
 * @property {boolean} isBrief
 * @property {{label: string, name: string | null, subscript: string, toggles: string}[]} presses
 * @property {string} start
 * @property {{name: string, side: string, cells: string}[]} goals The acceptable end states.
 * @property {string[]} leftSides Those of the first few equations.
 * @property {(Pivot | null)[]} pivots One for each column.
 * @property {{end: number, caption: string}[]} stages The steps, with each run that moves nothing as one.
 * @property {string[]} quiet A quiet pattern for each free press.
 * @property {[number, number][]} menders In the order of a chase, each cell and the press that mends it.
 * @property {{proven: string[], unproven: string, unsolvable: string}} comparisons By the fewest presses.
 * @property {{goal: number, presses: string, floor: number, ties: number | null} | null} answer The solver's, for `start`.
 * @property {Record<string, string | undefined>} phrases The templates of phrases.rs.
 */

/** @type {Lesson} */
const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");

/** @param {number} index */
const unit = (index) => 1n << BigInt(index);
/** @param {Vector} vector @param {number} index */
const has = (vector, index) => (vector & unit(index)) !== 0n;
/** @param {Vector} vector */
const ones = (vector) => upTo(vector.toString(2).length).filter((index) => has(vector, index));
/** @param {Vector} vector */
const weight = (vector) => ones(vector).length;
/** @param {Vector[]} vectors */
const sum = (vectors) => vectors.reduce((total, vector) => total ^ vector, 0n);
/** @param {string} digits */
const fromDigits = (digits) => BigInt(`0b0${[...digits].reverse().join("")}`);
/** @param {Vector} vector @param {number} length */
const toDigits = (vector, length) =>
  upTo(length)
    .map((index) => Number(has(vector, index)))
    .join("");

const cellCount = lesson.places.length;
const pressCount = lesson.presses.length;
const columnsOfA = lesson.presses.map((press) => fromDigits(press.toggles));
const originalStart = fromDigits(lesson.start);
const targets = lesson.goals.map((goal) => fromDigits(goal.cells));
const quietPatterns = lesson.quiet.map(fromDigits);
const pivotPresses = upTo(pressCount).filter((press) => lesson.pivots[press]);
const freePresses = upTo(pressCount).filter((press) => !lesson.pivots[press]);
