// What a click, a drag or a key does to the board.

import { ARROWS, byId, placeName, say, upTo } from "page/dom.js";
import { cellAt, putOver } from "playground/canvas.js";
import { holedBy, toggled, withSymbol } from "playground/planes.js";
import { complain } from "playground/session.js";
import { layerOf, withLayer, withLever } from "playground/setup.js";
import { canPress, cellSpoken, outlineOf } from "playground/shown.js";
/** @import { Layout } from "page/board.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Setup } from "playground/setup.js" */
/** @import { Shown } from "playground/shown.js" */

/** Pixels between the points at which a drag is sampled, and that a finger must go before it draws. */
const DRAG_STEP = 3;
const FINGER_SLACK = 12;

/** @param {Setup} setup @param {Shown} shown @param {number} press */
export function withLock(setup, { locked }, press) {
  if (setup.rule === "levers") return withLever(setup, press, { isLocked: locked[press] === "0" });
  return withLayer(setup, "locked", toggled(locked, press), locked.length);
}

/** The layer that the tool draws on, with a hole wherever it cannot. @param {Session} session */
export function layerInHand({ setup, shown, position, tool }) {
  if (tool === "play" || tool === "lights") return position.cells;
  if (tool === "holes") return holedBy(layerOf(setup, tool), outlineOf(setup));
  return tool === "locked" && shown.hasButtons ? "" : holedBy(shown[tool], shown.cells);
}

/** Writes that layer back, and says whether it could. @param {Session} session @param {string} board @param {boolean} isSameStroke */
export function drawLayer(session, board, isSameStroke = false) {
  const { tool, shown } = session;
  if (tool === "play" || tool === "lights") return session.light(board, isSameStroke);
  const columns = (tool === "locked" && shown.names?.length) || shown.columns;
  const made = session.moves.length;
  const isDone = session.edit((setup) => withLayer(setup, tool, board, columns), isSameStroke);
  if (session.moves.length < made)
    complain("That cell cannot be pressed now, so its press was taken back. Undo restores it.");
  return isDone;
}

/** @param {Session} session @param {() => Layout} layout */
export function mountStrokes(session, layout) {
  /** The symbol that a stroke from this cell leaves. @param {number} place */
  const inkFor = (place) => (layerInHand(session)[place] === "1" ? "0" : "1");
  /** Says whether anything changed. @param {number[]} places @param {string} ink @param {boolean} isSameStroke */
  const draw = (places, ink, isSameStroke) => {
    const before = layerInHand(session);
    const takesInk = (/** @type {number} */ place) => "01".includes(before[place]);
    const after = places.filter(takesInk).reduce((board, place) => withSymbol(board, place, ink), before);
    return after !== before && drawLayer(session, after, isSameStroke);
  };
  /** @param {number | undefined} place */
  const act = (place) => {
    if (place === undefined) return;
    if (session.tool !== "play") draw([place], inkFor(place), false);
    else if (!session.shown.hasButtons && canPress(session.shown, place))
      session.play([...session.moves, place]);
  };
  /** @param {EventTarget | null} target */
  const placeOf = (target) =>
    target instanceof HTMLElement && target.matches("#board .tile")
      ? Number(target.dataset.place)
      : undefined;
  /** @param {number} x @param {number} y */
  const placeAt = (x, y) => {
    if (byId("large").hidden) return placeOf(document.elementFromPoint(x, y));
    const [{ left, top, width, height }, { rows, columns }] = [
      byId("canvas").getBoundingClientRect(),
      session.shown,
    ];
    const [across, down] = layout().extent;
    const [row, column] = cellAt(layout(), ((x - left) / width) * across, ((y - top) / height) * down);
    return 0 <= row && row < rows && 0 <= column && column < columns ? row * columns + column : undefined;
  };

  // A finger may be about to scroll, which cancels its stroke. So it draws only by a tap or once it has gone sideways.
  /** @type {{ink: string, x: number, y: number, hasDrawn: boolean, isWaiting: boolean} | null} */
  let stroke = null;
  let isClickSpent = false;
  const stage = byId("stage");
  stage.addEventListener("pointerdown", ({ clientX: x, clientY: y, button, pointerType }) => {
    const [place, isWaiting] = [placeAt(x, y), pointerType !== "mouse"];
    isClickSpent = session.tool !== "play" && !isWaiting;
    if (session.tool === "play" || place === undefined || button !== 0) return;
    const ink = inkFor(place);
    stroke = { ink, x, y, isWaiting, hasDrawn: !isWaiting && draw([place], ink, false) };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!stroke) return;
    const { x, y, ink, hasDrawn, isWaiting } = stroke;
    const [right, down] = [clientX - x, clientY - y];
    if (isWaiting && Math.abs(right) < Math.max(FINGER_SLACK, 2 * Math.abs(down))) return;
    const samples = Math.ceil(Math.hypot(right, down) / DRAG_STEP) || 1;
    const along = (/** @type {number} */ sample) =>
      placeAt(x + (sample / samples) * right, y + (sample / samples) * down) ?? [];
    const places = [...new Set(upTo(samples + 1).flatMap(along))];
    isClickSpent = true;
    stroke = {
      ink,
      x: clientX,
      y: clientY,
      isWaiting: false,
      hasDrawn: draw(places, ink, hasDrawn) || hasDrawn,
    };
  });
  for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => (stroke = null));
  // A click with no count is a key's.
  stage.addEventListener("click", ({ detail, target, clientX, clientY }) => {
    if (detail === 0) act(placeOf(target));
    else if (!isClickSpent) act(placeOf(target) ?? placeAt(clientX, clientY));
  });

  let cursor = [0, 0];
  byId("large").addEventListener("keydown", (event) => {
    const [{ rows, columns }, arrow] = [session.shown, ARROWS[event.key]];
    if (event.altKey || (!arrow && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    cursor = [rows, columns].map((side, axis) =>
      Math.max(0, Math.min(side - 1, cursor[axis] + stride * (arrow?.[axis] ?? 0))),
    );
    const place = cursor[0] * columns + cursor[1];
    if (!arrow) act(place);
    putOver(byId("cursor"), layout(), cursor[0], cursor[1]);
    say("legend", cellSpoken(placeName(place, columns), session.position.cells[place]));
  });
}
