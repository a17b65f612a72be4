// The playground, from a file, compared with the native solver.

import assert from "node:assert/strict";
import { test } from "node:test";
import { board, dealt, file, isFirefox, isInSight, link, numbers, run, text, which } from "./harness.js";
import { arrive, cell, count, follow, paste, reaches, saved, settled, type } from "./visitor.js";

test("counts what the native solver counts", async (t) => {
  const [page, next] = [await arrive(t), numbers(3)];
  const random = (rows, columns, symbols) =>
    Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => symbols[next(symbols.length)]).join(""),
    ).join("/");
  const corpus = [];
  // Choices of 33 rows and more overflow a 32-bit shift. The widest board is past one tally of the distance kernel.
  for (const size of ["4", "7", "33", "45", "45x47", "49", "53", "21x69", "25x1000", "50"]) {
    corpus.push(...dealt("--size", size, "--seed", "1").map((rows) => [rows, "row-column"]));
  }
  for (const size of ["5", "19", "30", "39", "61", "200"]) {
    corpus.push(
      ...dealt("--size", size, "--rule", "lights-out", "--seed", "2").map((rows) => [rows, "lights-out"]),
    );
  }
  for (const rule of ["row-column", "lights-out", "knight", "king", "diagonal"]) {
    for (const goal of ["off", "on", "either"]) {
      corpus.push([
        random(2 + next(8), 2 + next(8), "00011101_"),
        rule,
        goal,
        rule !== "row-column" && next(2) === 1,
      ]);
    }
  }
  const statuses = new Set();
  for (const [rows, rule, goal = "off", wrap = false] of corpus) {
    const options = ["--rule", rule, "--target", goal, ...(wrap ? ["--wrap"] : []), "--time-limit", "none"];
    options.push("--size", `${rows.split("/").length}x${rows.indexOf("/")}`);
    const expected = JSON.parse(
      run("solve", "--format", "json", file(rows.replaceAll("/", "\n")), ...options),
    );
    await follow(page, link(rows, `rule=${rule}&target=${goal}&wrap=${Number(wrap)}`));
    await reaches(page, expected.count === 0 ? "solved" : expected.status);
    if (expected.count > 0) assert.equal(await count(page), expected.count, `${rule} ${rows}`);
    statuses.add(expected.status);
    await page.waitForSelector("#facts:has-text('rank')");
    assert.match(
      (await text(page, "#facts")).replaceAll(",", ""),
      new RegExp(`rank is ${expected.rank} .* nullity is ${expected.nullity}\\.`),
    );
  }
  assert.equal(statuses.size, 2);
});

test("opens each example", async (t) => {
  const page = await arrive(t);
  const answers = [/6 presses/, /No solution/, /3 presses/, /124,224 presses/];
  for (const [index, answer] of answers.entries()) {
    await follow(
      page,
      await page
        .locator("nav a")
        .nth(index + 1)
        .getAttribute("href"),
    );
    await settled(page);
    assert.match(await text(page, "#headline"), answer);
  }
  assert.ok(await page.isVisible("#canvas"));
  await page.waitForSelector("#sweep tr:nth-child(64)", { state: "attached" });
  assert.equal(await text(page, "#sweep tr:nth-child(19)"), "19×19345161 in 65,536");
});

test("goes through the shortest solutions, and plays one after a wrong press", async (t) => {
  const [page, seen] = [await arrive(t), new Set()];
  for (let turn = 0; turn < 5; turn++) {
    await page.click("#next-tie");
    seen.add((await which(page, "#board button", ".ringed")).join());
  }
  assert.equal(seen.size, 4);
  await page.click("#reveal");
  for (const place of [12, 12]) await cell(page, place).click();
  for (let left = 15; left > 0; left--) {
    await reaches(page, "optimal");
    assert.equal(await count(page), left);
    await page.dispatchEvent("#hint", "click");
    await page.click(left % 2 ? "#board .ringed" : "#step");
  }
  assert.equal(await text(page, "#headline"), "Solved in 17 presses");
  assert.equal(await text(page, "#finding"), "It can be done in 15.");
});

