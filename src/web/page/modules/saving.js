// What goes out of the page: files, links and lessons. Pictures and lessons are of the board as it is seen.

import { byId, dialog, enable, field, onClick, say } from "page/dom.js";
import { Lane, sentence } from "playground/engine.js";
import { writeLink } from "playground/links.js";
import { inRows } from "playground/planes.js";
import { complain } from "playground/session.js";
import { gameOf } from "playground/setup.js";
import { startingFrom } from "playground/shown.js";
/** @import { Outcome } from "playground/engine.js" */
/** @import { Search } from "playground/search.js" */
/** @import { Session, Work } from "playground/session.js" */

/** Keys pressed in the lesson's frame do not reach this page. */
const ESCAPE_SCRIPT = `addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage("escape", "*"))`;

/** @param {string} name @param {BlobPart} content @param {string} type */
function save(name, content, type) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Session} session @param {Search} search */
export function mountSaving(session, search) {
  const [teacher, writer] = [new Lane(), new Lane()];
  const fileName = (/** @type {string} */ ending) => `${gameOf(session.setup).replace(" ", "-")}${ending}`;
  const seen = () => startingFrom(session.shown, session.position.cells);
  /** @param {unknown} refusal */
  const refuse = (refusal) => complain(sentence(refusal));
  /** What is left of the answer. @returns {Outcome | undefined} */
  const outcome = () => {
    const { plan, job } = search;
    if (!plan?.outcome.solved) return job.answer?.outcomes[0].unsolvable && job.answer.outcomes[0];
    const { presses, cost } = plan.outcome.solved;
    const rest = {
      presses: inRows(plan.board, presses[0].length),
      lower_bound: Math.min(plan.bound, plan.weight),
    };
    return { solved: { ...plan.outcome.solved, ...rest, cost: cost === undefined ? cost : plan.weight } };
  };

  /** The document that a lesson is being written for. @type {Work | null} */
  let awaited = null;
  let lesson = "";
  onClick("explain", async () => {
    awaited = session.timeline.now;
    session.render();
    try {
      lesson = new TextDecoder().decode(
        await teacher.call("explain", [JSON.stringify({ ...seen(), closest: false })]),
      );
      // A frame that navigates would add to the browser's history, so each lesson gets a new one.
      const frame = /** @type {HTMLIFrameElement} */ (byId("lesson").cloneNode());
      byId("lesson").replaceWith(
        Object.assign(frame, { srcdoc: `${lesson}<script>${ESCAPE_SCRIPT}</script>` }),
      );
      dialog("lesson-dialog").showModal();
    } catch (refusal) {
      refuse(refusal);
    }
    awaited = null;
    session.render();
  });
  const closeLesson = () => dialog("lesson-dialog").close();
  onClick("close-lesson", closeLesson);
  addEventListener("popstate", closeLesson);
  addEventListener("message", ({ data }) => data === "escape" && closeLesson());
  onClick("save-lesson", () => save(fileName("-lesson.html"), lesson, "text/html"));

  onClick("save-puzzle", () =>
    save(fileName(".json"), wasm_bindgen.file(session.shown.json), "application/json"),
  );
  onClick("save-picture", () => {
    const name = fileName(".png");
    writer
      .call("picture", [JSON.stringify(seen()), JSON.stringify(outcome())])
      .then((png) => save(name, png, "image/png"), refuse);
  });
  onClick("share", () => share(session).catch(refuse));
  return () => {
    enable("save-picture", outcome() !== undefined);
    if (awaited !== session.timeline.now) {
      teacher.stop();
      awaited = null;
    }
    byId("explain").ariaBusy = String(awaited !== null);
  };
}

/** A file's path is of no use to anyone else, and would tell them about this computer. @param {Session} session */
async function share(session) {
  const isLocal = !location.protocol.startsWith("http");
  const link = isLocal
    ? `playground.html${writeLink(session)}`
    : new URL(writeLink(session), location.href).href;
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  if (isCopied && !isLocal) {
    say("share", "Link copied");
    return void setTimeout(() => say("share", "Copy link"), 2000);
  }
  say("link-label", isCopied ? "Copied:" : "Copy this link:");
  [field("link").value, byId("link-note").hidden] = [link, !isLocal];
  dialog("link-dialog").showModal();
  field("link").select();
}
