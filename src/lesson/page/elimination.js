// The elimination, a step at a time, beside a board that shows what a row or a column stands for.

/** A row or a column of the matrix, or both at an entry. @typedef {{row?: number, column?: number}} Pointer */

/** @param {() => State} current @param {Update} update @returns {View} */
function mountElimination(current, update) {
  const slider = /** @type {HTMLInputElement} */ (byId("step"));
  slider.max = String(pressCount);
  slider.addEventListener("input", () => update({ step: slider.valueAsNumber }));
  onClick("first", () => update({ step: 0 }));
  onClick("back", () => update({ step: current().step - 1 }));
  onClick("next", () => update({ step: current().step + 1 }));
  onClick("last", () => update({ step: pressCount }));

  let rows = replay(0);
  const table = buildMatrix((pointer) => showPointer(table, pointer, rows, current().start));
  let shown = "";
  return ({ start, step }) => {
    // Most updates are moves in the game, which leave these thousands of entries as they are.
    if (shown === `${start} ${step}`) return;
    shown = `${start} ${step}`;
    rows = replay(step);
    fillMatrix(table, rows, start, step);
    showPointer(table, table.pointer, rows, start);
    keepInView(table.heads[0].labels[step - 1]);

    slider.value = String(step);
    for (const id of ["first", "back"]) enable(id, step > 0);
    for (const id of ["next", "last"]) enable(id, step < pressCount);
    say("step-count", `${step} of ${pressCount}`);
    const caption =
      lesson.steps[step - 1]?.caption ?? "<b>Start.</b> The equations as the puzzle gives them.";
    byId("caption").innerHTML = caption + (step === pressCount ? " This is the reduced form." : "");
  };
}

/** Scrolls a matrix that is wider than the screen, but never the page. @param {HTMLElement | undefined} label */
function keepInView(label) {
  const frame = byId("matrix-frame");
  frame.scrollLeft = label ? label.offsetLeft - frame.clientWidth / 2 : 0;
}

/** An empty matrix that reports where the mouse, a finger or the arrow keys point. @param {(pointer: Pointer) => void} point */
function buildMatrix(point) {
  /** @type {WeakMap<EventTarget, Pointer>} */
  const pointers = new WeakMap();
  /** @param {string} tag @param {string} text @param {Pointer} pointer */
  const pointable = (tag, text, pointer) => {
    const made = element(tag, "", text);
    pointers.set(made, pointer);
    return made;
  };
  const heads = (lesson.hasButtons ? ["button"] : ["row", "column"]).map((title, line, titles) => {
    const number = (/** @type {number} */ press) => (lesson.hasButtons ? press + 1 : position(press)[line]);
    const labels = upTo(pressCount).map((column) => pointable("th", String(number(column)), { column }));
    const sides = lesson.goals.map(({ side }) =>
      element("th", "", element("var", "", line + 1 === titles.length ? side : "")),
    );
    return { labels, line: element("tr", "", element("th", "stub", title), ...labels, ...sides) };
  });
  const body = upTo(cellCount).map((row) => {
    const stub = pointable("th", "", { row });
    stub.className = "stub";
    const entries = upTo(pressCount).map((column) => pointable("td", "", { row, column }));
    const sides = targets.map(() => pointable("td", "", { row }));
    return { stub, entries, sides, line: element("tr", "", stub, ...entries, ...sides) };
  });
  byId("matrix").append(element("thead", "", ...heads.map(({ line }) => line)));
  byId("matrix").append(element("tbody", "", ...body.map(({ line }) => line)));
  byId("elimination").style.setProperty("--rows", String(Math.max(cellCount, pressCount)));
  const table = { heads, body, pointer: /** @type {Pointer} */ ({}) };

  const frame = byId("matrix-frame");
  frame.addEventListener("pointerover", ({ target }) => point((target && pointers.get(target)) ?? {}));
  // A finger leaves as soon as it lifts, and should keep its choice.
  frame.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point({}));
  frame.addEventListener("blur", () => point({}));
  frame.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    /** One place before the first is the labels. @param {number | undefined} from @param {number} by @param {number} count */
    const moved = (from, by, count) => {
      const to = Math.min((from ?? -1) + by, count - 1);
      return to < 0 ? undefined : to;
    };
    const row = moved(table.pointer.row, arrow[0], cellCount);
    const column = moved(table.pointer.column, arrow[1], pressCount);
    point({ row, column });
    (row === undefined ? heads[0].labels : body[row].entries)[column ?? 0]?.scrollIntoView({
      block: "nearest",
    });
  });
  return table;
}

