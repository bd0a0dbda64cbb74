import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { contentc, open, scratch } from "../test/rig.js";
import { accessible, button, reads } from "./browser.js";
import { box, menu, runGame, submit } from "./operator.js";

test("a registry is reviewed, pushed, reverted, and pushed once at a set time", async (t) => {
  const folder = scratch(t);
  const build = (name: string, rest: string) => {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "game.cue"), `package pit\nid: "pit", name: "Pit"\nresources: ore: {}\n${rest}`);
    contentc("build", join(folder, name), "-o", join(folder, `${name}.json`));
    return join(folder, `${name}.json`);
  };
  const digging = (gain: number) => `actions: dig: {name: "<b>Dig</b>", gain: ore: ${gain}}\n`;
  build("first", `${digging(1)}resources: tin: start: 7`);
  const [lossy, richer] = [build("lossy", digging(2)), build("richer", `${digging(5)}resources: tin: start: 7`)];
  const { server, signIn } = await runGame(t, join(folder, "first"));
  const ann = open(t, server).game;
  await ann.ready();
  const page = await signIn();
  const upload = async (buffer: Buffer) => {
    await menu(page, "Content");
    await page.getByLabel("Upload a registry").setInputFiles({ name: "next.json", mimeType: "text/plain", buffer });
  };
  const versions = 'td[data-label="Version"]';

  await upload(Buffer.from("id: 1"));
  await reads(page, ".problem", /^next.json: /);
  // An editor on Windows has saved it again.
  await upload(Buffer.from(`\ufeff${readFileSync(lossy, "utf8").replaceAll("\n", "\r\n")}`));
  await reads(page, ".section.harmful li", /tin/);
  await reads(page, ".section td", "<b>Dig</b>|ore gained|1|2 +100%");
  await reads(page, '[aria-label="Trial on real saves"] td.number', "1|7");
  await accessible(page);
  await button(page, "Push now").click();
  await submit(page, "Push");
  await reads(page, ".trouble", /tin.*tick the box\.$/);
  await page.getByLabel("Go ahead").check();
  await submit(page, "Push");
  await reads(page, versions, "Version 2Serving|Version 1");
  await ann.until(({ entries }) => !entries.has("tin"));

  await page.getByRole("link", { name: "Version 1" }).click();
  await button(page, "Revert to this").click();
  await submit(page, "Revert");
  await ann.until(({ entries }) => entries.has("tin") && ann.amount("tin") === "7");
  await reads(page, versions, /^Version 3Serving/);

  await upload(readFileSync(richer));
  await button(page, "Push at a set time").click();
  await submit(page, "Plan the push", { "At (UTC)": "2999-01-01T12:00" });
  await box(page, "Planned pushes").getByRole("link").click();
  await reads(page, ".section td:last-child", "5 ×5");
  await button(page, "Cancel the push").click();
  await submit(page, "Cancel the push");
  await reads(page, ".toast", "The push is cancelled.");

  server.operate("content", "push", richer, "--at", new Date(Date.now() + 4000).toISOString());
  await page.reload();
  await reads(page, versions, /^Version 4Serving/);
  await reads(page, ".game small", /^Version 4/);
  assert.deepEqual(String(server.operate("deeds")).match(/\w+ push/g), [
    "plan push",
    "cancel push",
    "plan push",
    "planned push",
  ]);
});
