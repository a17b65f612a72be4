// The playground beside the native solver on one thread with AVX2, in one run. See docs/performance.md.
// A missed target fails the run.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { browser, dealt, file, finish, link, playground, run } from "../tests/browser/programs.js";

const ROUNDS = 3;
/** The side, how many boards, and the most that the page may take as a multiple of the native time. */
const CASES = [
  [45, 30, 6],
  [61, 3, Infinity],
];

process.env.CROSSFLIP_SIMD = "avx2";
const page = await browser.newPage();
await page.goto(pathToFileURL(playground).href);
await page.waitForSelector("#answer[data-status=optimal]");

/**
 * From a link to a proven answer on the page. A real change of address adds the browser's own work on a
 * navigation, so the target is for a link that is handed straight to the page.
 */
const onPage = (hashes, navigates) =>
  page.evaluate(
    async ([hashes, navigates]) => {
      const [card, counts, started] = [document.querySelector("#answer"), [], performance.now()];
      for (const hash of hashes) {
        await new Promise((resolve) => {
          const observer = new MutationObserver(
            () => card.dataset.status === "optimal" && resolve(observer.disconnect()),
          );
          observer.observe(card, { attributes: true });
          if (navigates) location.hash = hash;
          else
            dispatchEvent(new HashChangeEvent("hashchange", { newURL: new URL(hash, location.href).href }));
        });
        counts.push(document.querySelector("#headline").textContent.replace(/\D/g, ""));
      }
      return { counts, time: performance.now() - started };
    },
    [hashes, navigates],
  );

for (const [side, count, target] of CASES) {
  const boards = dealt("--size", String(side), "--count", String(count), "--seed", "1");
  const batch = file(boards.join("\n\n").replaceAll("/", "\n"));
  const links = boards.map((rows) => link(rows, "rule=row-column"));
  const best = { native: Infinity, page: Infinity, navigating: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const expected = run("--batch", "--threads", "1", "--format", "count", batch);
    best.native = Math.min(best.native, performance.now() - started);
    for (const way of ["page", "navigating"]) {
      const { counts, time } = await onPage(links, way === "navigating");
      assert.deepEqual(counts, expected.trim().split("\n"));
      best[way] = Math.min(best[way], time);
    }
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
