// Keeps an answer for the board as it is seen.
//
// What is left of a shortest solution is shortest, so a player who follows one needs no new search. A worker
// that is stopped gives nothing back. So a search goes in rounds, each far longer than the last, and a
// round outlasts its time only while a proof is near. Searches are remembered, and a long one goes on in the
// background, so a press and Undo cost nothing.

import { Lane, sentence } from "playground/engine.js";
import { net, placesOf, toggled } from "playground/planes.js";
import { startingFrom } from "playground/shown.js";
/** @import { Outcome, StoredBoard } from "playground/engine.js" */
/** @import { Session, Work } from "playground/session.js" */
/** @import { Shown } from "playground/shown.js" */

/**
 * @typedef {object} Answer
 * @property {Outcome[]} outcomes Some of the shortest solutions, the best found, or the certificate.
 * @property {number | null} ties How many solutions are shortest, if that is known.
 * @property {string | null} reason Why there is none.
 *
 * @typedef {{step?: string, done?: number, bound?: number, seconds?: number, left?: number | null}} Progress
 *
 * @typedef {object} Job The search from one position.
 * @property {string} start The puzzle that it is a position of.
 * @property {number[]} moves
 * @property {string} puzzle
 * @property {boolean} isClosest
 * @property {number} round
 * @property {Answer | null} answer
 * @property {number} bound The best that any round has proven.
 * @property {boolean} isOver Whether it is proven, or goes on only when asked.
 * @property {Lane | null} lane Null unless it is running.
 * @property {Progress} progress
 * @property {string | null} failure
 *
 * @typedef {object} Plan The presses that are still to make.
 * @property {Outcome} outcome
 * @property {string} board Laid out as the presses are.
 * @property {number[]} presses
 * @property {number} weight Their number, or their cost.
 * @property {number} bound No way from here weighs less.
 */

const FIRST_SECONDS = 0.5;
const GROWTH = 10;
/** The rounds that start unasked. */
const EAGER_ROUNDS = 2;
const REMEMBERED_JOBS = 16;

export class Search {
  #lanes = [new Lane(), new Lane()];
  /** The latest first. @type {Job[]} */
  #jobs = [];
  /** The solutions that hold every press made since the job's position. @type {Outcome[]} */
  choices = [];
  /** @type {Plan | null} */
  plan = null;
  isHinted = false;
  /** @type {Work | null} */
  #followed = null;

  /** @param {Session} session @param {() => void} showProgress */
  constructor(session, showProgress) {
    this.session = session;
    this.showProgress = showProgress;
  }

  get job() {
    return this.#jobs[0];
  }

  /** The proven minimum of the start, if that is known. */
  get fewest() {
    const first = this.#jobs.find(({ start, moves }) => start === this.job.start && moves.length === 0);
    return first?.answer?.outcomes[0].solved && isProven(first) ? first.bound : null;
  }

  /** Catches up with the session. It must come before the views. */
  follow() {
    const { timeline, shown, moves, position, tool } = this.session;
    if (timeline.now !== this.#followed || tool !== "play") this.isHinted = false;
    this.#followed = timeline.now;
    const since = (/** @type {Job} */ job) => net([...job.moves, ...moves]);
    const choices = (/** @type {Job} */ job) => {
      const made = since(job);
      const holds = (/** @type {string} */ presses) => made.every((press) => presses[press] === "1");
      return job.answer?.outcomes.filter(({ solved }) => solved && holds(solved.presses.join(""))) ?? [];
    };
    const serving = this.#jobs.filter(
      (job) => job.start === shown.json && (since(job).length === 0 || choices(job).length > 0),
    );
    const job =
      serving.sort((one, other) => other.round - one.round)[0] ?? newJob(shown, net(moves), position.cells);
    this.#putFirst(job);

    this.choices = choices(job);
    const outcome = this.choices.find((choice) => choice === this.plan?.outcome) ?? this.choices[0];
    const board = since(job).reduce(toggled, outcome?.solved?.presses.join("") ?? "");
    const { costs } = shown.puzzle;
    const weigh = (/** @type {number[]} */ presses) =>
      presses.reduce((total, press) => total + (costs?.[press] ?? 1), 0);
    const presses = placesOf(board);
    // A board that is not solved needs a press.
    const bound = Math.max(job.bound - weigh(since(job)), costs || presses.length === 0 ? 0 : 1);
    this.plan =
      outcome && !isUndescribed(this.session, job)
        ? { outcome, board, presses, weight: weigh(presses), bound }
        : null;
  }

