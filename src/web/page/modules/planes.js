// Boards, and the planes that they are cut from. A plane keeps what a smaller size does not show.

import { upTo } from "page/dom.js";

/**
 * A board is a string of 0, 1 and _ for a hole, row after row, and a cell's place is its index there.
 * A plane is rows of 0 and 1, of any lengths.
 * @typedef {string[]} Plane
 * @typedef {{rows: number, columns: number}} Size
 */

/** @param {string} board @param {number} columns @returns {string[]} */
export const inRows = (board, columns) =>
  upTo(board.length / columns).map((row) => board.slice(row * columns, (row + 1) * columns));

/** The board at a plane's top left. @param {Plane} plane @param {Size} size @param {string} beyond */
export const cut = (plane, { rows, columns }, beyond = "0") =>
  upTo(rows)
    .map((row) => (plane[row] ?? "").slice(0, columns).padEnd(columns, beyond))
    .join("");

/** A plane with a board written over its top left, but for the board's holes. @param {Plane} plane @param {string} board @param {number} columns @returns {Plane} */
export function overwritten(plane, board, columns) {
  const rows = inRows(board, columns).map((line, row) => {
    const old = plane[row] ?? "";
    return line.replace(/_/g, (_, column) => old[column] ?? "0") + old.slice(columns);
  });
  return [...rows, ...plane.slice(rows.length)];
}

/** @param {string} board @param {number} place @param {string} symbol */
export const withSymbol = (board, place, symbol) => board.slice(0, place) + symbol + board.slice(place + 1);

/** @param {string} board @param {number} place */
export const toggled = (board, place) => withSymbol(board, place, board[place] === "1" ? "0" : "1");

/** The places of a symbol. @param {string} board @param {string} symbol */
export function placesOf(board, symbol = "1") {
  const places = [];
  for (let place = board.indexOf(symbol); place >= 0; place = board.indexOf(symbol, place + 1))
    places.push(place);
  return places;
}

/** A board with a hole wherever another has this symbol. @param {string} board @param {string} other @param {string} symbol */
export const holedBy = (board, other, symbol = "_") =>
  other.includes(symbol) ? board.replace(/./g, (own, place) => (other[place] === symbol ? "_" : own)) : board;

/** 1 at each hole. @param {string} board */
export const holesOf = (board) => board.replaceAll("1", "0").replaceAll("_", "1");

/** The presses that are made an odd number of times. @param {Iterable<number>} presses */
export function net(presses) {
  /** @type {Set<number>} */
  const odd = new Set();
  for (const press of presses) if (!odd.delete(press)) odd.add(press);
  return [...odd];
}