test("marks a certificate that the command line gives too", async (t) => {
  const rows = `1${"0".repeat(18)}/`.repeat(19).slice(0, -1).replace("1", "0");
  const page = await arrive(t, link(rows, "rule=lights-out"));
  const { certificate } = JSON.parse(run("--rule", "lights-out", "--format", "json", "--board", rows));
  assert.deepEqual(
    await which(page, "#board button", ".marked"),
    certificate.map(([row, column]) => 19 * row + column - 20),
  );
  assert.match(await text(page, "#finding"), /^Every press toggles an even number of .* must change\.$/);
});

test("takes a drag, holes, a stencil and a goal, and loses none to Undo or a reload", async (t) => {
  const page = await arrive(t, link("000/000/000", "rule=lights-out"));
  await page.click("#tool-lights");
  await cell(page, 0).hover();
  await page.mouse.down();
  await cell(page, 2).hover();
  await page.mouse.up();
  assert.equal(await board(page), "111/000/000");
  await page.selectOption("#more-tools", "holes");
  await cell(page, 8).click();
  await page.click("#rule-stencil");
  await page.locator("#stencil button").nth(16).click();
  await page.selectOption("#goal", "pattern");
  await cell(page, 4).click();
  await page.click("#tool-play");
  await settled(page);
  const expected = run(
    "--board",
    "111/000/00_",
    "--stencil",
    "110/111/010",
    "--target",
    "000/010/000",
    "--format",
    "count",
  );
  assert.equal(await count(page), Number(expected));

  const shown = await text(page, "#answer");
  await page.reload();
  await settled(page);
  assert.equal(await text(page, "#answer"), shown);
  await page.click("#tool-lights");
  await page.click("#clear");
  await page.click("#undo");
  assert.equal(await board(page), "111/000/00_");
  await type(page, "#columns", "2");
  await page.click("#undo");
  assert.equal(await board(page), "111/000/00_");
  await page.click("#redo");
  assert.equal(await board(page), "11/00/00");
});

test("solves levers that were shown to it, and keeps their names as text", async (t) => {
  const page = await arrive(t, link("110", "rule=lights-out"));
  const name = "<img src=x> & 猫.=#%";
  await page.click("#rule-levers");
  await page.click("#has-lights");
  await page.click("#add-lever");
  for (const [lever, places] of [[0], [0, 2], [1, 2]].entries()) {
    for (const place of places) await page.locator(".lever").nth(lever).locator(".tile").nth(place).click();
  }
  await type(page, ".lever:nth-child(2) input", name);
  await type(page, ".lever:nth-child(3) input", "A");
  assert.match(await text(page, "#complaint"), /name 'A' is taken/);
  await page.click("#reveal");
  await page.waitForURL(/show=1/);
  await page.reload();
  await settled(page);
  assert.equal(
    (await text(page, "#presses")).replace(/[\u2068\u2069]/g, ""),
    `Press ${name} and C, in any order.`,
  );
  await page.click("#explain");
  await page.frameLocator("#lesson").locator("#verdict", { hasText: name }).waitFor();
  await page.frameLocator("#lesson").locator("#undo").focus();
  await page.keyboard.press("Escape");
  await page.waitForSelector("#lesson", { state: "hidden" });
  await page.locator("#levers .advised").first().click();
  await type(page, ".lever:nth-child(1) input", "renamed in mid-game");
  await page.locator("#levers .advised").first().click();
  assert.equal(await text(page, "#headline"), "Solved in 2 presses");
  assert.equal(await page.locator("img").count(), 0);
});

