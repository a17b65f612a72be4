// Plays both pages in WebKitGTK, the engine of Safari. Playwright drives only its own build of WebKit, so this
// speaks WebDriver. It needs a display: run it under xvfb-run.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { file, finish, playground, run } from "./programs.js";

const PATIENCE_SECONDS = 60;

/** Tries until it gives something true. */
async function eventually(attempt, what) {
  for (let tries = 0; tries < 10 * PATIENCE_SECONDS; tries++, await pause(100)) {
    const result = await attempt().catch(() => null);
    if (result) return result;
  }
  assert.fail(`waited in vain for ${what}`);
}

const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
probe.close();
// Its sandbox cannot start as root.
const env = {
  ...process.env,
  ...(process.getuid() === 0 && { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" }),
};
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });

async function command(path, body = {}, method = "POST") {
  const reply = await fetch(`http://127.0.0.1:${port}/session${path}`, {
    method,
    body: JSON.stringify(body),
  });
  const { value } = await reply.json();
  assert.ok(reply.ok, value?.message);
  return value;
}

const { sessionId } = await eventually(() => command("", { capabilities: {} }), "the driver");
const send = (path, body) => command(`/${sessionId}${path}`, body);
after(async () => {
  await command(`/${sessionId}`, {}, "DELETE").finally(() => driver.kill());
  await finish();
});

const evaluate = (script, ...args) =>
  send("/execute/sync", { script: `return (${script})(...arguments)`, args });
const click = (selector) => evaluate((selector) => document.querySelector(selector).click(), selector);
const says = (selector, words) =>
  eventually(
    () =>
      evaluate(
        (selector, words) => document.querySelector(selector).textContent.includes(words),
        selector,
        words,
      ),
    words,
  );

test("solves, plays, goes back and reloads in the playground", async () => {
  await send("/url", { url: pathToFileURL(playground).href });
  await says("#headline", "Solvable in 15 presses");
  const tile = await evaluate(() => document.querySelector("#board .tile").getBoundingClientRect().toJSON());
  assert.ok(tile.width > 30 && Math.abs(tile.width - tile.height) < 1);
  assert.equal(
    await evaluate(() => getComputedStyle(document.querySelector("#stage")).webkitUserSelect),
    "none",
  );
  await click("#step");
  await says("#headline", "14 presses to go");
  await click("nav a:last-child");
  await says("#headline", "Solvable in 3 presses");
  await evaluate(() => history.back());
  await says("#headline", "14 presses to go");
  await send("/refresh");
  await says("#headline", "14 presses to go");
  await click("#undo");
  await click("#rule-hex");
  await says("#headline", "Solvable in 8 presses");
});

test("steps through a lesson", async () => {
  const lesson = file(
    run("explain", "--rule", "hex", "--shape", "triangle", "--all-on", "3", "--format", "html"),
    "html",
  );
  await send("/url", { url: pathToFileURL(lesson).href });
  await says("#verdict", "shortest solution has");
  await click("#last");
  await says("#caption", "This is the reduced form");
});
