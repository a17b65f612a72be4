// The playable board: presses, undo, hints, the solution, and editing the start.

import { answerAfter, answerFor, closestFor, contradiction, effect, isProven } from "lesson/algebra.js";
import {
  columnsOfA,
  has,
  lesson,
  ones,
  originalStart,
  pressCount,
  sum,
  targets,
  unit,
  weight,
} from "lesson/lesson.js";
import { CELL, CELLS, cellName, cellsFigure, pressName } from "lesson/notation.js";
import { paint, playableBoard } from "page/board.js";
import { byId, choose, classesOf, counted, element, enable, listed, onClick, say, upTo } from "page/dom.js";
/** @import { Answer } from "lesson/algebra.js" */
/** @import { Vector } from "lesson/lesson.js" */
/** @import { State, Update, View } from "lesson/state.js" */

/** What Undo brings back. @typedef {Pick<State, "start" | "moves" | "goal" | "quiet">} Position */

/** @param {() => State} current @param {Update} update @returns {View} */
export function mountGame(current, update) {
  const cells = playableBoard(byId("board"), lesson.cellLayout);
  const buttons = lesson.hasButtons
    ? upTo(pressCount).map((press) => element("button", "", pressName(press)))
    : [];
  byId("buttons").append(...buttons);
  if (targets.length === 1 && targets[0] !== 0n) byId("target").append(cellsFigure("target", targets[0]));

  /** The positions before each change made here. A link's moves come before them. @type {Position[]} */
  const past = [];
  addEventListener("hashchange", () => (past.length = 0));
  /** A hint is for one move, but the solution stays on show. @param {Partial<Position>} changes */
  const show = (changes) => update({ ...changes, mode: current().mode === "hint" ? "play" : current().mode });
  /** @param {Partial<Position>} changes */
  const change = (changes) => {
    const { start, moves, goal, quiet } = current();
    past.push({ start, moves, goal, quiet });
    show(changes);
  };
  /** @param {number} press */
  const play = (press) => change({ moves: [...current().moves, press] });
  const restart = () => current().moves.length > 0 && change({ moves: [] });
  /** Begins a game. Quiet patterns hold only for the start that they were chosen for. @param {Vector} start */
  const edit = (start) =>
    start === current().start ? restart() : change({ start, moves: [], goal: 0, quiet: 0n });

  cells.forEach((button, cell) =>
    button.addEventListener("click", () => {
      if (current().mode === "edit") edit(current().start ^ unit(cell));
      else if (!lesson.hasButtons) play(cell);
    }),
  );
  buttons.forEach((button, press) => button.addEventListener("click", () => play(press)));
  /** The editor shows no presses, so there Undo takes back only edits. */
  const lastEdit = () => past.map(({ start }) => start !== current().start).lastIndexOf(true);
  onClick("undo", () => {
    if (current().mode === "edit") past.length = lastEdit() + 1;
    const before = past.pop() ?? { ...current(), moves: current().moves.slice(0, -1) };
    show(before.start === current().start ? { moves: before.moves } : before);
  });
  onClick("restart", restart);
  onClick("hint", () => update({ mode: "hint" }));
  onClick("reveal", () => update({ mode: current().mode === "solution" ? "play" : "solution" }));
  onClick("edit", () => update({ mode: current().mode === "edit" ? "play" : "edit" }));
  onClick("clear", () => edit(0n));
  onClick("original", () => edit(originalStart));
  onClick("shuffle", () => edit(randomStart()));
  enable("shuffle", canBeUnsolved());

  /** @type {{start: Vector, made: Vector, answer: Answer | null} | undefined} */
  let last;
  return (state) => {
    const { start, moves, mode } = state;
    const isEditing = mode === "edit";
    const made = isEditing ? 0n : sum(moves.map(unit));
    const board = start ^ effect(made);
    if (last?.start !== start || made === 0n) last = { start, made: 0n, answer: answerFor(start) };
    const answer = answerAfter(board, last.answer, last.made ^ made);
    last = { start, made, answer };

    const helping = mode === "hint" || mode === "solution";
    const advised = helping && answer ? ones(answer.presses).slice(0, mode === "hint" ? 1 : undefined) : [];
    const certificate =
      (helping || isEditing) && !answer ? (contradiction(board ^ targets[0])?.cells ?? 0n) : 0n;
    cells.forEach((button, cell) => {
      const [on, marked] = [has(board, cell), has(certificate, cell)];
      const ringed = !lesson.hasButtons && advised.includes(cell);
      paint(button, { on, marks: classesOf({ ringed, marked }) });
      const remark = ringed ? ", press this" : marked ? ", in the certificate" : "";
      button.setAttribute(
        "aria-label",
        `${lesson.isGraph ? "Vertex" : "Cell"} ${cellName(cell)}, ${on ? "on" : "off"}${remark}`,
      );
      button.toggleAttribute("disabled", lesson.hasButtons && !isEditing);
    });
    buttons.forEach((button, press) => button.classList.toggle("advised", advised.includes(press)));

    const solved = targets.includes(board);
    byId("game").classList.toggle("editing", isEditing);
    for (const id of ["restart", "hint", "reveal"]) byId(id).hidden = isEditing;
    for (const id of ["clear", "shuffle", "original"]) byId(id).hidden = !isEditing;
    byId("buttons").hidden = isEditing || !lesson.hasButtons;
    say("edit", isEditing ? "Done" : "Edit the start");
    byId("edit").classList.toggle("primary", isEditing);
    choose(byId("reveal"), mode === "solution");
    enable("undo", isEditing ? lastEdit() >= 0 : past.length > 0 || moves.length > 0);
    enable("restart", moves.length > 0);
    enable("hint", !solved);
    const score = counted(moves.length, "press");
    say("score", isEditing ? "Editing the start" : solved ? `Solved in ${score}` : `${score} made`);
    say("advice", advice(state, board, answer));
  };
}