test("solves Merlin's magic square, drawn cell by cell", async (t) => {
  const page = await arrive(t, link("100/000/000", "rule=lights-out&target=pattern&pattern=f78"));
  await page.click("#rule-flip");
  // Unlike Lights Out, a corner toggles the centre and an edge does not.
  for (const press of [0, 1, 2, 3, 5, 6, 7, 8])
    await page.locator(".lever").nth(press).locator(".tile").nth(4).click();
  await reaches(page, "optimal");
  assert.equal(await count(page), 4);
  await page.click("#reveal");
  for (let left = 4; left > 0; left--) await page.locator("#board .ringed").first().click();
  assert.equal(await board(page), "111/101/111");
});

test("reads pasted boards, and refuses others in its own words", async (t) => {
  const page = await arrive(t);
  const flip = run("generate", "--rule", "king", "--size", "3x4", "--seed", "1", "--format", "flip");
  for (const spelling of ["- + -\r\n+ + +\r\n", "[[0,1,0],[1,1,1]]", ".#.\n###", flip]) {
    await paste(page, spelling);
    await page.waitForSelector("#pasted", { state: "hidden" });
    if (spelling !== flip) assert.equal(await board(page), "010/111");
  }
  await settled(page);
  assert.equal(await count(page), Number(run("--format", "count", file(flip))));
  const before = await board(page);
  const refusals = {
    "010\n11": /make them equal/,
    "[[[1]],[[0]]]": /one at a time/,
    "qz\nzq": /symbols for on below/,
    [`${"01".repeat(501)}\n`]: /up to 1000/,
  };
  for (const [words, complaint] of Object.entries(refusals)) {
    await paste(page, words);
    await page.locator("#open-complaint", { hasText: complaint }).waitFor();
    assert.doesNotMatch(await text(page, "#open-complaint"), /--/);
  }
  await page.click("#cancel-open");
  await type(page, "#rows", "1001");
  assert.match(await text(page, "#complaint"), /from 1 to 1000/);
  assert.equal(await board(page), before);
  await paste(page, `playground.html${link("10/11", "rule=king")}`);
  await page.waitForSelector("#rule-king[aria-pressed=true]");
  assert.equal(await board(page), "10/11");
});

