// Other methods, tried on the student's start: the parity trick, light chasing and breadth-first search.

import { answerFor, effect, isProven } from "lesson/algebra.js";
import { columnsOfA, has, lesson, ones, sum, targets, unit, weight } from "lesson/lesson.js";
import { cellsFigure, phrase, pressName, pressesFigure, recorded } from "lesson/notation.js";
import { byId, counted, element, listed } from "page/dom.js";
/** @import { Answer } from "lesson/algebra.js" */
/** @import { Vector } from "lesson/lesson.js" */
/** @import { View } from "lesson/state.js" */
/** @import { Content } from "page/dom.js" */

/**
 * Shows how a method does.
 * @param {string} id @param {string} sentence The name of its phrase. @param {Vector} start
 * @param {(change: Vector) => {presses: Vector, figure: HTMLElement}} method
 * @param {(answer: Answer | null) => Content[]} remedy What to say if it falls short.
 */
function showAttempt(id, sentence, start, method, remedy = () => []) {
  const answer = answerFor(start);
  const goal = answer?.goal ?? 0;
  const change = start ^ targets[goal];
  const { presses, figure } = method(change);
  const [wrong, fewest] = [change ^ effect(presses), weight(answer?.presses ?? presses)];
  const result =
    wrong === 0n
      ? phrase(fewest < weight(presses) ? "arrives_late" : "arrives", { fewest })
      : phrase("falls_short", { cells: counted(weight(wrong), "cell") });
  const values = { goal: lesson.goals[goal].name, presses: counted(weight(presses), "press"), result };
  const left = wrong === 0n ? [] : [cellsFigure(phrase("left_caption"), wrong)];
  byId(id).replaceChildren(
    element("p", "", phrase(sentence, values), ...(wrong === 0n ? [] : remedy(answer))),
    element("div", "figures", cellsFigure(phrase("change_caption"), change), figure, ...left),
  );
}

/** @type {View} */
export const showParity = ({ start }) =>
  showAttempt("parity", "trick", start, (change) => {
    // A is symmetric here, so its columns are the crosses.
    const count = (/** @type {number} */ cell) => String(weight(columnsOfA[cell] & change));
    return {
      presses: effect(change),
      figure: pressesFigure(phrase("counts_caption"), effect(change), count),
    };
  });

/** @type {View} */
export function showChase({ start }) {
  const chase = (/** @type {Vector} */ change) => {
    let [presses, left] = [0n, change];
    for (const [cell, press] of lesson.menders) {
      if (has(left, cell)) [presses, left] = [presses ^ unit(press), left ^ columnsOfA[press]];
    }
    return { presses, figure: pressesFigure(phrase("chase_caption"), presses) };
  };
  showAttempt("chase", "chase", start, chase, (answer) => {
    const opening = (answer?.presses ?? 0n) & ~sum(lesson.menders.map(([, press]) => unit(press)));
    return [
      " ",
      phrase(answer ? "openers" : "no_openers", { presses: listed(ones(opening).map(pressName)) }),
    ];
  });
}

/** @type {View} */
export function showComparison({ start }) {
  if (!lesson.comparisons) return;
  const [answer, { proven, unproven, unsolvable }] = [answerFor(start), lesson.comparisons];
  const table = !answer ? unsolvable : isProven(answer) ? proven[weight(answer.presses)] : unproven;
  byId("comparison").replaceChildren(recorded(table));
}
