// The bag, the equipment, fights, the queue and the story, on a phone and a desktop.

import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { contentc, scratch, serve, serveDesigner } from "../test/rig.js";
import { accessible, button, card, device, fitsScreen, holds, inDialog, PHONE, reads, tab, visit } from "./browser.js";
import { draft, portal } from "./portal.js";

const GAME = "client/e2e/games/barrow";
const SCREENS = { "a phone": { ...PHONE, colorScheme: "light" }, "a desktop": { colorScheme: "dark" } } as const;

async function play(t: TestContext, options = {}) {
  const server = await serve(t, { game: GAME });
  return visit(await device(t, { ...options, reducedMotion: "reduce" }), server.url);
}

/** Names are set apart by invisible marks, and kept beside their numbers by spaces that do not break. */
function says(page: Page, selector: string, text: string): Promise<void> {
  const letters = [...text].map((letter) => (letter === " " ? "\\s+" : letter.replace(/\W/, "[\\$&]")));
  return reads(page, selector, new RegExp(letters.join("[\u2068\u2069]*")));
}

async function sound(page: Page): Promise<void> {
  // What has scrolled half under the resources would count as too small.
  await page.evaluate("scrollTo(0, 0)");
  await accessible(page);
  await fitsScreen(page);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`items are sold, used and worn on ${screen}`, async (t) => {
    const page = await play(t, options);
    await says(page, ".gauge", "5 of 6 kinds");
    await tab(page, "Bag").click();
    await reads(page, ".bag h2", "Food|Gear|Other");
    await card(page, "stone").click();
    await page.getByLabel("How many to sell: Stone").fill("5");
    await button(page, "Sell: Stone").click();
    await holds(page, "gold", "5");
    await sound(page);
    await button(page, "Sell all 7: Stone").click();
    await says(page, ".gauge", "4 of 6 kinds");
    assert.equal(await page.locator(".bag .card").count(), 0, "no other item takes the place of one that is sold out");

    await card(page, "tonic").click();
    await button(page, "Use: Tonic").click();
    await says(page, ".bag .card", "1 use left in the open one");
    await button(page, "Use: Tonic").click();
    await card(page, "tonic").first().waitFor({ state: "detached" });

    await tab(page, "Equipment").click();
    await says(page, '.equipment [data-entry="axe"]', "Needs 500 Gold");
    await says(page, '.equipment [data-entry="knife"]', "+1 Might");
    await button(page, "Equip: Knife").click();
    await reads(page, '[data-slot="hand"] b', "Knife");
    await reads(page, '[data-entry="might"] b', "3");
    await sound(page);
    await button(page, "War").click();
    await reads(page, '[data-slot="hand"] b', "2 to choose");
    await reads(page, '[data-entry="might"] b', "2");
  });

  test(`a fight is won, fled and lost on ${screen}`, async (t) => {
    const page = await play(t, options);
    await tab(page, "Fights").click();
    await says(page, '[data-entry="rat"]', "Not yet beaten+1 Pelt");
    assert.doesNotMatch(page.heard.join(), /wight|tooth|minDamage/i);
    await button(page, "Enter: Crypt").click();
    await says(page, ".arena", "Room 2 of 2");
    await says(page, ".arena .enemy", "Wight");
    await says(page, ".arena h2", "Victory: Crypt");
    await says(page, ".loot", "no room for 1 Tooth +100 Gold +1 Pelt");
    await says(page, '[data-entry="rat"]', "4 health · Hits 100% for 1, every 0.6s · Beaten ×1");

    await button(page, "Fight: Old oak").click();
    await says(page, ".arena .enemy", "Hits 25% for 0–1, every 60s");
    await says(page, ".arena .player", "19 / 20");
    await says(page, ".enemy .blow", "−2");
    await sound(page);
    await button(page, "Flee").click();
    await page.locator(".arena").waitFor({ state: "hidden" });

    await button(page, "Fight: Bear").click();
    await says(page, ".arena h2", "Knocked out: Bear");
    await reads(page, ".story p", "You wake in a ditch.");
    await sound(page);
  });

  test(`jobs are queued and a question is answered on ${screen}`, async (t) => {
    const page = await play(t, options);
    await tab(page, "isMobile" in options ? "Actions" : "Shop").click();
    await says(page, '[data-entry="gather"]', "+1 Twig");
    await button(page, "Add to the queue: Gather").click();
    await page.getByLabel("How many times").fill("50");
    await sound(page);
    await inDialog(page, "Add").click();
    await button(page, "Add to the queue: Gather").click();
    await inDialog(page, "Until I stop it").click();
    await reads(page, ".queue small", "50 to go|until stopped");

    await says(page, '[data-entry="beg"]', "+2–6 Gold · once a day");
    assert.doesNotMatch(page.heard.join(), /carter/i);
    await button(page, "Go: Beg").click();
    await reads(page, ".story p", "A <b>carter</b> counts out 1,234 reasons to move on.");
    await says(page, ".question", "Costs 900 Gold");
    await says(page, ".question", "Needs 9 Might");
    await sound(page);
    const story = await page.locator(".story").boundingBox();
    assert(story && story.height < 150, `a story of one line is ${story?.height} high`);
    await button(page, "Thank him").click();
    await reads(page, ".story p:last-child", "He nods.");
    await page.locator(".question").waitFor({ state: "detached" });

    await button(page, "Take out of the queue: Gather").first().click();
    await reads(page, ".queue small", "until stopped");
    await tab(page, "Controls").click();
    await button(page, "Bold").click();
    await reads(page, '[data-entry="stance"] [aria-pressed="true"]', "Bold");
    await says(page, '[data-entry="reflex"]', "Acts after Beg, each new week");
    assert.equal(await page.getByRole("slider", { name: "Caution" }).getAttribute("step"), "50");
    await sound(page);
  });
}