test("refuses a link that is cut short, and survives one that is garbled", async (t) => {
  const whole =
    "#v=1&size=2x3&rule=levers&lever=c0.A&lever=34.B&target=pattern&pattern=a0&holes=08&moves=1.2&show=1&on=d4";
  const [page, next] = [await arrive(t), numbers(11)];
  const outcomes = (hashes) =>
    page.evaluate((hashes) => {
      // Browsers limit how often an address may change, so these are pasted.
      return hashes.map((hash) => {
        document.querySelector("#pasted").value = `playground.html${hash}`;
        document.querySelector("#open-complaint").textContent = "";
        document.querySelector("#use-pasted").click();
        return document.querySelector("#open-complaint").textContent;
      });
    }, hashes);
  const cut = Array.from({ length: whole.length - 4 }, (_, length) => whole.slice(0, length + 4));
  for (const complaint of await outcomes(cut))
    assert.match(complaint, /^The link is damaged or cut short|is not a size/);
  assert.equal(await board(page), Array(5).fill("11111").join("/"));
  assert.deepEqual(await outcomes([whole]), [""]);
  const pieces = ["", "0", "9", "f", ".", "&", "%", "=", "all", "999999999", "-1", "flip", "__proto__"];
  const garbled = Array.from({ length: 150 }, () => {
    const at = 1 + next(whole.length - 1);
    return whole.slice(0, at) + pieces[next(pieces.length)] + whole.slice(at + next(3));
  });
  const complaints = await outcomes(garbled.filter((hash) => /#v=./.test(hash)));
  assert.ok(complaints.includes("") && complaints.some(Boolean));
  for (const complaint of complaints) assert.doesNotMatch(complaint, /undefined|unreachable|failed/);
});

test("can be played while it searches, and stopped with a bound", async (t) => {
  const page = await arrive(t, link(dealt("--size", "121", "--seed", "1")[0], "rule=row-column"));
  await reaches(page, "feasible");
  await page.waitForSelector("#outlook:has-text('Searched for')");
  await page.click("#stop");
  await reaches(page, "feasible");
  const [found, [, bound]] = [
    await count(page),
    (await text(page, "#finding")).match(/not proven.* at least ([\d,]+)/),
  ];
  assert.ok(Number(bound.replace(",", "")) < found);
  await page.click("#resume");
  await page.click("#step");
  assert.ok((await count(page)) < found);
  await page.waitForSelector("#stop");
});

test("works by keyboard, on tiles and on a canvas", async (t) => {
  const page = await arrive(t, link("0_0/000", "rule=lights-out"));
  await cell(page, 0).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await board(page), "0_1/011");
  await page.keyboard.press("Control+z");
  assert.equal(await board(page), "0_0/000");
  await follow(page, link(Array(40).fill("0".repeat(40)).join("/"), "rule=lights-out"));
  await page.focus("#large");
  for (const key of ["ArrowRight", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await reaches(page, "optimal");
  await page.click("#hint");
  assert.equal(await text(page, "#presses"), "Try (11, 2).");
});

test("deals a board that needs solving, and fits a phone", async (t) => {
  const page = await arrive(t, "", { viewport: { width: 360, height: 740 } });
  for (const size of ["1x1", "25x25", "2x400", "400x2"]) {
    await follow(page, `#v=1&size=${size}&rule=lights-out&target=on&on=all`);
    await page.click("#deal");
    await reaches(page, "optimal");
    assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), size);
  }
});

test(
  "saves the board, the picture and the lesson",
  { skip: isFirefox && "Playwright sees no downloads there" },
  async (t) => {
    const page = await arrive(t, link("0100/0000/0000/0100", "rule=row-column"));
    const path = file(await saved(page, "#save-puzzle"));
    assert.equal(run("--format", "count", path), "6\n");
    assert.equal((await saved(page, "#save-picture")).toString("latin1", 1, 4), "PNG");
    await page.click("#explain");
    assert.equal(String(await saved(page, "#save-lesson")), run("explain", "--format", "html", path));
  },
);

test(
  "opens each kind of puzzle from the command line, and gives it back whole",
  { skip: isFirefox && "Playwright sees no downloads there" },
  async (t) => {
    const page = await arrive(t);
    const [graph, levers] = [
      file("hall <b>\n<b> shed\nshed hall\nshed yard\n"),
      file("a: 1 2\nb: 2 3\nc: 1 3 4\n"),
    ];
    const puzzles = [
      [
        "--rule",
        "hex",
        "--shape",
        "hexagon",
        "--all-on",
        "3",
        "--locked",
        "100/0000/00100/0000/000",
        "--target",
        "00?/0000/00000/?000/000",
      ],
      ["--rule", "hex", "--wrap", "--board", "101/0_1"],
      ["--stencil", "100000001/000010000/000000000", "--all-on", "2x9", "--target", "either"],
      [
        "--graph",
        graph,
        "--no-self",
        "--lit",
        "hall,shed",
        "--locked",
        "0001",
        "--vertex-order",
        "appearance",
      ],
      ["--wiring", levers, "--board", "1010", "--locked", "001"],
      ["--wiring", file("1 2\n2\n"), "--board", "10"],
      ["--matrix", file("1010101\n0110011\n0001111\n"), "--board", "101", "--costs", file("1 5 5 1 9 5 5\n")],
      ["--board", "110/100/000", "--closest"],
      [file(run("generate", "--rule", "king", "--size", "3", "--seed", "1", "--format", "flip"))],
    ];
    // A link and the page call a button with no name by its number, and a graph's layout may be scaled.
    const essence = (json) =>
      JSON.parse(json, (key, value) =>
        key === "layout" || (key === "name" && !/\D/.test(value ?? "")) ? undefined : value,
      );
    for (const options of puzzles) {
      const [stored, answer] = [run("export", ...options), JSON.parse(run(...options, "--format", "json"))];
      await page.setInputFiles("#file", file(stored, "json"));
      await page.waitForURL(
        (url) =>
          url.hash.split("&on=")[0].split("&at=")[0] ===
          run("export", ...options, "--format", "link")
            .slice(15)
            .split("&on=")[0]
            .split("&at=")[0],
      );
      await settled(page);
      if (answer.count > 0) assert.equal(await count(page), answer.count, stored);
      assert.deepEqual(essence(String(await saved(page, "#save-puzzle"))), essence(stored));
      assert.deepEqual(essence(run("export", page.url())), essence(stored));
    }
  },
);

test("takes a graph by paste and by drop, and plays it by its vertices", async (t) => {
  const page = await arrive(t);
  await paste(page, "hall kitchen\nkitchen garden\ngarden hall\ngarden <img>\n");
  await page.waitForSelector("#board.circle");
  assert.deepEqual(await page.locator("#board bdi").allTextContents(), [
    "hall",
    "kitchen",
    "garden",
    "<img>",
  ]);
  await cell(page, 2).click();
  assert.equal(await text(page, "#headline"), "Solved in 1 press");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["graph { a -- b }"], "pair.dot"));
    const drop = new Event("drop", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.assign(drop, { dataTransfer }));
  });
  await page.waitForURL(/vertex=a&vertex=b/);
});

