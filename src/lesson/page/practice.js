// Practice: the student chooses each pivot and row operation, and is told how it went.

import { firstSolution, rightSide, startRows } from "lesson/algebra.js";
import {
  decided,
  finishedColumns,
  holders,
  leading,
  nextMove,
  operate,
  spoiledColumn,
  stairs,
} from "lesson/coach.js";
import { freePresses, has, lesson, ones, pivotPresses, pressCount, targets } from "lesson/lesson.js";
import {
  cellsFigure,
  equation,
  listUnknowns,
  phrase,
  pressName,
  pressesFigure,
  prose,
  unknown,
} from "lesson/notation.js";
import { byId, classesOf, counted, enable, listed, onClick, say } from "page/dom.js";
/** @import { Row } from "lesson/algebra.js" */
/** @import { Addition, Entry, Operation, Swap } from "lesson/coach.js" */
/** @import { Vector } from "lesson/lesson.js" */
/** @import { Ending, Matrix, Pointer, Scene } from "lesson/matrix.js" */
/** @import { State, Update } from "lesson/state.js" */

/** @param {() => State} current @param {Update} update @param {Matrix} matrix @returns {(state: State) => Scene} */
export function mountPractice(current, update, matrix) {
  const rowsNow = () => current().operations.reduce(operate, startRows);
  /** @param {Operation} operation @param {Entry | null} pivot */
  const make = (operation, pivot) =>
    update({ operations: [...current().operations, operation], pivot, isHinted: false });

  /** @param {Pointer} pointer */
  const pick = ({ row, column }) => {
    if (!current().isPractising || row === undefined || column === undefined) return;
    if (has(rowsNow()[row].entries, column)) update({ pivot: { row, column }, isHinted: false });
    else say("caption", "That is a 0. A pivot must be a 1.");
  };
  /** @param {"add" | "swap"} kind @param {number | undefined} row */
  const act = (kind, row) => {
    const { isPractising, pivot } = current();
    if (!isPractising || !pivot || row === undefined || row === pivot.row) return;
    if (kind === "add") make({ kind, column: pivot.column, from: pivot.row, to: [row] }, pivot);
    else make({ kind, from: pivot.row, to: row }, { ...pivot, row });
  };
  /** The other rows with a 1 in the pivot's column. @param {Row[]} rows @param {Entry | null} pivot */
  const crowd = (rows, pivot) =>
    pivot ? holders(rows, pivot.column).filter((row) => row !== pivot.row) : [];

  matrix.body.forEach(({ add, swap }, row) => {
    add.addEventListener("click", () => act("add", row));
    swap.addEventListener("click", () => act("swap", row));
  });
  byId("matrix-frame").addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement) return;
    // An entry may be too narrow for a finger, so an equation's name stands for its first 1.
    const { row, column } = matrix.under(event);
    pick({ row, column: column ?? (row === undefined ? undefined : leading(rowsNow()[row])) });
  });
  byId("matrix-frame").addEventListener("keydown", (event) => {
    if (!current().isPractising || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "enter" || key === " ") pick(matrix.pointer);
    else if (key === "a" || key === "s") act(key === "a" ? "add" : "swap", matrix.pointer.row);
    else return;
    event.preventDefault();
  });
  onClick("sweep", () => {
    const { pivot } = current();
    if (pivot)
      make({ kind: "add", column: pivot.column, from: pivot.row, to: crowd(rowsNow(), pivot) }, pivot);
  });
  onClick("take-back", () => {
    const last = current().operations.at(-1);
    const pivot = last?.kind === "add" ? { row: last.from, column: last.column } : null;
    update({ operations: current().operations.slice(0, -1), pivot, isHinted: false });
  });
  onClick("start-over", () => make({ kind: "restart" }, null));
  onClick("coach", () => update({ pivot: nextMove(rowsNow(), current().pivot)?.pivot, isHinted: true }));

  return ({ start, operations, pivot, isHinted }) => {
    const [before, last] = [operations.slice(0, -1).reduce(operate, startRows), operations.at(-1)];
    const rows = last ? operate(before, last) : before;
    const next = nextMove(rows, pivot);
    const advised = isHinted ? next?.operation : undefined;
    matrix.body.forEach((line, row) => {
      for (const kind of /** @type {const} */ (["add", "swap"])) {
        const label = `${kind === "add" ? "Add" : "Swap"} ${equation(pivot?.row ?? 0)} ${kind === "add" ? "to" : "with"}`;
        line[kind].title = line[kind].ariaLabel = `${label} ${equation(row)}`;
        line[kind].className = classesOf({
          idle: !pivot || pivot.row === row,
          advised: advised?.kind === kind && [advised.to].flat().includes(row),
        });
      }
    });
    enable("sweep", crowd(rows, pivot).length > 0);
    enable("take-back", last !== undefined);
    enable("start-over", rows !== startRows);
    enable("coach", next !== null);
    say("finished", `${finishedColumns(rows)} of ${counted(pressCount, "column")} finished`);

    // A move is reported until the student turns to another pivot.
    const isFresh = last && last.kind !== "restart" && !isHinted && isAbout(last, pivot);
    const setback = isFresh ? setbackOf(before, last) : null;
    const ending = finishedColumns(rows) === pressCount ? endingOf(rows, start) : undefined;
    const unsorted = "Every column is finished. Swaps would only put the equations in order. ";
    byId("caption").className = classesOf({ setback: setback !== null, success: ending !== undefined });
    if (advised && next) say("caption", hintFor(advised, next.pivot));
    else if (ending && !setback)
      say("caption", next ? unsorted : prose`${phrase("reduced")} ${tally(operations)} `, ending.words);
    else say("caption", isFresh ? `${described(last)} ` : "", setback ?? prompt(rows, pivot));
    const changed = isFresh && last.kind === "add" ? last.to : [];
    return { rows, focus: pivot ?? {}, changed, decides: decided(rows), ending };
  };

  /** @param {Row[]} rows @param {Entry | null} pivot */
  function prompt(rows, pivot) {
    if (!pivot) return "Choose a 1 in the matrix to be the pivot, or an equation's name for its first 1.";
    const [name, x] = [equation(pivot.row), unknown(pivot.column)];
    return crowd(rows, pivot).length > 0
      ? prose`The pivot is ${x} in ${name}. Use + to add ${name} to an equation, or ⇅ to swap them.`
      : prose`The pivot ${x} is alone in its column. Choose the next pivot, or swap ${name} up to keep the equations in order.`;
  }
}

