// The editor of a game's own levers: each has a name, and a board on which to light what it toggles.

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
  const edit = (index, change) =>
    session.edit(({ levers }) => ({
      levers: levers.map((lever, other) => (other === index ? { ...lever, ...change(lever) } : lever)),
    }));

  /** @param {number} index @param {Setup} setup @param {number[]} places */
  const build = (index, { rows, columns }, places) => {
    const name = Object.assign(document.createElement("input"), { maxLength: LONGEST_NAME });
    name.ariaLabel = `The name of lever ${index + 1}`;
    name.addEventListener("change", () =>
      edit(index, (lever) => ({ name: name.value.trim() || lever.name })),
    );
    const remove = Object.assign(element("button", "", "✕"), { ariaLabel: `Remove lever ${index + 1}` });
    remove.addEventListener("click", () => {
      session.edit(({ levers }) => ({ levers: levers.filter((_, other) => other !== index) }));
      byId("add-lever").focus();
    });
    const board = Object.assign(element("div", "board"), {
      role: "group",
      ariaLabel: `What lever ${index + 1} toggles`,
    });
    const cells = playableBoard(board, rows, columns, places);
    cells.forEach((cell, at) =>
      cell.addEventListener("click", () =>
        edit(index, ({ toggles }) => ({ toggles: toggled(toggles, places[at]) })),
      ),
    );
    return {
      name,
      remove,
      cells,
      toggles: "",
      box: element("div", "lever", element("div", "controls", name, remove), board),
    };
  };

  /** @type {ReturnType<typeof build>[]} */
  let editors = [];
  let layout = "";
  /** @type {Setup | undefined} */
  let shown;
  return () => {
    const { setup } = session;
    byId("lever-editor").hidden = !hasLevers(setup);
    if (!hasLevers(setup) || (setup === shown && byId("complaint").hidden)) return;
    shown = setup;
    const places = upTo(setup.cells.length).filter((place) => setup.cells[place] !== "_");
    const wanted = `${setup.levers.length} ${setup.rows} ${setup.columns} ${places}`;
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
        paint(cell, { on: toggles[places[at]] === "1" });
        cell.ariaLabel = cellSpoken(toggles, places[at], setup.columns);
      });
    });
  };
}
