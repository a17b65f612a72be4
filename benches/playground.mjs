// The playground beside the native solver on one thread with AVX2, in one run. See docs/performance.md.
// A missed target fails the run.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { browser, dealt, file, finish, link, playground, run } from "../tests/browser/programs.js";

const ROUNDS = 3;
/** The side, how many boards, and the most that the page may take as a multiple of the native time. */
const CASES = [
  [45, 30, 11],
  [61, 3, 5.5],
];

process.env.CROSSFLIP_SIMD = "avx2";
const page = await browser.newPage();

/** From a change of address to a proven answer on the page. */
const onPage = (hashes) =>
  page.evaluate(async (hashes) => {
    const [card, counts, started] = [document.querySelector("#answer"), [], performance.now()];
    for (const hash of hashes) {
      await new Promise((resolve) => {
        const observer = new MutationObserver(
          () => card.dataset.status === "optimal" && resolve(observer.disconnect()),
        );
        observer.observe(card, { attributes: true });
        location.hash = hash;
      });
      counts.push(document.querySelector("#headline").textContent.replace(/\D/g, ""));
    }
    return { counts, time: performance.now() - started };
  }, hashes);

for (const [side, count, target] of CASES) {
  const boards = dealt("--size", String(side), "--count", String(count), "--seed", "1");
  const batch = file(boards.join("\n\n").replaceAll("/", "\n"));
  const links = boards.map((rows) => link(rows, "rule=row-column"));
  const best = { native: Infinity, page: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const expected = run("--batch", "--threads", "1", "--format", "count", batch);
    best.native = Math.min(best.native, performance.now() - started);
    // The page remembers its answers, so each round has a new one.
    await page.goto("about:blank");
    await page.goto(pathToFileURL(playground).href);
    await page.waitForSelector("#sweep tr:nth-child(64)", { state: "attached" });
    const { counts, time } = await onPage(links);
    assert.deepEqual(counts, expected.trim().split("\n"));
    best.page = Math.min(best.page, time);
  }
  const shown = ([way, time]) =>
    `${way} ${(time / count).toFixed(1)} ms (${(time / best.native).toFixed(1)}x)`;
  console.log(`${side}x${side}: ${Object.entries(best).map(shown).join(", ")}`);
  if (best.page / best.native > target) {
    console.log(`MISSED the target of ${target}x`);
    process.exitCode = 1;
  }
}
await finish();
