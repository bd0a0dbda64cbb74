import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { logarithm } from "../console/overview/axes.js";
import { contentc, open, scratch } from "../test/rig.js";
import { accessible, button, fitsScreen, PHONE, reads } from "./browser.js";
import { box, runGame } from "./operator.js";

const GAME = `package sums
id: "sums", name: "Sums"
resources: {gold: name: "=Gold <b>", dust: name: "Dust"}
actions: dig: {name: "Dig", gain: gold: "1e400"}
actions: split: {name: "Split", gain: gold: "10 / dust", visible: "true"}
actions: flood: {name: "Flood", requires: "dust > 0", resets: "run"}
upgrades: spade: {name: "Spade", cost: gold: "3e399"}
achievements: rich: {name: "Rich", when: "gold >= 1"}
`;

/** Of three players, two have dug once, and one of those has bought a spade. All are still connected. */
async function played(t: TestContext) {
  const folder = scratch(t);
  writeFileSync(join(folder, "game.cue"), GAME);
  const game = await runGame(t, folder);
  const [ann, bob, eve] = [0, 1, 2].map(() => open(t, game.server).game);
  await Promise.all([ann.act("dig"), bob.act("dig"), eve.ready()]);
  await ann.buy("spade");
  return { ...game, folder, eve };
}

const turnTo = (page: Page, name: string) => page.locator(".pages").getByRole("link", { name }).click();
const figure = (label: string) => `.tile:has(dt:text-is("${label}")) .figure`;

async function saved(page: Page, where: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), where.getByText("CSV").click()]);
  return readFileSync(await download.path(), "utf8");
}

test("amounts of any size have a logarithm", () => {
  assert.deepEqual(["0", "1000", "1e+400", "1e-7"].map(logarithm), [null, 3, 400, -7]);
});

test("the overview shows the players, the economy and faults to a key that only reads", async (t) => {
  const { server, signIn, eve } = await played(t);
  await eve.act("split");
  const page = await signIn("rita", "read");
  for (const label of ["Online now", "Active today", "New today"]) await reads(page, figure(label), "3");
  await reads(page, ".concerns span", "1 formula faulted.");
  await accessible(page);

  await turnTo(page, "Economy");
  await reads(page, figure("Came in"), "2.00e400");
  await reads(page, figure("Went out"), "3.00e399");
  await box(page, "=Gold <b> by day").locator(".u-over").hover();
  await reads(page, ".tip b", "2.000e400|3.000e399");
  assert.match(await saved(page, box(page, "Resources")), /^\uFEFFday,.*,gold,'=Gold <b>,source,action,2e\+400\n/s);
  await accessible(page);
  await page.getByRole("link", { name: "Dust" }).click();
  await reads(page, '[aria-label="Dust by day"] p', "Nothing came or went in these days.");

  await turnTo(page, "Health");
  await reads(page, "td mark", "10 / dust");
  await reads(page, figure("Last backup"), "None");
  server.operate("backup", join(scratch(t), "copy.db"));
  await button(page, "Week").click();
  await reads(page, figure("Last backup"), "Just now");
  await reads(page, "td .pill", /^Running(\|Running)?$/);
  await accessible(page);
});

test("a simulation is laid beside the players' progress, on a phone too", async (t) => {
  const { signIn, folder } = await played(t);
  const simulation = join(scratch(t), "sim.json");
  writeFileSync(join(folder, "game.cue"), GAME.replace("10 / dust", "0"));
  contentc("sim", folder, "--for", "1m", "--json", simulation);
  const page = await signIn("rita", "read", { ...PHONE, colorScheme: "dark" });
  await turnTo(page, "Progress");
  await reads(page, ".share b", "67%|33%|0%");
  await page.locator("[type=file]").setInputFiles(join(folder, "game.cue"));
  await reads(page, ".problem", /not what contentc sim --json writes/);
  await page.locator("[type=file]").setInputFiles(simulation);
  await reads(page, 'td[data-label="Bot"]', /^\d+s\|.*\|$/);
  assert.match(await saved(page, box(page, "Achievements, upgrades and resets")), /p90,payback\/always\n/);
  for (const name of ["Progress", "Economy", "Health", "Activity"]) {
    await turnTo(page, name);
    await reads(page, ".pages [aria-current=page]", name);
    await fitsScreen(page);
    await accessible(page);
  }
});
