// The editor of a game's own presses: each has a name or lies under a cell, and has a board on which to
// light what it toggles.

import { paint, playableBoard } from "page/board.js";
import { byId, classesOf, element, enable, field, onClick, placeName } from "page/dom.js";
import { cut, overwritten, toggled } from "playground/planes.js";
import {
  LONGEST_SIDE,
  MOST_LEVERS,
  hasLevers,
  leversOf,
  unusedName,
  withLever,
  withLeverCosts,
} from "playground/setup.js";
import { cellName, cellSpoken, layoutOfLights, pressName } from "playground/shown.js";
/** @import { Layout } from "page/board.js" */
/** @import { Plane } from "playground/planes.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Setup } from "playground/setup.js" */
/** @import { Shown } from "playground/shown.js" */

const LONGEST_NAME = 40;

/** @param {Setup} setup @param {Shown} shown @param {number} press @param {number} place @returns {Setup} */
function withToggle(setup, shown, press, place) {
  const changed = (/** @type {Plane} */ plane) =>
    overwritten(plane, toggled(cut(plane, shown), place), shown.columns);
  if (hasLevers(setup) || !setup.flips)
    return withLever(setup, press, { toggles: changed(leversOf(setup)[press].toggles) });
  const [{ base, changes }, key] = [setup.flips, placeName(press, shown.columns)];
  return { ...setup, flips: { base, changes: { ...changes, [key]: changed(changes[key] ?? []) } } };
}

/** @param {Session} session */
export function mountLevers(session) {
  onClick("add-lever", () =>
    session.edit((setup) => ({
      ...withLeverCosts(setup, (costs) => [...costs, 1]),
      levers: [...setup.levers, { name: unusedName(setup.levers), toggles: [] }],
    })),
  );
  field("has-lights").addEventListener("change", () => {
    const hasLights = field("has-lights").checked;
    session.edit((setup) => ({ ...setup, hasLights, rule: hasLights ? "levers" : "switches" }));
  });

  /** @param {number} press @param {Layout} layout */
  const build = (press, layout) => {
    const name = Object.assign(document.createElement("input"), { maxLength: LONGEST_NAME });
    name.ariaLabel = `The name of lever ${press + 1}`;
    name.addEventListener("change", () =>
      session.edit((setup) =>
        withLever(setup, press, { name: name.value.trim() || leversOf(setup)[press].name }),
      ),
    );
    const remove = Object.assign(element("button", "", "✕"), { ariaLabel: `Remove lever ${press + 1}` });
    remove.addEventListener("click", () => {
      session.removeLever(press);
      byId("add-lever").focus({ preventScroll: true });
    });
    const board = Object.assign(element("div", ""), { role: "group" });
    const tiles = playableBoard(board, layout);
    tiles.forEach((tile, cell) =>
      tile.addEventListener("click", () =>
        session.edit((setup) => withToggle(setup, session.shown, press, layout.cells[cell].place)),
      ),
    );
    const heading = hasLevers(session.setup) ? element("div", "controls", name, remove) : "";
    return { name, remove, board, tiles, box: element("div", "lever", heading, board) };
  };

  /** @type {ReturnType<typeof build>[]} */
  let editors = [];
  let shape = "";
  /** @type {Shown | undefined} */
  let last;
  return () => {
    const { setup, shown } = session;
    byId("lever-editor").hidden = shown.toggles.length === 0;
    byId("lever-editor").dataset.rule = setup.rule;
    if (shown.toggles.length === 0 || (shown === last && byId("complaint").hidden)) return;
    last = shown;
    field("has-lights").checked = setup.rule === "levers";
    enable("add-lever", shown.toggles.length < MOST_LEVERS);
    const layout = layoutOfLights(shown, shown.cells, LONGEST_SIDE);
    const wanted = JSON.stringify([setup.rule, shown.toggles.length, layout.cells]);
    if (shape !== wanted) {
      [shape, editors] = [wanted, shown.toggles.map((_, press) => build(press, layout))];
      byId("lever-list").replaceChildren(...editors.map(({ box }) => box));
    }
    editors.forEach(({ name, remove, board, tiles }, press) => {
      name.value = shown.names?.[press] ?? "";
      remove.hidden = setup.rule !== "levers" || editors.length === 1;
      board.ariaLabel = `What ${pressName(shown, press)} toggles`;
      board.querySelectorAll("bdi").forEach((label, cell) => (label.textContent = layout.names[cell].text));
      tiles.forEach((tile, cell) => {
        const [{ place }, toggles] = [layout.cells[cell], shown.toggles[press]];
        paint(tile, {
          on: toggles[place] === "1",
          marks: classesOf({ ringed: !shown.hasButtons && place === press }),
        });
        tile.ariaLabel = cellSpoken(cellName(shown, place), toggles[place]);
      });
    });
  };
}
