// Seeded walks through the playground, against a model in which nothing is ever lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { link, numbers, text } from "./harness.js";
import { arrive, follow, paste, settled, travel } from "./visitor.js";

const STEPS = 120;
const RULES = ["lights-out", "row-column", "flip", "levers"];
const OPENED = [link("110/000/001", "rule=lights-out"), link("10/01", "rule=row-column")];

/** A document of the model: every cell is known by its row and column, whatever the size on show. */
function opened(index) {
  const [rule, side, on] = [
    ["lights-out", 3, ["0,0", "0,1", "2,2"]],
    ["row-column", 2, ["0,0", "1,1"]],
  ][index];
  return {
    now: { rule, side, on, holes: [], levers: [[], []], flips: {}, base: null, games: {}, hasLights: false },
    past: [],
    future: [],
  };
}

const cellsOf = ({ side }) =>
  Array.from({ length: side * side }, (_, place) => `${Math.floor(place / side)},${place % side}`);
const flipped = (cells, cell) =>
  cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell];
const isHole = (work, cell) => work.rule !== "flip" && work.holes.includes(cell);
const gameOf = ({ rule, side }) => `${rule} ${side}`;
const movesOf = (work) =>
  (work.games[gameOf(work)] ?? []).filter(
    (press) => work.rule === "levers" || !isHole(work, cellsOf(work)[press]),
  );

function toggles(work, press, cell) {
  if (work.rule === "levers") return work.levers[press].includes(cell);
  const pressed = cellsOf(work)[press];
  const [down, right] = [0, 1].map((axis) => Math.abs(pressed.split(",")[axis] - cell.split(",")[axis]));
  const isReached =
    (work.rule === "flip" ? work.base : work.rule) === "row-column" ? down * right === 0 : down + right <= 1;
  return isReached !== (work.rule === "flip" && (work.flips[pressed] ?? []).includes(cell));
}

const isLit = (work, cell) =>
  movesOf(work).reduce((on, press) => on !== toggles(work, press, cell), work.on.includes(cell));

/** The board, and then each lever's. */
function expected(work) {
  const cells = cellsOf(work).filter((cell) => !isHole(work, cell));
  const presses = work.rule === "levers" ? work.levers : work.rule === "flip" ? cells : [];
  const boards = [
    (cell) => isLit(work, cell),
    ...presses.map((_, press) => (cell) => toggles(work, press, cell)),
  ];
  return boards.map((isOn) => cells.map((cell) => Number(isOn(cell))).join(""));
}

const seen = (page) =>
  page.$$eval("#board, #lever-editor:not([hidden]) .board", (boards) =>
    boards.map((board) => board.textContent),
  );

