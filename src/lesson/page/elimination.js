// The elimination, watched or practised, beside a board that shows what an equation or an unknown stands for.

/** @param {() => State} current @param {Update} update @returns {View} */
function mountElimination(current, update) {
  let rows = startRows;
  const matrix = buildMatrix((pointer) => showPointer(matrix, pointer, rows, current()));
  const [stepper, practice] = [mountStepper(current, update), mountPractice(current, update, matrix)];
  onClick("watch", () => update({ isPractising: false }));
  onClick("practise", () => update({ isPractising: true }));

  /** @type {State | undefined} */
  let shown;
  return (state) => {
    const changed = (/** @type {(keyof State)[]} */ ...keys) =>
      keys.some((key) => shown?.[key] !== state[key]);
    const hasMoved = changed("step", "isPractising", "pivot", "isHinted");
    // Most updates are moves in the game, which leave these thousands of entries as they are.
    if (!hasMoved && !changed("start", "operations")) return;

    byId("elimination").classList.toggle("practising", state.isPractising);
    byId("stepper").hidden = state.isPractising;
    byId("practice").hidden = !state.isPractising;
    byId("caption").className = "";
    choose(byId("watch"), !state.isPractising);
    choose(byId("practise"), state.isPractising);
    const scene = (state.isPractising ? practice : stepper)(state);
    rows = scene.rows;
    fillMatrix(matrix, scene, state.start);
    showPointer(matrix, matrix.pointer, rows, state);
    if (hasMoved) {
      const isAtStart = scene.focus.column === undefined && !state.isPractising;
      const entry = matrix.reveal(isAtStart ? { row: 0 } : scene.focus);
      if (shown && scene.focus.column !== undefined) keepOnScreen(entry);
    }
    shown = state;
  };
}

/** Lights what is pointed at, beside the matrix and on the game. @param {Matrix} matrix @param {Pointer} pointer @param {Row[]} rows @param {State} state */
function showPointer(matrix, pointer, rows, { start, isPractising }) {
  matrix.pointer = pointer;
  const { row, column } = pointer;
  const summed = row === undefined ? 0n : rows[row].cells;
  const isAlone = (/** @type {number} */ cell) => summed === unit(cell);
  const isPressed = (/** @type {number} */ cell) => !lesson.hasButtons && cell === column;
  /** @param {Iterable<Element>} all @param {(index: number) => boolean} isPointed */
  const mark = (all, isPointed) =>
    [...all].forEach((one, index) => one.toggleAttribute("data-pointed", isPointed(index)));
  mark(matrix.labels, (index) => index === column);
  mark(
    matrix.body.map(({ stub }) => stub),
    (index) => index === row,
  );
  mark(byId("board").querySelectorAll("button"), (cell) => isAlone(cell) || isPressed(cell));
  mark(byId("buttons").children, (press) => press === column);
  byId("matrix").querySelector("td[data-pointed]")?.removeAttribute("data-pointed");
  if (row !== undefined && column !== undefined)
    matrix.body[row].entries[column].setAttribute("data-pointed", "");

  const related = row === undefined && column !== undefined ? columnsOfA[column] : summed;
  const marks = (/** @type {number} */ cell) =>
    classesOf({ pointed: isAlone(cell), ringed: isPressed(cell), related: has(related, cell) });
  byId("pointed-board").replaceChildren(cellsFigure("the start", start, marks));

  const sentences = [];
  if (row !== undefined) {
    sentences.push(
      weight(summed) === 1
        ? `${equation(row)} is the equation of cell ${cellName(ones(summed)[0])}. `
        : `${equation(row)} is now the sum of the equations of the ${weight(summed)} dashed cells. `,
    );
  }
  if (column !== undefined) {
    const reach = row === undefined ? ", which toggles the dashed cells" : "";
    sentences.push(prose`${unknown(column)} is press ${pressName(column)}${reach}.`);
  }
  const help = isPractising
    ? "By keyboard: arrows move in the matrix, Enter picks a pivot, A adds and S swaps."
    : "Point at an equation or an unknown, or tap it, to see its cells here.";
  say("pointed", ...(sentences.length > 0 ? sentences : [help]));
}
