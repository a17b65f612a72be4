// What the rule does on this shape, and on squares of each size.

import { byId, counted, element, listed, say } from "page/dom.js";
import { smallFigure } from "playground/canvas.js";
import { Lane, sentence } from "playground/engine.js";
import { holesOf, placesOf } from "playground/planes.js";
import { complain } from "playground/session.js";
import { isWired, polygonOf, resized, withLayer } from "playground/setup.js";
import { pressName } from "playground/shown.js";
/** @import { Content } from "page/dom.js" */
/** @import { StoredBoard } from "playground/engine.js" */
/** @import { Session } from "playground/session.js" */
/** @import { Setup } from "playground/setup.js" */
/** @import { Shown } from "playground/shown.js" */

const SWEPT_SIDE = 64;
const SHOWN_PATTERNS = 16;

/** @param {number} exponent @returns {Content} */
const powerOfTwo = (exponent) =>
  exponent <= 16
    ? (2 ** exponent).toLocaleString("en")
    : element("span", "", "2", element("sup", "", String(exponent)));

/** The share of boards that can reach one goal. @param {number} cells @param {number} rank @returns {Content[]} */
const solvableShare = (cells, rank) => (cells === rank ? ["all"] : ["1 in ", powerOfTwo(cells - rank)]);

/** @param {Session} session */
export function mountExplore(session) {
  const [analyst, sweeper] = [new Lane(), new Lane()];

  /** @param {Shown} shown */
  async function analyze(shown) {
    const { board, rule, locked, free } = shown.puzzle;
    say("facts", "Working it out…");
    byId("quiet").hidden = true;
    try {
      /** @type {{cells: number, rank: number, nullity: number, patterns: StoredBoard[]}} */
      const { cells, rank, nullity, patterns } = JSON.parse(
        await analyst.call("analyze", [JSON.stringify({ board, rule }), SHOWN_PATTERNS]),
      );
      const share = cells === rank ? ["every board"] : [...solvableShare(cells, rank), " boards"];
      const ways = nullity === 0 ? ["exactly one way"] : [powerOfTwo(nullity), " ways"];
      const size = `${locked || free ? "Locks and free cells aside, each" : "Each"} of the ${counted(cells, "cell")} gives an equation. Their rank is ${rank.toLocaleString("en")}`;
      say(
        "facts",
        `${size} and their nullity is ${nullity.toLocaleString("en")}. So `,
        ...share,
        " can be turned all off, in ",
        ...ways,
        ".",
      );
      byId("quiet").hidden = false;
      say("quiet-note", quietNote(nullity, patterns.length));
      byId("patterns").replaceChildren(
        ...patterns.map((pattern, index) => patternFigure(shown, pattern, index)),
      );
    } catch (refusal) {
      say("facts", sentence(refusal));
    }
  }

  /** @param {string} rule */
  function sweep(rule) {
    byId("sweep").replaceChildren();
    const addRow = (/** @type {string} */ json) => {
      /** @type {{side: number, rank: number, nullity: number}} */
      const { side, rank, nullity } = JSON.parse(json);
      const size = element("button", "", `${side}×${side}`);
      size.addEventListener("click", () => {
        const sized = (/** @type {Setup} */ setup) =>
          resized({ ...setup, shape: polygonOf(setup) ? "rectangle" : setup.shape }, side, side);
        const [on, none] = ["1", "0"].map((symbol) => symbol.repeat(side * side));
        session.restart((setup) => withLayer(withLayer(sized(setup), "lights", on), "holes", none));
        byId("table").scrollIntoView({ block: "nearest" });
      });
      const bar = element("span", "bar");
      bar.style.setProperty("--length", String(Math.min(1, nullity / SWEPT_SIDE)));
      const cells = [[size], [String(rank)], [bar, String(nullity)], solvableShare(side * side, rank)];
      byId("sweep").append(element("tr", "", ...cells.map((parts) => element("td", "", ...parts))));
    };
    sweeper.call("sweep", [rule, SWEPT_SIDE], addRow).catch((refusal) => complain(sentence(refusal)));
  }

  /** @type {{shown?: Shown, rule?: string, shape?: string}} */
  let last = {};
  return () => {
    const { setup, shown } = session;
    if (shown === last.shown) return;
    const rule = JSON.stringify(shown.puzzle.rule);
    const shape = `${shown.columns} ${Boolean(shown.puzzle.locked ?? shown.puzzle.free)} ${holesOf(shown.cells)}`;
    byId("sizes").hidden = isWired(setup);
    if (rule !== last.rule && !isWired(setup)) sweep(rule);
    if (rule !== last.rule || shape !== last.shape) analyze(shown);
    last = { shown, rule, shape };
  };
}

/** @param {number} nullity @param {number} shown */
function quietNote(nullity, shown) {
  const meaning = "A quiet pattern is a set of presses that changes nothing.";
  if (nullity === 0) return `${meaning} This board has none.`;
  if (shown === 0) return `${meaning} This board's are too large to draw.`;
  const which =
    shown < nullity
      ? `${nullity.toLocaleString("en")} patterns, the first ${shown} of which are below`
      : "those below";
  return `${meaning} Adding one to a solution gives another. Each is a sum of ${which}: a basis of the null space.`;
}

/** @param {Shown} shown @param {StoredBoard} pattern @param {number} index */
function patternFigure(shown, pattern, index) {
  const presses = pattern.join("");
  if (!shown.hasButtons) return smallFigure(`q${index + 1}`, presses, shown, "presses");
  return element("p", "result", listed(placesOf(presses).map((press) => pressName(shown, press))));
}
