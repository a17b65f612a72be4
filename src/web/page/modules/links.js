// From a stored puzzle or a link to a game, and from a game to its link. docs/puzzles.md gives the formats.

import { placeName, upTo } from "page/dom.js";
import { presets } from "playground/engine.js";
import { holesOf, inRows, toggled } from "playground/planes.js";
import {
  BLANK,
  LONGEST_SIDE,
  MOST_LEVERS,
  MOST_LEVER_CELLS,
  STENCIL_SIDE,
  gameOf,
  polygonOf,
  withSheet,
} from "playground/setup.js";
import { after, canPress, outlineOf, show, storedRule } from "playground/shown.js";
/** @import { Preset, StoredBoard, StoredButton, StoredPuzzle } from "playground/engine.js" */
/** @import { Plane } from "playground/planes.js" */
/** @import { Session, Timeline } from "playground/session.js" */
/** @import { Setup } from "playground/setup.js" */

export const MOST_MOVES = 10000;

/** @param {StoredPuzzle} puzzle @returns {Setup} */
export function setupOf(puzzle) {
  const { board, target = "off", locked = [], free = [], costs, closest = false } = puzzle;
  const [rows, columns, cells] = [board.length, board[0].length, board.join("")];
  const plane = (/** @type {StoredBoard} */ rows) => rows.map((row) => row.replaceAll("_", "0"));
  const [goal, pattern] = typeof target === "string" ? [target, []] : ["pattern", plane(target.board)];
  const ruled = withRuleOf({ ...BLANK, goal, closest }, puzzle);
  const sheet = { rows, columns, lights: plane(board), pattern, free: plane(free) };
  const setup = withSheet(ruled, { ...sheet, locked: ruled.rule === "levers" ? [] : plane(locked) });
  const fits = (/** @type {string} */ shape) =>
    rows === columns && holesOf(outlineOf({ ...setup, shape })) === holesOf(cells);
  const shape = setup.rule === "hex" ? (["hexagon", "triangle"].find(fits) ?? "rectangle") : setup.shape;
  const holes = polygonOf({ ...setup, shape }) ? [] : inRows(holesOf(cells), columns);
  return {
    ...withSheet(setup, { holes }),
    shape,
    costs: costs ? { game: gameOf({ ...setup, shape }), values: costs } : null,
  };
}

/** @param {Setup} setup @param {StoredPuzzle} puzzle @returns {Setup} */
function withRuleOf(setup, { board, rule, layout, locked }) {
  if (typeof rule === "string") return { ...setup, rule };
  if ("stencil" in rule) {
    const { pattern, wrap } = rule.stencil;
    const isIt = (/** @type {Preset} */ preset) =>
      JSON.stringify(preset.rule) === JSON.stringify({ stencil: { pattern, wrap: false } });
    const name = presets.find(isIt)?.name;
    return name
      ? { ...setup, rule: name, wrap }
      : { ...setup, rule: "stencil", wrap, stencil: squared(pattern) };
  }
  const [{ buttons, kind }, columns] = [rule.wiring, board[0].length];
  const [area, isRow] = [board.length * columns, board.length === 1 && !board[0].includes("_")];
  const toggles = (/** @type {StoredButton} */ { cells }) =>
    inRows(cells.reduce(toggled, "0".repeat(area)), columns);
  if (buttons.length > MOST_LEVERS || area > MOST_LEVER_CELLS || (kind !== "buttons" && kind !== "cells"))
    return { ...setup, rule: "given", given: { rule, layout } };
  if (kind === "cells") {
    const base = storedRule(BLANK, []);
    const change = (/** @type {StoredButton} */ button, /** @type {number} */ place) => [
      placeName(place, columns),
      inRows(after({ board: toggles(button), rule: base }, [place], columns).cells, columns),
    ];
    return { ...setup, rule: "flip", flips: { base, changes: Object.fromEntries(buttons.map(change)) } };
  }
  const levers = buttons.map((button, press) => ({
    name: button.name ?? `${press + 1}`,
    toggles: toggles(button),
    isLocked: locked?.[0][press] === "1",
  }));
  const areSwitches =
    isRow && buttons.length === area && buttons.every(({ cells }, press) => cells.includes(press));
  return areSwitches
    ? { ...setup, rule: "switches", switches: levers }
    : { ...setup, rule: "levers", levers, hasLights: true };
}

/** In the middle of a square that is large enough to draw on. @param {StoredBoard} pattern @returns {Plane} */
function squared(pattern) {
  const side = Math.max(STENCIL_SIDE, pattern.length, pattern[0].length);
  const [above, before] = [(side - pattern.length) / 2, "0".repeat((side - pattern[0].length) / 2)];
  return upTo(side).map((row) => (before + (pattern[row - above] ?? "")).padEnd(side, "0"));
}

/** It throws the reason, if the link is damaged. @param {string} link @returns {Timeline} */
export function readLink(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const setup = setupOf(JSON.parse(wasm_bindgen.read_link(link, LONGEST_SIDE)));
  const moves = (fields.get("moves")?.split(".") ?? []).map((move) =>
    /^\d+$/.test(move) ? Number(move) - 1 : -1,
  );
  const shown = show(setup);
  if (moves.length > MOST_MOVES || !moves.every((move) => canPress(shown, move)))
    throw "its presses cannot be read";
  return { ...timelineOf(setup, moves), isRevealed: fields.get("show") === "1" };
}

/** @param {Setup} setup @param {number[]} moves @returns {Timeline} */
export const timelineOf = (setup, moves = []) => ({
  now: { setup, games: { [gameOf(setup)]: moves } },
  past: [],
  future: [],
  isRevealed: false,
});

/** Writing a large board's link again at each press would be felt. */
let written = { json: "", link: "" };

/** The lights stay last, so that a link which is cut short is refused. @param {Session} session */
export function writeLink({ shown, moves, isRevealed }) {
  if (written.json !== shown.json) written = { json: shown.json, link: wasm_bindgen.link(shown.json) };
  const game =
    (moves.length > 0 ? `&moves=${moves.map((move) => move + 1).join(".")}` : "") +
    (isRevealed ? "&show=1" : "");
  return written.link.slice(written.link.indexOf("#")).trim().replace("&on=", `${game}&on=`);
}