test("gets as close as it can to a goal that is out of reach", async (t) => {
  const rows = "01100/10011/00100/11110/01001";
  const [page, expected] = [
    await arrive(t, link(rows, "rule=row-column")),
    JSON.parse(run("--board", rows, "--closest", "--format", "json")),
  ];
  await page.click("#closest");
  await reaches(page, "optimal");
  for (let left = expected.count; left > 0; left--) await page.locator("#board .ringed").first().click();
  assert.equal(await text(page, "#headline"), "This is the closest end");
  assert.deepEqual(await which(page, "#board button", ".on"), await which(page, "#board button", ".left"));
  assert.equal(await page.locator("#board .on").count(), expected.left);
});

test("acts on the board that is seen", async (t) => {
  const page = await arrive(t, link("110/100/000", "rule=lights-out"));
  await page.click("#tool-lights");
  await page.click("#reveal");
  await page.click("#board .ringed");
  assert.equal(await text(page, "#headline"), "Solved in 1 press");

  await page.click("#undo");
  await cell(page, 8).click();
  await page.click("#explain");
  const lamps = await page.frameLocator("#lesson").locator("#board .tile").nth(8).textContent();
  assert.equal(lamps, "1");
  await page.click("#close-lesson");

  await page.selectOption("#goal", "pattern");
  await paste(page, "111\n000\n111");
  await page.waitForSelector("#pasted", { state: "hidden" });
  assert.equal(await board(page), "111/000/111");
  await page.click("#tool-play");
  await page.click("#restart");
  assert.equal(await board(page), "110/100/000");

  await page.click("#open");
  await page.fill("#pasted-on", "0");
  await paste(page, "011\n111\n111");
  await page.waitForSelector("#pasted", { state: "hidden" });
  assert.equal(await board(page), "100/000/000");
  await page.click("#rule-flip");
  await paste(page, "01\n11");
  await page.waitForSelector("#pasted", { state: "hidden" });
  assert.equal(await board(page), "01/11");
  assert.equal(await page.getAttribute("#rule-flip", "aria-pressed"), "true");

  await page.click("#deal");
  await page.waitForSelector("#reveal:has-text('Show')");
});

