// The choice of what a click does, and the buttons that change all of the board.

import { byId, choose, enable, onClick } from "page/dom.js";
import { Lane, sentence } from "playground/engine.js";
import { complain, toolsOf } from "playground/session.js";
import { drawLayer, layerInHand } from "playground/strokes.js";
/** @import { Session, Tool } from "playground/session.js" */

const DOUBLE_CLICK = { pixels: 5, milliseconds: 500 };

/** @param {Session} session */
export function mountTools(session) {
  const more = /** @type {HTMLSelectElement} */ (byId("more-tools"));
  onClick("tool-play", () => session.use("play"));
  onClick("tool-lights", () => session.use("lights"));
  more.addEventListener("change", () => session.use(/** @type {Tool} */ (more.value)));

  const dealer = new Lane();
  onClick("undo", () => session.undo());
  onClick("redo", () => session.redo());
  onClick("restart", () => session.play([]));
  onClick("clear", () => drawLayer(session, layerInHand(session).replaceAll("1", "0")));
  onClick("fill", () => drawLayer(session, layerInHand(session).replaceAll("0", "1")));
  onClick("deal", async () => {
    const { shown } = session;
    const puzzle = JSON.stringify({ ...shown.puzzle, free: undefined, costs: undefined });
    try {
      const board = await dealer.call("deal", [puzzle, Math.floor(Math.random() * 2 ** 32)]);
      if (session.shown === shown && session.light(JSON.parse(board).join(""))) session.reveal(false);
    } catch (refusal) {
      complain(sentence(refusal));
    }
  });
  addEventListener("keydown", (event) => {
    // A keyboard with no Latin letters has Z where an American one does.
    const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
    if (!(event.ctrlKey || event.metaKey) || !isZ || isTyping(event)) return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  });

  return () => {
    const { tool, setup, timeline, moves } = session;
    choose(byId("tool-play"), tool === "play");
    choose(byId("tool-lights"), tool === "lights");
    const isPlain = tool === "play" || tool === "lights";
    for (const option of more.options)
      option.disabled = !toolsOf(setup).some((known) => known === option.value);
    [more.value, more.className] = isPlain ? ["", ""] : [tool, "primary"];
    for (const id of ["restart", "deal"]) byId(id).hidden = tool !== "play";
    for (const id of ["clear", "fill"]) {
      byId(id).hidden = tool === "play";
      enable(id, tool === "lights" || tool === "pattern");
    }
    enable("undo", timeline.past.length + moves.length > 0);
    enable("redo", timeline.future.length > 0);
    enable("restart", moves.length > 0);
  };
}

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.closest("dialog, textarea, input:not([type=checkbox])") !== null;

/** The first click of two may bring another button or the board under the pointer, which the second must not press. */
export function ignoreStrayClicks() {
  /** @type {{button: Element | null, x: number, y: number, time: number}} */
  let first = { button: null, x: 0, y: 0, time: 0 };
  const isElsewhere = (/** @type {Event} */ { target }) =>
    first.button !== null && target instanceof Node && !first.button.contains(target);
  const onClicked = (/** @type {MouseEvent} */ event) => {
    const { target, clientX: x, clientY: y, timeStamp: time } = event;
    if (event.detail < 2 || !isElsewhere(event)) {
      first = { button: target instanceof Element ? target.closest("button:not(.tile)") : null, x, y, time };
      return;
    }
    event.stopPropagation();
    event.preventDefault();
  };
  // A stroke begins before there is a count of clicks.
  const onDown = (/** @type {PointerEvent} */ event) => {
    const isThere = Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_CLICK.pixels;
    if (isThere && event.timeStamp - first.time < DOUBLE_CLICK.milliseconds && isElsewhere(event))
      event.stopPropagation();
  };
  addEventListener("click", onClicked, { capture: true });
  addEventListener("pointerdown", onDown, { capture: true });
}