  /** @param {Job} job */
  #putFirst(job) {
    const others = this.#jobs.filter((other) => other !== job);
    const isWorthKeeping = (/** @type {Job} */ other) =>
      other.round >= (other.start === job.start ? 1 : EAGER_ROUNDS);
    const [background] = others
      .filter((other) => other.lane && isWorthKeeping(other))
      .sort((one, other) => other.round - one.round);
    others.filter((other) => other !== background).forEach(halt);
    const fewestRounds = Math.min(...others.map(({ round }) => round));
    if (others.length >= REMEMBERED_JOBS)
      halt(others.splice(others.map(({ round }) => round).lastIndexOf(fewestRounds), 1)[0]);
    this.#jobs = [job, ...others];
    if (!job.isOver && !job.lane) this.resume();
  }

  /** Goes to another of the choices. @param {number} by */
  turn(by) {
    if (!this.plan) return;
    const index = this.choices.indexOf(this.plan.outcome) + by;
    this.plan.outcome = this.choices.at(index % this.choices.length) ?? this.plan.outcome;
    this.session.reveal(true);
  }

  async resume() {
    const { job } = this;
    const lane =
      this.#lanes.find((lane) => this.#jobs.every((other) => other.lane !== lane)) ?? this.#lanes[0];
    Object.assign(job, { lane, progress: {}, failure: null, isOver: false });
    try {
      const reply = await lane.call("solve", [job.puzzle, FIRST_SECONDS * GROWTH ** job.round], (json) => {
        job.progress = JSON.parse(json);
        // A closest end has two searches, and the first is not of presses.
        if (!job.isClosest) job.bound = Math.max(job.bound, job.progress.bound ?? 0);
        this.showProgress();
      });
      learn(job, JSON.parse(reply));
    } catch (refusal) {
      [job.failure, job.isOver] = [sentence(refusal), true];
    }
    job.lane = null;
    this.session.render();
  }

  stop() {
    halt(this.job);
    this.job.isOver = true;
    this.session.render();
  }
}

/** @param {Shown} shown @param {number[]} moves @param {string} cells @returns {Job} */
function newJob(shown, moves, cells) {
  const puzzle = moves.length > 0 ? JSON.stringify(startingFrom(shown, cells)) : shown.json;
  return {
    start: shown.json,
    moves,
    puzzle,
    isClosest: shown.puzzle.closest ?? false,
    round: 0,
    answer: null,
    bound: 0,
    isOver: false,
    lane: null,
    progress: {},
    failure: null,
  };
}

/** @param {Job} job */
function halt(job) {
  job.lane?.stop();
  job.lane = null;
}

/** The cells that its first outcome leaves, and that one's presses or their cost. @param {Answer} answer */
function figuresOf({ outcomes: [{ solved }] }) {
  const count = (/** @type {StoredBoard} */ board = []) => placesOf(board.join("")).length;
  return [count(solved?.left?.[0]), solved?.cost ?? count(solved?.presses)];
}

/** @param {Job} job */
function isProven({ answer, bound }) {
  const [left, weight] = answer ? figuresOf(answer) : [Infinity, Infinity];
  return weight <= bound && left <= (answer?.outcomes[0].solved?.left?.[1] ?? 0);
}

/** Keeps the better of a round's answer and the last, or the newer of two closest ends. @param {Job} job @param {Answer} answer */
function learn(job, answer) {
  const { solved } = answer.outcomes[0];
  // Each round may choose another closest end, for which an earlier bound does not hold.
  job.bound = Math.max(solved?.left ? 0 : job.bound, solved?.lower_bound ?? 0);
  if (!job.answer || solved?.left || figuresOf(answer)[1] <= figuresOf(job.answer)[1]) job.answer = answer;
  job.round += 1;
  job.isOver = isProven(job) || job.round >= EAGER_ROUNDS;
}

/** Whether an answer would be about levers that have not been filled in yet. @param {Session} session @param {Job} job */
export function isUndescribed({ setup, shown }, { answer }) {
  if (setup.rule === "switches") return setup.switches.length === 0;
  const blanks = shown.toggles.filter((toggles) => !toggles.includes("1")).length;
  return (
    setup.rule === "levers" && blanks > 0 && (blanks === shown.toggles.length || Boolean(answer?.reason))
  );
}