/** Whether some press leads away from every goal. */
const canBeUnsolved = () => columnsOfA.some((toggled) => !targets.includes(targets[0] ^ toggled));

/** A start that has a solution and needs one. At least half of all sets of presses make such a start. @returns {Vector} */
function randomStart() {
  const presses = upTo(pressCount).filter(() => Math.random() < 0.5);
  const start = targets[0] ^ effect(sum(presses.map(unit)));
  return targets.includes(start) ? randomStart() : start;
}

/** Presses change nothing about how close a start can come. @param {Vector} start @param {Vector} board */
function refutation(start, board) {
  const marked = weight((contradiction(board ^ targets[0])?.cells ?? 0n) & (board ^ targets[0]));
  const other = targets.length > 1 ? ` Section 4 rules out ${lesson.goals[1].name} too.` : "";
  const { left, floor } = closestFor(start);
  const closest = floor < weight(left) ? "The closest end found" : "The closest end";
  return (
    `It has no solution. Every press toggles an even number of the marked ${CELLS}, but ${marked} of them must ` +
    `change to reach ${lesson.goals[0].name}.${other} ${closest} leaves ${counted(weight(left), CELL)} wrong.`
  );
}

/** @param {State} state @param {Vector} board @param {Answer | null} answer */
function advice({ start, moves, mode }, board, answer) {
  if (mode === "edit") {
    const outlook = answer
      ? `This start can be solved in ${counted(weight(answer.presses), "press")}.`
      : refutation(start, board);
    return `Choose a ${CELL} to toggle it alone. The lesson below follows. ${outlook}`;
  }
  if (targets.includes(board)) {
    const best = answerFor(start);
    if (best && moves.length <= best.floor) return "No solution is shorter.";
    const fewest = best ? weight(best.presses) : moves.length;
    return fewest < moves.length ? `It can be done in ${fewest}.` : "No shorter solution was found.";
  }
  if (mode === "play") {
    const goals = lesson.goals.map((goal) => goal.name).join(" or ");
    return `Press ${lesson.hasButtons ? "the buttons" : CELLS} to reach ${goals}.`;
  }
  if (!answer) return refutation(start, board);
  const presses = ones(answer.presses).map(pressName);
  const way = isProven(answer) ? "The shortest way" : "The best way found, not proven shortest,";
  const length = `${way} from here takes ${counted(presses.length, "press")}`;
  return mode === "hint" ? `Try ${presses[0]}. ${length}.` : `${length}: ${listed(presses)}.`;
}
