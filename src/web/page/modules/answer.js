// The answer in words, with the controls that show it, play it and stop its search.

import { byId, counted, enable, listed, onClick, say } from "page/dom.js";
import { sentence } from "playground/engine.js";
import { placesOf } from "playground/planes.js";
import { isUndescribed } from "playground/search.js";
import { pressName } from "playground/shown.js";
/** @import { Plan, Search } from "playground/search.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Shown } from "playground/shown.js" */

/** A longer solution is only drawn. Every set of levers is short enough. */
const NAMED_PRESSES = 64;

/** @param {Session} session @param {Search} search */
export function mountAnswer(session, search) {
  // Their length changes with each press, which must not move a button from under a finger.
  const isStacked = matchMedia("(max-width: 60rem)");
  const placeAdvice = () =>
    byId(isStacked.matches ? "answer" : "table").append(byId("legend"), byId("presses"));
  isStacked.addEventListener("change", placeAdvice);
  placeAdvice();

  onClick("reveal", () => {
    search.isHinted = false;
    session.reveal(!session.isRevealed);
  });
  onClick("hint", () => {
    search.isHinted = true;
    session.use("play");
  });
  onClick("step", () => session.play([...session.moves, ...(search.plan?.presses.slice(0, 1) ?? [])]));
  onClick("closest", () => {
    byId("answer").focus();
    session.edit((setup) => ({ ...setup, closest: true }));
    session.reveal(true);
  });
  // Each of these hides its own button, which would drop the keyboard's focus.
  onClick("stop", () => {
    byId("answer").focus();
    search.stop();
  });
  onClick("resume", () => {
    byId("answer").focus();
    search.resume();
    session.render();
  });
  onClick("previous-tie", () => search.turn(-1));
  onClick("next-tie", () => search.turn(1));

  return () => {
    const { shown, isRevealed } = session;
    const { plan, choices, job } = search;
    const { answer } = job;
    const { status, headline, finding } = verdict(session, search);
    byId("answer").dataset.status = status;
    say("headline", headline);
    say("finding", finding);
    showProgress(search);

    const presses = plan?.presses ?? [];
    for (const id of ["hint", "step"]) enable(id, presses.length > 0);
    for (const id of ["reveal", "hint", "step"]) byId(id).hidden = status === "unsolvable";
    enable("reveal", status !== "blank");
    byId("closest").hidden = status !== "unsolvable";
    say("reveal", isRevealed ? "Hide solution" : "Show solution");
    byId("resume").hidden = job.lane !== null || !["feasible", "stopped"].includes(status);
    say("resume", plan ? "Search longer" : "Try again");

    byId("ties").hidden = !plan || choices.length < 2;
    const place = plan ? choices.indexOf(plan.outcome) + 1 : 0;
    const isWhole = answer?.ties === answer?.outcomes.length;
    say("tie", `Solution ${place} of ${isWhole ? "" : "the first "}${choices.length.toLocaleString("en")}`);

    const names = presses.slice(0, NAMED_PRESSES).map((press) => pressName(shown, press));
    const isNamed = isRevealed && names.length > 0 && names.length === presses.length;
    const all = isNamed ? `Press ${listed(names)}${names.length > 1 ? ", in any order" : ""}.` : "";
    say(
      "presses",
      search.isHinted && names.length > 0 ? `Try ${names[0]}${pastHoles(shown, presses[0])}.` : all,
    );
  };
}

/** A cell's name counts the holes before it, which a hexagon does not show. @param {Shown} shown @param {number} press */
function pastHoles({ cells, columns, names }, press) {
  const before = names ? "" : cells.slice(press - (press % columns), press);
  return before.startsWith("_") ? `, which is cell ${before.replaceAll("_", "").length + 1} of its row` : "";
}

