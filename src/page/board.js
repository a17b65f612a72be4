// Boards of any layout, to look at and to play on.

import { ARROWS, element } from "page/dom.js";
/** @import { Content } from "page/dom.js" */

/**
 * Lengths are in widths of a cell, from the top left.
 * @typedef {[number, number]} Point
 *
 * @typedef {object} Layout
 * @property {"square" | "hexagon" | "circle"} outline
 * @property {Point} extent
 * @property {Point} origin The centre of a grid's first cell, even if that is a hole.
 * @property {Point} rowStep From there to the next in its column.
 * @property {{place: number, at: Point}[]} cells Each with its place in reading order, holes counted.
 * @property {[Point, Point][]} edges
 * @property {{text: string, at: Point}[]} names
 *
 * A light if it is on or off, and otherwise a place to press.
 * @typedef {object} Tile
 * @property {boolean} [on]
 * @property {string} [label] In place of a light's digit.
 * @property {string} [marks] Classes, such as `pressed`, `ringed` or `marked`.
 */

/** @param {HTMLElement} made @param {Tile} tile */
export function paint(made, { on, label, marks = "" }) {
  made.className = `tile ${on === undefined ? "" : on ? "on" : "off"} ${marks}`;
  made.textContent = label ?? (on === undefined ? "" : String(Number(on)));
  return made;
}

/** @param {HTMLElement} made @param {Point} at */
function placed(made, [x, y]) {
  made.style.setProperty("--x", String(x));
  made.style.setProperty("--y", String(y));
  return made;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function drawing(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {HTMLElement} board @param {Layout} layout @param {HTMLElement[]} tiles One for each cell. */
function layOut(board, { outline, extent, cells, edges, names }, tiles) {
  board.className = `board ${outline}${names.length > 0 ? " named" : ""}`;
  board.style.setProperty("--columns", String(extent[0]));
  board.style.setProperty("--rows", String(extent[1]));
  const lines = drawing("svg", { viewBox: `0 0 ${extent.join(" ")}` });
  lines.append(drawing("path", { d: edges.map((ends) => `M${ends.flat().join(" ")}`).join("") }));
  cells.forEach(({ place, at }, cell) => (placed(tiles[cell], at).dataset.place = String(place)));
  const labels = names.map(({ text, at }) => placed(element("bdi", "", text), at));
  board.replaceChildren(...(edges.length > 0 ? [lines] : []), ...tiles, ...labels);
  return board;
}

/** @param {Content} caption @param {Layout} layout @param {Tile[]} tiles One for each cell. @param {string} spoken */
export function boardFigure(caption, layout, tiles, spoken) {
  const painted = tiles.map((tile) => paint(element("span", ""), tile));
  const board = layOut(element("div", ""), layout, painted);
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", spoken);
  return element("figure", "", board, element("figcaption", "", caption));
}

/** Fills a board with a button for each cell, and returns the buttons. @param {HTMLElement} board @param {Layout} layout */
export function playableBoard(board, layout) {
  const buttons = layout.cells.map(() => element("button", ""));
  layOut(board, layout, buttons);
  steerByArrows(buttons, layout);
  return buttons;
}

/** Makes a board one stop for Tab, with arrow keys that jump over gaps. @param {HTMLElement[]} buttons @param {Layout} layout */
function steerByArrows(buttons, { cells, outline }) {
  // On squares it goes straight ahead if it can, but holes may cut a cell off from every row and column.
  const sidewaysCost = outline === "square" ? 100 : 1.5;
  buttons.forEach((button, index) => {
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener("focus", () =>
      buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)),
    );
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      const costs = cells.map(({ at }) => {
        const [right, down] = at.map((along, axis) => along - cells[index].at[axis]);
        const ahead = down * arrow[0] + right * arrow[1];
        return ahead > 0 ? ahead + sidewaysCost * Math.abs(down * arrow[1] + right * arrow[0]) : Infinity;
      });
      const least = Math.min(...costs);
      if (least < Infinity) buttons[costs.indexOf(least)].focus();
    });
  });
}
