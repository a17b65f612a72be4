// Boards, to look at and to play on.

/**
 * A light if it is on or off, and otherwise a place to press.
 * @typedef {object} Tile
 * @property {boolean} [on]
 * @property {string} [label] In place of a light's digit.
 * @property {string} [marks] Classes, such as `pressed`, `ringed` or `marked`.
 */

/** @param {HTMLElement} made @param {Tile} tile */
function paint(made, { on, label, marks = "" }) {
  made.className = `tile ${on === undefined ? "" : on ? "on" : "off"} ${marks}`;
  made.textContent = label ?? (on === undefined ? "" : String(Number(on)));
  return made;
}

/** @param {Content} caption @param {number} columns @param {(Tile | undefined)[]} tiles With a gap for each hole. @param {string} spoken */
function boardFigure(caption, columns, tiles, spoken) {
  const drawn = tiles.map((tile) => (tile ? paint(element("span", ""), tile) : element("span", "")));
  const board = element("div", "board", ...drawn);
  board.style.setProperty("--columns", String(columns));
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", spoken);
  return element("figure", "", board, element("figcaption", "", caption));
}

/**
 * Fills a board with a button at each of these places, and returns the buttons.
 * @param {HTMLElement} board @param {number} rows @param {number} columns @param {number[]} places
 */
function playableBoard(board, rows, columns, places) {
  const buttons = places.map(() => element("button", ""));
  const slots = upTo(rows * columns).map(() => element("span", ""));
  places.forEach((place, index) => (slots[place] = buttons[index]));
  board.style.setProperty("--rows", String(rows));
  board.style.setProperty("--columns", String(columns));
  board.replaceChildren(...slots);
  steerByArrows(
    buttons,
    places.map((place) => [Math.floor(place / columns), place % columns]),
  );
  return buttons;
}

/** Makes a board one stop for Tab, with arrow keys that jump over holes. @param {HTMLElement[]} buttons @param {number[][]} positions */
function steerByArrows(buttons, positions) {
  buttons.forEach((button, index) => {
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener("focus", () =>
      buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)),
    );
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      const [row, column] = positions[index];
      // Straight ahead if possible, but holes may cut a cell off from every row and column.
      const costs = positions.map(([otherRow, otherColumn]) => {
        const [down, right] = [otherRow - row, otherColumn - column];
        const ahead = down * arrow[0] + right * arrow[1];
        return ahead > 0 ? ahead + 100 * Math.abs(down * arrow[1] + right * arrow[0]) : Infinity;
      });
      const least = Math.min(...costs);
      if (least < Infinity) buttons[costs.indexOf(least)].focus();
    });
  });
}
