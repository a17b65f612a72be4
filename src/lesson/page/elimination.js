// The elimination, watched or practised, beside a board that shows what an equation or an unknown stands for.

import { columnsOfA, has, lesson, ones, unit, weight } from "lesson/lesson.js";
import { buildMatrix, fillMatrix, keepOnScreen } from "lesson/matrix.js";
import { CELL, CELLS, cellName, cellsFigure, equation, pressName, prose, unknown } from "lesson/notation.js";
import { mountPractice } from "lesson/practice.js";
import { mountStepper } from "lesson/stepper.js";
import { byId, choose, classesOf, listed, onClick, say } from "page/dom.js";
/** @import { Vector } from "lesson/lesson.js" */
/** @import { Matrix, Pointer, Scene } from "lesson/matrix.js" */
/** @import { State, Update, View } from "lesson/state.js" */

/** @param {() => State} current @param {Update} update @returns {View} */
export function mountElimination(current, update) {
  /** @type {Scene} */
  let scene;
  const matrix = buildMatrix((pointer) => showPointer(matrix, pointer, scene, current()));
  const [stepper, practice] = [mountStepper(current, update), mountPractice(current, update, matrix)];
  onClick("watch", () => update({ isPractising: false }));
  onClick("practise", () => update({ isPractising: true }));

  /** @type {State | undefined} */
  let shown;
  return (state) => {
    const changed = (/** @type {(keyof State)[]} */ ...keys) =>
      keys.some((key) => shown?.[key] !== state[key]);
    const hasMoved = changed("step", "isPractising", "pivot", "isHinted");
    // Most updates are moves in the game, which leave these thousands of entries as they are.
    if (!hasMoved && !changed("start", "operations")) return;

    byId("elimination").classList.toggle("practising", state.isPractising);
    byId("stepper").hidden = state.isPractising;
    byId("practice").hidden = !state.isPractising;
    byId("caption").className = "";
    choose(byId("watch"), !state.isPractising);
    choose(byId("practise"), state.isPractising);
    scene = (state.isPractising ? practice : stepper)(state);
    fillMatrix(matrix, scene, state.start);
    showPointer(matrix, matrix.pointer, scene, state);
    if (hasMoved) {
      const isAtStart = scene.focus.column === undefined && !state.isPractising;
      const entry = matrix.reveal(isAtStart ? { row: 0 } : scene.focus);
      if (shown && scene.focus.column !== undefined) keepOnScreen(entry);
    }
    matrix.tellHidden();
    shown = state;
  };
}

/** Lights what is pointed at, beside the matrix and on the game. @param {Matrix} matrix @param {Pointer} pointer @param {Scene} scene @param {State} state */
function showPointer(matrix, pointer, { rows, focus, ending }, { start, isPractising }) {
  matrix.pointer = pointer;
  // A finger cannot hover, so the board follows the steps unless something else is pointed at.
  const isIdle = !isPractising && pointer.row === undefined && pointer.column === undefined;
  const { row, column } = isIdle ? focus : pointer;
  const summed = row === undefined ? 0n : rows[row].cells;
  const isAlone = (/** @type {number} */ cell) => summed === unit(cell);
  const isPressed = (/** @type {number} */ cell) => !lesson.hasButtons && cell === column;
  /** @param {Iterable<Element>} all @param {(index: number) => boolean} isPointed */
  const mark = (all, isPointed) =>
    [...all].forEach((one, index) => one.toggleAttribute("data-pointed", !isIdle && isPointed(index)));
  mark(matrix.labels, (index) => index === column);
  mark(
    matrix.body.map(({ stub }) => stub),
    (index) => index === row,
  );
  mark(document.querySelectorAll("#board button"), (cell) => isAlone(cell) || isPressed(cell));
  mark(document.querySelectorAll("#buttons button"), (press) => press === column);
  byId("matrix").querySelector("td[data-pointed]")?.removeAttribute("data-pointed");
  if (!isIdle && row !== undefined && column !== undefined)
    matrix.body[row].entries[column].setAttribute("data-pointed", "");

  const related = row === undefined && column !== undefined ? columnsOfA[column] : summed;
  const marks = (/** @type {number} */ cell) =>
    classesOf({ pointed: isAlone(cell), ringed: isPressed(cell), related: has(related, cell) });
  if (!lesson.isAlgebra)
    byId("pointed-board").replaceChildren(ending?.figure ?? cellsFigure("the start", start, marks));

  const sentences = ending
    ? []
    : lesson.isAlgebra
      ? sumOfRows(row, summed)
      : meaning({ row, column }, summed);
  const help = isPractising
    ? "By keyboard: arrows move in the matrix, Enter picks a pivot, A adds and S swaps."
    : lesson.isAlgebra
      ? "Point at an equation, or tap it, to see which of the given rows it is the sum of."
      : `Point at an equation or an unknown, or tap it, to see its ${CELLS} on the board.`;
  say("pointed", ...(sentences.length > 0 ? sentences : [help]));
}

/** @param {number | undefined} row @param {Vector} summed */
function sumOfRows(row, summed) {
  const numbers = listed(ones(summed).map((given) => String(given + 1)));
  return row === undefined
    ? []
    : [
        `${equation(row)} is ${weight(summed) === 1 ? "the given row" : "the sum of the given rows"} ${numbers}.`,
      ];
}

/** @param {Pointer} pointer @param {Vector} summed */
function meaning({ row, column }, summed) {
  const sentences = [];
  if (row !== undefined) {
    sentences.push(
      weight(summed) === 1
        ? `${equation(row)} is the equation of ${CELL} ${cellName(ones(summed)[0])}. `
        : `${equation(row)} is now the sum of the equations of the ${weight(summed)} dashed ${CELLS}. `,
    );
  }
  if (column !== undefined) {
    const reach = row === undefined ? `, which toggles the dashed ${CELLS}` : "";
    sentences.push(prose`${unknown(column)} is press ${pressName(column)}${reach}.`);
  }
  return sentences;
}
