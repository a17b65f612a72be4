// The lesson page on a projector and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox, isInSight, open, text, which } from "./harness.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 740 } };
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
  const page = await open(t, LIGHTS_OUT, { ...PHONE, hash: "#step=1" });
  await page.waitForSelector("#hidden-right:has-text('more')");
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
