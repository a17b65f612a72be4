// Boards with too many cells to have an element each.

import { boardFigure } from "page/board.js";
import { classesOf, element, upTo } from "page/dom.js";
import { holedBy, placesOf } from "playground/planes.js";
import { layoutOfLights } from "playground/shown.js";
/** @import { Layout } from "page/board.js" */
/** @import { Shown } from "playground/shown.js" */

/**
 * The places that have each mark.
 * @typedef {Record<"ringed" | "marked" | "left" | "locked" | "free", number[]>} Marks
 */

/** Cells a side up to which a board is tiles, to play on and as a small picture. */
export const TILED_SIDE = 25;
const TILED_PICTURE_SIDE = 12;
/** A mark needs a cell of this many CSS pixels a side. */
const MARK_PIXELS = 6;
/** Up to so many marks leave the lights on show, however small the cells. */
export const FEW_MARKS = 3;
const ALARM = "#ef4444";

/** One of the look's colours as four bytes. @param {string} name */
function pixelOf(name) {
  const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  return new Uint32Array(
    Uint8Array.from([1, 3, 5, 0], (at) => (at ? parseInt(hex.slice(at, at + 2), 16) : 255)).buffer,
  )[0];
}

/** @param {Layout} layout @param {number} row @param {number} column */
const centreOf = ({ origin, rowStep }, row, column) => [
  origin[0] + row * rowStep[0] + column,
  origin[1] + row * rowStep[1],
];

/** The row and the column at a point, which may be off the board. @param {Layout} layout @param {number} x @param {number} y */
export function cellAt({ origin, rowStep }, x, y) {
  const down = (y - origin[1]) / rowStep[1];
  return [Math.round(down), Math.round(x - origin[0] - down * rowStep[0])];
}

/**
 * Draws a pixel a cell, and scales that up, sheared if the cells are hexagons.
 * @param {HTMLCanvasElement} canvas @param {string} board @param {number} columns @param {Layout} layout
 * @param {"lights" | "presses"} kind @param {number} scale @param {number} gap Between cells, as a share of one.
 */
function drawBoard(canvas, board, columns, layout, kind, scale, gap = 0) {
  const rows = board.length / columns;
  const [zero, one] = (kind === "lights" ? ["off", "on"] : ["blank", "accent"]).map(pixelOf);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let place = 0; place < board.length; place++)
    pixels[place] = board[place] === "_" ? 0 : board[place] === "1" ? one : zero;
  const small = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  small.getContext("2d")?.putImageData(image, 0, 0);

  [canvas.width, canvas.height] = layout.extent.map((length) => Math.ceil(length * scale));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.scale(scale, scale);
  if (gap > 0 && layout.outline === "hexagon") return drawHexagons(context, board, columns, layout, 1 - gap);
  context.save();
  const [left, top] = centreOf(layout, -0.5, -0.5);
  context.transform(1, 0, ...layout.rowStep, left, top);
  context.drawImage(small, 0, 0);
  for (const row of upTo(gap && rows)) context.clearRect(0, row - gap / 2, columns, gap);
  for (const column of upTo(gap && columns)) context.clearRect(column - gap / 2, 0, gap, rows);
  context.restore();
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {string} board @param {number} columns @param {Layout} layout @param {number} width */
function drawHexagons(context, board, columns, layout, width) {
  const corners = upTo(6).map((corner) =>
    [Math.sin, Math.cos].map((along) => (along((corner * Math.PI) / 3) * width) / Math.sqrt(3)),
  );
  for (const [symbol, name] of [
    ["0", "--off"],
    ["1", "--on"],
  ]) {
    context.fillStyle = getComputedStyle(document.body).getPropertyValue(name);
    for (const place of placesOf(board, symbol)) {
      const [x, y] = centreOf(layout, Math.floor(place / columns), place % columns);
      context.beginPath();
      for (const [right, down] of corners) context.lineTo(x + right, y + down);
      context.fill();
    }
  }
  return context;
}

/** Puts an element over a cell of the canvas. @param {HTMLElement} marker @param {Layout} layout @param {number} row @param {number} column */
export function putOver(marker, layout, row, column) {
  const [[x, y], [across, down]] = [centreOf(layout, row, column), layout.extent];
  const [left, top, width, height] = [(x - 0.5) / across, (y - 0.5) / down, 1 / across, 1 / down].map(
    (share) => `${100 * share}%`,
  );
  Object.assign(marker.style, { left, top, width, height });
}

/**
 * The board to play on. Where there is no room for marks, the answer's are drawn in place of the lights.
 * Says whether the lights are shown.
 * @param {HTMLCanvasElement} canvas @param {string} board @param {number} columns @param {Layout} layout @param {Marks} marks
 */
export function drawLargeBoard(canvas, board, columns, layout, marks) {
  const cellWidth = canvas.clientWidth / layout.extent[0];
  const scale = Math.ceil(cellWidth * devicePixelRatio) || 1;
  const [isCrowded, answer] = [
    cellWidth < MARK_PIXELS,
    [marks.ringed, marks.marked, marks.left].find((places) => places.length > 0) ?? [],
  ];
  if (isCrowded && answer.length > FEW_MARKS) {
    const chosen = new Array(board.length).fill("0");
    for (const place of answer) chosen[place] = "1";
    drawBoard(canvas, holedBy(chosen.join(""), board), columns, layout, "presses", scale);
    return false;
  }
  const context = drawBoard(canvas, board, columns, layout, "lights", scale, isCrowded ? 0 : 0.07);
  const centre = (/** @type {number} */ place) =>
    centreOf(layout, Math.floor(place / columns), place % columns);
  /** @param {number[]} places @param {number} width @param {number} radius @param {number} line @param {string} [color] */
  const frame = (places, width, radius, line, color) =>
    places.forEach((place) => {
      const [x, y] = centre(place);
      context.strokeStyle = color ?? (board[place] === "1" ? "#111827" : "#e2e8f0");
      context.lineWidth = line;
      context.beginPath();
      context.roundRect(x - width / 2, y - width / 2, width, width, radius);
      context.stroke();
    });
  frame(marks.locked, 0.2, 0, 0.2);
  frame(marks.free, 0.8, 0, 0.05);
  frame(marks.left, 0.8, 0, 0.14, ALARM);
  frame(marks.marked, 0.52, 0, 0.13);
  frame(marks.ringed, 0.52, 0.26, 0.13);
  return true;
}

/** A board of any size to look at. @param {string} caption @param {string} board @param {Shown} shown @param {"lights" | "presses"} kind */
export function smallFigure(caption, board, shown, kind) {
  const spoken = `${placesOf(board).length} of ${board.length} ${kind === "lights" ? "on" : "pressed"}`;
  const layout = layoutOfLights(shown, shown.cells, TILED_PICTURE_SIDE);
  if (layout.cells.length > 0) {
    const tile = (/** @type {number} */ place) =>
      kind === "lights"
        ? { on: board[place] === "1", marks: classesOf({ free: shown.free[place] === "1" }) }
        : { marks: classesOf({ pressed: board[place] === "1" }) };
    return boardFigure(
      caption,
      layout,
      layout.cells.map(({ place }) => tile(place)),
      spoken,
    );
  }
  const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: spoken });
  drawBoard(canvas, board, shown.columns, layout, kind, Math.ceil(320 / Math.max(...layout.extent)));
  return element("figure", "", canvas, element("figcaption", "", caption));
}
