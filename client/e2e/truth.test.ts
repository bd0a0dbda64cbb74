// What the page says is what the server did.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { serve, serveDesigner } from "../test/rig.js";
import { accessible, button, card, device, fitsScreen, holds, PHONE, reads, status, tab, visit } from "./browser.js";

const game = "client/e2e/games/marsh";

async function play(t: TestContext) {
  return visit(await device(t), (await serve(t, { game })).url);
}

/** Writes a pattern for words with anything between them, such as the marks that isolate a name. */
const inOrder = (...words: string[]) => new RegExp(words.map((word) => word.replace(/[+.()]/g, "\\$&")).join(".*"));

async function hireSettler(page: Page): Promise<void> {
  await button(page, "Pray").click();
  await button(page, "Buy: Settler").click();
  await holds(page, "settler", "1");
}

async function explains(page: Page, id: string, ...words: string[]): Promise<void> {
  await page.locator(`[data-explains="${id}"]`).press("Enter");
  await reads(page, ".tooltip", inOrder(...words));
  await page.keyboard.press("Escape");
}

const skip = (page: Page, url: string, how: string) => page.request.post(new URL(`designer/${how}?for=1h`, url).href);

test("the summary of an absence adds up, and names what has since gone from view", async (t) => {
  const url = await serveDesigner(t, game);
  const page = await visit(await device(t, PHONE), url);
  await hireSettler(page);
  await tab(page, "Actions").click();
  await button(page, "Start: Causeway").click();
  await button(page, "Running: Causeway").waitFor();
  await skip(page, url, "away");
  // The trap makes 0.36 a second, and the settler wants 0.6.
  await reads(page, "dialog", /Eels −\d\d.* \+1,296 made, −1,3\d\d used/);
  await reads(page, "dialog", /Lore \+[\d.]+ \+[\d.]+ made, no room for 4\d\d more/);
  await reads(
    page,
    "dialog",
    inOrder("Settler at 60%", "short of", "Eels", "Completed", "Causeway ×1", "Began", "Hamlet"),
  );
  await fitsScreen(page);
  await accessible(page);
  assert.doesNotMatch(page.heard.join(), /karma/i);
});

test("a tab that was frozen gets a summary", async (t) => {
  const url = await serveDesigner(t, game);
  const page = await visit(await device(t, PHONE), url);
  const [socket] = await Promise.all([page.waitForEvent("websocket"), page.reload()]);
  await status(page, "Online");
  const closed = socket.waitForEvent("close");
  // The driver keeps every tab in the foreground, where a browser freezes none.
  await page.evaluate(() => document.dispatchEvent(new Event("freeze")));
  await closed;
  await reads(page, ".notice", /No connection/);
  await skip(page, url, "wait");
  await page.evaluate(() => document.dispatchEvent(new Event("resume")));
  await reads(page, "dialog", /gone for 1h.*Eels \+1,29\d/);
});

test("a rate holds its consumers and shortages, and totals what the counter shows", async (t) => {
  const url = await serveDesigner(t, game);
  const page = await visit(await device(t), url);
  await hireSettler(page);
  await reads(page, '[data-entry="eels"] .rate', "−0.24/s");
  await explains(page, "eels", "Per second−0.24", "Trap", "+0.36", "Settler", "−0.6");
  await explains(page, "trap", "0.36 Eels", "Base0.3", "Bustle", "×1.2", "Bustle1.2", "4 ", "Hut", "×1.2");
  await skip(page, url, "wait");
  await explains(page, "lore", "Per second0", "Settler", "short of", "Eels", "+0.18 of +0.3", "No room−0.18");
});

test("a second press at the old price is refused", async (t) => {
  const page = await play(t);
  await page.getByRole("radio", { name: "10", exact: true }).check();
  await reads(page, '[data-entry="quill"] .price', /^10 Coins/);
  await button(page, "Buy 10: Quill")
    .and(page.locator("[aria-disabled=false]"))
    .evaluate((buy: HTMLElement) => {
      buy.click();
      buy.click();
    });
  await reads(page, "[role=log]", /The price has gone up/);
  await holds(page, "quill", "10");
  await holds(page, "coins", "101");
});

test("max buys the count that it shows, or nothing", async (t) => {
  const page = await play(t);
  await page.getByRole("radio", { name: "Max" }).check();
  await button(page, "Buy 7: Stool").waitFor();
  await button(page, "Buy 20: Quill").evaluate((quill: HTMLElement) => {
    document.querySelector<HTMLElement>('[aria-label="Buy 7: Stool"]')?.click();
    quill.click();
  });
  await reads(page, "[role=log]", /Quill.*cannot afford/);
  await holds(page, "coins", "6");
  await button(page, "Buy 6: Quill").click();
  await holds(page, "quill", "6");
});

test("a price that drifts can be paid, up to what is shown", async (t) => {
  const page = await play(t);
  await reads(page, '[data-entry="ferry"] .price', /^up to 1\.\d+ Coins/);
  await button(page, "Buy: Ferry").click();
  await holds(page, "ferry", "1");
});

test("draws and odds are told, and nothing hidden is named", async (t) => {
  const page = await play(t);
  await explains(page, "wish", "Odds", "Something hidden75%", "+9", "Coins", "25%");
  await reads(page, '[data-entry="pray"] .gain', /^\+1\W+Pearls\W*$/);
  await button(page, "Start: Dive").click();
  await reads(page, "[role=log]", /Dive \+2\W+Pearls/);
  await button(page, "Go: Wish").click();
  await reads(page, "[role=log]", /Wish \+9\W+Coins/);
  await card(page, "wish")
    .getByText(/Last drawn: \+9/)
    .waitFor();
  assert.doesNotMatch(page.heard.join(), /karma/i);
});

test("a locked card says what it still waits for", async (t) => {
  const page = await play(t);
  const needs = '[data-entry="tower"] .needs';
  await reads(page, needs, /^Needs 3 \WStool\W and something you have yet to find$/);
  await page.getByRole("radio", { name: "Max" }).check();
  await button(page, "Buy 7: Stool").click();
  await reads(page, needs, "Needs something you have yet to find");
  assert.doesNotMatch(page.heard.join(), /karma/i);
});
