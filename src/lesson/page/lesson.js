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
 * Vectors come as strings of 0 and 1, entry 0 first.
 * @typedef {object} Lesson
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} places Where each cell is, counted row by row with the holes.
 * @property {boolean} hasButtons Whether presses are a wiring's buttons, and not cells.
 * @property {{label: string, name: string | null, toggles: string}[]} presses
 * @property {string} start
 * @property {{name: string, side: string, cells: string}[]} goals The acceptable end states.
 * @property {{caption: string, pivot: Pivot | null}[]} steps One for each column; captions are HTML.
 * @property {string[]} quiet A quiet pattern for each free press.
 * @property {{goal: number, presses: string, floor: number} | null} answer The solver's, for `start`.
 */

/** @type {Lesson} */
const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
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
const pivotPresses = upTo(pressCount).filter((press) => lesson.steps[press].pivot);
const freePresses = upTo(pressCount).filter((press) => !lesson.steps[press].pivot);

/** A cell's row and column, from 1. @param {number} cell */
function position(cell) {
  const place = lesson.places[cell];
  return [Math.floor(place / lesson.columns) + 1, (place % lesson.columns) + 1];
}

/** @param {number} cell */
const cellName = (cell) => `(${position(cell).join(",\u00a0")})`;

/** The isolates keep a right-to-left name from reordering its sentence. @param {number} press */
function pressName(press) {
  const { label, name } = lesson.presses[press];
  if (!lesson.hasButtons) return cellName(press);
  return name === null ? label : `${label} (\u2068${name}\u2069)`;
}

/** @param {number | bigint} count @param {string} noun */
function counted(count, noun) {
  const ending = Number(count) === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${count.toLocaleString("en")} ${noun}${ending}`;
}

/** @param {string[]} items */
const listed = (items) => new Intl.ListFormat("en-GB").format(items);
