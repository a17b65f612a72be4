// Keeps an answer for the board as it is seen.
//
// What is left of a shortest solution is shortest, so a player who follows one needs no new search. A worker
// that is stopped gives nothing back. So the search goes in rounds, each far longer than the last, and a
// round outlasts its time only while a proof is near.

/**
 * @typedef {object} Answer
 * @property {Outcome[]} outcomes Some of the shortest solutions, the best found, or the certificate.
 * @property {number | null} ties How many solutions are shortest, if that is known.
 * @property {string | null} reason Why there is none.
 *
 * @typedef {{step?: string, done?: number, bound?: number, seconds?: number, left?: number | null}} Progress
 *
 * @typedef {object} Plan The presses that are still to make.
 * @property {Outcome} outcome
 * @property {string} board Laid out as the presses are.
 * @property {number[]} presses
 * @property {number} bound No way from here is shorter.
 */

const FIRST_SECONDS = 0.5;
const GROWTH = 10;
/** The rounds that start unasked. */
const EAGER_ROUNDS = 2;

class Search {
  #lane = new Lane();
  #round = 0;
  /** Where the search began. @type {{setup: Setup, moves: number[], puzzle: string} | null} */
  base = null;
  /** @type {Answer | null} */
  answer = null;
  /** The best that any round has proven. */
  bound = 0;
  /** Null unless it is running. @type {Progress | null} */
  progress = null;
  /** @type {string | null} */
  failure = null;
  /** The solutions that hold every press made since the base. @type {Outcome[]} */
  choices = [];
  /** @type {Plan | null} */
  plan = null;
  /** The proven minimum of the start. @type {number | null} */
  fewest = null;
  isHinted = false;
  /** @type {State | null} */
  #followed = null;

  /** @param {Session} session @param {() => void} showProgress */
  constructor(session, showProgress) {
    this.session = session;
    this.showProgress = showProgress;
  }

  /** Catches up with the session. It must come before the views. */
  follow() {
    const { state, setup, position } = this.session;
    if (state !== this.#followed) this.isHinted = false;
    this.#followed = state;
    if (setup !== this.base?.setup) this.fewest = null;
    const since = net([...(this.base?.moves ?? []), ...state.moves]);
    const holds = (/** @type {string} */ presses) => since.every((press) => presses[press] === "1");
    this.choices =
      this.answer?.outcomes.filter(({ solved }) => solved && holds(solved.presses.join(""))) ?? [];
    if (setup !== this.base?.setup || (since.length > 0 && this.choices.length === 0)) {
      this.base = { setup, moves: state.moves, puzzle: storedPuzzle(setup, position.cells) };
      [this.answer, this.bound, this.choices, this.#round] = [null, 0, [], 0];
      this.resume();
    }
    const outcome = this.choices.find((choice) => choice === this.plan?.outcome) ?? this.choices[0];
    const board = since.reduce(toggled, outcome?.solved?.presses.join("") ?? "");
    this.plan = outcome
      ? { outcome, board, presses: placesOf(board), bound: this.bound - since.length }
      : null;
  }

  /** Goes to another of the choices. @param {number} by */
  turn(by) {
    if (!this.plan) return;
    const index = this.choices.indexOf(this.plan.outcome) + by;
    this.plan.outcome = this.choices.at(index % this.choices.length) ?? this.plan.outcome;
    this.session.reveal(true);
  }

  async resume() {
    const [base, round] = [this.base, this.#round];
    if (!base) return;
    [this.progress, this.failure] = [{}, null];
    try {
      const reply = await this.#lane.call("solve", [base.puzzle, FIRST_SECONDS * GROWTH ** round], (json) => {
        this.progress = JSON.parse(json);
        this.bound = Math.max(this.bound, this.progress?.bound ?? 0);
        this.showProgress();
      });
      this.#round += 1;
      const isSettled = this.#learn(JSON.parse(reply));
      if (isSettled && base.moves.length === 0) this.fewest = this.bound;
      this.progress = null;
      if (!isSettled && this.#round < EAGER_ROUNDS) this.resume();
    } catch (refusal) {
      [this.progress, this.failure] = [null, sentence(refusal)];
    }
    this.session.render();
  }

  stop() {
    this.#lane.stop();
    this.progress = null;
    this.session.render();
  }

  /** Keeps the better of this answer and the last, and says whether that is proven. @param {Answer} answer */
  #learn(answer) {
    const count = (/** @type {Answer} */ { outcomes }) =>
      placesOf(outcomes[0].solved?.presses.join("") ?? "").length;
    this.bound = Math.max(this.bound, answer.outcomes[0].solved?.lower_bound ?? 0);
    if (!this.answer || count(answer) <= count(this.answer)) this.answer = answer;
    return count(this.answer) <= this.bound;
  }
}
