// The mathematics. The row operations do not depend on the board, so nothing here chooses a pivot:
// it replays the recorded ones.

import {
  cellCount,
  columnsOfA,
  fromDigits,
  has,
  lesson,
  ones,
  originalStart,
  pivotPresses,
  pressCount,
  quietPatterns,
  sum,
  targets,
  unit,
  weight,
} from "lesson/lesson.js";
import { upTo } from "page/dom.js";
/** @import { Vector } from "lesson/lesson.js" */

/**
 * @typedef {object} Row
 * @property {Vector} entries Its part of A.
 * @property {Vector} cells The cells whose equations it is the sum of.
 *
 * @typedef {object} Answer
 * @property {number} goal
 * @property {Vector} presses
 * @property {number} floor No solution is lighter than this, by proof.
 * @property {number | null} ties How many solutions are as light, if that is known.
 */

/** Solutions that one search may weigh: a few hundredths of a second. */
const SEARCH_BUDGET = 2 ** 22;

/** @type {Row[]} */
export const startRows = upTo(cellCount).map((cell) => ({
  entries: sum(
    upTo(pressCount)
      .filter((press) => has(columnsOfA[press], cell))
      .map(unit),
  ),
  cells: unit(cell),
}));

/** @param {Row[]} rows @param {number} one @param {number} other */
export const swapped = (rows, one, other) =>
  rows.map((row, index) => (index === one ? rows[other] : index === other ? rows[one] : row));

/** @param {Row[]} rows @param {number} source @param {number[]} targets */
export const added = (rows, source, targets) =>
  rows.map((row, index) =>
    targets.includes(index)
      ? { entries: row.entries ^ rows[source].entries, cells: row.cells ^ rows[source].cells }
      : row,
  );

/** The rows after some of the recorded steps. @param {number} steps */
export const replay = (steps) =>
  lesson.pivots
    .slice(0, steps)
    .reduce(
      (rows, pivot) =>
        pivot ? added(swapped(rows, pivot.row, pivot.foundIn), pivot.row, pivot.addedTo) : rows,
      startRows,
    );

export const reducedRows = replay(pressCount);

/** Whether a row has 1 on the right. @param {Row} row @param {Vector} change */
export const rightSide = (row, change) => weight(row.cells & change) % 2 === 1;

/** Ax. @param {Vector} presses */
export const effect = (presses) => sum(ones(presses).map((press) => columnsOfA[press]));

/** The first row that ends as 0 = 1, if any. Its cells are a certificate. @param {Vector} change */
export const contradiction = (change) =>
  reducedRows.slice(pivotPresses.length).find((row) => rightSide(row, change));

/** The solution with no free press, if there is no contradiction. @param {Vector} change */
export const firstSolution = (change) =>
  sum(pivotPresses.filter((_, row) => rightSide(reducedRows[row], change)).map(unit));

