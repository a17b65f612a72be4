// The puzzle that a setup shows.

import { isolated, placeName, upTo } from "page/dom.js";
import { presets } from "playground/engine.js";
import { cut, holedBy, inRows, placesOf } from "playground/planes.js";
import {
  LONGEST_SIDE,
  MOST_LEVERS,
  MOST_LEVER_CELLS,
  gameOf,
  hasLevers,
  isWired,
  layerOf,
  leversOf,
  polygonOf,
  sheetOf,
  sizeOf,
} from "playground/setup.js";
/** @import { Layout } from "page/board.js" */
/** @import { StoredBoard, StoredPuzzle, StoredRule } from "playground/engine.js" */
/** @import { Setup } from "playground/setup.js" */

/**
 * @typedef {object} Shown
 * @property {number} rows
 * @property {number} columns
 * @property {string} cells The start.
 * @property {string} pattern
 * @property {string} free
 * @property {string} locked Laid out as the presses are.
 * @property {string[] | null} names Of the presses, unless they are cells.
 * @property {boolean} hasButtons Whether presses lie apart from the lights.
 * @property {string[]} toggles What each press of an editable rule toggles.
 * @property {StoredPuzzle} puzzle
 * @property {string} json Of that.
 */

/** It throws the reason, if that is no puzzle. @param {Setup} setup @returns {Shown} */
export function show(setup) {
  const { rows, columns } = sizeOf(setup);
  if (setup.rule === "flip" && rows * columns > MOST_LEVERS)
    throw `a rule can be drawn cell by cell for up to ${MOST_LEVERS} cells`;
  if (setup.rule === "levers" && rows * columns > MOST_LEVER_CELLS)
    throw `levers can have up to ${MOST_LEVER_CELLS} lights here`;
  const lights = holedBy(layerOf(setup, "lights"), outlineOf(setup));
  const cells = setup.rule === "flip" ? lights : holedBy(lights, layerOf(setup, "holes"), "1");
  if (!/[01]/.test(cells)) throw "a board needs at least one cell";

  const toggles = togglesOf(setup).map((board) => holedBy(board, cells));
  const rule = storedRule(setup, toggles);
  const wiring = wiringOf(rule);
  const names =
    wiring && wiring.kind !== "cells" ? wiring.buttons.map(({ name }, at) => name ?? `${at + 1}`) : null;
  const locked =
    setup.rule === "levers"
      ? setup.levers.map(({ isLocked }) => (isLocked ? "1" : "0")).join("")
      : cut(sheetOf(setup).locked, names ? { rows: 1, columns: names.length } : { rows, columns });
  const [pattern, free] = [holedBy(layerOf(setup, "pattern"), cells), layerOf(setup, "free")];
  const costs = setup.costs?.game === gameOf(setup) ? setup.costs.values : undefined;
  const puzzle = {
    board: inRows(cells, columns),
    rule,
    target: setup.goal === "pattern" ? { board: inRows(pattern, columns) } : setup.goal,
    locked: locked.includes("1") ? inRows(locked, names?.length ?? columns) : undefined,
    free: free.includes("1") ? inRows(free, columns) : undefined,
    costs: costs?.length === locked.length ? costs : undefined,
    closest: setup.closest,
    layout: setup.rule === "given" ? setup.given?.layout : undefined,
  };
  const hasButtons = names !== null && wiring?.kind !== "graph" && setup.rule !== "switches";
  return {
    rows,
    columns,
    cells,
    pattern,
    free,
    locked,
    names,
    hasButtons,
    toggles,
    puzzle,
    json: JSON.stringify(puzzle),
  };
}

/** The board of its polygon, if it has one. @param {Setup} setup */
export function outlineOf(setup) {
  const [polygon, { rows }] = [polygonOf(setup), sizeOf(setup)];
  return polygon ? wasm_bindgen.polygon(polygon, polygon === "hexagon" ? (rows + 1) / 2 : rows) : "";
}

/** @param {StoredRule} rule */
export const wiringOf = (rule) => (typeof rule === "object" && "wiring" in rule ? rule.wiring : null);

