// The browser's history. Each entry has one puzzle's timeline, and its address follows that timeline's document.
// So Back and Forward go between puzzles and change none, while Undo and Redo never touch the history.

import { sentence } from "playground/engine.js";
import { readLink, writeLink } from "playground/links.js";
import { complain } from "playground/session.js";
/** @import { Session, Timeline, Work } from "playground/session.js" */

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_DELAY = 100;
/** Characters of a timeline that are kept through a reload. */
const KEPT_LETTERS = 300_000;
/** The key for the entry that the page was last left at. */
const LEFT_AT = "crossflip left at";

/** Chromium forgets an entry's state if its address is rewritten while a reload is under way. */
const reloaded = stored(() => {
  const [entry, [arrival]] = [sessionStorage.getItem(LEFT_AT), performance.getEntriesByType("navigation")];
  sessionStorage.removeItem(LEFT_AT);
  return /** @type {PerformanceNavigationTiming} */ (arrival).type === "reload" ? entry : null;
});

export class Address {
  /** @type {Map<string, Timeline>} */
  #timelines = new Map();
  #entry = "";
  #timer = 0;
  /** @type {unknown[]} */
  #written = [];

  /** @param {Session} session @param {string} home The link of a visitor who came with none. */
  constructor(session, home) {
    this.session = session;
    this.home = home;
    addEventListener("popstate", () => this.arrive());
    addEventListener("pagehide", () => {
      this.#keep();
      stored(() => sessionStorage.setItem(LEFT_AT, this.#entry));
    });
  }

  /** Takes up the timeline of the entry that the browser is at, or begins one from its link. */
  arrive() {
    this.#keep();
    const known = history.state?.entry ?? (this.#entry ? null : reloaded);
    this.#entry = known ?? newEntry();
    try {
      this.session.turnTo(this.#timelines.get(known) ?? kept(known) ?? readLink(location.hash || this.home));
    } catch (refusal) {
      complain(`This link cannot be opened, so the board was left as it was. ${sentence(refusal)}`);
    }
    this.#write("replaceState");
  }

  /** Gives a puzzle an entry of its own. It throws the reason, if that cannot be shown. @param {Timeline} timeline */
  open(timeline) {
    this.#write("replaceState");
    this.session.turnTo(timeline);
    this.#entry = newEntry();
    this.#write("pushState");
  }

  /** Catches up with the session. */
  follow() {
    const { timeline, isRevealed } = this.session;
    if (this.#written[0] !== timeline || this.#written[1] !== isRevealed)
      this.#timer ||= setTimeout(() => this.#write("replaceState"), ADDRESS_DELAY);
  }

  /** @param {"pushState" | "replaceState"} method */
  #write(method) {
    this.#keep();
    this.#written = [this.session.timeline, this.session.isRevealed];
    try {
      history[method]({ entry: this.#entry }, "", linkOrNone(this.session));
    } catch {
      // Sandboxed frames refuse, and so does any browser after many quick changes. Copy link works anyway.
    }
  }

  #keep() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#entry) return;
    const { timeline } = this.session;
    this.#timelines.set(this.#entry, timeline);
    const steps = Math.floor(KEPT_LETTERS / JSON.stringify(timeline.now).length / 2);
    const latest = (/** @type {Work[]} */ works) => works.slice(Math.max(0, works.length - steps));
    stored(() => {
      sessionStorage.removeItem(this.#entry);
      sessionStorage.setItem(
        this.#entry,
        JSON.stringify({ ...timeline, past: latest(timeline.past), future: latest(timeline.future) }),
      );
    });
  }
}

const newEntry = () => `crossflip ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** @param {string | null} entry @returns {Timeline | null} */
const kept = (entry) => stored(() => JSON.parse(sessionStorage.getItem(entry ?? "") ?? "null"));

/**
 * With no storage, or no room in it, a reload has the link to go by.
 * @template T @param {() => T} use
 */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** A puzzle that is too large for a link must not keep another's. @param {Session} session */
function linkOrNone(session) {
  try {
    return writeLink(session);
  } catch {
    return "#";
  }
}