/** @param {Session} session @param {Search} search */
function verdict(session, search) {
  const [{ moves, position, shown }, { job, plan, fewest }] = [session, search];
  if (isUndescribed(session, job))
    return {
      status: "blank",
      headline: "Describe the levers",
      finding: "Try each in your game, and light what it toggles.",
    };
  if (position.isSolved) {
    const comparison =
      fewest === null || shown.puzzle.costs
        ? ""
        : moves.length === fewest
          ? "No solution is shorter."
          : `It can be done in ${fewest}.`;
    return moves.length === 0
      ? { status: "solved", headline: "Already solved", finding: "Edit the lights, or deal a random board." }
      : { status: "solved", headline: `Solved in ${counted(moves.length, "press")}`, finding: comparison };
  }
  if (job.answer?.reason) {
    const finding = sentence(job.answer.reason).replace(/(\(\d+,) /g, "$1\u00a0");
    return { status: "unsolvable", headline: "No solution", finding };
  }
  if (plan) return planVerdict(session, search, plan);
  if (job.lane) return { status: "solving", headline: "Solving…", finding: "" };
  return {
    status: job.failure ? "failed" : "stopped",
    headline: "No answer",
    finding: job.failure ?? "The search was stopped.",
  };
}

/** @param {Session} session @param {Search} search @param {Plan} plan */
function planVerdict({ moves, shown }, { job: { answer, failure }, choices }, plan) {
  const [count, isBegun] = [counted(plan.presses.length, "press"), moves.length > 0];
  const [wrong = [], floor = 0] = plan.outcome.solved?.left ?? [];
  const left = placesOf(wrong.join("")).length;
  const isLeast = plan.bound >= plan.weight;
  const status = isLeast && left <= floor ? "optimal" : "feasible";
  if (left > 0) {
    const headline = plan.presses.length > 0 ? `${count} to the closest end` : "This is the closest end";
    const proof = left <= floor ? "proven the fewest" : `and no end leaves under ${floor}`;
    const doubt = isLeast ? "" : " Fewer presses may reach it.";
    return {
      status,
      headline,
      finding: `There is no solution. That end leaves ${counted(left, "cell")} wrong, ${proof}.${doubt}`,
    };
  }
  const [headline, whence] = isBegun ? [`${count} to go`, " from here"] : [`Solvable in ${count}`, ""];
  const [lead, best, need] = shown.puzzle.costs
    ? [`That costs ${plan.weight}, and is`, "cheapest", "costs"]
    : ["That is", "fewest", "needs"];
  if (!isLeast) {
    const bound = `Every solution ${need} at least ${plan.bound.toLocaleString("en")}.`;
    return {
      status,
      headline,
      finding: `${lead} not proven the ${best}${whence}. ${bound} ${failure ?? ""}`,
    };
  }
  const isWhole = answer?.ties === answer?.outcomes.length;
  const ties = isWhole
    ? choices.length
    : choices.length === answer?.outcomes.length && !isBegun
      ? answer.ties
      : null;
  const rivals =
    ties === 1 ? "No other way is as good." : ties ? `${counted(ties, "solution")} tie.` : "Others may tie.";
  return { status, headline, finding: `${lead} proven the ${best}${whence}. ${rivals}` };
}

/** @param {Search} search */
export function showProgress({ job }) {
  byId("progress").hidden = job.lane === null;
  const { step, done, seconds = 0, left } = job.progress;
  const share = done ?? (left ? seconds / (seconds + left) : undefined);
  if (share === undefined) byId("meter").removeAttribute("value");
  else byId("meter").setAttribute("value", String(share));
  const outlook = left && left < 86400 ? `about ${roughly(left)} to a proof` : "no proof in sight yet";
  say("outlook", step ? sentence(step) : seconds > 0 ? `Searched for ${roughly(seconds)}; ${outlook}.` : "");
}

/** @param {number} seconds */
function roughly(seconds) {
  const [unit, length] = seconds < 100 ? ["second", 1] : seconds < 6000 ? ["minute", 60] : ["hour", 3600];
  return counted(Math.ceil(seconds / length), unit);
}
