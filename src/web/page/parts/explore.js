// What the rule does on this shape, and on squares of each size.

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
function mountExplore(session) {
  const [analyst, sweeper] = [new Lane(), new Lane()];

  /** @param {Setup} setup */
  async function analyze(setup) {
    say("facts", "Working it out…");
    byId("quiet").hidden = true;
    try {
      /** @type {{cells: number, rank: number, nullity: number, patterns: StoredBoard[]}} */
      const { cells, rank, nullity, patterns } = JSON.parse(
        await analyst.call("analyze", [storedPuzzle(setup), SHOWN_PATTERNS]),
      );
      const share = cells === rank ? ["every board"] : [...solvableShare(cells, rank), " boards"];
      const ways = nullity === 0 ? ["exactly one way"] : [powerOfTwo(nullity), " ways"];
      const size = `Each of the ${counted(cells, "cell")} gives an equation. Their rank is ${rank.toLocaleString("en")}`;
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
        ...patterns.map((pattern, index) => patternFigure(setup, pattern, index)),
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
        session.edit((seen) => ({ ...resized(seen, side, side), cells: "1".repeat(side * side) }));
        byId("table").scrollIntoView({ block: "nearest" });
      });
      const bar = element("span", "bar");
      bar.style.setProperty("--length", String(Math.min(1, nullity / SWEPT_SIDE)));
      const cells = [[size], [String(rank)], [bar, String(nullity)], solvableShare(side * side, rank)];
      byId("sweep").append(element("tr", "", ...cells.map((parts) => element("td", "", ...parts))));
    };
    sweeper.call("sweep", [rule, SWEPT_SIDE], addRow).catch((refusal) => complain(sentence(refusal)));
  }

  /** @type {{setup?: Setup, rule?: string, shape?: string}} */
  let shown = {};
  return () => {
    const { setup } = session;
    if (setup === shown.setup) return;
    const [rule, shape] = [
      JSON.stringify(storedRule(setup)),
      `${setup.columns} ${setup.cells.replaceAll("1", "0")}`,
    ];
    byId("sizes").hidden = isWired(setup);
    if (rule !== shown.rule && !isWired(setup)) sweep(rule);
    if (rule !== shown.rule || shape !== shown.shape) analyze(setup);
    shown = { setup, rule, shape };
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

/** @param {Setup} setup @param {StoredBoard} pattern @param {number} index */
function patternFigure(setup, pattern, index) {
  const presses = pattern.join("");
  if (!hasLevers(setup)) return smallFigure(`q${index + 1}`, presses, setup.columns, "presses");
  return element("p", "result", listed(placesOf(presses).map((press) => pressName(setup, press))));
}
