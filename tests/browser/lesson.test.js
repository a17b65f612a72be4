// The lesson page, played in a headless browser and compared with the solver.

import assert from "node:assert/strict";
import { test } from "node:test";
import { board, file, matrix, numbers, open, run, text, which } from "./harness.js";

const SAMPLE = ["--board", "-+--/----/----/-+--"];
const NAMES = ["</script><img src=x>", "<!--<script>", "a\\b|$&amp;\"'", "Привет 猫 😀"];

/** Buttons wired at random. */
function tangle(buttons, cells) {
  const next = numbers(buttons);
  const line = (_, button) =>
    `b${button}: ${Array.from({ length: cells }, (_, cell) => cell + 1)
      .filter(() => next(2))
      .join(" ")}`;
  return file(Array.from({ length: buttons }, line).join("\n"));
}

const PUZZLES = {
  "the judge's sample": ["0100/0000/0000/0100"],
  "singular Lights Out": ["11111/11111/11111/11111/11111", "--rule", "lights-out"],
  "unsolvable row-column": ["110/100/000"],
  "7x7 row-column": [Array(7).fill("1111111").join("/")],
  "mixed sides, all on": ["110/011", "--target", "on"],
  "an asymmetric stencil with holes": ["10_1/0110/_011", "--stencil", "110/011/000"],
  "a wrapped stencil, either target": [
    "1001/0110/0100",
    "--stencil",
    "100/011/001",
    "--wrap",
    "--target",
    "either",
  ],
  "a target board": ["101/010/001", "--rule", "lights-out", "--target", file("110\n000\n011\n")],
  "fewer buttons than cells": ["110/011", "--wiring", file("1 2\n2 3 4\n5 6\n"), "--target", "either"],
  "far more buttons than cells": ["1011/0010/1101", "--wiring", tangle(64, 12)],
  "rank 0": ["10/00", "--wiring", file("idle: none\n")],
};

/** Checks what the page says of its start against the solver, and plays its solution. */
async function compareWithSolver(page, rule) {
  const start = await board(page);
  const expected = JSON.parse(run("solve", "--format", "json", "--board", start, ...rule));
  const verdict = await text(page, "#verdict");
  await page.click("#reveal");
  if (expected.status === "unsolvable") {
    assert.match(verdict, /no solution/, start);
    await checkCertificate(page);
  } else {
    assert.match(verdict, new RegExp(`shortest solution has ${expected.count} press`), start);
    if (expected.count > 0 && expected.nullity <= 22) {
      const ties = Number(run("solutions", "--shortest", "--format", "count", "--board", start, ...rule));
      assert.match(verdict, ties > 1 ? new RegExp(`one of ${ties} that tie`) : /^The shortest/);
    }
    const advised = page.locator("#game :is(.ringed, .advised)");
    assert.equal(await advised.count(), expected.count);
    for (let made = 0; made < expected.count; made++) await advised.first().dispatchEvent("click");
    assert.match(await text(page, "#score"), new RegExp(`Solved in ${expected.count} press`));
    assert.equal(run("solve", "--format", "count", "--board", await board(page), ...rule), "0\n");
  }
}

/** Counts, in each column of the first matrix, the ones in the rows of the marked cells. */
async function checkCertificate(page) {
  const cells = await which(page, "#solution .tile", ".marked");
  const rows = await matrix(page);
  const presses = Number(await page.getAttribute("#step", "max"));
  const parity = (column) => cells.filter((cell) => rows[cell][column] === "1").length % 2;
  for (let press = 0; press < presses; press++) assert.equal(parity(press), 0);
  assert.equal(parity(presses), 1);
  assert.deepEqual(await which(page, "#board button", ".marked"), cells);
}

for (const [name, [rows, ...options]] of Object.entries(PUZZLES)) {
  const rule = [...options, "--size", `${rows.split("/").length}x${rows.indexOf("/")}`];
  test(`agrees with the solver on ${name}`, async (t) => {
    const page = await open(t, ["--board", rows, ...rule]);
    assert.equal(await board(page), rows);
    await compareWithSolver(page, rule);

    // The page has no recorded answer for other starts. Presses keep a start solvable; edits may not.
    const next = numbers(rows.length);
    const click = async (selector) => {
      const choices = page.locator(selector);
      await choices.nth(next(await choices.count())).dispatchEvent("click");
    };
    for (let round = 0; round < 3; round++) {
      await page.click("#edit");
      if (round === 0) await page.dispatchEvent("#shuffle", "click");
      else for (let edit = 0; edit < 3; edit++) await click("#board button");
      await page.click("#edit");
      if (round === 0 && name !== "rank 0")
        assert.match(await text(page, "#verdict"), /shortest solution has [1-9]/);
      await compareWithSolver(page, rule);
    }

    const presses = Number(await page.getAttribute("#step", "max"));
    const unknowns = async () => (await matrix(page)).map((row) => `${row.slice(0, presses)}\n`).join("");
    const reduced = run("matrix", "rref", file((await unknowns()).replace(/\B/g, " ")));
    await page.click("#last");
    assert.equal(await unknowns(), reduced);
  });
}