test("lines and the names of rolls are translated", async (t) => {
  const page = await play(t, { locale: "de" });
  await button(page, "Go: Beg").click();
  await reads(page, ".story p", "Ein Fuhrmann nennt 1.234 Gründe.");
  await button(page, "About Pry").click();
  await says(page, "[role=tooltip]", "Splitter: −1 Health");
  await says(page, "[role=tooltip]", "+1–3 Gold");
});

test("an absence tells of wins, a defeat, lost loot and new lines", async (t) => {
  const page = await visit(await device(t, { reducedMotion: "reduce" }), await serveDesigner(t, GAME));
  await button(page, "Go: Beg").click();
  await button(page, "Add to the queue: Gather").click();
  await inDialog(page, "Add").click();
  await tab(page, "Fights").click();
  await button(page, "Add to the queue: Rat").click();
  await inDialog(page, "Until I stop it").click();
  await reads(page, ".queue small", "1 to go|until stopped");
  await page.getByRole("combobox", { name: "Length of time" }).selectOption("8h");
  await button(page, "Go away").click();
  // The twig fills the bag. Each rat then strikes once, and the twentieth blow is the last.
  await says(page, "dialog", "You lost 1 fight.Beaten");
  await says(page, "dialog", "Rat ×19");
  await says(page, "dialog", "Twig +1Lost for lack of room");
  await says(page, "dialog .losses", "Pelt 19");
  await reads(page, "dialog .told p", "You wake in a ditch.");
  await sound(page);
});

test("an action is not offered while its new items outnumber the bag's free places", async (t) => {
  const game = draft(t, GAME);
  game.edit((text) => `${text}actions: skin: {name: "Skin", gain: {pelt: 1, tooth: 1}}\n`);
  const server = await serve(t, { game: game.folder });
  const page = await visit(await device(t, { reducedMotion: "reduce" }), server.url);
  await says(page, ".gauge", "5 of 6 kinds");
  await card(page, "skin").getByText("Bag full").waitFor();
  assert.equal(await card(page, "gather").getByText("Bag full").count(), 0);
});

test("the queue and a fight's loot are named rightly after another tab's visit, and under new content", async (t) => {
  const game = draft(t, GAME);
  const server = await serve(t, { game: game.folder });
  const context = await device(t, { reducedMotion: "reduce" });
  const page = await visit(context, server.url);
  await tab(page, "Fights").click();
  await button(page, "Enter: Crypt").click();
  await says(page, ".arena h2", "Victory: Crypt");

  const other = await visit(context, server.url);
  await tab(other, "Bag").click();
  await card(other, "stone").click();
  await button(other, "Sell all 12: Stone").click();
  await tab(other, "Shop").click();
  await button(other, "Add to the queue: Gather").click();
  await inDialog(other, "Until I stop it").click();
  await reads(page, ".queue b", "Gather");
  await says(page, ".loot", "no room for 1 Tooth +100 Gold +1 Pelt");

  const renamed = (text: string) => text.replace("crypt:", "tomb:").replaceAll("pelt", "fur");
  game.edit((text) => `${renamed(text).replace('"Gather"', '"Forage"')}renames: {crypt: "tomb", pelt: "fur"}\n`);
  const next = join(scratch(t), "next.json");
  contentc("build", game.folder, "-o", next);
  server.operate("content", "push", next);
  await reads(page, ".queue b", "Forage");
  await says(page, ".arena h2", "Victory: Crypt");
  await says(page, ".loot", "no room for 1 Tooth +100 Gold +1 Pelt");
});

test("an exported game fights, and keeps its story and its queue", async (t) => {
  const site = await portal(t);
  const page = await (await device(t, { reducedMotion: "reduce" })).newPage();
  await page.goto(site.upload(draft(t, GAME).export()));
  await tab(page, "Fights").click();
  await button(page, "Fight: Bear").click();
  await says(page, ".arena h2", "Knocked out: Bear");
  await button(page, "Add to the queue: Old oak").click();
  await inDialog(page, "Add").click();
  await says(page, ".enemy .blow", "−2");
  await page.reload();
  await reads(page, ".queue small", "1 to go");
  await reads(page, ".story p", "You wake in a ditch.");
  await says(page, ".arena .enemy", "Old oak");
});
