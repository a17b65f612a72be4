// A puzzle as the page edits it. Boards are strings of 0, 1 and _ for a hole, row after row, and a cell's
// place is its index there. The parts that the rule or the goal does not use are kept, for going back to.

/**
 * @typedef {{name: string, toggles: string}} Lever
 *
 * @typedef {object} Setup
 * @property {number} rows
 * @property {number} columns
 * @property {string} cells
 * @property {string} rule A preset's name, `stencil`, `levers`, or `flip` for a lever under each cell.
 * @property {boolean} wrap
 * @property {string} stencil
 * @property {Lever[]} levers
 * @property {string} goal `off`, `on`, `either` or `pattern`.
 * @property {string} pattern
 */

const LONGEST_SIDE = 1000;
const STENCIL_SIDE = 7;
const MOST_LEVERS = 64;
/** Each lever has a board of its own to draw on. */
const MOST_LEVER_CELLS = 400;
const LONGEST_NAME = 40;

/** Refuses a size before anything of that size is made. @param {number} rows @param {number} columns */
function checkSize(rows, columns) {
  if (![rows, columns].every((side) => Number.isInteger(side) && 1 <= side && side <= LONGEST_SIDE)) {
    throw `a side must be a whole number from 1 to ${LONGEST_SIDE}`;
  }
}

/** @param {number} rows @param {number} columns @returns {Setup} */
function blankSetup(rows, columns) {
  checkSize(rows, columns);
  const cells = "0".repeat(rows * columns);
  const stencil = ["0000000", "0000000", "0001000", "0011100", "0001000", "0000000", "0000000"].join("");
  return {
    rows,
    columns,
    cells,
    rule: "lights-out",
    wrap: false,
    stencil,
    levers: [],
    goal: "off",
    pattern: cells,
  };
}

/** @param {Setup} setup */
const hasLevers = (setup) => setup.rule === "levers";
/** Whether the rule is given cell by cell, and so has no other sizes. @param {Setup} setup */
const isWired = (setup) => hasLevers(setup) || setup.rule === "flip";
/** @param {Setup} setup */
const canWrap = (setup) => !isWired(setup) && setup.rule !== "row-column";

/** @param {string} board @param {number} columns @returns {StoredBoard} */
const inRows = (board, columns) =>
  upTo(board.length / columns).map((row) => board.slice(row * columns, (row + 1) * columns));

/** @param {string} board @param {number} place @param {string} symbol */
const withSymbol = (board, place, symbol) => board.slice(0, place) + symbol + board.slice(place + 1);

/** @param {string} board @param {number} place */
const toggled = (board, place) => withSymbol(board, place, board[place] === "1" ? "0" : "1");

/** The places of a symbol. @param {string} board @param {string} symbol */
function placesOf(board, symbol = "1") {
  const places = [];
  for (let place = board.indexOf(symbol); place >= 0; place = board.indexOf(symbol, place + 1))
    places.push(place);
  return places;
}

/** A board with the holes of another. @param {string} board @param {string} holed */
const withHolesOf = (board, holed) =>
  holed.includes("_") ? board.replace(/./g, (symbol, place) => (holed[place] === "_" ? "_" : symbol)) : board;

/** @param {Setup} setup @param {number} press */
const pressName = (setup, press) =>
  hasLevers(setup) ? isolated(setup.levers[press].name) : placeName(press, setup.columns);

/** Keeps the top left of every board. One that is all on stays so. @param {Setup} setup @param {number} rows @param {number} columns @returns {Setup} */
function resized(setup, rows, columns) {
  checkSize(rows, columns);
  if (setup.rule === "flip")
    throw "a rule that is given cell by cell fits only its own size; choose another rule first";
  const cut = (/** @type {string} */ board, fill = "0") => {
    const old = inRows(board, setup.columns);
    return upTo(rows)
      .map((row) => (old[row] ?? "").slice(0, columns).padEnd(columns, fill))
      .join("");
  };
  if (hasLevers(setup)) checkLeverCells(rows * columns);
  const kept = rows * columns <= MOST_LEVER_CELLS ? setup.levers.slice(0, MOST_LEVERS) : [];
  const levers = kept.map(({ name, toggles }) => ({ name, toggles: cut(toggles) }));
  const cells = cut(setup.cells, setup.cells.includes("0") ? "0" : "1");
  return { ...setup, rows, columns, cells, levers, pattern: cut(setup.pattern) };
}

/** @param {number} cells */
function checkLeverCells(cells) {
  if (cells > MOST_LEVER_CELLS)
    throw `levers and Flip game IDs take boards of up to ${MOST_LEVER_CELLS} cells here`;
}

/** @param {Setup} setup @returns {StoredRule} */
function storedRule(setup) {
  if (isWired(setup)) {
    checkLeverCells(setup.cells.length);
    if (hasLevers(setup) && setup.levers.length > MOST_LEVERS)
      throw `this page takes up to ${MOST_LEVERS} levers`;
    if (!hasLevers(setup) && setup.cells.includes("_"))
      throw "a rule that is given cell by cell allows no holes";
    const buttons = setup.levers.map(({ name, toggles }) => ({
      name: hasLevers(setup) ? name : null,
      cells: placesOf(withHolesOf(toggles, setup.cells)),
    }));
    return { wiring: { buttons, kind: hasLevers(setup) ? "buttons" : "cells" } };
  }
  if (setup.rule === "stencil" && !setup.stencil.includes("1")) throw "a press must toggle at least one cell";
  const drawn = { stencil: { pattern: inRows(setup.stencil, STENCIL_SIDE), wrap: false } };
  const rule = presets.find(({ name }) => name === setup.rule)?.rule ?? drawn;
  return typeof rule === "object" && "stencil" in rule
    ? { stencil: { ...rule.stencil, wrap: setup.wrap } }
    : rule;
}

/** The JSON that the solver reads. @param {Setup} setup @param {string} cells In place of its start. */
function storedPuzzle(setup, cells = setup.cells) {
  if (!/[01]/.test(cells)) throw "a board needs at least one cell";
  const pattern = () => ({ board: inRows(withHolesOf(setup.pattern, cells), setup.columns) });
  const target = setup.goal === "pattern" ? pattern() : setup.goal;
  return JSON.stringify({ board: inRows(cells, setup.columns), rule: storedRule(setup), target });
}

/** Where some presses lead. @param {Setup} setup @param {number[]} presses @param {string} from */
function played(setup, presses, from = setup.cells) {
  const width = hasLevers(setup) ? setup.levers.length : setup.columns;
  const cells = presses.map((press) => [Math.floor(press / width), press % width]);
  /** @type {{board: StoredBoard, isSolved: boolean}} */
  const { board, isSolved } = JSON.parse(wasm_bindgen.play(storedPuzzle(setup, from), JSON.stringify(cells)));
  return { cells: board.join(""), isSolved };
}

/** The presses that are made an odd number of times. @param {Iterable<number>} presses */
function net(presses) {
  /** @type {Set<number>} */
  const odd = new Set();
  for (const press of presses) if (!odd.delete(press)) odd.add(press);
  return [...odd];
}
