// Judges a student's own row operations.
//
// A matrix has only one reduced form, so the recorded one recognises the end of any route, with its rows in any
// order. If the columns before c match it, column c is a pivot's too, or it would be the same sum of them as in
// the reduced form. So some row with no pivot yet has a 1 there, and there is always a hint.

import { added, reducedRows, startRows, swapped } from "lesson/algebra.js";
import { cellCount, has, ones, pivotPresses, pressCount } from "lesson/lesson.js";
import { upTo } from "page/dom.js";
/** @import { Row } from "lesson/algebra.js" */

/**
 * @typedef {{kind: "add", column: number, from: number, to: number[]}} Addition With its pivot's column.
 * @typedef {{kind: "swap", from: number, to: number}} Swap
 * @typedef {Addition | Swap | {kind: "restart"}} Operation
 * @typedef {{row: number, column: number}} Entry
 */

/** @param {Row[]} rows @param {Operation} operation */
export function operate(rows, operation) {
  if (operation.kind === "add") return added(rows, operation.from, operation.to);
  return operation.kind === "swap" ? swapped(rows, operation.from, operation.to) : startRows;
}

/** The rows with a 1 in a column. @param {Row[]} rows @param {number} column */
export const holders = (rows, column) => upTo(cellCount).filter((row) => has(rows[row].entries, column));

/** The column of a row's first 1. @param {Row} row @returns {number | undefined} */
export const leading = (row) => ones(row.entries)[0];

/** For each row, the unknown of its first 1 if no other row has that. @param {Row[]} rows */
export const decided = (rows) =>
  rows
    .map(leading)
    .map((column) => (column !== undefined && holders(rows, column).length === 1 ? column : undefined));

/** How many columns, from the left, are as in the reduced form but for the order of the rows. @param {Row[]} rows */
export function finishedColumns(rows) {
  /** @param {Row[]} all @param {number} count */
  const starts = (all, count) => String(all.map(({ entries }) => BigInt.asUintN(count, entries)).sort());
  return (
    upTo(pressCount).find((column) => starts(rows, column + 1) !== starts(reducedRows, column + 1)) ??
    pressCount
  );
}

/**
 * The next move towards the reduced form, and its pivot. The student's own pivot is kept if it will do. One
 * who has not kept the rows in order is told to swap only at the end.
 * @param {Row[]} rows @param {Entry | null} chosen
 * @returns {{pivot: Entry, operation: Addition | Swap} | null}
 */
export function nextMove(rows, chosen) {
  const [finished, sorted] = [finishedColumns(rows), stairs(rows)];
  const column = finished < pressCount ? finished : pivotPresses[sorted];
  if (column === undefined) return null;
  const [home, all] = [pivotPresses.indexOf(column), holders(rows, column)];
  const unused = all.filter((row) => leading(rows[row]) === column);
  const from =
    chosen?.column === column && unused.includes(chosen.row)
      ? chosen.row
      : unused.includes(home)
        ? home
        : unused[0];
  const to = all.filter((row) => row !== from).slice(0, 1);
  return {
    pivot: { row: from, column },
    operation:
      from !== home && sorted >= home ? { kind: "swap", from, to: home } : { kind: "add", column, from, to },
  };
}

/**
 * A column into which an addition puts back a 1, undoing work. The textbook's moves never do: they add a
 * row whose first 1 is the pivot, and only to rows that have that 1.
 * @param {Row[]} rows Before it. @param {Addition} addition
 */
export function spoiledColumn(rows, { column, from, to }) {
  const first = leading(rows[from]);
  const isFirstAlone = rows.filter((row) => leading(row) === first).length === 1;
  const wasCleared = (/** @type {number} */ other) =>
    other === column ||
    (other === first && isFirstAlone) ||
    (column !== first && holders(rows, other).length === 1);
  return to.flatMap((row) => ones(rows[from].entries & ~rows[row].entries)).find(wasCleared);
}

/** The rows from the top whose first 1 is where the reduced form has it. @param {Row[]} rows */
export const stairs = (rows) =>
  [...pivotPresses.map((column, row) => leading(rows[row]) === column), false].indexOf(false);
