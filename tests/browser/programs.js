// Runs crossflip, and starts Chromium, or with ENGINE=firefox Firefox. CROSSFLIP, PLAYGROUND, CHROMIUM and
// FIREFOX override where they are found. Playwright is pinned, since 1.66 sends a command that Firefox ESR lacks.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const crossflip =
  process.env.CROSSFLIP ?? fileURLToPath(new URL("../../target/debug/crossflip", import.meta.url));
export const playground =
  process.env.PLAYGROUND ?? fileURLToPath(new URL("../../target/playground.html", import.meta.url));
export const isFirefox = process.env.ENGINE === "firefox";
const [names, setting] = isFirefox ? [["firefox-esr", "firefox"], "FIREFOX"] : [["chromium"], "CHROMIUM"];
const executablePath =
  process.env[setting] ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
assert.ok(executablePath, `put ${names[0]} on PATH, or its full path in ${setting}`);

const folder = mkdtempSync(join(tmpdir(), "crossflip-"));
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));

export async function finish() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

let files = 0;

/** Writes a temporary file and returns its path. */
export function file(text, ending = "txt") {
  const path = join(folder, `${++files}.${ending}`);
  writeFileSync(path, text);
  return path;
}

export function run(...options) {
  const { status, stdout, stderr, error } = spawnSync(crossflip, options, {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  assert.ok(status === 0 || status === 1, error ?? stderr);
  return stdout;
}

/** The playground's link to a board, as docs/puzzles.md gives it. */
export function link(rows, settings) {
  const [lines, cells] = [rows.split("/"), rows.replaceAll("/", "")];
  const hex = (symbol) =>
    cells
      .match(/.{1,4}/g)
      .map((four) =>
        parseInt([...four.padEnd(4)].map((cell) => Number(cell === symbol)).join(""), 2).toString(16),
      )
      .join("");
  return `#v=1&size=${lines.length}x${lines[0].length}&${settings}&holes=${hex("_")}&on=${hex("1")}`;
}

/** Solvable boards from the command line, each as rows of 0 and 1 joined by slashes. */
export const dealt = (...options) =>
  run("generate", ...options)
    .trim()
    .replaceAll("+", "1")
    .replaceAll("-", "0")
    .split("\n\n")
    .map((board) => board.replaceAll("\n", "/"));
