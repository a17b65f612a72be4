// The size, the rule and the goal.

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {Session} session */
function mountSettings(session) {
  /** @param {number} rows @param {number} columns */
  const resize = (rows, columns) => session.edit((seen) => resized(seen, rows, columns));
  for (const id of ["rows", "columns"]) {
    field(id).max = String(LONGEST_SIDE);
    field(id).addEventListener("change", () =>
      resize(field("rows").valueAsNumber, field("columns").valueAsNumber),
    );
  }
  /** A single row stays one. @param {number} by */
  const grow = (by) => {
    const { rows, columns } = session.setup;
    resize(rows === 1 && columns > 1 ? 1 : Math.max(1, rows + by), Math.max(1, columns + by));
  };
  onClick("smaller", () => grow(-1));
  onClick("larger", () => grow(1));
  field("wrap").addEventListener("change", () => session.edit(() => ({ wrap: field("wrap").checked })));
  field("goal").addEventListener("change", () => {
    session.edit(() => ({ goal: field("goal").value }));
    if (session.setup.goal === "pattern") session.use("goal");
  });

  const choices = [
    ...presets.map(({ name, picture }) => ({
      rule: name,
      label: name.replace("-", " "),
      face: rulePicture(picture),
    })),
    { rule: "stencil", label: "draw it", face: element("span", "emblem", "✎") },
    { rule: "flip", label: "cell by cell", face: element("span", "emblem", "▦") },
    { rule: "levers", label: "levers", face: element("span", "emblem", "⇅") },
  ];
  const cards = choices.map(({ rule, label, face }) => {
    face.ariaHidden = "true";
    const card = element("button", "pattern", face, element("figcaption", "", label));
    card.id = `rule-${rule}`;
    card.addEventListener(
      "click",
      () => rule === session.setup.rule || session.edit((seen) => withRule(seen, rule)),
    );
    return card;
  });
  byId("rules").append(...cards);

  const offsets = playableBoard(byId("stencil"), STENCIL_SIDE, STENCIL_SIDE, upTo(STENCIL_SIDE ** 2));
  offsets.forEach((button, place) =>
    button.addEventListener("click", () =>
      session.edit(({ stencil }) => ({ stencil: toggled(stencil, place) })),
    ),
  );

  /** @type {Setup | undefined} */
  let shown;
  return () => {
    const { setup } = session;
    // An answer that arrives must not wipe a size that is half typed, but a refusal should.
    if (setup === shown && byId("complaint").hidden) return;
    shown = setup;
    [field("rows").value, field("columns").value] = [setup.rows, setup.columns].map(String);
    [field("goal").value, field("wrap").checked] = [setup.goal, setup.wrap];
    const goal = () =>
      smallFigure("the goal", withHolesOf(setup.pattern, setup.cells), setup.columns, "lights");
    byId("goal-picture").replaceChildren(...(setup.goal === "pattern" ? [goal()] : []));
    byId("wrap-label").hidden = !canWrap(setup);
    cards.forEach((card, index) => choose(card, choices[index].rule === setup.rule));
    byId("stencil-editor").hidden = setup.rule !== "stencil";
    offsets.forEach((button, place) => {
      const ringed = 2 * place + 1 === offsets.length;
      paint(button, { on: setup.stencil[place] === "1", marks: classesOf({ ringed }) });
      button.ariaLabel = cellSpoken(setup.stencil, place, STENCIL_SIDE) + (ringed ? ", the press" : "");
    });
  };
}

/** @param {StoredBoard} picture */
function rulePicture(picture) {
  const tiles = [...picture.join("")].map((symbol) => ({ on: symbol === "1", label: "" }));
  return boardFigure("", picture[0].length, tiles, "");
}

/**
 * Levers begin with two to fill in. Those under the cells begin as the rule before, and are not kept.
 * @param {Setup} setup @param {string} rule
 */
function withRule(setup, rule) {
  if (rule === "flip") {
    if (setup.cells.length > MOST_LEVERS)
      throw `a rule can be drawn cell by cell for up to ${MOST_LEVERS} cells`;
    const before = { ...setup, rule: hasLevers(setup) ? "lights-out" : setup.rule };
    const blank = "0".repeat(setup.cells.length);
    const levers = upTo(blank.length).map((cell) => ({
      name: "",
      toggles: played(before, [cell], blank).cells,
    }));
    return { ...setup, rule, levers };
  }
  const kept = { ...setup, rule, levers: setup.rule === "flip" ? [] : setup.levers };
  return rule === "levers" && kept.levers.length === 0 ? withNewLever(withNewLever(kept)) : kept;
}