for (const seed of [1, 2, 3]) {
  test(`loses nothing on walk ${seed}`, async (t) => {
    const [page, next] = [await arrive(t, OPENED[0]), numbers(7919 * seed)];
    const click = (selector) => page.dispatchEvent(selector, "click");
    const tile = (place, within = "#board") => click(`${within} [data-place="${place}"]`);
    const [entries, walked] = [[opened(0)], []];
    let at = 0;
    const change = (changes) => {
      const { now, past } = entries[at];
      entries[at] = { now: { ...now, ...changes }, past: [...past, now], future: [] };
    };
    const somePlace = (work) => {
      const places = cellsOf(work).flatMap((cell, place) => (isHole(work, cell) ? [] : [place]));
      return places[next(places.length)];
    };
    const open = async (go) => {
      const index = next(2);
      await go(OPENED[index] + `&show=0&walk=${walked.length}`);
      entries.splice(++at, Infinity, opened(index));
    };

    const actions = {
      async press(work) {
        const press = work.rule === "levers" ? next(2) : somePlace(work);
        await (work.rule === "levers" ? click(`#levers button:nth-child(${press + 1})`) : tile(press));
        change({ games: { ...work.games, [gameOf(work)]: [...movesOf(work), press] } });
      },
      async light(work) {
        const [place, cells] = [somePlace(work), cellsOf(work)];
        await click("#tool-lights");
        await tile(place);
        await click("#tool-play");
        const isShown = (cell) => cells.includes(cell) && !isHole(work, cell);
        const on = [
          ...work.on.filter((cell) => !isShown(cell)),
          ...cells.filter((cell) => isShown(cell) && isLit(work, cell)),
        ];
        change({ on: flipped(on, cells[place]), games: {} });
      },
      async hole(work) {
        // The first cell stays, so that there is always one.
        const place = 1 + next(work.side ** 2 - 1);
        if (work.rule === "flip") return;
        await page.selectOption("#more-tools", "holes");
        await tile(place);
        await click("#tool-play");
        change({ holes: flipped(work.holes, cellsOf(work)[place]) });
      },
      async wire(work) {
        if (work.rule !== "levers" && work.rule !== "flip") return;
        const [press, place] = [next(work.rule === "levers" ? 2 : work.side ** 2), somePlace(work)];
        const [pressed, cell] = [cellsOf(work)[press], cellsOf(work)[place]];
        await tile(place, `.lever:nth-child(${press + 1})`);
        if (work.rule === "levers")
          change({ levers: work.levers.with(press, flipped(work.levers[press], cell)) });
        else change({ flips: { ...work.flips, [pressed]: flipped(work.flips[pressed] ?? [], cell) } });
      },
      async rule(work) {
        const rule = RULES.filter((rule) => rule !== work.rule)[next(3)];
        await click(`#rule-${rule}`);
        if (rule === "levers" && !work.hasLights) {
          // The model has no levers without lights, so it must never come to rest on that step.
          await click("#has-lights");
          change({ isBetween: true });
          return change({ rule, hasLights: true, isBetween: false });
        }
        change({
          rule,
          base:
            rule !== "flip" || Object.values(work.flips).flat().length > 0
              ? work.base
              : work.rule === "levers"
                ? "lights-out"
                : work.rule,
        });
      },
      async size(work) {
        const side = work.side === 2 || (work.side < 4 && next(2)) ? work.side + 1 : work.side - 1;
        await click(side > work.side ? "#larger" : "#smaller");
        change({ side });
      },
      async undo() {
        const { now, past, future } = entries[at];
        if (past.length === 0) return;
        await click("#undo");
        entries[at] = { now: past.at(-1), past: past.slice(0, -1), future: [...future, now] };
        if (entries[at].now.isBetween) await actions.undo();
      },
      async redo() {
        const { now, past, future } = entries[at];
        if (future.length === 0) return;
        await click("#redo");
        entries[at] = { now: future.at(-1), past: [...past, now], future: future.slice(0, -1) };
        if (entries[at].now.isBetween) await actions.redo();
      },
      follow: () => open((hash) => follow(page, hash)),
      back: () => at > 0 && travel(page, -1).then(() => at--),
      forward: () => at + 1 < entries.length && travel(page, 1).then(() => at++),
      reload: () => page.reload().then(() => settled(page)),
    };
    const choices = [
      ...Object.keys(actions),
      "press",
      "wire",
      "wire",
      "rule",
      "undo",
      "undo",
      "redo",
      "back",
      "forward",
    ];
    for (let step = 0; step < STEPS; step++) {
      walked.push(choices[next(choices.length)]);
      await actions[walked.at(-1)](entries[at].now);
      assert.deepEqual(await seen(page), expected(entries[at].now), walked.join(" "));
      assert.equal(
        await page.getAttribute("#redo", "aria-disabled"),
        String(entries[at].future.length === 0),
        walked.join(" "),
      );
    }
  });
}

test("keeps the last press and Undo through a reload that forgets the entry's state", async (t) => {
  const page = await arrive(t, OPENED[0]);
  await page.dispatchEvent('#board [data-place="8"]', "click");
  await page.waitForFunction(() => location.hash.includes("moves=9"));
  // Chromium leaves just this when the address is rewritten during the reload.
  await page.evaluate((stale) => history.replaceState(null, "", stale), OPENED[0]);
  await page.reload();
  await settled(page);
  assert.deepEqual(await seen(page), ["110001010"]);
  await page.dispatchEvent("#undo", "click");
  assert.deepEqual(await seen(page), ["110000001"]);
  await follow(page, OPENED[1]);
  assert.deepEqual(await seen(page), ["1001"]);
});

test("puts the board's own link in place of a damaged one", async (t) => {
  const page = await arrive(t, OPENED[0]);
  await follow(page, "#v=1&size=3x3&on=c");
  assert.match(await text(page, "#complaint"), /cut short/);
  await page.reload();
  await settled(page);
  assert.deepEqual(await seen(page), ["110000001"]);
  assert.match(page.url(), /on=c08$/);
});

test("keeps a game through edits of another board, and through a lever's removal", async (t) => {
  const page = await arrive(t, `${OPENED[0]}&moves=9`);
  const before = await seen(page);
  for (const part of ["#rule-levers", "#tool-lights", "#board .tile", "#rule-lights-out"])
    await page.dispatchEvent(part, "click");
  assert.deepEqual(await seen(page), before);
  await follow(page, "#v=1&size=1x2&rule=levers&lever=8.A&lever=4.B&lever=c.C&moves=1.3&on=0");
  await page.locator(".lever .controls button").nth(1).click();
  assert.equal((await seen(page))[0], "01");
});

test("lets no double click through a dialog, and pastes holes as holes", async (t) => {
  const page = await arrive(t, "", { viewport: { width: 1280, height: 800 } });
  await page.click("#tool-lights");
  await page.click("#share");
  await page.locator("#link-dialog button").dblclick();
  assert.deepEqual(await seen(page), ["1".repeat(25)]);
  await page.selectOption("#more-tools", "holes");
  await paste(page, "10001/00000/00000/00000/10001");
  await page.waitForSelector("#board .hole");
  assert.deepEqual(await seen(page), ["1".repeat(21)]);
});
