// What comes into the page: boards, puzzles, graphs and links, by a file, a paste or a drop.

import { dialog, field, onClick, say } from "page/dom.js";
import { Lane, sentence } from "playground/engine.js";
import { readLink, setupOf, timelineOf } from "playground/links.js";
import { holedBy, holesOf } from "playground/planes.js";
import {
  LONGEST_SIDE,
  canHaveHoles,
  familyOf,
  polygonOf,
  resized,
  sizeOf,
  withLayer,
} from "playground/setup.js";
import { outlineOf, show } from "playground/shown.js";
import { drawLayer, layerInHand } from "playground/strokes.js";
import { isTyping } from "playground/tools.js";
/** @import { Address } from "playground/address.js" */
/** @import { StoredBoard, StoredPuzzle } from "playground/engine.js" */
/** @import { Session } from "playground/session.js" */

/** Characters of the largest board, spelt generously. */
const LONGEST_TEXT = 10_000_000;

/** @param {Session} session @param {Address} address */
export function mountOpening(session, address) {
  const reader = new Lane();
  let fileName = "";
  const dialogSays = (/** @type {string} */ complaint) => {
    say("open-complaint", complaint);
    if (!dialog("open-dialog").open) dialog("open-dialog").showModal();
  };
  /** What was said about the last text must not be applied to the next. @param {string} text @param {string} name */
  const begin = (text, name = "") => {
    [field("pasted").value, fileName] = [text, name];
    for (const id of ["pasted-size", "pasted-on", "pasted-kind"]) field(id).value = "";
  };

  /** @param {string} text */
  async function take(text) {
    const [size, on, kind] = ["pasted-size", "pasted-on", "pasted-kind"].map((id) => field(id).value.trim());
    try {
      if (text.length > LONGEST_TEXT)
        throw `that is too long to be a board of up to ${LONGEST_SIDE} cells a side`;
      if (/^\S*#v=\S+$/.test(text.trim())) address.open(readLink(text.trim()));
      else {
        /** @type {StoredPuzzle | {board: StoredBoard}} */
        const found = JSON.parse(
          await reader.call("read", [text, JSON.stringify({ fileName, size, on, kind }), LONGEST_SIDE]),
        );
        if ("rule" in found) address.open(timelineOf(setupOf(found)));
        else paste(session, found.board);
      }
      dialog("open-dialog").close();
    } catch (refusal) {
      dialogSays(sentence(refusal));
    }
  }
  /** @param {string} text @param {string} name */
  const receive = (text, name = "") => {
    begin(text.length > LONGEST_TEXT ? "" : text, name);
    take(text);
  };
  /** @param {File} file */
  const receiveFile = async (file) => {
    const bytes = new Uint8Array(await file.slice(0, 2 * LONGEST_TEXT + 4).arrayBuffer());
    receive(wasm_bindgen.decode(bytes), file.name);
  };

  onClick("open", () => {
    begin("");
    dialogSays("");
    field("pasted").focus();
  });
  onClick("use-pasted", () => take(field("pasted").value));
  onClick("choose-file", () => field("file").click());
  field("pasted").addEventListener("input", () => (fileName = ""));
  field("file").addEventListener("change", async () => {
    for (const file of field("file").files ?? []) await receiveFile(file);
    field("file").value = "";
  });
  onClick("cancel-open", () => dialog("open-dialog").close());
  dialog("open-dialog").addEventListener("close", () => dialog("open-dialog").open || reader.stop());
  /** @param {DataTransfer | null} data */
  const receiveData = (data) =>
    data?.files.length ? receiveFile(data.files[0]) : receive(data?.getData("text") ?? "");
  addEventListener("paste", (event) => isTyping(event) || receiveData(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isTyping(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    receiveData(event.dataTransfer);
  });
}

/** A bare board goes where a click would, and never changes the rule. @param {Session} session @param {StoredBoard} board */
function paste(session, board) {
  const [{ setup, shown, tool }, cells] = [session, board.join("")];
  const [rows, columns] = [board.length, board[0].length];
  const isLights = tool === "play" || tool === "lights";
  if (rows !== shown.rows || columns !== shown.columns) {
    const canResize = isLights && (familyOf(setup) === "grid" || (setup.rule === "switches" && rows === 1));
    if (!canResize) throw `that is ${rows}x${columns}, but the board is ${shown.rows}x${shown.columns}`;
  }
  if (!isLights) {
    if (layerInHand(session) === "") throw "levers are locked by a click on each";
    return void drawLayer(session, tool === "holes" && cells.includes("_") ? holesOf(cells) : cells);
  }
  if (cells.includes("_") && !canHaveHoles(setup)) throw "that board has holes, and this rule allows none";
  const sized = resized(setup, rows, columns);
  const isInPolygon =
    polygonOf(sized) &&
    sizeOf(sized).columns === columns &&
    sizeOf(sized).rows === rows &&
    holedBy(cells, outlineOf(sized)) === cells;
  const shaped = {
    ...sized,
    closest: false,
    shape: polygonOf(sized) && !isInPolygon ? "rectangle" : sized.shape,
  };
  const holed = canHaveHoles(setup)
    ? withLayer(shaped, "holes", holedBy(holesOf(cells), outlineOf(shaped)))
    : shaped;
  const next = withLayer(holed, "lights", cells);
  // So that a refusal is shown beside the text.
  show(next);
  session.restart(() => next);
}
