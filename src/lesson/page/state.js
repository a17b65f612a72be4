// All that the student has done, kept in the URL so that a link brings it back.

import { startRows } from "lesson/algebra.js";
import { operate } from "lesson/coach.js";
import {
  cellCount,
  fromDigits,
  has,
  lesson,
  originalStart,
  pressCount,
  quietPatterns,
  targets,
  toDigits,
} from "lesson/lesson.js";
import { byId } from "page/dom.js";
/** @import { Entry, Operation } from "lesson/coach.js" */
/** @import { Vector } from "lesson/lesson.js" */

/**
 * @typedef {object} State
 * @property {Vector} start
 * @property {number[]} moves The presses made since the start, in order.
 * @property {Mode} mode
 * @property {number} step Steps of the elimination that are done.
 * @property {boolean} isPractising Whether the matrix is the student's, and not the recorded one.
 * @property {Operation[]} operations The student's.
 * @property {Entry | null} pivot The student's.
 * @property {boolean} isHinted Whether the student has asked for the next operation.
 * @property {number} goal The end state whose solutions are shown.
 * @property {Vector} quiet The quiet patterns added to its first solution.
 *
 * @typedef {"play" | "hint" | "solution" | "edit"} Mode
 * @typedef {(changes: Partial<State>) => void} Update
 * @typedef {(state: State) => void} View
 */

/** @type {Mode[]} */
const MODES = ["play", "hint", "solution", "edit"];
const FIRST_STEP = lesson.isBrief ? pressCount : 0;

/** The numbers in a list that counts from 1, unless one is not up to `most`. @param {string[]} words @param {number} most */
function indices(words, most) {
  const areValid = words.every((word) => /^\d+$/.test(word) && 1 <= Number(word) && Number(word) <= most);
  return areValid ? words.map((word) => Number(word) - 1) : null;
}

/** @param {string} text @returns {Operation | null} */
function readOperation(text) {
  const [kind, ...words] = text.split("-");
  const [column] = (kind === "add" && indices(words.splice(0, 1), pressCount)) || [];
  const [from, ...to] = indices(words, cellCount) ?? [];
  if (text === "restart") return { kind: "restart" };
  if (to.length === 0 || to.includes(from)) return null;
  if (kind === "swap" && to.length === 1) return { kind, from, to: to[0] };
  return column === undefined ? null : { kind: "add", column, from, to };
}

/** @param {Operation} operation */
function writeOperation(operation) {
  const column = operation.kind === "add" ? [operation.column] : [];
  const rows = operation.kind === "restart" ? [] : [operation.from, operation.to].flat();
  return [operation.kind, ...[...column, ...rows].map((index) => index + 1)].join("-");
}

/** Each part that is missing or damaged gets its default. @param {string} hash @returns {State} */
export function readState(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  /** @param {string} key @param {number} length @param {Vector} fallback */
  const vector = (key, length, fallback) => {
    const digits = parts.get(key) ?? "";
    return digits.length === length && /^[01]+$/.test(digits) ? fromDigits(digits) : fallback;
  };
  /** @param {string} key @param {number} most @param {number} fallback */
  const number = (key, most, fallback) =>
    /^\d+$/.test(parts.get(key) ?? "") && Number(parts.get(key)) <= most ? Number(parts.get(key)) : fallback;
  const list = (/** @type {string} */ key) => parts.get(key)?.split(".") ?? [];

  const read = list("operations").map(readOperation);
  const operations = read.every((operation) => operation !== null) ? read : [];
  const [row, column] = indices(parts.get("pivot")?.split("-") ?? [], Math.max(cellCount, pressCount)) ?? [];
  const isPivot =
    column !== undefined && has(operations.reduce(operate, startRows)[row]?.entries ?? 0n, column);
  return {
    start: lesson.isAlgebra ? originalStart : vector("start", cellCount, originalStart),
    moves: indices(list("moves"), pressCount) ?? [],
    mode: MODES.find((known) => known === parts.get("mode")) ?? "play",
    step: number("step", pressCount, FIRST_STEP),
    isPractising: parts.get("practice") === "1",
    operations,
    pivot: isPivot ? { row, column } : null,
    isHinted: false,
    goal: number("goal", targets.length - 1, 0),
    quiet: vector("quiet", quietPatterns.length, 0n),
  };
}

/** Defaults are left out. @param {State} state */
export function writeState({ start, moves, mode, step, isPractising, operations, pivot, goal, quiet }) {
  const parts = [
    start !== originalStart && `start=${toDigits(start, cellCount)}`,
    moves.length > 0 && `moves=${moves.map((move) => move + 1).join(".")}`,
    mode !== "play" && `mode=${mode}`,
    step !== FIRST_STEP && `step=${step}`,
    isPractising && "practice=1",
    operations.length > 0 && `operations=${operations.map(writeOperation).join(".")}`,
    pivot && `pivot=${pivot.row + 1}-${pivot.column + 1}`,
    goal > 0 && `goal=${goal}`,
    quiet !== 0n && `quiet=${toDigits(quiet, quietPatterns.length)}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

/** The part of the page that a link is about. @param {State} state */
export function partOf({ step, isPractising, goal, quiet }) {
  if (isPractising || step !== FIRST_STEP) return byId("elimination");
  return goal > 0 || quiet !== 0n ? document.getElementById("solutions") : null;
}
