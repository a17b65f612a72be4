// The recorded elimination, a stage at a time.

import { replay } from "lesson/algebra.js";
import { lesson, pivotPresses, pressCount } from "lesson/lesson.js";
import { phrase, recorded } from "lesson/notation.js";
import { byId, enable, onClick, say } from "page/dom.js";
/** @import { Scene } from "lesson/matrix.js" */
/** @import { State, Update } from "lesson/state.js" */

/** @param {() => State} current @param {Update} update @returns {(state: State) => Scene} */
export function mountStepper(current, update) {
  const ends = [0, ...lesson.stageEnds];
  const slider = /** @type {HTMLInputElement} */ (byId("step"));
  slider.max = String(pressCount);
  slider.addEventListener("input", () => update({ step: slider.valueAsNumber }));
  onClick("first", () => update({ step: 0 }));
  onClick("back", () => update({ step: Math.max(...ends.filter((end) => end < current().step)) }));
  onClick("next", () => update({ step: Math.min(...ends.filter((end) => end > current().step)) }));
  onClick("last", () => update({ step: pressCount }));

  return ({ step }) => {
    slider.value = String(step);
    for (const id of ["first", "back"]) enable(id, step > 0);
    for (const id of ["next", "last"]) enable(id, step < pressCount);
    say("step-count", `${step} of ${pressCount}`);
    say("caption", step > 0 ? recorded(lesson.captions[step - 1]) : phrase("start_step"));
    const pivot = lesson.pivots[step - 1];
    return {
      rows: replay(step),
      focus: step > 0 ? { row: pivot?.row, column: step - 1 } : {},
      changed: pivot?.addedTo ?? [],
      decides: pivotPresses.filter((press) => press < step),
    };
  };
}
