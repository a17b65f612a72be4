// The first solution with quiet patterns to toggle, or the certificate.

import {
  answerFor,
  closestFor,
  contradiction,
  firstSolution,
  isProven,
  reducedRows,
} from "lesson/algebra.js";
import { freePresses, has, lesson, ones, quietPatterns, sum, targets, unit, weight } from "lesson/lesson.js";
import {
  CELL,
  cellsFigure,
  equation,
  listUnknowns,
  phrase,
  pressName,
  pressesFigure,
  prose,
} from "lesson/notation.js";
import { byId, choose, classesOf, counted, element, listed, onClick, say } from "page/dom.js";
/** @import { Answer, Row } from "lesson/algebra.js" */
/** @import { Vector } from "lesson/lesson.js" */
/** @import { State, Update, View } from "lesson/state.js" */
/** @import { Content } from "page/dom.js" */

/** @param {() => State} current @param {Update} update @returns {View} */
export function mountSolutions(current, update) {
  const patterns = quietPatterns.map((pattern, index) => {
    const button = element("button", "pattern", pressesFigure(`q${index + 1}`, pattern));
    button.setAttribute("aria-label", `Add quiet pattern q${index + 1}`);
    button.addEventListener("click", () => update({ quiet: current().quiet ^ unit(index) }));
    return button;
  });
  const goals = lesson.goals.map(({ name, side }, goal) => {
    const button = element("button", "", `To ${name}: column ${side}`);
    button.addEventListener("click", () => update({ goal }));
    return button;
  });
  byId("patterns").append(...patterns);
  byId("goals").append(...goals);
  byId("goals").hidden = goals.length === 1;
  onClick("lightest", () => {
    const answer = answerFor(current().start);
    if (!answer) return;
    update({ goal: answer.goal, quiet: patternsIn(answer.presses) });
  });

  return ({ start, goal, quiet }) => {
    const change = start ^ targets[goal];
    const impossible = contradiction(change);
    patterns.forEach((button, index) => choose(button, has(quiet, index)));
    goals.forEach((button, index) => choose(button, index === goal));
    byId("mixer").hidden = impossible !== undefined || patterns.length === 0;
    const shown = impossible
      ? null
      : ones(quiet).reduce((total, index) => total ^ quietPatterns[index], firstSolution(change));
    if (impossible) showCertificate(impossible, change, lesson.goals[goal].side);
    else showSolution(firstSolution(change), shown ?? 0n);

    // The verdict names the solution on show if that will do, and otherwise has a picture of its own.
    const best = answerFor(start);
    const isShown = best && shown !== null && weight(shown) === weight(best.presses);
    const answer = isShown ? { ...best, goal, presses: shown } : best;
    const caption = () => phrase(best && isProven(best) ? "shortest_caption" : "unproven_caption");
    byId("shortest").replaceChildren(...(best && !isShown ? [pressesFigure(caption(), best.presses)] : []));
    byId("closest").replaceChildren(...(best ? [] : closest(start)));
    say("verdict", ...(answer ? verdict(answer, answer.goal === goal) : [phrase("no_solution")]));
  };
}

/** @param {Vector} start */
function closest(start) {
  const { left, presses, floor } = closestFor(start);
  const made = { count: counted(weight(presses), "press"), presses: listed(ones(presses).map(pressName)) };
  const values = {
    left: counted(weight(left), CELL),
    presses: phrase(presses === 0n ? "no_presses" : "answer", made),
    floor,
  };
  return [
    element("p", "", phrase(floor < weight(left) ? "closest_found" : "closest", values)),
    element(
      "div",
      "figures",
      pressesFigure(phrase("closest_caption"), presses),
      cellsFigure(phrase("left_caption"), left),
    ),
  ];
}

/** Each quiet pattern has a free press of its own, which tells whether a solution includes it. @param {Vector} presses */
const patternsIn = (presses) =>
  sum(freePresses.flatMap((press, index) => (has(presses, press) ? [unit(index)] : [])));

/** @param {Vector} presses */
const patternNames = (presses) => ones(patternsIn(presses)).map((index) => `q${index + 1}`);

/** @param {Row} row @param {Vector} change @param {string} side */
function showCertificate(row, change, side) {
  const [count, odd] = [weight(row.cells), weight(row.cells & change)];
  const values = { equation: equation(reducedRows.indexOf(row)), count, odd };
  say("reading", phrase(count === 1 ? "lone_contradiction" : "contradiction", values));
  const marks = (/** @type {number} */ cell) => classesOf({ marked: has(row.cells, cell) });
  byId("solution").replaceChildren(cellsFigure(phrase("certificate_caption", { side }), change, marks));
}

/** @param {Vector} first @param {Vector} presses */
function showSolution(first, presses) {
  const values = { unknowns: listUnknowns(ones(first)), weight: weight(first) };
  const others =
    quietPatterns.length === 0
      ? phrase("only_solution")
      : `Toggle the quiet patterns to reach any of the ${counted(unit(quietPatterns.length), "solution")}.`;
  say("reading", phrase(first === 0n ? "empty_first_solution" : "first_solution", values), " ", others);
  const caption = prose`${phrase("first_caption")}${patternNames(presses)
    .map((name) => ` + ${name}`)
    .join("")}`;
  const tally = element("output", "tally", "weight ", element("b", "", String(weight(presses))));
  byId("solution").replaceChildren(pressesFigure(caption, presses), tally);
}

/** @param {Answer} found @param {boolean} isGoalShown Whether its first solution is the one above. @returns {Content[]} */
function verdict(found, isGoalShown) {
  const goal = lesson.goals[found.goal].name;
  if (found.presses === 0n) return [phrase("already_solved", { goal })];
  const [count, presses] = [
    counted(weight(found.presses), "press"),
    listed(ones(found.presses).map(pressName)),
  ];
  const answer = phrase(targets.length > 1 ? "answer_reaching" : "answer", { count, presses, goal });
  const kind = found.ties === null ? "shortest_of_some" : found.ties === 1 ? "shortest" : "shortest_of";
  const values = { answer, ties: found.ties ?? 0, floor: counted(found.floor, "press") };
  const patterns = listed(patternNames(found.presses));
  const recipe =
    quietPatterns.length === 0 || !isGoalShown
      ? []
      : [" ", phrase(patterns ? "is_first_plus" : "is_first", { patterns })];
  return [phrase(isProven(found) ? kind : "unproven", values), ...recipe];
}
