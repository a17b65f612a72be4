// What a click, a drag or a key does to the board, and the buttons that change all of it.

/** Pixels between the points at which a drag is sampled. */
const DRAG_STEP = 3;

/** @param {Session} session */
function mountTools(session) {
  const tools = /** @type {const} */ (["play", "lights", "holes", "goal"]);
  for (const tool of tools) onClick(`tool-${tool}`, () => session.use(tool));
  mountStrokes(session);

  const dealer = new Lane();
  onClick("undo", () => session.undo());
  onClick("redo", () => session.redo());
  onClick("restart", () => session.play([]));
  /** @param {string} from @param {string} to */
  const fill = (from, to) =>
    session.edit(({ cells, pattern }) =>
      session.tool === "goal"
        ? { pattern: pattern.replaceAll(from, to) }
        : { cells: cells.replaceAll(from, to) },
    );
  onClick("clear", () => fill("1", "0"));
  onClick("fill", () => fill("0", "1"));
  onClick("deal", async () => {
    const { setup } = session;
    try {
      const board = await dealer.call("deal", [storedPuzzle(setup), Math.floor(Math.random() * 2 ** 32)]);
      if (session.setup === setup) session.edit(() => ({ cells: JSON.parse(board).join("") }));
    } catch (refusal) {
      complain(sentence(refusal));
    }
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyping(event)) return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  });

  return () => {
    for (const tool of tools) choose(byId(`tool-${tool}`), tool === session.tool);
    byId("tool-goal").hidden = session.setup.goal !== "pattern";
    enable("undo", session.past.length + session.state.moves.length > 0);
    enable("redo", session.future.length > 0);
    enable("restart", session.state.moves.length > 0);
  };
}

/** @param {Event} event */
const isTyping = ({ target }) =>
  target instanceof Element && target.closest("dialog, textarea, input:not([type=checkbox])") !== null;

/** @param {Session} session */
function mountStrokes(session) {
  /** The symbol that a stroke from this cell leaves. @param {number} place */
  const inkFor = (place) => {
    const symbol = (session.tool === "goal" ? session.setup.pattern : session.position.cells)[place];
    return session.tool === "holes" ? (symbol === "_" ? "0" : "_") : symbol === "1" ? "0" : "1";
  };
  /** Says whether anything changed. @param {number[]} places @param {string} ink @param {boolean} isSameStroke */
  const draw = (places, ink, isSameStroke) => {
    const { tool, position, setup } = session;
    const [key, before] = tool === "goal" ? ["pattern", setup.pattern] : ["cells", position.cells];
    const takesInk = (/** @type {number} */ place) =>
      (position.cells[place] === "_") === (tool === "holes" && ink === "0");
    const after = places.filter(takesInk).reduce((board, place) => withSymbol(board, place, ink), before);
    return after !== before && session.edit(() => ({ [key]: after }), isSameStroke);
  };
  /** @param {number | undefined} place */
  const act = (place) => {
    if (place === undefined) return;
    if (session.tool !== "play") draw([place], inkFor(place), false);
    else if (!hasLevers(session.setup) && session.position.cells[place] !== "_")
      session.play([...session.state.moves, place]);
  };
  /** @param {EventTarget | null} target */
  const placeOf = (target) =>
    target instanceof HTMLElement && target.dataset.place ? Number(target.dataset.place) : undefined;
  /** @param {number} x @param {number} y */
  const placeAt = (x, y) => {
    if (byId("large").hidden) return placeOf(document.elementFromPoint(x, y));
    const [{ left, top, width, height }, { rows, columns }] = [
      byId("canvas").getBoundingClientRect(),
      session.setup,
    ];
    const [row, column] = [
      Math.floor(((y - top) / height) * rows),
      Math.floor(((x - left) / width) * columns),
    ];
    return 0 <= row && row < rows && 0 <= column && column < columns ? row * columns + column : undefined;
  };

  /** @type {{ink: string, x: number, y: number, hasDrawn: boolean} | null} */
  let stroke = null;
  const stage = byId("stage");
  stage.addEventListener("pointerdown", ({ clientX: x, clientY: y, button }) => {
    const place = placeAt(x, y);
    if (session.tool === "play" || place === undefined || button !== 0) return;
    const ink = inkFor(place);
    stroke = { ink, x, y, hasDrawn: draw([place], ink, false) };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!stroke) return;
    const { x, y, ink, hasDrawn } = stroke;
    const samples = Math.ceil(Math.hypot(clientX - x, clientY - y) / DRAG_STEP);
    const along = (/** @type {number} */ share) =>
      placeAt(x + share * (clientX - x), y + share * (clientY - y)) ?? [];
    const places = [...new Set(upTo(samples).flatMap((sample) => along((sample + 1) / samples)))];
    stroke = { ink, x: clientX, y: clientY, hasDrawn: draw(places, ink, hasDrawn) || hasDrawn };
  });
  for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => (stroke = null));
  // A click with no count is a key's. A pointer has drawn already.
  stage.addEventListener("click", ({ detail, target, clientX, clientY }) => {
    if (detail === 0) act(placeOf(target));
    else if (session.tool === "play") act(placeAt(clientX, clientY));
  });

  let cursor = [0, 0];
  byId("large").addEventListener("keydown", (event) => {
    const [{ rows, columns }, arrow] = [session.setup, ARROWS[event.key]];
    if (event.altKey || (!arrow && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    cursor = [rows, columns].map((side, axis) =>
      Math.max(0, Math.min(side - 1, cursor[axis] + stride * (arrow?.[axis] ?? 0))),
    );
    const place = cursor[0] * columns + cursor[1];
    if (!arrow) act(place);
    Object.assign(byId("cursor").style, {
      top: `${(100 * cursor[0]) / rows}%`,
      left: `${(100 * cursor[1]) / columns}%`,
      width: `${100 / columns}%`,
      height: `${100 / rows}%`,
    });
    say("legend", cellSpoken(session.position.cells, place, columns));
  });
}