/** @param {number} word */
function bitCount(word) {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Adds to the first solution every single quiet pattern, then every pair, and so on. A sum of k of
 * them has k free presses, so once all smaller sums are weighed, nothing unseen is lighter than k.
 * That proves the answer early, or gives an honest floor if the budget runs out.
 * @param {Vector} first @param {Vector[]} basis Each has a 1 where the others and `first` have none.
 */
function lightestFrom(first, basis = quietPatterns) {
  // BigInt is too slow for the inner loop, which works on halves.
  const halves = (/** @type {Vector} */ vector) =>
    [vector, vector >> 32n].map((half) => Number(BigInt.asIntN(32, half)));
  const [lows, highs] = [0, 1].map((half) => Int32Array.from(basis, (pattern) => halves(pattern)[half]));
  let [presses, least, budget] = [first, weight(first), SEARCH_BUDGET];
  let ties = 1;

  /** @param {number} low @param {number} high @param {number} from @param {number} wanted */
  function add(low, high, from, wanted) {
    if (wanted === 0) {
      budget -= 1;
      const count = bitCount(low) + bitCount(high);
      if (count < least) [presses, least, ties] = [(BigInt(high >>> 0) << 32n) | BigInt(low >>> 0), count, 0];
      if (count === least) ties += 1;
      return;
    }
    for (let next = from; next + wanted <= lows.length && budget >= 0; next++) {
      add(low ^ lows[next], high ^ highs[next], next + 1, wanted - 1);
    }
  }

  const [low, high] = halves(first);
  for (let size = 1; size <= least && size <= lows.length; size++) {
    add(low, high, 0, size);
    if (budget < 0) return { presses, floor: Math.min(size, least), ties: null };
  }
  return { presses, floor: least, ties };
}

/** The same search over the column space finds the fewest cells that must be left wrong. @param {Vector} board */
function closestFrom(board) {
  const basis = lesson.changes.map(fromDigits);
  const found = targets.map((target) => {
    const reduced = basis.reduce(
      (rest, change) => (has(rest, ones(change)[0]) ? rest ^ change : rest),
      board ^ target,
    );
    const best = lightestFrom(reduced, basis);
    // No presses are called for if the board is as close already.
    return {
      target,
      ...best,
      presses: weight(board ^ target) <= weight(best.presses) ? board ^ target : best.presses,
    };
  });
  const { target, presses: left } = found.reduce((held, other) =>
    weight(other.presses) < weight(held.presses) ? other : held,
  );
  const { presses } = lightestFrom(firstSolution(board ^ target ^ left));
  return { left, presses, floor: Math.min(...found.map(({ floor }) => floor)) };
}

/** @type {{start: Vector, closest: ReturnType<typeof closestFrom>} | undefined} */
let closestStart;

/** That for a start, remembered while the start stays the same. @param {Vector} start */
export function closestFor(start) {
  if (closestStart?.start !== start) closestStart = { start, closest: closestFrom(start) };
  return closestStart.closest;
}

/** @param {Answer} answer */
export const isProven = (answer) => answer.floor >= weight(answer.presses);

/**
 * The lightest way from a board to any goal, or null if there is none.
 * @param {Vector} board
 * @param {Answer | null} known An answer for this board that stands unless a lighter one turns up.
 */
function solve(board, known) {
  if (known && isProven(known)) return known;
  const found = targets.flatMap((target, goal) =>
    contradiction(board ^ target) ? [] : [{ goal, ...lightestFrom(firstSolution(board ^ target)) }],
  );
  if (found.length === 0) return null;
  const best = [...(known ? [known] : []), ...found].reduce((held, other) =>
    weight(other.presses) < weight(held.presses) ? other : held,
  );
  const floor = Math.max(known?.floor ?? 0, Math.min(...found.map((answer) => answer.floor)));
  const rivals = found.filter((answer) => answer.floor <= floor);
  const areCounted = rivals.every((answer) => answer.ties !== null);
  return { ...best, floor, ties: areCounted ? rivals.reduce((all, { ties }) => all + (ties ?? 0), 0) : null };
}

/** @type {{start: Vector, answer: Answer | null} | undefined} */
let solvedStart;

/** The answer for a start, remembered while the start stays the same. @param {Vector} start */
export function answerFor(start) {
  if (solvedStart?.start !== start) {
    const given = start === originalStart ? lesson.answer : null;
    const answer = solve(start, given && { ...given, presses: fromDigits(given.presses) });
    // The first solution is the one to show if it is as light, since the reader has met it already.
    const first = answer && firstSolution(start ^ targets[answer.goal]);
    const isFirst = answer && first !== null && weight(first) === weight(answer.presses);
    solvedStart = { start, answer: isFirst ? { ...answer, presses: first } : answer };
  }
  return solvedStart.answer;
}

/**
 * The answer after some more presses. Adding them to the old answer gives a solution to beat, so
 * following hints always makes progress, even where the search cannot finish.
 * @param {Vector} board The board after them.
 * @param {Answer | null} before
 * @param {Vector} made
 */
export function answerAfter(board, before, made) {
  if (!before || made === 0n) return before;
  return solve(board, {
    goal: before.goal,
    presses: before.presses ^ made,
    floor: before.floor - weight(made),
    ties: null,
  });
}
