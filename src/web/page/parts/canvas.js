// Boards with too many cells to have an element each.

/** Cells a side up to which a board is tiles, to play on and as a small picture. */
const TILED_SIDE = 25;
const TILED_PICTURE_SIDE = 12;
/** A mark needs a cell of this many CSS pixels a side. */
const MARK_PIXELS = 6;
/** Up to so many marks are drawn this many CSS pixels wide however small the cells, so that a hint is seen. */
const FEW_MARKS = 3;
const LARGE_MARK_PIXELS = 16;

/** One of the look's colours as four bytes. @param {string} name */
function pixelOf(name) {
  const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  return new Uint32Array(
    Uint8Array.from([1, 3, 5, 0], (at) => (at ? parseInt(hex.slice(at, at + 2), 16) : 255)).buffer,
  )[0];
}

/**
 * Draws a pixel a cell, and scales that up.
 * @param {HTMLCanvasElement} canvas @param {string} board @param {number} columns
 * @param {"lights" | "presses"} kind @param {number} scale
 */
function drawBoard(canvas, board, columns, kind, scale = 1) {
  const rows = board.length / columns;
  const [zero, one] = (kind === "lights" ? ["off", "on"] : ["blank", "accent"]).map(pixelOf);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let place = 0; place < board.length; place++)
    pixels[place] = board[place] === "_" ? 0 : board[place] === "1" ? one : zero;
  const small = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  small.getContext("2d")?.putImageData(image, 0, 0);

  [canvas.width, canvas.height] = [columns * scale, rows * scale];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, canvas.width, canvas.height);
  return context;
}

/**
 * The board to play on. Where there is no room for marks, they are drawn in place of the lights.
 * Says whether the lights are shown.
 * @param {HTMLCanvasElement} canvas @param {string} board @param {number} columns
 * @param {{ringed: number[], marked: number[]}} marks
 */
function drawLargeBoard(canvas, board, columns, { ringed, marked }) {
  const rows = board.length / columns;
  const cellWidth = canvas.clientWidth / columns;
  const scale = Math.ceil(cellWidth * devicePixelRatio) || 1;
  const isCrowded = cellWidth < MARK_PIXELS;
  if (isCrowded && ringed.length + marked.length > FEW_MARKS) {
    const chosen = new Array(board.length).fill("0");
    for (const place of ringed.concat(marked)) chosen[place] = "1";
    drawBoard(canvas, withHolesOf(chosen.join(""), board), columns, "presses", scale);
    return false;
  }
  const context = drawBoard(canvas, board, columns, "lights", scale);
  const gap = isCrowded ? 0 : Math.ceil(scale / 14);
  for (const row of upTo(rows)) context.clearRect(0, row * scale, canvas.width, gap);
  for (const column of upTo(columns)) context.clearRect(column * scale, 0, gap, canvas.height);
  const width = scale * (isCrowded ? LARGE_MARK_PIXELS / cellWidth : 0.52);
  context.lineWidth = width / 4;
  for (const place of ringed.concat(marked)) {
    const [left, top] = [place % columns, Math.floor(place / columns)].map(
      (at) => (at + 0.5) * scale + (gap - width) / 2,
    );
    context.strokeStyle = isCrowded ? "#ef4444" : board[place] === "1" ? "#111827" : "#e2e8f0";
    context.beginPath();
    context.roundRect(left, top, width, width, ringed.length > 0 ? width : 0);
    context.stroke();
  }
  return true;
}

/** A board of any size to look at. @param {string} caption @param {string} board @param {number} columns @param {"lights" | "presses"} kind */
function smallFigure(caption, board, columns, kind) {
  const spoken = `${placesOf(board).length} of ${board.length} ${kind === "lights" ? "on" : "pressed"}`;
  if (Math.max(columns, board.length / columns) <= TILED_PICTURE_SIDE) {
    const tile = (/** @type {string} */ symbol) =>
      kind === "lights" ? { on: symbol === "1" } : { marks: classesOf({ pressed: symbol === "1" }) };
    return boardFigure(
      caption,
      columns,
      [...board].map((symbol) => (symbol === "_" ? undefined : tile(symbol))),
      spoken,
    );
  }
  const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: spoken });
  drawBoard(canvas, board, columns, kind, Math.ceil(320 / Math.max(columns, board.length / columns)));
  return element("figure", "", canvas, element("figcaption", "", caption));
}