/** @param {Setup} setup @returns {string[]} */
function togglesOf(setup) {
  const [size, { flips }] = [sizeOf(setup), setup];
  if (hasLevers(setup)) return leversOf(setup).map(({ toggles }) => cut(toggles, size));
  if (setup.rule !== "flip" || !flips) return [];
  return upTo(size.rows * size.columns).map((place) => {
    const changes = cut(flips.changes[placeName(place, size.columns)] ?? [], size);
    return after({ board: inRows(changes, size.columns), rule: flips.base }, [place], size.columns).cells;
  });
}

/** @param {Setup} setup @param {string[]} toggles @returns {StoredRule} */
export function storedRule(setup, toggles) {
  if (setup.rule === "given" && setup.given) return setup.given.rule;
  if (isWired(setup)) {
    const names = hasLevers(setup) ? leversOf(setup).map(({ name }) => name) : [];
    const buttons = toggles.map((board, press) => ({ name: names[press] ?? null, cells: placesOf(board) }));
    return { wiring: { buttons, kind: hasLevers(setup) ? "buttons" : "cells" } };
  }
  if (setup.rule === "stencil" && !setup.stencil.join("").includes("1"))
    throw "a press must toggle at least one cell";
  const drawn = { stencil: { pattern: setup.stencil, wrap: false } };
  const rule = presets.find(({ name }) => name === setup.rule)?.rule ?? drawn;
  return typeof rule === "object" && "stencil" in rule
    ? { stencil: { ...rule.stencil, wrap: setup.wrap } }
    : rule;
}

/** @param {StoredPuzzle} puzzle @param {number[]} presses @param {number} width Of the presses' layout. */
export function after(puzzle, presses, width) {
  const cells = presses.map((press) => [Math.floor(press / width), press % width]);
  /** @type {{board: StoredBoard, isSolved: boolean}} */
  const { board, isSolved } = JSON.parse(wasm_bindgen.play(JSON.stringify(puzzle), JSON.stringify(cells)));
  return { cells: board.join(""), isSolved };
}

/** The same puzzle from another start. @param {Shown} shown @param {string} cells @returns {StoredPuzzle} */
export const startingFrom = ({ puzzle, columns }, cells) => ({ ...puzzle, board: inRows(cells, columns) });

/** Where some presses lead. @param {Shown} shown @param {number[]} presses @param {string} from */
export const played = (shown, presses, from = shown.cells) =>
  after(startingFrom(shown, from), presses, shown.names?.length ?? shown.columns);

/** @param {Shown} shown @param {number} press */
export const canPress = ({ cells, locked, names }, press) =>
  locked[press] === "0" && (names !== null || cells[press] !== "_");

/** @param {Shown} shown @param {number} press */
export const pressName = ({ names, columns }, press) =>
  names ? isolated(names[press]) : placeName(press, columns);

/** @param {Shown} shown @param {number} place */
export const cellName = (shown, place) =>
  shown.hasButtons ? placeName(place, shown.columns) : pressName(shown, place);

/** @param {string} name @param {string} symbol */
export const cellSpoken = (name, symbol) =>
  `Cell ${name}, ${symbol === "_" ? "a hole" : symbol === "1" ? "on" : "off"}`;

/** The layout of its lights, on a board with these holes. Switches lie as named buttons do. @param {Shown} shown @param {string} cells @param {number} mostTiles Along a side. */
export const layoutOfLights = (shown, cells, mostTiles) =>
  layoutOf(
    { board: inRows(cells, shown.columns), rule: shown.puzzle.rule, layout: shown.puzzle.layout },
    !shown.hasButtons,
    mostTiles,
  );

/** A board with a longer side than `mostTiles` has no cells listed. @param {StoredPuzzle} puzzle @param {boolean} isOfPresses @param {number} mostTiles @returns {Layout} */
export const layoutOf = (puzzle, isOfPresses = false, mostTiles = LONGEST_SIDE) =>
  JSON.parse(wasm_bindgen.layout(JSON.stringify(puzzle), isOfPresses, mostTiles));
