// All that the student has done, kept in the URL so that a link brings it back.

/**
 * @typedef {object} State
 * @property {Vector} start
 * @property {number[]} moves The presses made since the start, in order.
 * @property {Mode} mode
 * @property {number} step Steps of the elimination that are done.
 * @property {number} goal The end state whose solutions are shown.
 * @property {Vector} quiet The quiet patterns added to its first solution.
 *
 * @typedef {"play" | "hint" | "solution" | "edit"} Mode
 * @typedef {(changes: Partial<State>) => void} Update
 * @typedef {(state: State) => void} View
 */

/** @type {Mode[]} */
const MODES = ["play", "hint", "solution", "edit"];

/** Each part that is missing or damaged gets its default. @param {string} hash @returns {State} */
function readState(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  /** @param {string} key @param {number} length @param {Vector} fallback */
  const vector = (key, length, fallback) => {
    const digits = parts.get(key) ?? "";
    return digits.length === length && /^[01]+$/.test(digits) ? fromDigits(digits) : fallback;
  };
  /** @param {string | null} text @param {number} least @param {number} most */
  const isWithin = (text, least, most) =>
    /^\d+$/.test(text ?? "") && least <= Number(text) && Number(text) <= most;
  /** @param {string} key @param {number} most */
  const number = (key, most) => (isWithin(parts.get(key), 0, most) ? Number(parts.get(key)) : 0);

  const mode = MODES.find((known) => known === parts.get("mode")) ?? "play";
  const moves = parts.get("moves")?.split(".") ?? [];
  const areValid = mode !== "edit" && moves.every((move) => isWithin(move, 1, pressCount));
  return {
    start: vector("start", cellCount, originalStart),
    moves: areValid ? moves.map((move) => Number(move) - 1) : [],
    mode,
    step: number("step", pressCount),
    goal: number("goal", targets.length - 1),
    quiet: vector("quiet", quietPatterns.length, 0n),
  };
}

/** Defaults are left out. @param {State} state */
function writeState({ start, moves, mode, step, goal, quiet }) {
  const parts = [
    start !== originalStart && `start=${toDigits(start, cellCount)}`,
    moves.length > 0 && `moves=${moves.map((move) => move + 1).join(".")}`,
    mode !== "play" && `mode=${mode}`,
    step > 0 && `step=${step}`,
    goal > 0 && `goal=${goal}`,
    quiet !== 0n && `quiet=${toDigits(quiet, quietPatterns.length)}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}