test("plays, undoes and follows hints", async (t) => {
  const page = await open(t, SAMPLE);
  await page.locator("#board button").nth(5).click();
  assert.equal(await board(page), "0000/1111/0100/0000");
  await page.click("#undo");
  assert.equal(await board(page), "0100/0000/0000/0100");

  await page.locator("#board button").nth(6).click();
  for (let left = 7; left > 0; left--) {
    await page.click("#hint");
    assert.match(await text(page, "#advice"), new RegExp(`takes ${left} press`));
    await page.click("#board .ringed");
  }
  assert.equal(await text(page, "#score"), "Solved in 8 presses");
  assert.equal(await text(page, "#advice"), "It can be done in 6.");
});

test("steps forwards and back through the matrices of the text lesson", async (t) => {
  const options = ["--board", "101/011/110", "--stencil", "110/001/010"];
  const printed = run("explain", ...options)
    .split(/^(?:Start|Steps? \d+(?: to \d+)?)\./m)
    .slice(1);
  const rowsOf = (step) =>
    [...step.matchAll(/E\d+ ([.1 ]+\| [.1])/g)].map(([, row]) =>
      row.replace(/[ |]/g, "").replaceAll(".", "0"),
    );
  const page = await open(t, options);
  const seen = [];
  for (const step of printed) {
    if (seen.length > 0) await page.click("#next");
    // Steps that move nothing leave the matrix as it was.
    seen.push(rowsOf(step).length > 0 ? rowsOf(step) : seen.at(-1));
    assert.deepEqual(await matrix(page), seen.at(-1));
    const caption = step.split("\n\n")[0].replace(/\s/g, " ");
    assert.ok((await text(page, "#caption")).includes(caption), caption);
  }
  assert.match(await text(page, "#step-count"), /9 of 9/);
  for (const rows of seen.reverse().slice(1)) {
    await page.click("#back");
    assert.deepEqual(await matrix(page), rows);
  }
});

test("lights the cell of a row or a column", async (t) => {
  const page = await open(t, ["--board", "000/010/000", "--stencil", "000/011/000"]);
  await page.locator("#matrix tbody .stub").nth(5).hover();
  assert.deepEqual(await which(page, "#pointed-board .tile", ".pointed"), [5]);
  assert.deepEqual(await which(page, "#board button", "[data-pointed]"), [5]);
  await page.locator("#matrix thead th").nth(4).hover();
  assert.deepEqual(await which(page, "#pointed-board .tile", ".ringed"), [3]);
  assert.deepEqual(await which(page, "#pointed-board .tile", ".related"), [3, 4]);
});

test("quiet patterns change the solution and its weight", async (t) => {
  const page = await open(t, ["--all-on", "3"]);
  const solutions = new Set();
  // In the order of a Gray code, one toggle leads to each next choice.
  for (let choice = 1; choice <= 16; choice++) {
    const presses = await which(page, "#solution .tile", ".pressed");
    assert.equal(await text(page, ".tally"), `weight ${presses.length}`);
    for (let cell = 0; cell < 9; cell++) {
      const crossing = presses.filter((press) => press % 3 === cell % 3 || ~~(press / 3) === ~~(cell / 3));
      assert.equal(crossing.length % 2, 1);
    }
    solutions.add(presses.join());
    await page
      .locator(".pattern")
      .nth(Math.log2(choice & -choice) % 4)
      .click();
  }
  assert.equal(solutions.size, 16);
  await page.click("#lightest");
  assert.equal(await text(page, ".tally"), "weight 3");
});

test("does not call a solution shortest without proof, and its hints still finish", async (t) => {
  // Two buttons for each cell: 32 presses are needed, and far too many solutions come before the proof.
  const twins = file(Array.from({ length: 64 }, (_, button) => (button >> 1) + 1).join("\n"));
  const hash = `#start=${"1".repeat(32)}&mode=hint`;
  const page = await open(t, ["--board", Array(4).fill("00000000").join("/"), "--wiring", twins], { hash });
  assert.match(await text(page, "#verdict"), /^The lightest solution found has 32 presses/);
  assert.match(await text(page, "#advice"), /not proven shortest/);
  await page.click("#reveal");
  for (let made = 0; made < 32; made++) await page.locator(".advised").first().dispatchEvent("click");
  assert.equal(await text(page, "#advice"), "No shorter solution was found.");
});