/** @param {Addition | Swap} operation @param {Entry | null} pivot */
const isAbout = (operation, pivot) =>
  operation.kind === "add"
    ? operation.from === pivot?.row && operation.column === pivot.column
    : operation.to === pivot?.row;

/** @param {Addition | Swap} operation */
const described = (operation) =>
  operation.kind === "add"
    ? `Added ${equation(operation.from)} to ${listed(operation.to.map(equation))}.`
    : `Swapped ${equation(operation.from)} with ${equation(operation.to)}.`;

/** @param {Row[]} before @param {Addition | Swap} operation */
function setbackOf(before, operation) {
  if (operation.kind === "swap") {
    const kept = stairs(operate(before, operation));
    const isLoss = kept < stairs(before);
    return isLoss
      ? prose`That undoes progress: ${equation(kept)} was in its place, starting with ${unknown(pivotPresses[kept])}.`
      : null;
  }
  const column = spoiledColumn(before, operation);
  return column === undefined
    ? null
    : prose`That undoes progress: it puts a 1 back in the column of ${unknown(column)}.`;
}

/** @param {Addition | Swap} operation @param {Entry} pivot */
function hintFor(operation, { row, column }) {
  const lead = prose`${unknown(column)} comes next, and its pivot can be in ${equation(row)}.`;
  return operation.kind === "add"
    ? prose`${lead} Add ${equation(row)} to ${equation(operation.to[0])}, which has a 1 there too.`
    : prose`${lead} Swap ${equation(row)} up to ${equation(operation.to)}.`;
}

/**
 * How to read the answer off finished rows. Only A has one reduced form: with no solution, the right-hand sides
 * depend on the route.
 * @param {Row[]} rows @param {Vector} start @returns {Ending}
 */
function endingOf(rows, start) {
  if (targets.length === 0) {
    const are = freePresses.length === 1 ? "is" : "are";
    const free =
      freePresses.length > 0 ? prose`${listUnknowns(freePresses)} ${are} free.` : "no unknown is free.";
    return { words: prose`There are ${counted(pivotPresses.length, "pivot")}, and ${free}` };
  }
  const isImpossible = (/** @type {Row} */ row, /** @type {Vector} */ target) =>
    row.entries === 0n && rightSide(row, start ^ target);
  const goal = Math.max(
    0,
    targets.findIndex((target) => !rows.some((row) => isImpossible(row, target))),
  );
  const [change, { name, side }] = [start ^ targets[goal], lesson.goals[goal]];
  const row = rows.findIndex((row) => isImpossible(row, targets[goal]));
  if (row >= 0) {
    const outcome = lesson.isAlgebra ? "the system is inconsistent" : `${name} cannot be reached`;
    const marks = (/** @type {number} */ cell) => classesOf({ marked: has(rows[row].cells, cell) });
    return {
      words: `Your ${equation(row)} reads 0\u00a0=\u00a01, so ${outcome}. Another route may show that in another equation.`,
      figure: cellsFigure("its certificate", start, marks),
    };
  }
  const made = firstSolution(change);
  const free = freePresses.length > 0 ? "Set the free unknowns to 0. " : "";
  const names = lesson.isAlgebra ? listUnknowns(ones(made)) : listed(ones(made).map(pressName));
  const reading = made === 0n ? "here none does" : prose`${lesson.isAlgebra ? "" : "press "}${names}`;
  return {
    words: prose`${free}Each equation with 1 in column ${side} makes its pivot's unknown 1: ${reading}.`,
    figure: pressesFigure("your solution", made),
  };
}

/** @param {Operation[]} operations */
function tally(operations) {
  const since = operations.slice(operations.map(({ kind }) => kind).lastIndexOf("restart") + 1);
  const own = since.flatMap((operation) => (operation.kind === "restart" ? [] : operation.to)).length;
  const recordedCount = lesson.pivots.reduce(
    (count, pivot) => count + (pivot ? pivot.addedTo.length + Number(pivot.row !== pivot.foundIn) : 0),
    0,
  );
  return `You took ${counted(own, "operation")}, and the worked steps take ${recordedCount}.`;
}
