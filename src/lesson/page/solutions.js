// The first solution with quiet patterns to toggle, or the certificate.

/** @param {() => State} current @param {Update} update @returns {View} */
function mountSolutions(current, update) {
  const patterns = quietPatterns.map((pattern, index) => {
    const button = element("button", "pattern", pressesFigure(`q${index + 1}`, pattern));
    button.setAttribute("aria-label", `Add quiet pattern q${index + 1}`);
    button.addEventListener("click", () => update({ quiet: current().quiet ^ unit(index) }));
    return button;
  });
  const goals = lesson.goals.map(({ name, side }, goal) => {
    const button = element("button", "", `To ${name}: column ${side}`);
    button.addEventListener("click", () => update({ goal }));
    return button;
  });
  byId("patterns").append(...patterns);
  byId("goals").append(...goals);
  byId("goals").hidden = goals.length === 1;
  onClick("lightest", () => {
    const answer = answerFor(current().start);
    if (!answer) return;
    // Each quiet pattern has a free press of its own, which tells whether a solution includes it.
    const included = upTo(patterns.length).filter((index) => has(answer.presses, freePresses[index]));
    update({ goal: answer.goal, quiet: sum(included.map(unit)) });
  });

  return ({ start, goal, quiet }) => {
    const change = start ^ targets[goal];
    const impossible = contradiction(change);
    patterns.forEach((button, index) => button.setAttribute("aria-pressed", String(has(quiet, index))));
    goals.forEach((button, index) => button.setAttribute("aria-pressed", String(index === goal)));
    byId("mixer").hidden = impossible !== undefined || patterns.length === 0;
    if (impossible) showCertificate(impossible, change, lesson.goals[goal].side);
    else showSolution(firstSolution(change), quiet);
    say("verdict", verdict(answerFor(start)));
  };
}

/** @param {Row} row @param {Vector} change @param {string} side */
function showCertificate({ cell, cells }, change, side) {
  const argument =
    weight(cells) === 1
      ? "It is that cell's own equation: no press toggles the cell, but it must change."
      : `It is the sum of the equations of the ${weight(cells)} marked cells. Every press toggles an even ` +
        `number of them, but ${weight(cells & change)} of them must change.`;
  say("reading", `Row ${cellName(cell)} of the reduced form reads 0\u00a0=\u00a01. ${argument}`);
  const marks = (/** @type {number} */ other) => classesOf({ marked: has(cells, other) });
  byId("solution").replaceChildren(cellsFigure(`the certificate, on ${side}`, change, marks));
}

/** @param {Vector} first @param {Vector} quiet */
function showSolution(first, quiet) {
  const presses = first ^ sum(ones(quiet).map((index) => quietPatterns[index]));
  const recipe = ["first solution", ...ones(quiet).map((index) => `q${index + 1}`)].join(" + ");
  const others =
    quietPatterns.length === 0
      ? "There are no free presses, so it is the only one."
      : `Toggle the quiet patterns to reach any of the ${counted(unit(quietPatterns.length), "solution")}.`;
  say(
    "reading",
    `No row reads 0\u00a0=\u00a01, and the first solution has weight ${weight(first)}. ${others}`,
  );
  const tally = element("output", "tally", "weight ", element("b", "", String(weight(presses))));
  byId("solution").replaceChildren(pressesFigure(recipe, presses), tally);
}

/** @param {Answer | null} answer */
function verdict(answer) {
  if (!answer) return "This puzzle has no solution.";
  const goal = lesson.goals[answer.goal].name;
  const presses = ones(answer.presses).map(pressName);
  if (presses.length === 0) return `The start is already ${goal}, so the shortest solution has 0 presses.`;
  const details = `${counted(presses.length, "press")}${targets.length > 1 ? ` and reaches ${goal}` : ""}: ${listed(presses)}.`;
  return isProven(answer)
    ? `The shortest solution has ${details}`
    : `The lightest solution found has ${details} The search stopped before proving that none is lighter; ` +
        `every solution has at least ${counted(answer.floor, "press")}.`;
}