/** @typedef {ReturnType<typeof buildMatrix>} MatrixTable */

/** @param {MatrixTable} table @param {Row[]} rows @param {Vector} start @param {number} step */
function fillMatrix({ heads, body }, rows, start, step) {
  const pivot = lesson.steps[step - 1]?.pivot;
  /** @param {HTMLElement} entry @param {boolean} one @param {Record<string, boolean>} marks */
  const fill = (entry, one, marks) => {
    if (entry.textContent !== (one ? "1" : "0")) entry.textContent = one ? "1" : "0";
    entry.className = classesOf({ one, ...marks });
  };
  heads.forEach(({ labels }) =>
    labels.forEach((label, column) => label.classList.toggle("current", column === step - 1)),
  );
  body.forEach(({ line, stub, entries, sides }, index) => {
    const row = rows[index];
    const isPivotRow = index === pivot?.row;
    line.className = classesOf({ "pivot-row": isPivotRow, added: pivot?.addedTo.includes(index) ?? false });
    stub.textContent = cellName(row.cell);
    entries.forEach((entry, column) => {
      const isCurrent = column === step - 1;
      const settled = column < step - 1 && pivotPresses[index] === column;
      fill(entry, has(row.entries, column), { current: isCurrent, pivot: isCurrent && isPivotRow, settled });
    });
    sides.forEach((entry, goal) => {
      const one = rightSide(row, start ^ targets[goal]);
      fill(entry, one, { side: goal === 0, impossible: one && row.entries === 0n });
    });
  });
}

/** Lights what is pointed at, beside the matrix and on the game. @param {MatrixTable} table @param {Pointer} pointer @param {Row[]} rows @param {Vector} start */
function showPointer(table, pointer, rows, start) {
  table.pointer = pointer;
  const { column } = pointer;
  const row = pointer.row === undefined ? undefined : rows[pointer.row];
  table.heads.forEach(({ labels }) =>
    labels.forEach((label, index) => label.toggleAttribute("data-pointed", index === column)),
  );
  table.body.forEach(({ stub }, index) => stub.toggleAttribute("data-pointed", index === pointer.row));

  const isPressed = (/** @type {number} */ cell) => !lesson.hasButtons && cell === column;
  const related = row ? row.cells : column === undefined ? 0n : columnsOfA[column];
  const marks = (/** @type {number} */ cell) =>
    classesOf({ pointed: cell === row?.cell, ringed: isPressed(cell), related: has(related, cell) });
  byId("pointed-board").replaceChildren(cellsFigure("the start", start, marks));
  byId("board")
    .querySelectorAll("button")
    .forEach((button, cell) => {
      button.toggleAttribute("data-pointed", cell === row?.cell || isPressed(cell));
    });
  byId("buttons")
    .querySelectorAll("button")
    .forEach((button, press) => {
      button.toggleAttribute("data-pointed", press === column);
    });

  const sentences = [];
  if (row) {
    // Its own equation may have cancelled out of the sum by now.
    const [name, count] = [cellName(row.cell), counted(weight(row.cells), "dashed cell")];
    sentences.push(
      row.cells === unit(row.cell)
        ? `This row is the equation of cell ${name}.`
        : `This row began as the equation of cell ${name}. It is now the sum of those of the ${count}.`,
    );
  }
  if (column !== undefined) {
    sentences.push(
      `This column is press ${pressName(column)}${row ? "" : ", which toggles the dashed cells"}.`,
    );
  }
  say("pointed", sentences.join(" ") || "Point at a row or a column, or tap it, to see its cell here.");
}
