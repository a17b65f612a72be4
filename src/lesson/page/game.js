// The playable board: presses, undo, hints, the solution, and editing the start.

/** @param {() => State} current @param {Update} update @returns {View} */
function mountGame(current, update) {
  const cells = upTo(cellCount).map(() => element("button", ""));
  const buttons = lesson.hasButtons
    ? upTo(pressCount).map((press) => element("button", "", pressName(press)))
    : [];
  byId("board").style.setProperty("--columns", String(lesson.columns));
  byId("board").style.setProperty("--rows", String(lesson.rows));
  byId("board").append(...withHoles(cells));
  byId("buttons").append(...buttons);
  if (targets.length === 1 && targets[0] !== 0n) byId("target").append(cellsFigure("target", targets[0]));
  steerByArrows(cells);

  /** A hint is for one move, but the solution stays on show. @param {number[]} moves */
  const play = (moves) => update({ moves, mode: current().mode === "solution" ? "solution" : "play" });
  /** @param {Mode} mode */
  const toggleMode = (mode) => (current().mode === mode ? "play" : mode);
  cells.forEach((button, cell) =>
    button.addEventListener("click", () => {
      if (current().mode === "edit") update({ start: current().start ^ unit(cell) });
      else if (!lesson.hasButtons) play([...current().moves, cell]);
    }),
  );
  buttons.forEach((button, press) =>
    button.addEventListener("click", () => play([...current().moves, press])),
  );
  onClick("undo", () => play(current().moves.slice(0, -1)));
  onClick("restart", () => play([]));
  onClick("hint", () => update({ mode: "hint" }));
  onClick("reveal", () => update({ mode: toggleMode("solution") }));
  onClick("edit", () => update({ mode: toggleMode("edit"), moves: [] }));
  onClick("clear", () => update({ start: 0n }));
  onClick("original", () => update({ start: originalStart }));
  onClick("shuffle", () => {
    const presses = sum(
      upTo(pressCount)
        .filter(() => Math.random() < 0.5)
        .map(unit),
    );
    update({ start: targets[0] ^ effect(presses) });
  });

  /** @type {{start: Vector, made: Vector, answer: Answer | null} | undefined} */
  let last;
  return (state) => {
    const { start, moves, mode } = state;
    const made = sum(moves.map(unit));
    const board = start ^ effect(made);
    if (last?.start !== start || made === 0n) last = { start, made: 0n, answer: answerFor(start) };
    const answer = answerAfter(board, last.answer, last.made ^ made);
    last = { start, made, answer };

    const helping = mode === "hint" || mode === "solution";
    const advised = helping && answer ? ones(answer.presses).slice(0, mode === "hint" ? 1 : undefined) : [];
    const certificate = helping && !answer ? (contradiction(board ^ targets[0])?.cells ?? 0n) : 0n;
    cells.forEach((button, cell) => {
      const [on, marked] = [has(board, cell), has(certificate, cell)];
      const ringed = !lesson.hasButtons && advised.includes(cell);
      button.className = classesOf({ tile: true, on, off: !on, ringed, marked });
      button.textContent = on ? "1" : "0";
      const remark = ringed ? ", press this" : marked ? ", in the certificate" : "";
      button.setAttribute("aria-label", `Cell ${cellName(cell)}, ${on ? "on" : "off"}${remark}`);
      button.setAttribute("aria-disabled", String(lesson.hasButtons && mode !== "edit"));
    });
    buttons.forEach((button, press) => button.classList.toggle("advised", advised.includes(press)));

    const solved = targets.includes(board);
    byId("game").classList.toggle("editing", mode === "edit");
    byId("play-controls").hidden = mode === "edit";
    byId("buttons").hidden = mode === "edit" || !lesson.hasButtons;
    byId("edit-controls").hidden = mode !== "edit";
    byId("edit").setAttribute("aria-pressed", String(mode === "edit"));
    byId("reveal").setAttribute("aria-pressed", String(mode === "solution"));
    enable("undo", moves.length > 0);
    enable("restart", moves.length > 0);
    enable("hint", !solved);
    const score = counted(moves.length, "press");
    say("score", mode === "edit" ? "Editing the start" : solved ? `Solved in ${score}` : `${score} made`);
    say("advice", advice(state, board, answer));
  };
}

/** @param {State} state @param {Vector} board @param {Answer | null} answer */
function advice({ start, moves, mode }, board, answer) {
  if (mode === "edit") {
    const outlook = answer
      ? `can be solved in ${counted(weight(answer.presses), "press")}`
      : "has no solution";
    return `Choose a cell to toggle it alone. The lesson below follows. This start ${outlook}.`;
  }
  if (targets.includes(board)) {
    const best = answerFor(start);
    if (best && moves.length <= best.floor) return "No solution is shorter.";
    const fewest = best ? weight(best.presses) : moves.length;
    return fewest < moves.length ? `It can be done in ${fewest}.` : "No shorter solution was found.";
  }
  if (mode === "play") {
    const goals = lesson.goals.map((goal) => goal.name).join(" or ");
    return `Press ${lesson.hasButtons ? "the buttons" : "cells"} to reach ${goals}.`;
  }
  if (!answer) {
    const marked = weight((contradiction(board ^ targets[0])?.cells ?? 0n) & (board ^ targets[0]));
    const other = targets.length > 1 ? ` Section 4 rules out ${lesson.goals[1].name} too.` : "";
    return (
      "There is no solution. Every press toggles an even number of the marked cells, but " +
      `${marked} of them must change to reach ${lesson.goals[0].name}.${other}`
    );
  }
  const presses = ones(answer.presses).map(pressName);
  const way = isProven(answer) ? "The shortest way" : "The best way found, not proven shortest,";
  const length = `${way} from here takes ${counted(presses.length, "press")}`;
  return mode === "hint" ? `Try ${presses[0]}. ${length}.` : `${length}: ${listed(presses)}.`;
}

/** Makes the board one stop for Tab, with arrow keys that jump over holes. @param {HTMLElement[]} cells */
function steerByArrows(cells) {
  cells.forEach((button, cell) => {
    button.tabIndex = cell === 0 ? 0 : -1;
    button.addEventListener("focus", () =>
      cells.forEach((other) => (other.tabIndex = other === button ? 0 : -1)),
    );
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      const [row, column] = position(cell);
      // Straight ahead if possible, but holes may cut a cell off from every row and column.
      const cost = (/** @type {number} */ other) => {
        const [down, right] = [position(other)[0] - row, position(other)[1] - column];
        const ahead = down * arrow[0] + right * arrow[1];
        return ahead > 0 ? ahead + 100 * Math.abs(down * arrow[1] + right * arrow[0]) : Infinity;
      };
      cells[upTo(cellCount).reduce((best, other) => (cost(other) < cost(best) ? other : best), cell)].focus();
    });
  });
}
