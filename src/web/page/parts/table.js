// The board as it is seen, with the solution or the certificate on it, and its levers.

/** @param {Session} session @param {Search} search */
function mountTable(session, search) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  /** @type {{layout: string, places: number[], buttons: HTMLElement[]}} */
  let tiles = { layout: "", places: [], buttons: [] };
  let leverNames = "";
  /** What the canvas shows, since drawing a million cells again would be felt. @type {unknown[]} */
  let drawn = [];
  let showsLights = true;
  const redraw = () => {
    drawn = [];
    session.render();
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("resize", redraw);

  /** Outlines what a press would toggle. @param {number | undefined} press */
  const preview = (press) => {
    const { setup, tool } = session;
    const reach =
      press === undefined || tool !== "play"
        ? ""
        : played(setup, [press], setup.cells.replaceAll("1", "0")).cells;
    tiles.buttons.forEach((button, index) =>
      button.classList.toggle("related", reach[tiles.places[index]] === "1"),
    );
  };
  /** @param {HTMLElement} button @param {() => number | undefined} press */
  const previewOnHover = (button, press) => {
    button.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && preview(press()));
    button.addEventListener("pointerleave", () => preview(undefined));
  };

  return () => {
    const { setup, state, position, tool } = session;
    const { rows, columns } = setup;
    const board = tool === "goal" ? withHolesOf(setup.pattern, setup.cells) : position.cells;
    const shown = search.isHinted ? 1 : state.isRevealed ? Infinity : 0;
    const advised = tool === "goal" ? [] : (search.plan?.presses.slice(0, shown) ?? []);
    const certificate = tool === "goal" ? undefined : search.answer?.outcomes[0].unsolvable;
    const marks = {
      ringed: hasLevers(setup) ? [] : advised,
      marked: placesOf(certificate?.cells.join("") ?? ""),
    };

    const isTiled = Math.max(rows, columns) <= TILED_SIDE;
    byId("table").dataset.tool = tool;
    byId("board").hidden = !isTiled;
    byId("large").hidden = isTiled;
    byId("stage").style.setProperty("--shape", String(columns / rows));
    if (isTiled) {
      const places = upTo(board.length).filter((place) => tool === "holes" || board[place] !== "_");
      const layout = `${rows} ${columns} ${places}`;
      if (layout !== tiles.layout) {
        tiles = { layout, places, buttons: playableBoard(byId("board"), rows, columns, places) };
        tiles.buttons.forEach((button, index) => {
          button.dataset.place = String(places[index]);
          previewOnHover(button, () => (hasLevers(session.setup) ? undefined : places[index]));
        });
      }
      tiles.buttons.forEach((button, index) => {
        const place = places[index];
        const [isHole, ringed, marked] = [
          board[place] === "_",
          marks.ringed.includes(place),
          marks.marked.includes(place),
        ];
        paint(
          button,
          isHole ? { marks: "hole" } : { on: board[place] === "1", marks: classesOf({ ringed, marked }) },
        );
        const remark = ringed ? ", press this" : marked ? ", in the certificate" : "";
        button.ariaLabel = `${cellSpoken(board, place, columns)}${remark}`;
        button.toggleAttribute("disabled", hasLevers(setup) && tool === "play");
      });
    } else {
      const wanted = [board, columns, advised.length > 0 && search.plan?.board, advised.length, certificate];
      if (wanted.some((part, index) => part !== drawn[index]))
        showsLights = drawLargeBoard(canvas, board, columns, marks);
      drawn = wanted;
    }

    const levers = hasLevers(setup) ? setup.levers.map(({ name }) => name) : [];
    if (JSON.stringify(levers) !== leverNames) {
      leverNames = JSON.stringify(levers);
      const lever = (/** @type {string} */ name, /** @type {number} */ press) => {
        const button = element("button", "", element("bdi", "", name));
        button.addEventListener("click", () => {
          session.tool = "play";
          session.play([...session.state.moves, press]);
        });
        previewOnHover(button, () => press);
        return button;
      };
      byId("levers").replaceChildren(...levers.map(lever));
    }
    [...byId("levers").children].forEach((button, press) =>
      button.classList.toggle("advised", advised.includes(press)),
    );
    say("instruction", instruction(setup, tool));
    say("legend", legend(isTiled, isTiled || showsLights, marks));
  };
}

/** @param {string} board @param {number} place @param {number} columns */
const cellSpoken = (board, place, columns) =>
  `Cell ${placeName(place, columns)}, ${board[place] === "_" ? "a hole" : board[place] === "1" ? "on" : "off"}`;

/** @param {Setup} setup @param {Tool} tool */
function instruction(setup, tool) {
  const aim = { off: "turn every light off", on: "turn every light on", either: "make all the lights alike" }[
    setup.goal
  ];
  const reach = { "row-column": "its row and column", "lights-out": "it and its neighbours" }[setup.rule];
  const press = hasLevers(setup)
    ? "A lever toggles its own lights."
    : `A press on a cell toggles ${reach ?? "the cells that the rule shows"}.`;
  return {
    play: `${setup.rule === "flip" ? "Each cell toggles a set of its own." : press} Try to ${aim ?? "match the goal"}.`,
    lights: "Click or drag to copy your puzzle's lights. Each cell changes alone.",
    holes: "Click or drag to take cells away, or to put them back.",
    goal: "Click or drag to draw the pattern to reach.",
  }[tool];
}

/** @param {boolean} isTiled @param {boolean} showsLights @param {{ringed: number[], marked: number[]}} marks */
function legend(isTiled, showsLights, { ringed, marked }) {
  const lights = isTiled ? "1 is on and 0 is off." : "Light cells are on.";
  if (ringed.length + marked.length === 0) return lights;
  const what = ringed.length > 0 ? "the presses to make" : "the cells that prove there is no solution";
  return showsLights
    ? `${lights} ${ringed.length > 0 ? "Rings" : "Frames"} mark ${what}.`
    : `The picture shows ${what}, in place of the lights.`;
}
