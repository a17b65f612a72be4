// Holds the state, and shows it in every widget and in the URL whenever it changes.

/** @type {View} */
function showChange({ start }) {
  const boards = lesson.goals.map(({ side }, goal) =>
    cellsFigure(`${side} as a board`, start ^ targets[goal]),
  );
  byId("change").replaceChildren(...boards);
}

function main() {
  let state = readState(location.hash);
  const current = () => state;
  /** @type {Update} */
  const update = (changes) => {
    state = { ...state, ...changes };
    views.forEach((view) => view(state));
    try {
      history.replaceState(null, "", writeState(state));
    } catch {
      // Sandboxed frames refuse, and so does Safari after many quick changes. The page works anyway.
    }
  };
  const views = [mountGame, mountElimination, mountSolutions].map((mount) => mount(current, update));
  views.push(showChange);
  if (document.getElementById("parity")) views.push(showParity);

  addEventListener("hashchange", () => update(readState(location.hash)));
  views.forEach((view) => view(state));
}

main();
