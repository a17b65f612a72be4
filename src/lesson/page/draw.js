// Making elements and boards. Text goes in as text nodes, so a button's name is never markup.

const BUTTONS_IN_A_ROW = 8;

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} tag @param {string} classes @param {(Node | string)[]} children */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** The names whose conditions hold, as a class list. @param {Record<string, boolean>} conditions */
const classesOf = (conditions) =>
  Object.keys(conditions)
    .filter((key) => conditions[key])
    .join(" ");

/** Leaves the same text alone, or a screen reader would say it again. @param {string} id @param {string} text */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {string} id @param {boolean} usable */
const enable = (id, usable) => byId(id).setAttribute("aria-disabled", String(!usable));

/** @param {string} id @param {() => void} action */
function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || action());
}

/** The steps down and right that each arrow key makes. @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A tile for each cell, with gaps for the holes. @param {HTMLElement[]} tiles */
function withHoles(tiles) {
  return upTo(lesson.rows * lesson.columns).map(
    (place) => tiles[lesson.places.indexOf(place)] ?? element("span", ""),
  );
}

/** @param {string} caption @param {number} columns @param {HTMLElement[]} tiles @param {string} spoken */
function figure(caption, columns, tiles, spoken) {
  const board = element("div", "board", ...tiles);
  board.style.setProperty("--columns", String(columns));
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", spoken);
  return element("figure", "", board, element("figcaption", "", caption));
}

/** A board with these cells on. @param {string} caption @param {Vector} on @param {(cell: number) => string} marks */
function cellsFigure(caption, on, marks = () => "") {
  const tile = (/** @type {number} */ cell) =>
    element("span", `tile ${has(on, cell) ? "on" : "off"} ${marks(cell)}`, has(on, cell) ? "1" : "0");
  const spoken = `On: ${listed(ones(on).map(cellName)) || "none"}`;
  return figure(caption, lesson.columns, withHoles(upTo(cellCount).map(tile)), spoken);
}

/** A set of presses. @param {string} caption @param {Vector} presses @param {(press: number) => string} label */
function pressesFigure(caption, presses, label = (press) => (lesson.hasButtons ? String(press + 1) : "")) {
  const tiles = upTo(pressCount).map((press) =>
    element("span", classesOf({ tile: true, pressed: has(presses, press) }), label(press)),
  );
  const spoken = `Presses: ${listed(ones(presses).map(pressName)) || "none"}`;
  return lesson.hasButtons
    ? figure(caption, Math.min(pressCount, BUTTONS_IN_A_ROW), tiles, spoken)
    : figure(caption, lesson.columns, withHoles(tiles), spoken);
}
