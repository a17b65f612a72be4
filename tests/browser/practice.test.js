// Practice mode, played to its end by routes other than the recorded one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { file, matrix, numbers, open, run, text, which } from "./harness.js";

const PRACTICE = { hash: "#practice=1" };
const inRow = (row, part) => `#matrix tbody tr:nth-child(${row + 1}) ${part}`;
const pick = (page, row, column) => page.click(inRow(row, `td:nth-of-type(${column + 1})`));
const addTo = (page, row) => page.click(inRow(row, "button:first-child"));
const swapWith = (page, row) => page.click(inRow(row, "button:last-child"));
const unknowns = async (page) => (await matrix(page)).map((row) => row.slice(0, -1));
const reduced = (rows) =>
  run("matrix", "rref", file(rows.map((row) => [...row].join(" ")).join("\n")))
    .trim()
    .split("\n");

test("recognises the reduced form after forward elimination and back substitution", async (t) => {
  const page = await open(t, ["--board", "101/011", "--rule", "lights-out"], PRACTICE);
  const wanted = reduced(await unknowns(page));
  const holding = async (column) =>
    (await matrix(page)).flatMap((row, index) => (row[column] === "1" ? [index] : []));
  const unfinished = async () => assert.doesNotMatch(await text(page, "#caption"), /reduced form|undoes/);
  const pivots = [];
  for (let column = 0; column < 6; column++) {
    // The last row that will do, where the recorded steps take the first.
    const [home, row] = [pivots.length, (await holding(column)).at(-1)];
    if (row < home) continue;
    await pick(page, row, column);
    if (row > home) await swapWith(page, home);
    for (const other of await holding(column)) if (other > home) await addTo(page, other);
    await unfinished();
    pivots.push(column);
  }
  for (const [home, column] of [...pivots.entries()].reverse()) {
    await pick(page, home, column);
    for (const other of (await holding(column)).filter((other) => other < home)) {
      await unfinished();
      await addTo(page, other);
    }
  }
  assert.deepEqual(await unknowns(page), wanted);
  assert.match(await text(page, "#caption"), /This is the reduced form/);
  assert.match(await text(page, inRow(3, ".note")), /decides x21/);
  await page.reload();
  assert.match(await text(page, "#caption"), /This is the reduced form/);
  await page.click("#take-back");
  assert.notDeepEqual(await unknowns(page), wanted);
});

test("takes the columns from right to left with no complaint", async (t) => {
  const page = await open(t, ["--all-on", "2"], PRACTICE);
  const used = [];
  for (let column = 3; column >= 0; column--) {
    used[column] = (await matrix(page)).findIndex(
      (row, index) => row[column] === "1" && !used.includes(index),
    );
    await pick(page, used[column], column);
    await page.click("#sweep");
    assert.doesNotMatch(await text(page, "#caption"), /undoes/);
  }
  for (let column = 0; column < 4; column++) {
    const row = (await matrix(page)).findIndex((entries) => entries[column] === "1");
    await pick(page, row, column);
    if (row !== column) await swapWith(page, column);
  }
  assert.match(await text(page, "#caption"), /This is the reduced form/);
});

test("hints lead from any muddle to the reduced form", async (t) => {
  const next = numbers(7);
  const muddle = Array.from({ length: 20 }, () => {
    const from = next(6);
    return `${next(3) ? "add-1" : "swap"}-${from + 1}-${((from + 1 + next(5)) % 6) + 1}`;
  });
  const hash = `#practice=1&operations=${muddle.join(".")}`;
  const page = await open(t, ["--board", "110/100"], { hash });
  const wanted = reduced(await unknowns(page));
  for (let moves = 0; (await page.getAttribute("#coach", "aria-disabled")) === "false"; moves++) {
    assert.ok(moves < 36);
    await page.dispatchEvent("#coach", "click");
    await page.dispatchEvent("#matrix .advised", "click");
    assert.doesNotMatch(await text(page, "#caption"), /undoes/);
  }
  assert.deepEqual(await unknowns(page), wanted);
  const [, row] = (await text(page, "#caption")).match(/Your E(\d) reads 0 = 1/);
  assert.equal((await matrix(page))[row - 1], "0000001");
});

test("says when a move undoes progress, and takes it back", async (t) => {
  const page = await open(t, ["--all-on", "2"], PRACTICE);
  await pick(page, 0, 3);
  assert.match(await text(page, "#caption"), /A pivot must be a 1/);
  await page.dispatchEvent(inRow(0, ".stub"), "click");
  await page.click("#sweep");
  const cleared = await matrix(page);
  await addTo(page, 1);
  await page.reload();
  assert.match(await text(page, "#caption"), /Added E1 to E2\. That undoes progress.* column of x11/);
  await page.click("#take-back");
  await swapWith(page, 2);
  assert.match(await text(page, "#caption"), /undoes progress: E1 was in its place/);
  await page.click("#take-back");
  for (const selector of ["#start-over", "#watch", "#practise", "#take-back"]) await page.click(selector);
  assert.deepEqual(await matrix(page), cleared);
});

test("practises by keyboard", async (t) => {
  const page = await open(t, ["--all-on", "2"], PRACTICE);
  await page.focus("#matrix-frame");
  for (const key of ["ArrowDown", "ArrowRight", "Enter", "ArrowDown", "a", "ArrowDown", "s"])
    await page.keyboard.press(key);
  assert.equal(new URL(page.url()).hash, "#practice=1&operations=add-1-1-2.swap-1-3&pivot=3-1");
});

test("finishes a student who never swaps, and shows the presses that their rows call for", async (t) => {
  const options = ["--rule", "lights-out", "--all-on", "3"];
  const [page, used] = [await open(t, options, PRACTICE), []];
  for (let column = 0; column < 9; column++) {
    used.push(
      (await matrix(page)).findLastIndex((row, index) => row[column] === "1" && !used.includes(index)),
    );
    await pick(page, used.at(-1), column);
    await page.dispatchEvent("#sweep", "click");
    assert.match(await text(page, "#finished"), new RegExp(`^[${column + 1}-9] of 9`));
  }
  assert.match(
    await text(page, "#caption"),
    /Every column is finished.* press \(1, 1\), \(1, 3\), \(2, 2\), \(3, 1\) and \(3, 3\)/,
  );
  assert.deepEqual(await which(page, "#pointed-board .tile", ".pressed"), [0, 2, 4, 6, 8]);
  assert.equal(await page.locator("#pointed-board .related").count(), 0);
});

test("practises on a plain matrix, in the words of linear algebra alone", async (t) => {
  for (const [side, ending] of [
    [[], /2 pivots, and x3 and x4 are free/],
    [["--board", "100"], /inconsistent/],
    [["--board", "110"], /unknown 1: x2\./],
  ]) {
    const page = await open(t, ["--matrix", file("1101\n0111\n1010\n"), ...side], PRACTICE);
    while ((await page.getAttribute("#coach", "aria-disabled")) === "false") {
      await page.dispatchEvent("#coach", "click");
      await page.dispatchEvent("#matrix .advised", "click");
    }
    assert.match(await text(page, "#caption"), ending);
    assert.doesNotMatch(await page.innerText("main"), /\b(lights?|press(es)?|buttons?|cells?|boards?)\b/i);
  }
});
