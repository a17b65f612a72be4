// What crossflip recorded about the puzzle. Cells and presses go by their row and column in A.

import { upTo } from "page/dom.js";
/** @import { Layout } from "page/board.js" */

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
 * @property {Layout} cellLayout
 * @property {Layout} pressLayout
 * @property {number} columns
 * @property {number[]} places Where each cell is, counted row by row with the holes.
 * @property {boolean} hasButtons Whether presses are buttons that lie apart from the cells.
 * @property {boolean} isGraph Whether each cell is a vertex, with the name of its button.
 * @property {boolean} isAlgebra Whether it is a plain matrix, with no board and perhaps no goal.
 * @property {boolean} isBrief
 * @property {{name: string | null, subscript: string, toggles: string}[]} presses
 * @property {string} start
 * @property {{name: string, side: string, cells: string}[]} goals The acceptable end states.
 * @property {string[]} leftSides Those of the first few equations.
 * @property {(Pivot | null)[]} pivots One for each column.
 * @property {number[]} stageEnds The steps, with each run that moves nothing as one.
 * @property {string[]} captions One for each step.
 * @property {string[]} changes A basis of the column space, in reduced form.
 * @property {string[]} quiet A quiet pattern for each free press.
 * @property {[number, number][]} menders In the order of a chase, each cell and the press that mends it.
 * @property {{proven: string[], unproven: string, unsolvable: string} | null} comparisons By the fewest presses.
 * @property {{goal: number, presses: string, floor: number, ties: number | null} | null} answer The solver's, for `start`.
 * @property {Record<string, string | undefined>} phrases The templates of phrases.rs.
 */

/** @type {Lesson} */
export const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? "");

/** @param {number} index */
export const unit = (index) => 1n << BigInt(index);
/** @param {Vector} vector @param {number} index */
export const has = (vector, index) => (vector & unit(index)) !== 0n;
/** @param {Vector} vector */
export const ones = (vector) => upTo(vector.toString(2).length).filter((index) => has(vector, index));
/** @param {Vector} vector */
export const weight = (vector) => ones(vector).length;
/** @param {Vector[]} vectors */
export const sum = (vectors) => vectors.reduce((total, vector) => total ^ vector, 0n);
/** @param {string} digits */
export const fromDigits = (digits) => BigInt(`0b0${[...digits].reverse().join("")}`);
/** @param {Vector} vector @param {number} length */
export const toDigits = (vector, length) =>
  upTo(length)
    .map((index) => Number(has(vector, index)))
    .join("");

export const cellCount = lesson.places.length;
export const pressCount = lesson.presses.length;
export const columnsOfA = lesson.presses.map((press) => fromDigits(press.toggles));
export const originalStart = fromDigits(lesson.start);
export const targets = lesson.goals.map((goal) => fromDigits(goal.cells));
export const quietPatterns = lesson.quiet.map(fromDigits);
export const pivotPresses = upTo(pressCount).filter((press) => lesson.pivots[press]);
export const freePresses = upTo(pressCount).filter((press) => !lesson.pivots[press]);
