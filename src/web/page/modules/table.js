// The board as it is seen, with the solution or the certificate on it, and its levers.

import { paint, playableBoard } from "page/board.js";
import { byId, choose, classesOf, element, onClick, say } from "page/dom.js";
import { FEW_MARKS, TILED_SIDE, drawLargeBoard, putOver, smallFigure } from "playground/canvas.js";
import { placesOf } from "playground/planes.js";
import {
  canPress,
  cellName,
  cellSpoken,
  layoutOfLights,
  outlineOf,
  played,
  wiringOf,
} from "playground/shown.js";
import { mountStrokes, withLock } from "playground/strokes.js";
/** @import { Layout } from "page/board.js" */
/** @import { Marks } from "playground/canvas.js" */
/** @import { StoredBoard } from "playground/engine.js" */
/** @import { Search } from "playground/search.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Shown } from "playground/shown.js" */

/** @param {Session} session @param {Search} search */
export function mountTable(session, search) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  /** @type {Layout} */
  let layout;
  /** @type {HTMLElement[]} */
  let tiles = [];
  /** What the tiles, the levers and the goal's picture were made for. @type {{tiles?: string, levers?: string, goal?: Shown}} */
  const made = {};
  /** What the canvas shows, since drawing a million cells again would be felt. @type {unknown[]} */
  let drawn = [];
  let showsLights = true;
  const redraw = () => {
    drawn = [];
    session.render();
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("resize", redraw);
  mountStrokes(session, () => layout);
  onClick("goal-picture", () => session.use(session.tool === "pattern" ? "play" : "pattern"));

  /** Outlines what a press would toggle. @param {number | undefined} press */
  const preview = (press) => {
    const { shown, tool } = session;
    const isLive = press !== undefined && tool === "play" && canPress(shown, press);
    const reach = isLive ? played(shown, [press], shown.cells.replaceAll("1", "0")).cells : "";
    tiles.forEach((tile, cell) => tile.classList.toggle("related", reach[layout.cells[cell].place] === "1"));
  };
  /** @param {HTMLElement} button @param {() => number | undefined} press */
  const previewOnHover = (button, press) => {
    button.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && preview(press()));
    button.addEventListener("pointerleave", () => preview(undefined));
  };

  /** @param {string} board */
  function layOutBoard(board) {
    const { shown, setup, tool } = session;
    // A hole can be put back only if it has a tile.
    const shape = tool === "holes" ? outlineOf(setup) || board.replaceAll("_", "0") : board;
    const wanted = JSON.stringify([
      shown.columns,
      shown.puzzle.rule,
      shown.puzzle.layout,
      shape.replaceAll("1", "0"),
    ]);
    if (wanted === made.tiles) return;

    [made.tiles, layout] = [wanted, layoutOfLights(shown, shape, TILED_SIDE)];
    tiles = playableBoard(byId("board"), layout);
    tiles.forEach((tile, cell) =>
      previewOnHover(tile, () => (session.shown.hasButtons ? undefined : layout.cells[cell].place)),
    );
    byId("board").hidden = tiles.length === 0;
    byId("large").hidden = tiles.length > 0;
    byId("stage").style.setProperty("--shape", String(layout.extent[0] / layout.extent[1]));
  }

  /** @param {string} board @param {Marks} marks */
  function paintTiles(board, marks) {
    const { shown, tool } = session;
    tiles.forEach((tile, cell) => {
      const { place } = layout.cells[cell];
      const own = /** @type {(keyof Marks)[]} */ (Object.keys(marks)).filter((mark) =>
        marks[mark].includes(place),
      );
      paint(
        tile,
        board[place] === "_" ? { marks: "hole" } : { on: board[place] === "1", marks: own.join(" ") },
      );
      tile.ariaLabel = [
        cellSpoken(cellName(shown, place), board[place]),
        ...own.map((mark) => SPOKEN[mark]),
      ].join(", ");
      tile.toggleAttribute("disabled", shown.hasButtons && (tool === "play" || tool === "locked"));
    });
  }

  /** @param {number[]} advised */
  function showLevers(advised) {
    const names = (session.shown.hasButtons && session.shown.names) || [];
    const lever = (/** @type {string} */ name, /** @type {number} */ press) => {
      const button = element("button", "", element("bdi", "", name));
      button.addEventListener("click", () => {
        if (session.tool === "locked") session.edit((setup) => withLock(setup, session.shown, press));
        else if (canPress(session.shown, press)) session.play([...session.moves, press]);
      });
      previewOnHover(button, () => press);
      return button;
    };
    if (JSON.stringify(names) !== made.levers) byId("levers").replaceChildren(...names.map(lever));
    made.levers = JSON.stringify(names);
    [...byId("levers").children].forEach((button, press) => {
      button.className = classesOf({
        advised: advised.includes(press),
        locked: !canPress(session.shown, press),
      });
    });
  }

  return () => {
    const { setup, shown, position, tool } = session;
    const board = tool === "pattern" ? shown.pattern : position.cells;
    const advised =
      search.plan?.presses.slice(0, search.isHinted ? 1 : session.isRevealed ? Infinity : 0) ?? [];
    const outcome = tool === "pattern" ? undefined : (search.plan?.outcome ?? search.job.answer?.outcomes[0]);
    const onCells = (/** @type {StoredBoard} */ rows = []) => placesOf(rows.join(""));
    const marks = {
      ringed: shown.hasButtons ? [] : advised,
      marked: onCells(outcome?.unsolvable?.cells),
      left: onCells(outcome?.solved?.left?.[0]),
      locked: shown.hasButtons ? [] : placesOf(shown.locked),
      free: placesOf(shown.free),
    };
    byId("table").dataset.tool = tool;
    layOutBoard(board);
    paintTiles(board, marks);
    const wanted = [
      board,
      shown,
      layout,
      advised.length > 0 && search.plan?.board,
      advised.length,
      marks.marked.length + marks.left.length > 0 && outcome,
    ];
    if (tiles.length === 0 && wanted.some((part, index) => part !== drawn[index]))
      showsLights = drawLargeBoard(canvas, board, shown.columns, layout, marks);
    drawn = wanted;
    // One ring among a million cells would be a speck.
    byId("sight").hidden = marks.ringed.length === 0 || marks.ringed.length > FEW_MARKS;
    putOver(
      byId("sight"),
      layout,
      Math.floor(marks.ringed[0] / shown.columns),
      marks.ringed[0] % shown.columns,
    );
    showLevers(advised);

    byId("goal-picture").hidden = setup.goal !== "pattern";
    choose(byId("goal-picture"), tool === "pattern");
    if (setup.goal === "pattern" && made.goal !== shown)
      byId("goal-picture").replaceChildren(smallFigure("edit the goal", shown.pattern, shown, "lights"));
    made.goal = shown;
    say("instruction", instruction(session));
    say("legend", legend(tiles.length > 0, showsLights, marks));
  };
}

