// The matrix as a table that can be pointed at, in a frame that scrolls.

import { rightSide } from "lesson/algebra.js";
import { cellCount, has, lesson, pressCount, targets } from "lesson/lesson.js";
import { equation, phrase, unknown } from "lesson/notation.js";
import { ARROWS, byId, classesOf, element, say, upTo } from "page/dom.js";
/** @import { Row } from "lesson/algebra.js" */
/** @import { Vector } from "lesson/lesson.js" */
/** @import { Content } from "page/dom.js" */

/**
 * A row or a column of the matrix, or both at an entry.
 * @typedef {{row?: number, column?: number}} Pointer
 *
 * @typedef {object} Scene
 * @property {Row[]} rows
 * @property {Pointer} focus The column in hand, and the pivot's row if it has one.
 * @property {number[]} changed The rows that the pivot's was just added to.
 * @property {(number | undefined)[]} decides For each row, the unknown that it decides.
 * @property {Ending} [ending]
 *
 * What a student's finished rows say.
 * @typedef {{words: Content, figure?: HTMLElement}} Ending
 */

/** The columns that fit a phone with their labels level, and that fit at all. */
const ROOMY_COLUMNS = 10;
const FITTING_COLUMNS = 26;
/** What the sign of a row's hidden 1s covers. */
const CUE_PIXELS = 28;

/** @param {(pointer: Pointer) => void} point Told where the mouse, a finger or the arrow keys point. */
export function buildMatrix(point) {
  /** @type {WeakMap<EventTarget, Pointer>} */
  const pointers = new WeakMap();
  /** @param {string} tag @param {string} classes @param {Pointer} pointer @param {Content[]} children */
  const pointable = (tag, classes, pointer, ...children) => {
    const made = element(tag, classes, ...children);
    pointers.set(made, pointer);
    return made;
  };
  const labels = upTo(pressCount).map((column) => pointable("th", "", { column }, unknown(column)));
  const sideLabels = lesson.goals.map(({ side }) => element("th", "side", element("var", "", side)));
  const [corner, noteLabel] = [element("th", "stub"), element("th", "note")];
  const body = upTo(cellCount).map((row) => {
    const [add, swap] = ["+", "⇅"].map((sign) =>
      Object.assign(element("button", "", sign), { tabIndex: -1 }),
    );
    const stub = pointable("th", "stub", { row }, element("span", "tools", add, swap), equation(row));
    const entries = upTo(pressCount).map((column) => pointable("td", "", { row, column }));
    const sides = targets.map(() => pointable("td", "", { row }));
    const note = pointable("th", "note", { row });
    return {
      add,
      swap,
      stub,
      entries,
      sides,
      note,
      line: element("tr", "", stub, ...entries, ...sides, note),
    };
  });
  byId("matrix").append(
    element("thead", "", element("tr", "", corner, ...labels, ...sideLabels, noteLabel)),
    element("tbody", "", ...body.map(({ line }) => line)),
  );
  byId("elimination").style.setProperty("--rows", String(cellCount));
  byId("elimination").style.setProperty("--unknowns", String(pressCount));
  byId("elimination").style.setProperty("--sides", String(targets.length));
  byId("elimination").classList.toggle("tight", pressCount > ROOMY_COLUMNS);
  byId("elimination").classList.toggle("fits", pressCount <= FITTING_COLUMNS);

  const frame = byId("matrix-frame");
  /** The part of the frame that its fixed labels leave. */
  const opening = () => {
    const [topLeft, whole] = [corner, frame].map((part) => part.getBoundingClientRect());
    const fixed = [...sideLabels, noteLabel]
      .map((label) => label.getBoundingClientRect())
      .find(({ width }) => width > 0);
    const [isPastStart, isShortOfEnd] = [
      frame.scrollLeft > 1,
      frame.scrollLeft + frame.clientWidth < frame.scrollWidth - 1,
    ];
    return {
      top: topLeft.bottom,
      left: topLeft.right + (isPastStart ? CUE_PIXELS : 0),
      right: (fixed?.left ?? whole.right) - (isShortOfEnd ? CUE_PIXELS : 0),
      bottom: whole.top + frame.clientHeight,
    };
  };
  const tellHidden = () => {
    const { left, right, top, bottom } = opening();
    const middles = labels
      .map((label) => label.getBoundingClientRect())
      .map((box) => box.left + box.width / 2);
    const [before, after] = [middles.filter((x) => x < left).length, middles.filter((x) => x > right).length];
    say("hidden-left", before > 0 ? `← ${before} more` : "");
    say("hidden-right", after > 0 ? `${after} more →` : "");
    // A row whose 1s are all out of sight must not pass for 0 = 1.
    for (const { line, entries } of body) {
      const hasOne = (/** @type {HTMLElement[]} */ some) =>
        some.some((entry) => entry.classList.contains("one"));
      line.toggleAttribute("data-hides-left", hasOne(entries.slice(0, before)));
      line.toggleAttribute("data-hides-right", hasOne(entries.slice(entries.length - after)));
    }
    const heights = body
      .map(({ stub }) => stub.getBoundingClientRect())
      .map((box) => box.top + box.height / 2);
    const [above, below] = [heights.filter((y) => y < top).length, heights.filter((y) => y > bottom).length];
    say("hidden-below", above > 0 ? `↑ ${above} more ` : "", below > 0 ? `↓ ${below} more` : "");
    byId("hidden-parts").hidden =
      frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight;
  };
  frame.addEventListener("scroll", tellHidden);
  new ResizeObserver(() => requestAnimationFrame(tellHidden)).observe(frame);

  const matrix = {
    labels,
    body,
    tellHidden,
    pointer: /** @type {Pointer} */ ({}),
    /** @param {Event} event */
    under: ({ target }) =>
      pointers.get((target instanceof Element && target.closest("td, th")) || frame) ?? {},
    /** Scrolls the frame, but never the page, until an entry is well inside it. @param {Pointer} pointer */
    reveal({ row, column }) {
      const entry = (row === undefined ? labels : body[row].entries)[column ?? 0];
      const [box, view] = [entry.getBoundingClientRect(), opening()];
      /** @param {number} from @param {number} to @param {number} least @param {number} most */
      const shift = (from, to, least, most) =>
        from < least - 1 || to > most + 1 ? from - (2 * least + most) / 3 : 0;
      const down = row === undefined ? 0 : shift(box.top, box.bottom, view.top, view.bottom);
      frame.scrollBy(shift(box.left, box.right, view.left, view.right), down);
      return entry;
    },
  };

  // Scrolling slides entries under a resting mouse, so only a mouse that moves may point.
  let isMousing = false;
  frame.addEventListener("pointermove", (event) => {
    isMousing = event.pointerType === "mouse";
    if (isMousing) point(matrix.under(event));
  });
  frame.addEventListener("click", (event) => point(matrix.under(event)));
  frame.addEventListener("pointerleave", () => isMousing && point({}));
  frame.addEventListener("blur", () => point({}));
  frame.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    isMousing = false;
    /** One place before the first is the labels. @param {number | undefined} from @param {number} by @param {number} count */
    const moved = (from, by, count) => {
      const to = Math.min((from ?? -1) + by, count - 1);
      return to < 0 ? undefined : to;
    };
    const { row, column } = matrix.pointer;
    point({ row: moved(row, arrow[0], cellCount), column: moved(column, arrow[1], pressCount) });
    keepOnScreen(matrix.reveal(matrix.pointer));
  });
  return matrix;
}

