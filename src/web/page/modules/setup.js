// All that a visitor has described, for any rule. A rule or a size only chooses what is shown of it, so neither
// deletes anything. Nothing here is ever changed in place.

import { upTo } from "page/dom.js";
import { cut, overwritten } from "playground/planes.js";
/** @import { StoredRule } from "playground/engine.js" */
/** @import { Plane, Size } from "playground/planes.js" */

/**
 * What is drawn on a board.
 * @typedef {Size & Record<Layer, Plane>} Sheet
 * @typedef {"lights" | "holes" | "pattern" | "locked" | "free"} Layer
 *
 * @typedef {{name: string, toggles: Plane, isLocked?: boolean}} Lever
 *
 * @typedef {object} Setup
 * @property {string} rule A preset's name; `stencil`; `flip` for cell by cell; `levers` that have lights apart
 *   from them; `switches`, which are levers and their own lights; or `given`.
 * @property {Record<Family, Sheet>} sheets
 * @property {boolean} wrap
 * @property {string} shape Of a board of hexagons: `hexagon`, `triangle` or `rectangle`.
 * @property {Plane} stencil A square.
 * @property {{base: StoredRule, changes: Record<string, Plane | undefined>} | null} flips For each row and
 *   column, where its press differs from the rule that it began as.
 * @property {Lever[]} levers
 * @property {boolean} hasLights Which kind of levers was last chosen.
 * @property {Lever[]} switches
 * @property {{rule: StoredRule, layout?: unknown} | null} given A rule from a file, such as a graph, that the
 *   page has no editor for.
 * @property {string} goal `off`, `on`, `either` or `pattern`.
 * @property {{game: string, values: number[]} | null} costs From a file, for the rule and size that it had.
 * @property {boolean} closest
 *
 * @typedef {"grid" | "switches" | "given"} Family
 */

export const LONGEST_SIDE = 1000;
export const STENCIL_SIDE = 7;
export const MOST_LEVERS = 64;
/** Each lever has a board of its own to draw on. */
export const MOST_LEVER_CELLS = 400;

/** @param {number} rows @param {number} columns @returns {Sheet} */
const blankSheet = (rows, columns) => ({
  rows,
  columns,
  lights: ["1"],
  holes: [],
  pattern: [],
  locked: [],
  free: [],
});

/** @type {Setup} */
export const BLANK = {
  rule: "lights-out",
  sheets: { grid: blankSheet(5, 5), switches: blankSheet(1, 5), given: blankSheet(1, 1) },
  wrap: false,
  shape: "hexagon",
  stencil: ["0000000", "0000000", "0001000", "0011100", "0001000", "0000000", "0000000"],
  flips: null,
  levers: ["A", "B"].map((name) => ({ name, toggles: [] })),
  hasLights: false,
  switches: [],
  given: null,
  goal: "off",
  costs: null,
  closest: false,
};

/** @param {{rule: string}} setup @returns {Family} */
export const familyOf = ({ rule }) => (rule === "switches" || rule === "given" ? rule : "grid");
/** @param {Setup} setup */
export const sheetOf = (setup) => setup.sheets[familyOf(setup)];
/** @param {Setup} setup */
export const hasLevers = ({ rule }) => rule === "levers" || rule === "switches";
/** Whether the rule is spelt out press by press, and so is not one for every size. @param {Setup} setup */
export const isWired = (setup) => hasLevers(setup) || setup.rule === "flip" || setup.rule === "given";
/** @param {Setup} setup */
export const canWrap = (setup) => !isWired(setup) && setup.rule !== "row-column";
/** @param {Setup} setup */
export const canHaveHoles = (setup) => familyOf(setup) === "grid" && setup.rule !== "flip";
/** @param {Setup} setup */
export const polygonOf = ({ rule, shape }) => (rule === "hex" && shape !== "rectangle" ? shape : null);

/** A polygon goes by the rows alone, and a hexagon has an odd number of them. @param {Setup} setup @returns {Size} */
export function sizeOf(setup) {
  const { rows, columns } = sheetOf(setup);
  const side = polygonOf(setup) === "hexagon" ? rows - 1 + (rows % 2) : rows;
  return polygonOf(setup) ? { rows: side, columns: side } : { rows, columns };
}

/** Names what a list of presses belongs to. @param {Setup} setup */
export const gameOf = (setup) => `${setup.rule} ${Object.values(sizeOf(setup)).join("x")}`;

/** @param {Setup} setup @param {(costs: number[]) => number[]} change @returns {Setup} */
export const withLeverCosts = (setup, change) =>
  setup.costs?.game.startsWith("levers ")
    ? { ...setup, costs: { ...setup.costs, values: change(setup.costs.values) } }
    : setup;

/** @param {Setup} setup @param {Partial<Sheet>} changes @returns {Setup} */
export const withSheet = (setup, changes) => ({
  ...setup,
  sheets: { ...setup.sheets, [familyOf(setup)]: { ...sheetOf(setup), ...changes } },
});

/** @param {Setup} setup @param {Layer} layer @param {string} board @param {number} columns */
export const withLayer = (setup, layer, board, columns = sizeOf(setup).columns) =>
  withSheet(setup, { [layer]: overwritten(sheetOf(setup)[layer], board, columns) });

/** A board that is all on stays so as it grows. @param {Setup} setup @param {Layer} layer */
export function layerOf(setup, layer) {
  const plane = sheetOf(setup)[layer];
  return cut(plane, sizeOf(setup), layer === "lights" && !plane.some((row) => row.includes("0")) ? "1" : "0");
}

/** @param {Setup} setup @param {number} rows @param {number} columns */
export function resized(setup, rows, columns) {
  if (![rows, columns].every((side) => Number.isInteger(side) && 1 <= side && side <= LONGEST_SIDE))
    throw `a side must be a whole number from 1 to ${LONGEST_SIDE}`;
  return withSheet(setup, { rows, columns });
}

/** A to Z, and then A2 and so on. @param {Lever[]} others */
export function unusedName(others) {
  const letters = (/** @type {number} */ index) =>
    String.fromCharCode(65 + (index % 26)) + (index < 26 ? "" : Math.floor(index / 26) + 1);
  const names = upTo(others.length + 1).map(letters);
  return names.find((name) => others.every((lever) => lever.name !== name)) ?? "";
}

/** Those on show. A switch that nobody has described moves only itself. @param {Setup} setup @returns {Lever[]} */
export function leversOf(setup) {
  if (setup.rule !== "switches") return setup.levers;
  const [all, count] = [[...setup.switches], setup.sheets.switches.columns];
  if (count > MOST_LEVERS) throw `this page takes up to ${MOST_LEVERS} levers`;
  while (all.length < count) all.push({ name: unusedName(all), toggles: [`${"0".repeat(all.length)}1`] });
  return all.slice(0, count);
}

/** @param {Setup} setup @param {number} index @param {Partial<Lever>} changes @returns {Setup} */
export function withLever(setup, index, changes) {
  const levers = leversOf(setup).map((lever, other) => (other === index ? { ...lever, ...changes } : lever));
  if (setup.rule !== "switches") return { ...setup, levers };
  return { ...setup, switches: [...levers, ...setup.switches.slice(levers.length)] };
}
