// What contentc draws for a designer: the graph, and the report of a simulation.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { contentc, scratch } from "../test/rig.js";
import { accessible, device, reads } from "./browser.js";

/** Opens the file that a command writes, whose name is its last word. */
async function drawn(t: TestContext, name: string, ...words: string[]) {
  const file = join(scratch(t), name);
  contentc(...words, file);
  const page = await (await device(t)).newPage();
  await page.goto(pathToFileURL(file).href);
  return page;
}

test("a graph shows a game's progression with its conditions, and is never a tower", async (t) => {
  const page = await drawn(t, "fair.svg", "graph", "content/lanternfair", "-o");
  const stalls = page.locator(".box", { hasText: /generator\s*$/, hasNotText: "Chandler" });
  const heights = await stalls.evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect().top));
  assert.equal(heights.length, 12);
  assert.deepEqual(
    heights,
    heights.toSorted((a, b) => a - b),
  );
  await reads(page, "text.link", /unlocks: lifetime\(glow\) >= /);
  const all = await drawn(t, "all.svg", "graph", "content/lanternfair", "--all", "-o");
  const box = await all.locator("svg").boundingBox();
  assert(box && box.height < box.width, `it is ${box?.width} by ${box?.height}`);
});

test("a short wait late in a run can be seen, and its ends told apart", async (t) => {
  const game = scratch(t);
  const source = `id: "drip", name: "Drip"
    resources: water: start: 1
    generators: tap: {max: 1, cost: water: 1, produces: water: 1}
    upgrades: jug: {max: 1000, cost: water: {base: 600, growth: 1.001}}`;
  writeFileSync(join(game, "game.cue"), source);
  const page = await drawn(t, "report.html", "sim", game, "--for", "3d", "--html");
  const widths = await page
    .locator(".band")
    .evaluateAll((bands) => bands.map((band) => band.getBoundingClientRect().width));
  assert(widths.length === 3 && widths.every((width) => width >= 6), `the bands are ${widths} wide`);
  const [, from, to] = await page.locator("#waits tr:nth-child(2) td").allTextContents();
  assert.match(from ?? "", /^2d .*\dm/);
  assert.notEqual(from, to);
  await accessible(page);
});
