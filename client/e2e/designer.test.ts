import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { scratch, serveDesigner } from "../test/rig.js";
import { accessible, button, device, holds, reads, visit } from "./browser.js";

const source = (rest = "", id = "well") => `package well
id: "${id}"
name: "Well"
resources: water: {name: "Water"}
actions: draw: {name: "Draw", gain: water: 1}
generators: pump: {name: "Pump", cost: water: 2, produces: water: 1}
${rest}
`;

async function design(t: TestContext) {
  const folder = scratch(t);
  const save = (text: string) => writeFileSync(join(folder, "game.cue"), text);
  save(source());
  return { save, page: await visit(await device(t), await serveDesigner(t, folder)) };
}

test("a save shows at once, and a mistake leaves the game running", async (t) => {
  const { save, page } = await design(t);
  await button(page, "Draw").click();
  await holds(page, "water", "1");
  save(source('upgrades: rope: {name: "Rope", cost: watr: 1}'));
  await reads(page, ".designer pre", /game\.cue:7:\d+: .*watr/);
  await accessible(page);
  await button(page, "Draw").click();
  await holds(page, "water", "2");
  save(source('upgrades: rope: {name: "Rope", cost: water: 1, effects: [{on: "draw", mul: 2}]}'));
  await button(page, "Buy: Rope").click();
  await holds(page, "water", "1");
  await reads(page, ".designer pre", "");
});

test("a save that would cost the progress waits for New player", async (t) => {
  const { save, page } = await design(t);
  await button(page, "Draw").click();
  save(source("", "wel"));
  await reads(page, ".designer pre", /id has changed from "well" to "wel".*New player/s);
  await holds(page, "water", "1");
  save(source('migrations: [{name: "flood", scales: water: 7}]'));
  await holds(page, "water", "7");
  save(source('resources: ice: {name: "Ice"}'));
  await reads(page, ".designer pre", /"flood".*New player/s);
  await button(page, "New player").click();
  await holds(page, "ice", "0");
  await holds(page, "water", "0");
  await reads(page, ".designer pre", /^(?!.*flood)/s);
  save(source('resources: ice: {name: "Ice", start: 1}\nresources: snow: {name: "Snow"}'));
  await holds(page, "snow", "0");
});

test("a formula that fails in play is shown at its line, with the reason", async (t) => {
  const { save, page } = await design(t);
  save(source('actions: share: {name: "Share", cooldown: "1s", gain: water: "6 / pump"}'));
  await button(page, "Go: Share").click();
  await reads(page, ".designer pre", /game\.cue:7:\d+: actions\.share\.gain\.water: .*6 \/ pump.*division by zero/);
});

test("time can be skipped, in play and away", async (t) => {
  const { page } = await design(t);
  await button(page, "Draw").dblclick();
  await button(page, "Buy: Pump").click();
  await holds(page, "pump", "1");
  await page.getByRole("combobox", { name: "Length of time" }).selectOption("1h");
  await button(page, "Wait").click();
  await holds(page, "water", /^3,6\d\d$/);
  await button(page, "Go away").click();
  await reads(page, "dialog", /While you were away.*gone for 1h.*Water \+3,6\d\d/);
  await accessible(page);
  await button(page, "Continue").click();
  await holds(page, "water", /^7,2\d\d$/);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1000");
  await holds(page, "water", /^\d\d,\d\d\d$/);
  const second = await visit(page.context(), page.url());
  await reads(second, ".designer option:checked", "Speed ×1000|10m");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1");
  await button(page, "New player").click();
  await holds(page, "water", "0");
});
