// The puzzle on show, with Undo and the address. A change that the solver refuses changes nothing.

/** @typedef {"play" | "lights" | "holes" | "goal"} Tool */

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_DELAY = 100;

/** @param {string | null} text Null takes the last one away. */
function complain(text) {
  byId("complaint").hidden = text === null;
  say("complaint-text", text ?? "");
}

class Session {
  /** @type {Tool} */
  tool = "play";
  /** @type {(() => void)[]} */
  views = [];
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  #timer = 0;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    /** The board after the moves. */
    this.position = played(state.setup, net(state.moves));
  }

  get setup() {
    return this.state.setup;
  }

  render() {
    this.views.forEach((view) => view());
  }

  /** @param {Tool} tool */
  use(tool) {
    this.tool = tool;
    this.render();
  }

  /**
   * Changes the puzzle, whose start becomes the board as it is seen. It is a page for the browser's Back.
   * @param {(seen: Setup) => Partial<Setup>} change
   * @param {boolean} isSameStroke Whether it belongs with the change before.
   */
  edit(change, isSameStroke = false) {
    const seen = { ...this.setup, cells: this.position.cells };
    const next = () => ({ ...this.state, setup: { ...seen, ...change(seen) }, moves: [] });
    return this.#move(next, { isStep: !isSameStroke, isPage: !isSameStroke });
  }

  /** Changes only what things are called, so the game goes on. @param {Lever[]} levers */
  rename(levers) {
    this.#move(() => ({ ...this.state, setup: { ...this.setup, levers } }), { isStep: true });
  }

  /** Adds a page to the browser's history, from which Back changes nothing. */
  bookmark() {
    this.#writeAddress("replaceState");
    this.#writeAddress("pushState");
  }

  /** @param {number[]} moves */
  play(moves) {
    if (moves.length > MOST_MOVES) complain(`A game holds up to ${counted(MOST_MOVES, "press")}.`);
    else this.#move(() => ({ ...this.state, moves }), { isStep: true });
  }

  /** @param {boolean} isRevealed */
  reveal(isRevealed) {
    this.#move(() => ({ ...this.state, isRevealed }), {});
  }

  /** Follows the address, which has changed already. @param {string} hash */
  follow(hash) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const worded = (/** @type {string} */ reason) =>
      `this link is damaged, so the board was left as it was: ${reason}`;
    this.tool = "play";
    this.#move(() => readLink(hash), { isStep: true, worded });
  }

  /** A link's presses can be undone too, though they were made before this visit. */
  undo() {
    const before = this.past.pop() ?? { ...this.state, moves: this.state.moves.slice(0, -1) };
    this.future.push(this.state);
    this.#move(() => ({ ...before, isRevealed: this.state.isRevealed }), {});
  }

  redo() {
    const after = this.future.pop();
    if (!after) return;
    this.past.push(this.state);
    this.#move(() => ({ ...after, isRevealed: this.state.isRevealed }), {});
  }

  /**
   * Says whether the change was made.
   * @param {() => State} next
   * @param {{isStep?: boolean, isPage?: boolean, worded?: (reason: string) => string}} how
   */
  #move(next, { isStep, isPage, worded = (reason) => reason }) {
    let state, position;
    try {
      state = next();
      // The page stays quick on a large board, however long the game.
      const isSamePuzzle = state.setup === this.setup;
      position = isSamePuzzle
        ? played(state.setup, net([...this.state.moves, ...state.moves]), this.position.cells)
        : played(state.setup, net(state.moves));
    } catch (refusal) {
      complain(sentence(typeof refusal === "string" ? worded(refusal) : refusal));
      this.render();
      return false;
    }
    if (isPage && this.#timer) this.#writeAddress("replaceState");
    if (isStep) [this.past, this.future] = [[...this.past, this.state], []];
    [this.state, this.position] = [state, position];
    if (this.tool === "goal" && state.setup.goal !== "pattern") this.tool = "play";
    if (isPage) this.#writeAddress("pushState");
    else this.#timer ||= setTimeout(() => this.#writeAddress("replaceState"), ADDRESS_DELAY);
    complain(null);
    this.render();
    return true;
  }

  /** @param {"pushState" | "replaceState"} method */
  #writeAddress(method) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    try {
      history[method](null, "", writeLink(this.state));
    } catch {
      // Sandboxed frames refuse, and so does any browser after many quick changes. Copy link works anyway.
    }
  }
}