test("tries the parity trick on the edited start", async (t) => {
  const page = await open(t, SAMPLE);
  assert.match(await text(page, "#parity"), /makes 6 presses and gets there/);
  assert.match(await text(page, "#comparison"), /6886 to 14893 boards/);
  const mixed = await open(t, ["--board", "000/000"], { hash: "#start=100100" });
  assert.match(await text(mixed, "#parity"), /leaves 6 cells wrong/);
});

test("keeps its state in the URL, and survives a damaged one", async (t) => {
  const page = await open(t, ["--all-on", "3"]);
  const fresh = await text(page, "main");
  for (const selector of ["#edit", "#clear", "#edit", "#board button", "#next", ".pattern", "#reveal"]) {
    await page.locator(selector).first().click();
  }
  const shown = await text(page, "main");
  assert.equal(new URL(page.url()).hash, "#start=000000000&moves=1&mode=solution&step=1&quiet=1000");
  await page.reload();
  assert.equal(await text(page, "main"), shown);

  for (const damaged of [
    "start=12&moves=0.x&step=-1&quiet=1&goal=7&mode=constructor",
    "%E0%A4%&step=1e9&moves=10",
    "practice=yes&operations=swap-1-2.add-1-1-1",
    "operations=add-10-1-2",
    "operations=swap-1-10",
  ]) {
    await page.goto(page.url().replace(/#.*/, `#${damaged}`));
    await page.waitForURL(/#$/);
    assert.equal(await text(page, "main"), fresh);
  }
});

test("works by keyboard", async (t) => {
  const page = await open(t, ["--board", "0_0/000", "--rule", "lights-out"]);
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("Tab", "ArrowRight", "ArrowDown", "Enter");
  assert.equal(await board(page), "0_1/011");
  await type("Tab", "Space");
  assert.equal(await board(page), "0_0/000");
  await page.focus("#step");
  await type("ArrowRight", "ArrowRight");
  assert.match(await text(page, "#caption"), /^Step 2\./);
  await type("Tab", "ArrowDown");
  assert.match(await text(page, "#pointed"), /cell \(1, 1\)/);
});

test("says of an edited start what the text lesson says", async (t) => {
  const squeezed = (words) => words.replace(/^\| /gm, "").replace(/\s+/g, " ").trim();
  const cases = [
    ["0110/1001/0000/0010", ["--rule", "lights-out"], "#chase p"],
    ["10001/00000/00000/00000/00000", ["--rule", "lights-out"], "#chase p"],
    ["110/001/011", ["--rule", "knight", "--wrap", "--target", "on"], "#verdict"],
    ["0110/1001/0000/0010", ["--target", "either"], "#parity p"],
  ];
  for (const [start, rule, more] of cases) {
    const hash = `#start=${start.replaceAll("/", "")}`;
    const page = await open(t, ["--board", start.replaceAll("1", "0"), ...rule], { hash });
    const printed = squeezed(run("explain", "--board", start, ...rule));
    for (const part of [
      "#verdict",
      more,
      "#change tr:last-child td:last-child",
      "#comparison tr:nth-last-child(2) td:last-child",
    ]) {
      const said = squeezed(await text(page, part));
      assert.ok(printed.includes(said), `${start}: ${said}`);
    }
  }
});

test("names the presses that the picture above it shows", async (t) => {
  for (const options of [
    ["--all-on", "5", "--rule", "lights-out"],
    ["--all-on", "7"],
  ]) {
    const [page, side] = [await open(t, options), Number(options[1])];
    for (let toggled = 0; toggled < 3; toggled++) {
      const above = (await page.locator("#shortest .tile").count()) > 0 ? "#shortest" : "#solution";
      const names = (await which(page, `${above} .tile`, ".pressed")).map(
        (cell) => `(${~~(cell / side) + 1}, ${(cell % side) + 1})`,
      );
      const verdict = await text(page, "#verdict");
      assert.deepEqual(verdict.match(/\(\d, \d\)/g), names);
      assert.match(verdict, side === 5 ? /one of 4 that tie/ : /one of 14 that tie/);
      await page
        .locator(".pattern")
        .nth(toggled % 2)
        .click();
    }
  }
});

test("loses no board or game to the editor", async (t) => {
  const page = await open(t, ["--all-on", "3"], { hash: "#moves=1.5&quiet=1000" });
  const game = await board(page);
  await page.click("#edit");
  assert.equal(await board(page), "111/111/111");
  assert.equal(await text(page, "#edit"), "Done");
  await page.click("#edit");
  assert.equal(await board(page), game);

  await page.click("#edit");
  await page.locator("#board button").nth(1).click();
  assert.equal(new URL(page.url()).hash, "#start=101111111&mode=edit");
  for (const destroyer of ["#clear", "#shuffle", "#original"]) {
    await page.click(destroyer);
    await page.click("#undo");
    assert.equal(await board(page), "101/111/111");
  }
  await page.click("#undo");
  await page.click("#edit");
  assert.equal(new URL(page.url()).hash, "#moves=1.5&quiet=1000");
  await page.click("#undo");
  assert.equal(await text(page, "#score"), "1 press made");
});

test("never deals a solved board", async (t) => {
  const page = await open(t, ["--all-on", "1"], { hash: "#mode=edit" });
  for (let deal = 0; deal < 12; deal++) {
    await page.dispatchEvent("#shuffle", "click");
    assert.equal(await board(page), "1");
  }
});

test("begins a new game even if the editor gives the same start", async (t) => {
  for (const [giver, start] of [
    ["#shuffle", "1"],
    ["#original", "1"],
    ["#clear", "0"],
  ]) {
    const page = await open(t, ["--board", start, "--size", "1"], { hash: "#moves=1" });
    for (const button of ["#edit", giver, "#edit"]) await page.click(button);
    assert.equal(await board(page), start, giver);
    await page.click("#undo");
    assert.match(await text(page, "#score"), /\b1 press/, giver);
  }
});

test("shows a wiring's cells as lamps, and names a graph's", async (t) => {
  const wired = await open(t, ["--all-on", "--wiring", file("hall: 1 2\nporch: 3\n")]);
  assert.equal(await wired.locator("#board button:disabled").count(), 3);
  const page = await open(t, ["--all-on", "--graph", file("hall porch\nporch attic\n")]);
  assert.match(await text(page, "#change"), /.hall.x1 \+ x2 = 1/);
  assert.doesNotMatch(await text(page, "main"), /row 2/);
});

test("keeps names as text", async (t) => {
  const wiring = file(NAMES.map((name, index) => `${name}: ${index + 1}\n`).join(""));
  const page = await open(t, ["--all-on", "2", "--wiring", wiring]);
  for (const [index, name] of NAMES.entries()) {
    for (const place of ["#verdict", ".facts", `#buttons :nth-child(${index + 1})`]) {
      assert.ok((await text(page, place)).includes(name), `${name} in ${place}`);
    }
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("draws a graph, which is played by its vertices and told by their names", async (t) => {
  const page = await open(t, ["--graph", file("0 1\n1 2\n2 0\n2 3\n"), "--all-on"]);
  assert.equal((await page.getAttribute("#board path", "d")).match(/M/g).length, 4);
  await page.click("#hint");
  assert.match((await text(page, "#advice")).replace(/[\u2068\u2069]/g, ""), /^Try 2\. /);
  await page.click("#board .ringed");
  assert.equal(await text(page, "#score"), "Solved in 1 press");
  assert.equal(await text(page, "#matrix thead th:nth-child(2)"), "x0");
  assert.doesNotMatch(await page.innerText("main"), /\bcells?\b/i);
});

test("keeps the certificate in view while editing, and says how close a start can come", async (t) => {
  const [page, next] = [await open(t, ["--board", "00000/00000/00000/00000/00000"]), numbers(5)];
  await page.click("#edit");
  for (let edit = 0; edit < 8; edit++) {
    await page.locator("#board button").nth(next(25)).click();
    const { left } = JSON.parse(run("--board", await board(page), "--closest", "--format", "json"));
    assert.equal((await page.locator("#board .marked").count()) > 0, left > 0);
    if (left > 0)
      assert.match(
        await text(page, "#closest"),
        new RegExp(`^The closest that presses can come leaves ${left} cell`),
      );
  }
});

test("takes back only edits in the editor, and calls the form reduced only at the last step", async (t) => {
  const page = await open(t, ["--rule", "lights-out", "--all-on", "5"], {
    hash: "#moves=1&mode=edit&step=24",
  });
  await page.dispatchEvent("#undo", "click");
  assert.match(page.url(), /moves=1/);
  assert.doesNotMatch(await text(page, "#caption"), /reduced/);
  await page.click("#next");
  assert.match(await text(page, "#caption"), /reduced/);
});
