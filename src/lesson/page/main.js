// Holds the state, and shows it in every widget and in the URL whenever it changes.

import { mountElimination } from "lesson/elimination.js";
import { mountGame } from "lesson/game.js";
import { has, lesson, targets } from "lesson/lesson.js";
import { showChase, showComparison, showParity } from "lesson/methods.js";
import { cellName, cellsFigure, phrase, recorded } from "lesson/notation.js";
import { mountSolutions } from "lesson/solutions.js";
import { partOf, readState, writeState } from "lesson/state.js";
import { byId, element } from "page/dom.js";
/** @import { Update, View } from "lesson/state.js" */
/** @import { Content } from "page/dom.js" */

/** The first few equations, and all of their right-hand sides as a board. @type {View} */
function showChange({ start }) {
  /** @param {string} tag @param {Content[]} cells */
  const row = (tag, ...cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const equations = lesson.leftSides.map((left, cell) => {
    const sides = lesson.goals.flatMap(({ name }, goal) => {
      const digit = String(Number(has(start ^ targets[goal], cell)));
      return [goal > 0 ? ", " : "", targets.length > 1 ? phrase("side_for", { digit, goal: name }) : digit];
    });
    return row("td", cellName(cell), element("span", "", recorded(left), " = ", ...sides));
  });
  const boards = lesson.goals.map(({ side }, goal) =>
    cellsFigure(phrase("side_caption", { side }), start ^ targets[goal]),
  );
  byId("change").replaceChildren(
    element("table", "facts", row("th", phrase("cell_header"), phrase("equation_header")), ...equations),
    element("div", "figures", ...boards),
  );
}

function main() {
  let state = readState(location.hash);
  const current = () => state;
  /** @type {Update} */
  const update = (changes) => {
    state = { ...state, ...changes };
    views.forEach((view) => view(state));
    try {
      history.replaceState(null, "", writeState(state));
    } catch {
      // Sandboxed frames refuse, and so does Safari after many quick changes. The page works anyway.
    }
  };
  const views = (lesson.isAlgebra ? [mountElimination] : [mountGame, mountElimination, mountSolutions]).map(
    (mount) => mount(current, update),
  );
  const passive = { change: showChange, parity: showParity, chase: showChase, comparison: showComparison };
  views.push(...Object.entries(passive).flatMap(([id, view]) => (document.getElementById(id) ? [view] : [])));

  addEventListener("hashchange", () => {
    update(readState(location.hash));
    partOf(state)?.scrollIntoView();
  });
  views.forEach((view) => view(state));
  partOf(state)?.scrollIntoView();
}

main();
