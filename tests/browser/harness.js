// Runs crossflip and opens its pages in Chromium. CROSSFLIP and CHROMIUM override where they are found.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const crossflip =
  process.env.CROSSFLIP ?? fileURLToPath(new URL("../../target/debug/crossflip", import.meta.url));
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
assert.ok(executablePath, "put chromium on PATH, or its full path in CHROMIUM");

const folder = mkdtempSync(join(tmpdir(), "crossflip-"));
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

let files = 0;

/** Writes a temporary file and returns its path. */
export function file(text, ending = "txt") {
  const path = join(folder, `${++files}.${ending}`);
  writeFileSync(path, text);
  return path;
}

export function run(...options) {
  const { status, stdout, stderr, error } = spawnSync(crossflip, options, { encoding: "utf8" });
  assert.ok(status === 0 || status === 1, error ?? stderr);
  return stdout;
}

/** Opens a puzzle's lesson. The test fails if the page logs anything or asks for anything but itself. */
export async function open(test, options, { hash = "", ...settings } = {}) {
  const url = pathToFileURL(file(run("explain", "--format", "html", ...options), "html")).href;
  const page = await browser.newPage(settings);
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + hash);
  return page;
}

/** An element's text, with every kind of space made plain. */
export const text = async (page, selector) => (await page.textContent(selector)).replace(/\s/g, " ");

/** The playable board as rows of 0, 1 and _. */
export const board = (page) =>
  page.$eval("#board", (grid) => {
    const cells = [...grid.children].map((cell) => cell.textContent || "_").join("");
    return cells.match(new RegExp(`.{${grid.style.getPropertyValue("--columns")}}`, "g")).join("/");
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