test("asks a player with no lights only for levers", async (t) => {
  const page = await arrive(t);
  await page.click("#rule-levers");
  assert.deepEqual(
    [await text(page, "#size-label"), await text(page, "#headline")],
    ["How many levers?", "Describe the levers"],
  );
  await page.locator(".lever").nth(0).locator(".tile").nth(1).click();
  await reaches(page, "optimal");
  assert.equal(await count(page), 4);
});

test(
  "removes one lever on a double click",
  { skip: isFirefox && "Playwright sends two single clicks there" },
  async (t) => {
    const page = await arrive(t, "#v=1&size=1x2&rule=levers&lever=8.A&lever=4.B&lever=c.C&on=0");
    await page.locator(".lever .controls button").first().dblclick();
    assert.equal(await page.locator(".lever").count(), 2);
  },
);

test("keeps a long search through a press and Undo", async (t) => {
  const page = await arrive(t, link(dealt("--size", "121", "--seed", "1")[0], "rule=row-column"));
  await reaches(page, "feasible");
  await page.click("#stop");
  const found = await text(page, "#finding");
  await page.focus("#large");
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await page.dispatchEvent("#restart", "click");
  assert.equal(await text(page, "#finding"), found);
  assert.ok(await page.isVisible("#resume"));
});

test(
  "has the answer in sight on a phone, where a swipe only scrolls",
  { skip: isFirefox && "Firefox has no such emulation" },
  async (t) => {
    const page = await arrive(t, "", {
      viewport: { width: 390, height: 740 },
      hasTouch: true,
      isMobile: true,
    });
    assert.ok(await isInSight(page, "#reveal"));
    await page.tap("#tool-lights");
    await cell(page, 0).tap();
    const { x, y } = await cell(page, 22).boundingBox();
    const protocol = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
    const swipe = async (right, down) => {
      await touch("touchStart", { x: x + 10, y: y + 10 });
      for (let step = 1; step <= 10; step++)
        await touch("touchMove", { x: x + 10 + step * right, y: y + 10 + step * down });
      await touch("touchEnd");
    };
    await swipe(-10, 0);
    await swipe(0, -15);
    assert.equal(await board(page), "01111/11111/11111/11111/00011");
    assert.ok((await page.evaluate(() => scrollY)) > 0);
  },
);

test("shows a newcomer no more than 38 controls, and keeps the mathematics off the board", async (t) => {
  const page = await arrive(t, "", { viewport: { width: 1280, height: 800 } });
  assert.ok((await page.locator(":is(a, button, input, select):visible:not(.tile, #sweep *)").count()) <= 38);
  await page.evaluate(() => scrollTo(0, 400));
  const [table, explore] = await Promise.all(
    ["#table", "#explore"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(table.y + table.height <= explore.y);
});

test("keeps the levers' costs when one is removed or added", async (t) => {
  const page = await arrive(t);
  const options = ["--wiring", file("A: 1\nB: 2\nC: 1 2\n"), "--board", "11", "--costs", file("2 3 9\n")];
  await page.setInputFiles("#file", file(run("export", ...options), "json"));
  await page.locator(".lever .controls button").nth(1).click();
  await page.click("#add-lever");
  await page.waitForURL(/&costs=2\.9\.1(&|$)/);
});

for (const [width, height] of [
  [390, 844],
  [320, 568],
  [844, 390],
]) {
  test(`goes from a hint to the solution, with Next press still and the board in sight, at ${width}x${height}`, async (t) => {
    const page = await arrive(t, "", { viewport: { width, height } });
    await page.click("#hint");
    await page.click("#reveal");
    assert.equal((await which(page, "#board .tile", ".ringed")).length, 15);
    await page.locator("#step").evaluate((button) => button.scrollIntoView({ block: "end" }));
    assert.ok(await isInSight(page, "#board"));
    const { x, y } = await page.locator("#step").boundingBox();
    for (let press = 0; press < 15; press++) await page.mouse.click(x + 20, y + 20);
    assert.equal(await text(page, "#headline"), "Solved in 15 presses");
  });
}
