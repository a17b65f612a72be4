// The one document, and the documents before and after it. A change that the solver refuses changes nothing.

import { byId, counted, say } from "page/dom.js";
import { sentence } from "playground/engine.js";
import { MOST_MOVES } from "playground/links.js";
import { net } from "playground/planes.js";
import { canHaveHoles, familyOf, gameOf, withLayer, withLeverCosts } from "playground/setup.js";
import { canPress, played, show } from "playground/shown.js";
/** @import { Layer, Setup } from "playground/setup.js" */
/** @import { Shown } from "playground/shown.js" */

/**
 * A setup, and the presses made under each rule and size of it.
 * @typedef {{setup: Setup, games: Record<string, number[] | undefined>}} Work
 *
 * One for each puzzle that was opened. Undo and Redo move along it, and never leave it.
 * @typedef {{now: Work, past: Work[], future: Work[], isRevealed: boolean}} Timeline
 *
 * @typedef {"play" | Layer} Tool
 */

/** @param {string | null} text Null takes the last one away. */
export function complain(text) {
  byId("complaint").hidden = text === null;
  say("complaint-text", text ?? "");
}

export class Session {
  /** @type {Tool} */
  tool = "play";
  /** @type {(() => void)[]} */
  views = [];

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    this.shown = show(timeline.now.setup);
    this.moves = movesOf(timeline.now, this.shown);
    /** The board after the moves. */
    this.position = played(this.shown, net(this.moves));
  }

  get setup() {
    return this.timeline.now.setup;
  }

  /** Rings are for pressing, so none is shown while a click would edit. */
  get isRevealed() {
    return this.timeline.isRevealed && this.tool === "play";
  }

  render() {
    this.views.forEach((view) => view());
  }

  /** @param {Tool} tool */
  use(tool) {
    this.tool = tool;
    this.render();
  }

  /** Changes anything but the lights, so the start and the presses stay. @param {(setup: Setup) => Setup} change @param {boolean} isSameStroke */
  edit(change, isSameStroke = false) {
    return this.#step(
      () => ({ ...this.timeline.now, setup: change({ ...this.setup, closest: false }) }),
      isSameStroke,
    );
  }

  /** The same for a change of lights, which ends every game on them. @param {(setup: Setup) => Setup} change @param {boolean} isSameStroke */
  restart(change, isSameStroke = false) {
    const isElsewhere = (/** @type {string} */ game) =>
      familyOf({ rule: game.split(" ")[0] }) !== familyOf(this.setup);
    const games = Object.fromEntries(
      Object.entries(this.timeline.now.games).filter(([game]) => isElsewhere(game)),
    );
    return this.#step(() => ({ games, setup: change({ ...this.setup, closest: false }) }), isSameStroke);
  }

  /** The later levers move down, and so do their presses. @param {number} lever */
  removeLever(lever) {
    const renumbered = (/** @type {number[]} */ moves) =>
      moves.flatMap((move) => (move === lever ? [] : move - Number(move > lever)));
    const games = Object.entries(this.timeline.now.games).map(([game, moves = []]) => [
      game,
      game.startsWith("levers ") ? renumbered(moves) : moves,
    ]);
    const isOther = (/** @type {unknown} */ _, /** @type {number} */ other) => other !== lever;
    const setup = {
      ...withLeverCosts(this.setup, (costs) => costs.filter(isOther)),
      levers: this.setup.levers.filter(isOther),
      closest: false,
    };
    this.#step(() => ({ setup, games: Object.fromEntries(games) }), false);
  }

  /** Makes a board the start of a new game. @param {string} cells @param {boolean} isSameStroke */
  light(cells, isSameStroke = false) {
    return this.restart((setup) => withLayer(setup, "lights", cells), isSameStroke);
  }

  /** @param {number[]} moves */
  play(moves) {
    this.tool = "play";
    if (moves.length > MOST_MOVES) complain(`A game holds up to ${counted(MOST_MOVES, "press")}.`);
    else this.#step(() => withMoves(this.timeline.now, moves), false);
  }

  /** @param {boolean} isRevealed */
  reveal(isRevealed) {
    this.timeline = { ...this.timeline, isRevealed };
    this.use(isRevealed ? "play" : this.tool);
  }

  /** A link's presses can be undone too, though they were made before this visit. */
  undo() {
    const { now, past, future } = this.timeline;
    const before = past.at(-1) ?? withMoves(now, this.moves.slice(0, -1));
    this.#attempt(() => ({
      ...this.timeline,
      now: before,
      past: past.slice(0, -1),
      future: [...future, now],
    }));
  }

  redo() {
    const { now, past, future } = this.timeline;
    const after = future.at(-1);
    if (after)
      this.#attempt(() => ({
        ...this.timeline,
        now: after,
        past: [...past, now],
        future: future.slice(0, -1),
      }));
  }

  /** Turns to another puzzle. It throws the reason, if that cannot be shown. @param {Timeline} timeline */
  turnTo(timeline) {
    this.#enter(timeline);
    this.use("play");
  }

  /** @param {() => Work} next @param {boolean} isSameStroke Whether Undo takes it back with the change before. */
  #step(next, isSameStroke) {
    const { now, past } = this.timeline;
    return this.#attempt(() => ({
      ...this.timeline,
      now: next(),
      past: isSameStroke ? past : [...past, now],
      future: [],
    }));
  }

  /** Says whether the change was made. @param {() => Timeline} next */
  #attempt(next) {
    try {
      this.#enter(next());
      return true;
    } catch (refusal) {
      complain(sentence(refusal));
      return false;
    } finally {
      this.render();
    }
  }

  /** @param {Timeline} timeline */
  #enter(timeline) {
    const { setup } = timeline.now;
    const shown = setup === this.setup ? this.shown : show(setup);
    const moves = movesOf(timeline.now, shown);
    // The page stays quick on a large board, however long the game.
    this.position =
      shown === this.shown
        ? played(shown, net([...this.moves, ...moves]), this.position.cells)
        : played(shown, net(moves));
    [this.timeline, this.shown, this.moves] = [timeline, shown, moves];
    if (!toolsOf(setup).includes(this.tool)) this.tool = "play";
    complain(null);
  }
}

/** A press on what is now a hole or locked is taken back. @param {Work} work @param {Shown} shown */
const movesOf = ({ setup, games }, shown) =>
  (games[gameOf(setup)] ?? []).filter((move) => canPress(shown, move));

/** @param {Work} work @param {number[]} moves @returns {Work} */
const withMoves = ({ setup, games }, moves) => ({ setup, games: { ...games, [gameOf(setup)]: moves } });

/** @param {Setup} setup @returns {Tool[]} */
export function toolsOf(setup) {
  const isThere = {
    play: true,
    lights: true,
    holes: canHaveHoles(setup),
    pattern: setup.goal === "pattern",
    locked: true,
    free: true,
  };
  return /** @type {Tool[]} */ (Object.keys(isThere)).filter((tool) => isThere[tool]);
}
