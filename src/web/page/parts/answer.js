// The answer in words, with the controls that show it, play it and stop its search.

/** A longer solution is only drawn. Every set of levers is short enough. */
const NAMED_PRESSES = 64;

/** @param {Session} session @param {Search} search */
function mountAnswer(session, search) {
  onClick("reveal", () => session.reveal(!session.state.isRevealed));
  onClick("hint", () => {
    search.isHinted = true;
    session.use("play");
  });
  onClick("step", () => {
    session.tool = "play";
    session.play([...session.state.moves, ...(search.plan?.presses.slice(0, 1) ?? [])]);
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
    const { state, setup } = session;
    const { plan, choices, answer } = search;
    const { status, headline, finding } = verdict(session, search);
    byId("answer").dataset.status = status;
    say("headline", headline);
    say("finding", finding);
    showProgress(search);

    const presses = plan?.presses ?? [];
    for (const id of ["hint", "step"]) enable(id, presses.length > 0);
    for (const id of ["reveal", "hint", "step"]) byId(id).hidden = status === "unsolvable";
    say("reveal", state.isRevealed ? "Hide solution" : "Show solution");
    byId("resume").hidden = search.progress !== null || !["feasible", "stopped"].includes(status);
    say("resume", plan ? "Search longer" : "Try again");

    byId("ties").hidden = choices.length < 2;
    const place = plan ? choices.indexOf(plan.outcome) + 1 : 0;
    const isWhole = answer?.ties === answer?.outcomes.length;
    say("tie", `Solution ${place} of ${isWhole ? "" : "the first "}${choices.length.toLocaleString("en")}`);

    const names = presses.slice(0, NAMED_PRESSES).map((press) => pressName(setup, press));
    const isNamed = state.isRevealed && names.length > 0 && names.length === presses.length;
    const all = isNamed ? `Press ${listed(names)}${names.length > 1 ? ", in any order" : ""}.` : "";
    say("presses", search.isHinted && names.length > 0 ? `Try ${names[0]}.` : all);
  };
}

/** @param {Session} session @param {Search} search */
function verdict({ state, position }, { answer, plan, choices, progress, failure, fewest }) {
  const made = state.moves.length;
  if (position.isSolved) {
    const comparison =
      made === fewest ? "No solution is shorter." : fewest === null ? "" : `It can be done in ${fewest}.`;
    return made === 0
      ? { status: "solved", headline: "Already solved", finding: "Edit the lights, or deal a random board." }
      : { status: "solved", headline: `Solved in ${counted(made, "press")}`, finding: comparison };
  }
  if (hasLevers(state.setup) && state.setup.levers.every(({ toggles }) => !toggles.includes("1")))
    return {
      status: "blank",
      headline: "Describe the levers",
      finding: "Light the cells that each one toggles.",
    };
  if (answer?.reason)
    return {
      status: "unsolvable",
      headline: "No solution",
      finding: sentence(answer.reason).replace(/(\(\d+,) /g, "$1\u00a0"),
    };
  if (!plan) {
    if (progress) return { status: "solving", headline: "Solving…", finding: "" };
    return {
      status: failure ? "failed" : "stopped",
      headline: "No answer",
      finding: failure ?? "The search was stopped.",
    };
  }
  const count = counted(plan.presses.length, "press");
  const [headline, whence] = made > 0 ? [`${count} to go`, " from here"] : [`Solvable in ${count}`, ""];
  if (plan.bound < plan.presses.length) {
    const finding = `That is not proven the fewest${whence}. Every solution needs at least ${Math.max(plan.bound, 1).toLocaleString("en")}.`;
    return { status: "feasible", headline, finding: `${finding} ${failure ?? ""}` };
  }
  const isWhole = answer?.ties === answer?.outcomes.length;
  const ties = isWhole
    ? choices.length
    : choices.length === answer?.outcomes.length && made === 0
      ? answer.ties
      : null;
  const rivals =
    ties === 1 ? "No other way is as short." : ties ? `${counted(ties, "solution")} tie.` : "Others may tie.";
  return { status: "optimal", headline, finding: `That is proven the fewest${whence}. ${rivals}` };
}

/** @param {Search} search */
function showProgress({ progress }) {
  byId("progress").hidden = progress === null;
  const { step, done, seconds = 0, left } = progress ?? {};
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
