// The size, the rule and the goal.

import { boardFigure, paint, playableBoard } from "page/board.js";
import { byId, choose, classesOf, element, field, onClick, placeName, say } from "page/dom.js";
import { presets } from "playground/engine.js";
import { inRows, toggled } from "playground/planes.js";
import {
  BLANK,
  LONGEST_SIDE,
  MOST_LEVER_CELLS,
  canWrap,
  hasLevers,
  isWired,
  polygonOf,
  resized,
} from "playground/setup.js";
import { cellSpoken, layoutOf, storedRule } from "playground/shown.js";
/** @import { Preset } from "playground/engine.js" */
/** @import { Plane } from "playground/planes.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Setup } from "playground/setup.js" */

/** @param {Session} session */
export function mountSettings(session) {
  mountSize(session);
  field("wrap").addEventListener("change", () =>
    session.edit((setup) => ({ ...setup, wrap: field("wrap").checked })),
  );
  field("shape").addEventListener("change", () =>
    session.edit((setup) => ({ ...setup, shape: field("shape").value })),
  );
  field("goal").addEventListener("change", () => {
    session.edit((setup) => ({ ...setup, goal: field("goal").value }));
    if (session.setup.goal !== "pattern") return;
    session.use("pattern");
    byId("table").scrollIntoView({ block: "nearest" });
  });

  const emblem = (/** @type {string} */ sign) => element("span", "emblem", sign);
  const choices = [
    ...presets.map((preset) => ({
      rule: preset.name,
      label: preset.name.replace("-", " "),
      face: rulePicture(preset),
    })),
    { rule: "stencil", label: "draw it", face: emblem("✎") },
    { rule: "flip", label: "cell by cell", face: emblem("▦") },
    { rule: "levers", label: "levers", face: emblem("⇅") },
    { rule: "given", label: "as opened", face: emblem("⁂") },
  ];
  const chosen = () => (hasLevers(session.setup) ? "levers" : session.setup.rule);
  const cards = choices.map(({ rule, label, face }) => {
    face.ariaHidden = "true";
    const card = element("button", "pattern", face, element("figcaption", "", label));
    card.id = `rule-${rule}`;
    card.addEventListener("click", () => rule === chosen() || session.edit((setup) => withRule(setup, rule)));
    return card;
  });
  byId("rules").append(...cards);

  /** @type {HTMLElement[]} */
  let offsets = [];
  /** @param {Plane} stencil */
  function showStencil(stencil) {
    const [side, board] = [stencil.length, stencil.join("")];
    if (offsets.length !== board.length) {
      offsets = playableBoard(byId("stencil"), layoutOf({ board: stencil, rule: "row-column" }));
      const redrawn = (/** @type {Setup} */ setup, /** @type {number} */ place) =>
        inRows(toggled(setup.stencil.join(""), place), side);
      offsets.forEach((button, place) =>
        button.addEventListener("click", () =>
          session.edit((setup) => ({ ...setup, stencil: redrawn(setup, place) })),
        ),
      );
    }
    offsets.forEach((button, place) => {
      const ringed = 2 * place + 1 === board.length;
      paint(button, { on: board[place] === "1", marks: classesOf({ ringed }) });
      button.ariaLabel = cellSpoken(placeName(place, side), board[place]) + (ringed ? ", the press" : "");
    });
  }

  /** @type {Setup | undefined} */
  let last;
  return () => {
    const { setup, shown } = session;
    // An answer that arrives must not wipe a size that is half typed, but a refusal should.
    if (setup === last && byId("complaint").hidden) return;
    last = setup;
    const isOneNumber = setup.rule === "switches" || polygonOf(setup) !== null;
    byId("size").hidden = setup.rule === "given";
    byId("size-rows").hidden = isOneNumber;
    say("size-label", setup.rule === "switches" ? "How many levers?" : isOneNumber ? "Side" : "Size");
    field("rows").value = String(shown.rows);
    field("columns").value = String(polygonOf(setup) === "hexagon" ? (shown.rows + 1) / 2 : shown.columns);
    field("columns").ariaLabel = isOneNumber ? byId("size-label").textContent : "Columns";
    [field("goal").value, field("shape").value, field("wrap").checked] = [
      setup.goal,
      setup.shape,
      setup.wrap,
    ];
    byId("wrap-label").hidden = !canWrap(setup);
    byId("shape-label").hidden = setup.rule !== "hex";
    byId("rule-given").hidden = setup.given === null;
    cards.forEach((card, index) => choose(card, choices[index].rule === chosen()));
    byId("stencil-editor").hidden = setup.rule !== "stencil";
    showStencil(setup.stencil);
  };
}

/** @param {Session} session */
function mountSize(session) {
  /** @param {number} rows @param {number} columns With only one number, that. */
  const resize = (rows, columns) =>
    session.edit((setup) => {
      const side = polygonOf(setup) === "hexagon" ? 2 * columns - 1 : columns;
      return polygonOf(setup) ? resized(setup, side, side) : resized(setup, rows, columns);
    });
  for (const id of ["rows", "columns"]) {
    field(id).max = String(LONGEST_SIDE);
    field(id).addEventListener("change", () =>
      resize(field("rows").valueAsNumber, field("columns").valueAsNumber),
    );
  }
  /** A single row stays one. @param {number} by */
  const grow = (by) => {
    const [{ rows, columns }, number] = [session.shown, field("columns").valueAsNumber];
    const isRow = rows === 1 && (columns > 1 || session.setup.rule === "switches");
    resize(isRow ? 1 : Math.max(1, rows + by), Math.max(1, number + by));
  };
  onClick("smaller", () => grow(-1));
  onClick("larger", () => grow(1));
}

/** @param {Preset} preset */
function rulePicture({ rule, picture }) {
  const [layout, board] = [layoutOf({ board: picture, rule }), picture.join("")];
  return boardFigure(
    "",
    layout,
    layout.cells.map(({ place }) => ({ on: board[place] === "1", label: "" })),
    "",
  );
}

/** Until something is drawn, cell by cell begins as the rule before it. @param {Setup} setup @param {string} rule @returns {Setup} */
function withRule(setup, rule) {
  const { rows, columns } = setup.sheets.grid;
  if (rule === "levers")
    return { ...setup, rule: setup.hasLights && rows * columns <= MOST_LEVER_CELLS ? "levers" : "switches" };
  const isDrawn = Object.values(setup.flips?.changes ?? {}).some((plane) => plane?.join("").includes("1"));
  if (rule !== "flip" || isDrawn) return { ...setup, rule };
  return { ...setup, rule, flips: { base: storedRule(isWired(setup) ? BLANK : setup, []), changes: {} } };
}
