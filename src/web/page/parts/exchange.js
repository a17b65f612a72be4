// What comes into the page and goes out of it: pasted boards, links, lessons and files.

/** Characters of a pasted board: the largest, spelt generously. */
const LONGEST_PASTE = 10_000_000;

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} name @param {BlobPart} content @param {string} type */
function save(name, content, type) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Session} session */
function mountPaste(session) {
  const reader = new Lane();
  const openWith = (/** @type {string} */ complaint) => {
    say("paste-complaint", complaint);
    if (!dialog("paste-dialog").open) dialog("paste-dialog").showModal();
  };
  async function usePasted() {
    const [text, size, on] = ["pasted", "pasted-size", "pasted-on"].map((id) => field(id).value);
    const link = /^\S*(#v=\S+)$/.exec(text.trim());
    if (link) {
      dialog("paste-dialog").close();
      location.hash = link[1];
      return;
    }
    try {
      if (text.length > LONGEST_PASTE)
        throw `that is too long to be a board of up to ${LONGEST_SIDE} cells a side`;
      /** @type {{board: StoredBoard, rule: StoredRule | null}} */
      const { board, rule } = JSON.parse(
        await reader.call("read", [text, size.trim(), on.trim(), LONGEST_SIDE]),
      );
      dialog("paste-dialog").close();
      session.edit((seen) => withPasted(seen, board, rule));
    } catch (refusal) {
      openWith(sentence(refusal));
    }
  }
  onClick("paste", () => {
    openWith("");
    field("pasted").select();
  });
  onClick("use-pasted", usePasted);
  onClick("cancel-paste", () => dialog("paste-dialog").close());
  dialog("paste-dialog").addEventListener("close", () => reader.stop());
  addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    field("pasted").value = event.clipboardData?.getData("text") ?? "";
    field("pasted-size").value = field("pasted-on").value = "";
    usePasted();
  });
}

/** @param {Setup} seen @param {StoredBoard} board @param {StoredRule | null} rule A Flip game ID's. @returns {Setup} */
function withPasted(seen, board, rule) {
  const [rows, columns, cells] = [board.length, board[0].length, board.join("")];
  const buttons = rule && typeof rule === "object" && "wiring" in rule ? rule.wiring.buttons : null;
  if (!buttons) {
    const isSameSize = rows === seen.rows && columns === seen.columns;
    return {
      ...(isSameSize
        ? seen
        : resized(seen.rule === "flip" ? withRule(seen, "lights-out") : seen, rows, columns)),
      cells,
    };
  }
  checkLeverCells(cells.length);
  const blank = blankSetup(rows, columns);
  const levers = buttons.map((button) => ({ name: "", toggles: button.cells.reduce(toggled, blank.cells) }));
  return { ...blank, cells, rule: "flip", levers };
}

/** @param {Session} session @param {Search} search */
function mountSaving(session, search) {
  const [teacher, painter] = [new Lane(), new Lane()];
  const fileName = (/** @type {string} */ ending) =>
    `${session.setup.rule}-${session.setup.rows}x${session.setup.columns}${ending}`;
  const frame = /** @type {HTMLIFrameElement} */ (byId("lesson"));
  const outcome = () => search.plan?.outcome ?? search.answer?.outcomes[0];
  /** @param {unknown} refusal */
  const refuse = (refusal) => complain(sentence(refusal));

  onClick("explain", () =>
    teacher.call("explain", [storedPuzzle(session.setup)]).then((page) => {
      // A frame that navigates would add to the browser's history, so each lesson gets a new one.
      const fresh = Object.assign(/** @type {HTMLIFrameElement} */ (frame.cloneNode()), {
        srcdoc: new TextDecoder().decode(page),
      });
      byId("lesson").replaceWith(fresh);
      dialog("lesson-dialog").showModal();
      session.bookmark();
    }, refuse),
  );
  onClick("close-lesson", () => dialog("lesson-dialog").close());
  addEventListener("popstate", () => dialog("lesson-dialog").close());
  onClick("save-lesson", () =>
    save(fileName("-lesson.html"), byId("lesson").getAttribute("srcdoc") ?? "", "text/html"),
  );
  onClick("save-board", () =>
    save(
      fileName(".txt"),
      `${inRows(session.position.cells, session.setup.columns).join("\n")}\n`,
      "text/plain",
    ),
  );
  onClick("save-picture", () =>
    painter
      .call("picture", [search.base?.puzzle ?? "", JSON.stringify(outcome())])
      .then((png) => save(fileName(".png"), png, "image/png"), refuse),
  );
  onClick("share", async () => {
    const link = new URL(writeLink(session.state), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      say("share", "Link copied");
      setTimeout(() => say("share", "Copy link"), 2000);
    } catch {
      field("link").value = link;
      dialog("link-dialog").showModal();
      field("link").select();
    }
  });
  return () => enable("save-picture", outcome() !== undefined);
}
