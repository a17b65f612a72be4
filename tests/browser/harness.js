// Opens pages for tests, and reads what they show.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, file, finish, run } from "./programs.js";

export * from "./programs.js";
after(finish);

/** The same numbers below `bound` on every run. */
export function numbers(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** Opens a puzzle's lesson. */
export const open = (test, options, settings) =>
  visit(test, file(run("explain", "--format", "html", ...options), "html"), settings);

/** Opens a file. The test fails if the page logs anything or asks for anything but itself. */
export async function visit(test, path, { hash = "", ...settings } = {}) {
  const url = pathToFileURL(path).href;
  const page = await browser.newPage(settings);
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) =>
      [url, "data:", "blob:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  // The pages deal the same boards on every run, so that a failure can be repeated.
  await page.addInitScript(`Math.random = ((next) => () => next(1000) / 1000)((${numbers})(1))`);
  await page.goto(url + hash);
  return page;
}

/** An element's text, with every kind of space made plain. */
export const text = async (page, selector) => (await page.textContent(selector)).replace(/\s/g, " ");

/** The playable board as rows of 0, 1 and _. One that is not a grid of squares is just its digits. */
export const board = (page) =>
  page.$eval("#board", (grid) => {
    const [rows, columns] = ["--rows", "--columns"].map((side) => Number(grid.style.getPropertyValue(side)));
    const tiles = [...grid.querySelectorAll(".tile")];
    if (!grid.matches(".square:not(.named)")) return tiles.map((tile) => tile.textContent).join("");
    const cells = Array(rows * columns).fill("_");
    for (const tile of tiles) cells[tile.dataset.place] = tile.textContent || "_";
    return cells
      .join("")
      .match(new RegExp(`.{${columns}}`, "g"))
      .join("/");
  });

/** The matrix as rows of 0 and 1, right-hand sides included. */
export const matrix = (page) =>
  page.$$eval("#matrix tbody tr", (rows) =>
    rows.map((row) => [...row.querySelectorAll("td")].map((entry) => entry.textContent).join("")),
  );

/** Which of the elements that match `selector` also match `state`. */
export const which = (page, selector, state) =>
  page.$$eval(
    selector,
    (all, state) => all.flatMap((one, index) => (one.matches(state) ? [index] : [])),
    state,
  );

/** Whether the middle of an element is on the screen, with nothing over it. */
export const isInSight = (page, selector) =>
  page.$eval(selector, (one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