const SPOKEN = {
  ringed: "press this",
  marked: "in the certificate",
  left: "left wrong",
  locked: "locked",
  free: "free",
};

/** @param {Session} session */
function instruction({ setup, shown, tool, moves }) {
  const aim = { off: "turn every light off", on: "turn every light on", either: "make all the lights alike" }[
    setup.goal
  ];
  const wiring = wiringOf(shown.puzzle.rule);
  const neighbours = "A press on a cell toggles it and its neighbours.";
  const press = {
    "row-column": "A press on a cell toggles its row and column.",
    "lights-out": neighbours,
    hex: neighbours,
    flip: "Each cell toggles a set of its own.",
    switches: "Pulling a lever may move others too.",
    given:
      wiring?.kind === "graph"
        ? `A press on a vertex toggles ${wiring.buttons[0].cells.includes(0) ? "it and " : ""}its neighbours.`
        : "Each cell toggles a set of its own.",
  }[setup.rule];
  const rule = shown.hasButtons
    ? "A lever toggles its own lights."
    : (press ?? "A press toggles the cells that the rule shows.");
  return {
    play: `${rule} Try to ${aim ?? "match the goal"}.`,
    lights: `Click or drag to copy your puzzle's lights. ${moves.length > 0 ? "That starts a new game from here." : "Each changes alone."}`,
    holes: "Click or drag to take cells away, or to put them back.",
    pattern: "Click or drag to draw the pattern to reach.",
    locked: `Click the ${shown.hasButtons ? "levers" : "cells"} that cannot be pressed.`,
    free: "Click or drag to mark the cells that may end either way.",
  }[tool];
}

/** @param {boolean} isTiled @param {boolean} showsLights @param {Marks} marks */
function legend(isTiled, showsLights, marks) {
  const meanings = /** @type {const} */ ([
    ["ringed", "Rings", "the presses to make"],
    ["marked", "Frames", "the cells that prove there is no solution"],
    ["left", "Red borders", "the cells that will be left wrong"],
    ["locked", isTiled ? "Padlocks" : "Dots", "locked cells"],
    ["free", isTiled ? "Dots" : "Thin borders", "cells that may end either way"],
  ]).filter(([mark]) => marks[mark].length > 0);
  if (!isTiled && !showsLights) return `The picture shows ${meanings[0]?.[2]}, in place of the lights.`;
  return [
    isTiled ? "1 is on and 0 is off." : "Light cells are on.",
    ...meanings.map(([, sign, what]) => `${sign} mark ${what}.`),
  ].join(" ");
}
