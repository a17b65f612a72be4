// How the page names and draws the parts of its puzzle, as notation.rs does for the other formats.

const BUTTONS_IN_A_ROW = 8;

/** @param {number} press */
function pressName(press) {
  const { label, name } = lesson.presses[press];
  return name === null ? label.replace(" ", "\u00a0") : `${label} (${isolated(name)})`;
}

/** @param {number} cell */
const cellName = (cell) =>
  lesson.isGraph ? pressName(cell) : placeName(lesson.places[cell], lesson.columns);

/** @param {number} row */
const equation = (row) => `E${row + 1}`;

/** @param {number} press */
const unknown = (press) =>
  element("span", "", element("var", "", "x"), element("sub", "", lesson.presses[press].subscript));

/** @param {number[]} presses */
const listUnknowns = (presses) =>
  element("span", "", ...presses.flatMap((press, index) => [joint(index, presses.length), unknown(press)]));

/** Markup that crossflip wrote, in which any name is escaped already. @param {string} html */
function recorded(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** One of the sentences that the other formats have too. @param {string} name @param {Record<string, Content | number>} values */
function phrase(name, values = {}) {
  const template = lesson.phrases[name];
  if (template === undefined) throw new Error(`there is no phrase ${name}`);
  const words = recorded(template.replace(/\{(\w+)\}/g, '<slot name="$1"></slot>'));
  for (const slot of words.querySelectorAll("slot")) {
    const value = values[slot.name];
    if (value === undefined) throw new Error(`the phrase ${name} needs ${slot.name}`);
    slot.replaceWith(typeof value === "number" ? String(value) : value);
  }
  return words;
}

/** A template literal that may hold elements. @param {TemplateStringsArray} pieces @param {Content[]} values */
const prose = (pieces, ...values) =>
  element("span", "", ...pieces.flatMap((piece, index) => [piece, values[index] ?? ""]));

/** @param {Tile[]} tiles One for each cell. */
const withHoles = (tiles) =>
  upTo(lesson.rows * lesson.columns).map((place) => tiles[lesson.places.indexOf(place)]);

/** A board with these cells on. @param {Content} caption @param {Vector} on @param {(cell: number) => string} marks */
function cellsFigure(caption, on, marks = () => "") {
  const tiles = upTo(cellCount).map((cell) => ({ on: has(on, cell), marks: marks(cell) }));
  return boardFigure(
    caption,
    lesson.columns,
    withHoles(tiles),
    `On: ${listed(ones(on).map(cellName)) || "none"}`,
  );
}

/** A set of presses. @param {Content} caption @param {Vector} presses @param {(press: number) => string} label */
function pressesFigure(caption, presses, label = (press) => (lesson.hasButtons ? String(press + 1) : "")) {
  const tiles = upTo(pressCount).map((press) => ({
    label: label(press),
    marks: classesOf({ pressed: has(presses, press) }),
  }));
  const spoken = `Presses: ${listed(ones(presses).map(pressName)) || "none"}`;
  return lesson.hasButtons
    ? boardFigure(caption, Math.min(pressCount, BUTTONS_IN_A_ROW), tiles, spoken)
    : boardFigure(caption, lesson.columns, withHoles(tiles), spoken);
}
