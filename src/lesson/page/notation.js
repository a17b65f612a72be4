// How the page names and draws the parts of its puzzle, as notation.rs does for the other formats.

import { cellCount, has, lesson, ones, pressCount } from "lesson/lesson.js";
import { boardFigure } from "page/board.js";
import { classesOf, element, isolated, joint, listed, placeName, upTo } from "page/dom.js";
/** @import { Vector } from "lesson/lesson.js" */
/** @import { Content } from "page/dom.js" */

/** What a cell is called. */
export const CELL = lesson.isGraph ? "vertex" : "cell";
export const CELLS = lesson.isGraph ? "vertices" : "cells";

/** @param {number} press */
export function pressName(press) {
  const { name } = lesson.presses[press];
  return name === null ? placeName(lesson.places[press], lesson.columns) : isolated(name);
}

/** @param {number} cell */
export const cellName = (cell) =>
  lesson.isGraph ? pressName(cell) : placeName(lesson.places[cell], lesson.columns);

/** @param {number} row */
export const equation = (row) => `E${row + 1}`;

/** @param {number} press */
export const unknown = (press) =>
  element("span", "", element("var", "", "x"), element("sub", "", lesson.presses[press].subscript));

/** @param {number[]} presses */
export const listUnknowns = (presses) =>
  element("span", "", ...presses.flatMap((press, index) => [joint(index, presses.length), unknown(press)]));

/** Markup that crossflip wrote, in which any name is escaped already. @param {string} html */
export function recorded(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** One of the sentences that the other formats have too. @param {string} name @param {Record<string, Content | number>} values */
export function phrase(name, values = {}) {
  const template = lesson.phrases[name];
  if (template === undefined) throw new Error(`there is no phrase ${name}`);
  const words = recorded(template.replace(/\{(\w+)\}/g, '<slot name="$1"></slot>'));
  for (const slot of words.querySelectorAll("slot")) {
    const value = values[slot.name];
    if (value === undefined) throw new Error(`the phrase ${name} needs ${slot.name}`);
    slot.replaceWith(typeof value === "number" ? String(value) : value);
  }
  return words;
}

/** A template literal that may hold elements. @param {TemplateStringsArray} pieces @param {Content[]} values */
export const prose = (pieces, ...values) =>
  element("span", "", ...pieces.flatMap((piece, index) => [piece, values[index] ?? ""]));

/** A board with these cells on. @param {Content} caption @param {Vector} on @param {(cell: number) => string} marks */
export function cellsFigure(caption, on, marks = () => "") {
  const tiles = upTo(cellCount).map((cell) => ({ on: has(on, cell), marks: marks(cell) }));
  return boardFigure(caption, lesson.cellLayout, tiles, `On: ${listed(ones(on).map(cellName)) || "none"}`);
}

/** A set of presses. @param {Content} caption @param {Vector} presses @param {(press: number) => string} label */
export function pressesFigure(caption, presses, label = () => "") {
  const tiles = upTo(pressCount).map((press) => ({
    label: label(press),
    marks: classesOf({ pressed: has(presses, press) }),
  }));
  return boardFigure(
    caption,
    lesson.pressLayout,
    tiles,
    `Presses: ${listed(ones(presses).map(pressName)) || "none"}`,
  );
}