/** @typedef {ReturnType<typeof buildMatrix>} Matrix */

/** The matrix, its board and its controls fit on a screen together, so showing them shows the entry. @param {HTMLElement} entry */
export function keepOnScreen(entry) {
  const boxes = [entry, byId("pointed-board")].map((part) => part.getBoundingClientRect());
  if (boxes.some(({ top, bottom }) => top < 0 || bottom > innerHeight)) byId("elimination").scrollIntoView();
}

/** @param {Matrix} matrix @param {Scene} scene @param {Vector} start */
export function fillMatrix({ labels, body }, { rows, focus, changed, decides }, start) {
  /** @param {HTMLElement} entry @param {boolean} one @param {Record<string, boolean>} marks */
  const fill = (entry, one, marks) => {
    if (entry.textContent !== (one ? "1" : "0")) entry.textContent = one ? "1" : "0";
    entry.className = classesOf({ one, ...marks });
  };
  labels.forEach((label, column) => label.classList.toggle("current", column === focus.column));
  body.forEach(({ line, entries, sides, note }, index) => {
    const [row, isPivotRow, press] = [rows[index], index === focus.row, decides[index]];
    line.className = classesOf({ "pivot-row": isPivotRow, added: changed.includes(index) });
    entries.forEach((entry, column) => {
      const current = column === focus.column;
      fill(entry, has(row.entries, column), {
        current,
        pivot: current && isPivotRow,
        settled: column === press,
      });
    });
    sides.forEach((entry, goal) => {
      const one = rightSide(row, start ^ targets[goal]);
      fill(entry, one, { side: true, impossible: one && row.entries === 0n });
    });
    const words =
      press === undefined ? [] : [element("span", "verb", phrase("decides"), " "), unknown(press)];
    note.replaceChildren(...words);
  });
}
