// The editor of a game's own levers: each has a name or lies under a cell, and has a board on which to
// light what it toggles.

/** Names go A to Z, and then A2 and so on. @param {Setup} setup @returns {Setup} */
function withNewLever(setup) {
  const names = upTo(setup.levers.length + 1).map(
    (index) => String.fromCharCode(65 + (index % 26)) + (index < 26 ? "" : Math.floor(index / 26) + 1),
  );
  const name = names.find((name) => setup.levers.every((lever) => lever.name !== name)) ?? "";
  return { ...setup, levers: [...setup.levers, { name, toggles: "0".repeat(setup.cells.length) }] };
}

/** @param {Session} session */
function mountLevers(session) {
  onClick("add-lever", () => session.edit(withNewLever));
  /** @param {number} index @param {(lever: Lever) => Partial<Lever>} change */
  const changed = (index, change) =>
    session.setup.levers.map((lever, other) => (other === index ? { ...lever, ...change(lever) } : lever));

  /** @param {number} index @param {Setup} setup @param {number[]} places */
  const build = (index, setup, places) => {
    const name = Object.assign(document.createElement("input"), { maxLength: LONGEST_NAME });
    name.ariaLabel = `The name of lever ${index + 1}`;
    name.addEventListener("change", () =>
      session.rename(changed(index, (lever) => ({ name: name.value.trim() || lever.name }))),
    );
    const remove = Object.assign(element("button", "", "✕"), { ariaLabel: `Remove lever ${index + 1}` });
    remove.addEventListener("click", () => {
      session.edit(({ levers }) => ({ levers: levers.filter((_, other) => other !== index) }));
      byId("add-lever").focus();
    });
    const board = Object.assign(element("div", "board"), {
      role: "group",
      ariaLabel: `What ${hasLevers(setup) ? `lever ${index + 1}` : pressName(setup, index)} toggles`,
    });
    const cells = playableBoard(board, setup.rows, setup.columns, places);
    cells.forEach((cell, at) =>
      cell.addEventListener("click", () =>
        session.edit(() => ({
          levers: changed(index, ({ toggles }) => ({ toggles: toggled(toggles, places[at]) })),
        })),
      ),
    );
    const heading = hasLevers(setup) ? element("div", "controls", name, remove) : "";
    return { name, remove, cells, toggles: "", box: element("div", "lever", heading, board) };
  };

  /** @type {ReturnType<typeof build>[]} */
  let editors = [];
  let layout = "";
  /** @type {Setup | undefined} */
  let shown;
  return () => {
    const { setup } = session;
    const isEditable = isWired(setup) && setup.levers.length <= MOST_LEVERS;
    byId("lever-editor").hidden = !isEditable;
    byId("lever-editor").dataset.rule = setup.rule;
    if (!isEditable || (setup === shown && byId("complaint").hidden)) return;
    shown = setup;
    const places = upTo(setup.cells.length).filter((place) => setup.cells[place] !== "_");
    const wanted = `${setup.rule} ${setup.levers.length} ${setup.rows} ${setup.columns} ${places}`;
    if (layout !== wanted) {
      [layout, editors] = [wanted, setup.levers.map((_, index) => build(index, setup, places))];
      byId("lever-list").replaceChildren(...editors.map(({ box }) => box));
    }
    setup.levers.forEach(({ name, toggles }, index) => {
      const editor = editors[index];
      [editor.name.value, editor.remove.hidden] = [name, setup.levers.length === 1];
      if (editor.toggles === toggles) return;
      editor.toggles = toggles;
      editor.cells.forEach((cell, at) => {
        const ringed = !hasLevers(setup) && at === index;
        paint(cell, { on: toggles[places[at]] === "1", marks: classesOf({ ringed }) });
        cell.ariaLabel = cellSpoken(toggles, places[at], setup.columns);
      });
    });
  };
}
