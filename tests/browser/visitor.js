// What a visitor does in the playground.

import { readFileSync } from "node:fs";
import { playground, text, visit } from "./harness.js";

export const settled = (page) => page.waitForSelector("#answer[data-status]:not([data-status=solving])");
export const reaches = (page, status) =>
  page.waitForSelector(`#answer[data-status=${status}]`, { timeout: 120_000 });
export const cell = (page, place) => page.locator(`#board [data-place="${place}"]`);
export const count = async (page) =>
  Number((await text(page, "#headline")).match(/[\d,]+/)[0].replaceAll(",", ""));

export async function arrive(t, hash = "", settings = {}) {
  const page = await visit(t, playground, { hash, ...settings });
  await settled(page);
  return page;
}

/** Changes the address as a visitor would, and waits until the page has seen it. */
export const follow = (page, hash) =>
  page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    hash,
  );

/** By real keys, since Firefox reports no change of a field that was filled by script. */
export async function type(page, selector, value) {
  await page.$eval(selector, (field) => (field.focus(), field.select()));
  await page.keyboard.type(value);
  await page.keyboard.press("Tab");
}

export async function paste(page, words) {
  if (!(await page.isVisible("#pasted"))) await page.click("#open");
  await page.fill("#pasted", words);
  await page.click("#use-pasted");
}

/** The bytes of the file that a button saves. */
export async function saved(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path());
}

/** Goes back or forward in the browser's history, and waits until the page has seen it. */
export const travel = (page, by) =>
  page.evaluate(
    (by) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(by);
      }),
    by,
  );
