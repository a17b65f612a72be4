// Judges a student's own row operations.
//
// A matrix has only one reduced form, so the recorded one recognises the end of any route. If the columns
// before c match it, those hold pivots in the first k rows; column c is then a pivot's too, or it would be
// the same sum of them as in the reduced form. So some row from k on has a 1 there, and there is always a hint.

/**
 * @typedef {{kind: "add", column: number, from: number, to: number[]}} Addition With its pivot's column.
 * @typedef {{kind: "swap", from: number, to: number}} Swap
 * @typedef {Addition | Swap | {kind: "restart"}} Operation
 * @typedef {{row: number, column: number}} Entry
 */

/** @param {Row[]} rows @param {Operation} operation */
function operate(rows, operation) {
  if (operation.kind === "add") return added(rows, operation.from, operation.to);
  return operation.kind === "swap" ? swapped(rows, operation.from, operation.to) : startRows;
}

/** The rows with a 1 in a column. @param {Row[]} rows @param {number} column */
const holders = (rows, column) => upTo(cellCount).filter((row) => has(rows[row].entries, column));

/** The column of a row's first 1. @param {Row} row @returns {number | undefined} */
const leading = (row) => ones(row.entries)[0];

/** For each row, the unknown of its first 1 if no other row has that. @param {Row[]} rows */
const decided = (rows) =>
  rows
    .map(leading)
    .map((column) => (column !== undefined && holders(rows, column).length === 1 ? column : undefined));

/** How many columns, from the left, are as in the reduced form. @param {Row[]} rows */
function finishedColumns(rows) {
  const different = rows.reduce((all, row, index) => all | (row.entries ^ reducedRows[index].entries), 0n);
  return ones(different)[0] ?? pressCount;
}

/**
 * The next move towards the reduced form, and its pivot. The student's own pivot is kept if it will do.
 * @param {Row[]} rows @param {Entry | null} chosen
 * @returns {{pivot: Entry, operation: Addition | Swap} | null}
 */
function nextMove(rows, chosen) {
  const column = finishedColumns(rows);
  if (column === pressCount) return null;
  const [home, all] = [pivotPresses.indexOf(column), holders(rows, column)];
  const unused = all.filter((row) => row >= home);
  const from = chosen?.column === column && unused.includes(chosen.row) ? chosen.row : unused[0];
  const to = all.filter((row) => row !== from).slice(0, 1);
  return {
    pivot: { row: from, column },
    operation: from === home ? { kind: "add", column, from, to } : { kind: "swap", from, to: home },
  };
}

/**
 * A column into which an addition puts back a 1, undoing work. The textbook's moves never do: they add a
 * row whose first 1 is the pivot, and only to rows that have that 1.
 * @param {Row[]} rows Before it. @param {Addition} addition
 */
function spoiledColumn(rows, { column, from, to }) {
  const first = leading(rows[from]);
  const isFirstAlone = rows.filter((row) => leading(row) === first).length === 1;
  const wasCleared = (/** @type {number} */ other) =>
    other === column ||
    (other === first && isFirstAlone) ||
    (column !== first && holders(rows, other).length === 1);
  return to.flatMap((row) => ones(rows[from].entries & ~rows[row].entries)).find(wasCleared);
}

/** The rows from the top whose first 1 is where the reduced form has it. @param {Row[]} rows */
const stairs = (rows) =>
  [...pivotPresses.map((column, row) => leading(rows[row]) === column), false].indexOf(false);
