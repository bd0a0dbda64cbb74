import { test } from "node:test";
import type { Page } from "playwright-core";
import { serve } from "../test/rig.js";
import { button, device, holds, reads, status, visit } from "./browser.js";

const game = "content/minerloop";

async function mine(page: Page, times: number): Promise<void> {
  for (let i = 0; i < times; i++) await button(page, "Mine").press("Enter");
}

test("two tabs stay in step", async (t) => {
  const server = await serve(t, { game });
  const context = await device(t);
  const [one, two] = [await visit(context, server.url), await visit(context, server.url)];
  await Promise.all([mine(one, 7), mine(two, 5)]);
  for (const page of [one, two]) await holds(page, "ore", "12");
  await button(two, "Buy: Miner").click();
  for (const page of [one, two]) await holds(page, "miner", "1");
});

test("the count is exact when the server is killed in the middle of clicking", async (t) => {
  const server = await serve(t, { game: "client/e2e/games/quarry" });
  const page = await visit(await device(t), server.url);
  const clicks = 400;
  const clicking = button(page, "Mine").evaluate(async (orb: HTMLElement, left) => {
    for (; left > 0; left--) await new Promise((resolve) => setTimeout(resolve, 8, orb.click()));
  }, clicks);
  for (const past of [/^\d\d/, /^[1-4]\d\d/]) {
    await holds(page, "ore", past);
    await server.kill();
    await status(page, "Offline");
    await server.start();
  }
  await clicking;
  await holds(page, "ore", String(clicks));
  // One more comes after any that were sent twice.
  await page.reload();
  await mine(page, 1);
  await holds(page, "ore", String(clicks + 1));
});

test("a reload while offline loses nothing", async (t) => {
  const server = await serve(t, { game });
  const page = await visit(await device(t), server.url);
  await mine(page, 3);
  await holds(page, "ore", "3");
  await server.kill();
  await status(page, "Offline");
  await mine(page, 20);
  await reads(page, ".notice", /No connection.*20 waiting/);
  await page.reload().catch(() => page.waitForURL(/^chrome-error:/));
  await server.start();
  await page.goto(server.url);
  await holds(page, "ore", "23");
});

test("a player whom the server does not know chooses whether to start again", async (t) => {
  const server = await serve(t, { game });
  const page = await visit(await device(t), server.url);
  await mine(page, 2);
  await holds(page, "ore", "2");
  await server.kill();
  await server.start("other.db");
  await button(page, "Start a new game").click();
  await holds(page, "ore", "0");
});
