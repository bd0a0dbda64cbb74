// A game's own look: its layout, its files and its themes, through a server and while designing.

import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { contentc, serve, serveDesigner } from "../test/rig.js";
import { accessible, button, card, device, fitsScreen, PHONE, reads, status, tab, visit } from "./browser.js";
import { draft } from "./portal.js";

const game = "client/e2e/games/forge";
const FONT = "/usr/share/fonts/truetype/liberation/LiberationSerif-Italic.ttf";

function copy(t: TestContext) {
  const { folder } = draft(t, game);
  const edit = (name: string, from: string, to: string) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(from, to));
  return { folder, edit };
}

const tile = (page: Page, id: string) => card(page, id).locator(".tile");

/** Waits for the anvil's picture to load, and to have that colour in it. */
async function anvilIs(page: Page, color: string): Promise<void> {
  const found = async (color: string) => {
    const image = document.querySelector<HTMLImageElement>('[data-entry="anvil"] img');
    return Boolean(image?.naturalWidth) && (await (await fetch(image.src)).text()).includes(color);
  };
  for (let tries = 0; !(await page.evaluate(found, color)); tries++) {
    assert(tries < 200, `the anvil is not ${color}`);
    await page.waitForTimeout(100);
  }
}

for (const [screen, options] of Object.entries({ phone: PHONE, desktop: {} })) {
  test(`tabs, a tree, a grid and a theme follow the game on a ${screen}`, async (t) => {
    const page = await visit(await device(t, { ...options, reducedMotion: "reduce" }), (await serve(t, { game })).url);
    await reads(page, ".resources .name", "Iron|Heat");
    await reads(page, ".orb .name", "Stoke");
    await reads(page, "[role=tab]:visible", screen === "phone" ? "Smithy |Actions " : "Smithy |Shop ");
    await tile(page, "sword").waitFor();
    const [anvil, hammer, tongs, sword] = await Promise.all(
      ["anvil", "hammer", "tongs", "sword"].map((id) => tile(page, id).boundingBox()),
    );
    assert(anvil.y < hammer.y && hammer.y === tongs.y && tongs.y < sword.y && hammer.x < anvil.x && anvil.x < tongs.x);
    assert.equal(await page.locator(".links path").count(), 4);
    await button(page, "Buy: Anvil").click();
    await page.locator(".links .open").nth(1).waitFor({ state: "attached" });
    await tile(page, "tongs").click();
    await button(page, "Buy: Tongs").click();
    await page.locator('[data-entry="tongs"] .done').waitFor();
    await accessible(page);
    await fitsScreen(page);

    await page.locator(".orb").click();
    await reads(page, ".main .description", "1 degree of heat, <b>2*3*4</b>");
    await reads(page, ".main .description :is(strong, em, b)", "1|heat");
    await tab(page, "Store").waitFor();
    await page.locator(".orb").click();
    await reads(page, ".main .description", /^2 degrees/);
    await page.locator('html[data-themes="hot"]').waitFor();
    assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(32, 0, 0)");
    assert.equal(await tile(page, "anvil").evaluate((face) => getComputedStyle(face).borderRadius), "3px");
    await tab(page, "Store").click();
    await reads(page, ".grid .tile", /Slag 3\|.*Warm/);
    await accessible(page);
    assert.doesNotMatch(page.heard.join(), /secret/);
  });
}

test("a sound plays until it is muted, and stays muted", async (t) => {
  const context = await device(t);
  await context.addInitScript(`{
    const play = HTMLMediaElement.prototype.play;
    window.played = 0;
    HTMLMediaElement.prototype.play = function () { return play.call(this).then(() => window.played++); };
  }`);
  const page = await visit(context, (await serve(t, { game })).url);
  await page.locator(".orb").click();
  await page.waitForFunction(() => (window as unknown as { played: number }).played === 1);
  await button(page, "Mute").click();
  await page.reload();
  await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  await page.locator(".orb").click();
  await reads(page, ".main .description", /^2 degrees/);
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate("played"), 0);
  // The theme that has begun meanwhile has music.
  await button(page, "Mute").click();
  await page.waitForFunction(() => (window as unknown as { played: number }).played === 1);
});

test("pictures follow a push, a revert and a backup", async (t) => {
  const { folder, edit } = copy(t);
  const server = await serve(t, { game });
  const page = await visit(await device(t), server.url);
  await anvilIs(page, "gray");
  edit("art/anvil.svg", "gray", "blue");
  contentc("build", folder, "-o", join(folder, "next.json"));
  server.operate("content", "push", join(folder, "next.json"));
  await anvilIs(page, "blue");
  server.operate("backup", join(folder, "backup.db"));
  server.operate("content", "revert", "1");
  await anvilIs(page, "gray");
  await server.kill();
  server.operate("restore-backup", join(folder, "backup.db"));
  await server.start();
  await anvilIs(await visit(await device(t), server.url), "blue");
});

test("a designer sees each saved picture, style, font and tab at once", async (t) => {
  const { folder, edit } = copy(t);
  const page = await visit(await device(t), await serveDesigner(t, folder));
  edit("art/anvil.svg", "gray", "blue");
  await anvilIs(page, "blue");
  appendFileSync(join(folder, "look.css"), ".orb { display: none }");
  await page.locator(".orb").waitFor({ state: "hidden" });
  edit("game.cue", 'button: "stoke"', "button: false");
  await page.locator(".orb").waitFor({ state: "detached" });
  edit("game.cue", '"Smithy"', '"Workshop"');
  await tab(page, "Workshop").waitFor();
  if (existsSync(FONT)) {
    copyFileSync(FONT, join(folder, "title.ttf"));
    appendFileSync(join(folder, "game.cue"), 'look: titleFont: "title.ttf"\n');
    await page.waitForFunction(() => [...document.fonts].some((face) => face.status === "loaded"));
  }
  edit("game.cue", "art/anvil.svg", "art/anvl.svg");
  await reads(page, ".designer pre", /game\.cue:\d+:\d+: .*did you mean "art\/anvil.svg"/);
});

test("only a site that the operator has named can frame the page", async (t) => {
  let url = "";
  const portal = createServer((_, answer) =>
    answer.setHeader("Content-Type", "text/html").end(`<iframe src="${url}"></iframe>`),
  );
  t.after(() => portal.close().closeAllConnections());
  await once(portal.listen(0, "127.0.0.1"), "listening");
  const { port } = portal.address() as AddressInfo;
  ({ url } = await serve(t, { game, flags: ["--allow-frame", `http://localhost:${port}`] }));
  const page = await (await device(t, {}, /frame-ancestors/)).newPage();
  await page.goto(`http://localhost:${port}`);
  await status(page.frames()[1] as unknown as Page, "Online");
  const refusal = page.waitForEvent("console", (line) => /frame-ancestors/.test(line.text()));
  await page.goto(`http://127.0.0.1:${port}`);
  await refusal;
});
