// The lesson page on a projector and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { spawnSync } from "node:child_process";
import { file, isFirefox, isInSight, open, text, which } from "./harness.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 740 } };
const LANDSCAPE = { viewport: { width: 740, height: 360 } };
const LIGHTS_OUT = ["--rule", "lights-out", "--all-on", "5"];

for (const [name, screen, leastDigit] of [
  ["a projector", PROJECTOR, 16],
  ["a phone", PHONE, 13],
]) {
  test(`keeps the pivot and the controls in sight on ${name}`, async (t) => {
    const page = await open(t, ["--rule", "lights-out", "--all-on", "7"], screen);
    await page.locator("#next").scrollIntoViewIfNeeded();
    for (let step = 1; step <= 49; step++) {
      await page.dispatchEvent("#next", "click");
      if (step > 1 && !(await isInSight(page, "#next"))) assert.fail(`the controls at step ${step}`);
      assert.ok(await isInSight(page, ".pivot"), `the pivot at step ${step}`);
      if ((await text(page, "#step-count")) === "49 of 49") break;
    }
    assert.ok(
      parseFloat(await page.$eval(".pivot", (entry) => getComputedStyle(entry).fontSize)) >= leastDigit,
    );
  });

  test(`opens a link at its step on ${name}`, async (t) => {
    const page = await open(t, LIGHTS_OUT, { ...screen, hash: "#step=21" });
    assert.ok((await isInSight(page, ".pivot")) && (await isInSight(page, "#caption")));
  });

  test(`keeps a solution in sight of its quiet patterns on ${name}`, async (t) => {
    const page = await open(t, ["--all-on", "7"], screen);
    await page.locator(".pattern").last().click();
    assert.ok(await isInSight(page, ".tally"));
  });
}

test("fits a phone, and says how many columns are out of sight", async (t) => {
  for (const size of ["4", "7", "1x64", "20"]) {
    const page = await open(t, ["--all-on", size], PHONE);
    assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), size);
  }
  const page = await open(t, ["--rule", "lights-out", "--all-on", "7"], { ...PHONE, hash: "#step=1" });
  await page.waitForSelector("#hidden-right:has-text('more')");
  // The last equation has its 1s out of sight, and must not read 0 = 1.
  assert.ok((await which(page, "#matrix tbody tr", "[data-hides-right]")).includes(48));
});

test("lets no resting mouse take over from the arrow keys", async (t) => {
  const page = await open(t, ["--all-on", "7"], { ...PROJECTOR, hash: "#step=1" });
  await page.locator("#matrix tbody .stub").nth(9).click();
  for (let down = 0; down < 35; down++) await page.keyboard.press("ArrowDown");
  await page.waitForTimeout(300);
  assert.deepEqual(await which(page, "#matrix tbody .stub", "[data-pointed]"), [44]);
});

test(
  "takes a tap, and keeps zeros readable in the dark",
  { skip: isFirefox && "Firefox has no such emulation" },
  async (t) => {
    const page = await open(t, ["--all-on", "4"], { ...PHONE, hasTouch: true, colorScheme: "dark" });
    await page.locator("#matrix tbody .stub").nth(2).tap();
    assert.deepEqual(await which(page, "#pointed-board .tile", ".pointed"), [2]);
    await page.click("#next");
    // Relative luminance, as WCAG defines it.
    const luminance = (colour) =>
      [0.2126, 0.7152, 0.0722].reduce(
        (total, share, index) => total + share * ((colour.match(/\d+/g)[index] / 255 + 0.055) / 1.055) ** 2.4,
        0,
      );
    for (const zero of [".added td:not(.one, .current)", "td.current:not(.one)"]) {
      const [ink, paper] = await page.$eval(zero, (entry) =>
        ["color", "backgroundColor"].map((key) => getComputedStyle(entry)[key]),
      );
      assert.ok((luminance(ink) + 0.05) / (luminance(paper) + 0.05) >= 4.5, `${ink} on ${paper}`);
    }
  },
);

test("hides no column and no lamp on a phone, and has row buttons for a finger", async (t) => {
  for (const [size, hash] of [
    ["3", "#practice=1&pivot=1-1"],
    ["5", "#practice=1&pivot=1-1"],
    ["5", "#step=3"],
    ["1x20", "#step=1"],
  ]) {
    const page = await open(t, ["--rule", "lights-out", "--all-on", size], { ...PHONE, hash });
    assert.ok(
      await page.$eval("#matrix-frame", (frame) => frame.scrollWidth <= frame.clientWidth),
      `${size} ${hash}`,
    );
    const lamp = await page.locator("#board button").last().boundingBox();
    assert.ok(lamp.x + lamp.width <= 390);
    const button = await page.locator(".tools button").nth(2).boundingBox();
    const isLastSeen = await isInSight(page, "#matrix tbody tr:last-child .side");
    assert.ok(isLastSeen || /↓/.test(await text(page, "#hidden-below")));
    if (hash.includes("practice")) assert.ok(Math.min(button.width, button.height) >= 44);
  }
});

for (const [name, screen] of [
  ["upright", PHONE],
  ["on its side", LANDSCAPE],
]) {
  test(`keeps the board, the pivot and the controls in sight on a phone ${name}`, async (t) => {
    const page = await open(t, LIGHTS_OUT, screen);
    await page.locator("#next").scrollIntoViewIfNeeded();
    for (let step = 1; step <= 22; step++) {
      await page.dispatchEvent("#next", "click");
      for (const part of [".pivot", "#next", "#pointed-board .board"])
        assert.ok(await isInSight(page, part), `${part} at step ${step}`);
    }
  });
}

test(
  "prints every equation and the whole caption",
  { skip: isFirefox && "Playwright prints only in Chromium" },
  async (t) => {
    const page = await open(t, LIGHTS_OUT, { hash: "#step=1" });
    const path = file(await page.pdf({ format: "A4" }), "pdf");
    const printed = spawnSync("pdftotext", ["-layout", path, "-"], { encoding: "utf8" }).stdout;
    const rows = printed.split("\n").filter((line) => /^\W*E\d+( *[01]){26}/.test(line));
    assert.equal(rows.length, 25);
    assert.match(printed.replace(/\s+/g, " "), /Step 1\. x ?11 has its pivot in E1\. Add E1 to E2 and E6\./);
  },
);
