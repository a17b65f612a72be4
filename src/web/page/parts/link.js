// A puzzle and its game as the end of an address. docs/playground.md gives the format.

/** @typedef {{setup: Setup, moves: number[], isRevealed: boolean}} State */

const MOST_MOVES = 10000;

/** Four cells to a digit, the first in the highest bit. @param {string} board @param {string} symbol */
function toHex(board, symbol = "1") {
  if (!new RegExp(`[^${symbol}]`).test(board)) return "all";
  const digit = (/** @type {number} */ index) =>
    [8, 4, 2, 1].reduce((total, bit, offset) => total + (board[4 * index + offset] === symbol ? bit : 0), 0);
  return upTo(Math.ceil(board.length / 4))
    .map((index) => digit(index).toString(16))
    .join("");
}

/** @param {string | null} hex @param {number} length @param {string} part Its name for a visitor. */
function fromHex(hex, length, part) {
  if (hex === "all") return "1".repeat(length);
  if (hex?.length !== Math.ceil(length / 4) || /[^0-9a-f]/.test(hex)) throw `its ${part} cannot be read`;
  return hex.replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, "0")).slice(0, length);
}

/** The lights come last, so that a link which is cut short is never taken for another puzzle. @param {State} state */
function writeLink({ setup, moves, isRevealed }) {
  const parts = new URLSearchParams({ v: "1", size: `${setup.rows}x${setup.columns}`, rule: setup.rule });
  if (setup.wrap && canWrap(setup)) parts.set("wrap", "1");
  if (setup.rule === "stencil") parts.set("stencil", toHex(setup.stencil));
  for (const { name, toggles } of isWired(setup) ? setup.levers : [])
    parts.append("lever", `${toHex(toggles)}.${name}`);
  if (setup.goal !== "off") parts.set("target", setup.goal);
  if (setup.goal === "pattern") parts.set("pattern", toHex(setup.pattern));
  if (setup.cells.includes("_")) parts.set("holes", toHex(setup.cells, "_"));
  if (moves.length > 0) parts.set("moves", moves.map((move) => move + 1).join("."));
  if (isRevealed) parts.set("show", "1");
  parts.set("on", toHex(setup.cells));
  return `#${parts}`;
}

/** Throws the reason, if the link is damaged. @param {string} hash @returns {State} */
function readLink(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  if (parts.get("v") !== "1") throw "it is not one of this version of the page";
  const [, rows, columns] = /^(\d+)x(\d+)$/.exec(parts.get("size") ?? "")?.map(Number) ?? [];
  const setup = blankSetup(rows, columns);
  const board = (/** @type {string} */ key, part = key) => fromHex(parts.get(key), rows * columns, part);
  /** @param {string} key @param {string[]} choices The default first. */
  const chosen = (key, choices) => {
    if (!choices.includes(parts.get(key) ?? choices[0])) throw `its ${key} is not known`;
    return parts.get(key) ?? choices[0];
  };
  setup.rule = chosen("rule", [...presets.map(({ name }) => name), "stencil", "levers", "flip"]);
  setup.goal = chosen("target", ["off", "on", "either", "pattern"]);
  setup.wrap = chosen("wrap", ["0", "1"]) === "1";
  setup.cells = board("on", "lights");
  if (parts.has("holes")) setup.cells = withHolesOf(setup.cells, board("holes").replaceAll("1", "_"));
  if (setup.goal === "pattern") setup.pattern = board("pattern", "goal");
  if (setup.rule === "stencil") setup.stencil = fromHex(parts.get("stencil"), STENCIL_SIDE ** 2, "stencil");
  if (isWired(setup)) {
    checkLeverCells(rows * columns);
    setup.levers = parts.getAll("lever").map((lever) => {
      const [hex, ...name] = lever.split(".");
      return { name: name.join(".").slice(0, LONGEST_NAME), toggles: fromHex(hex, rows * columns, "levers") };
    });
    const areWhole = hasLevers(setup)
      ? setup.levers.every(({ name }) => name.trim())
      : setup.levers.length === rows * columns;
    if (!areWhole || setup.levers.length === 0) throw "its levers cannot be read";
  }
  const moves = (parts.get("moves")?.split(".") ?? []).map((move) =>
    /^\d+$/.test(move) ? Number(move) - 1 : -1,
  );
  const exists = (/** @type {number} */ move) =>
    hasLevers(setup) ? move in setup.levers : /[01]/.test(setup.cells[move] ?? "");
  if (moves.length > MOST_MOVES || !moves.every(exists)) throw "its presses cannot be read";
  return { setup, moves, isRevealed: chosen("show", ["0", "1"]) === "1" };
}
