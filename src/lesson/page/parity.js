// The parity trick, tried on the student's start. Only row-column without holes has this section.

/** @type {View} */
function showParity({ start }) {
  const answer = answerFor(start);
  const goal = answer?.goal ?? 0;
  const change = start ^ targets[goal];
  // A is symmetric here, so its columns are the crosses.
  const counts = columnsOfA.map((cross) => weight(cross & change));
  const presses = effect(change);
  const wrong = change ^ effect(presses);

  const figures = [
    cellsFigure("must change", change),
    pressesFigure("counts; press the odd", presses, (cell) => String(counts[cell])),
  ];
  let result = "gets there";
  if (wrong !== 0n) {
    figures.push(cellsFigure("left wrong", wrong));
    result = `leaves ${counted(weight(wrong), "cell")} wrong`;
  } else if (answer && weight(answer.presses) < weight(presses)) {
    result += `, but ${weight(answer.presses)} would do`;
  }
  const made = counted(weight(presses), "press");
  byId("parity").replaceChildren(
    element(
      "p",
      "",
      `From this start, aiming for ${lesson.goals[goal].name}, the trick makes ${made} and ${result}.`,
    ),
    element("div", "figures", ...figures),
    ...(quietPatterns.length === 0 ? [comparison(weight(presses))] : []),
  );
}

/** As A is invertible, each set of k presses leads to a board of its own at distance k. @param {number} distance */
function comparison(distance) {
  let [nearer, level] = [0n, 1n];
  for (const presses of upTo(distance)) {
    nearer += level;
    level = (level * BigInt(cellCount - presses)) / BigInt(presses + 1);
  }
  const most = counted(nearer + level, "board");
  const visited =
    level === 1n ? most : `${(nearer + 1n).toLocaleString("en")} to ${most}, by the order of its presses`;
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, ...cells) => element("tr", "", ...cells.map((text) => element(tag, "", text)));
  return element(
    "table",
    "facts",
    row("th", "method", "work"),
    row("td", "parity trick", counted(cellCount, "count")),
    row("td", "BFS from this start", visited),
    row("td", "BFS at worst", `all ${counted(unit(cellCount), "board")}`),
  );
}
