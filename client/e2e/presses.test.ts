// No single press does harm, and a line that is slow or down says so.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { serve } from "../test/rig.js";
import { button, card, device, holds, PHONE, reads, status, tab, visit } from "./browser.js";

/** Plays over a line that can be held, which then loses nothing and delivers nothing. */
async function play(t: TestContext, options: BrowserContextOptions = {}) {
  const server = await serve(t, { game: "client/e2e/games/boatyard" });
  const context = await device(t, options);
  let line = Promise.resolve();
  await context.routeWebSocket(/v1\/play/, (socket) => {
    const far = socket.connectToServer();
    socket.onMessage((message) => void line.then(() => far.send(message)));
  });
  const hold = () => {
    let release = () => {};
    line = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  };
  return { server, hold, page: await visit(context, server.url) };
}

async function middle(target: Locator): Promise<[number, number]> {
  await target.click({ trial: true });
  const box = await target.boundingBox();
  assert(box);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

test("work that was paid for ends only after a yes", async (t) => {
  const { page, hold } = await play(t);
  const release = hold();
  for (const name of ["Barge", "Skiff"]) await button(page, `Start: ${name}`).click();
  await button(page, "Let it run").click();
  release();
  await button(page, "Stop: Barge").click();
  await reads(page, "dialog", /Stop .Barge.\?You lose what you paid for it/);
  await page.keyboard.press("Enter");
  await button(page, "Start: Skiff").click();
  await reads(page, "dialog h2", /Stop .Barge.\?/);
  await holds(page, "coins", "800");
  await button(page, "Stop it, and start this").click();
  await button(page, "Stop: Skiff").click();
  await button(page, "Stop it").click();
  for (const name of ["Barge", "Skiff"]) await button(page, `Start: ${name}`).waitFor();
  await holds(page, "coins", "790");
});

test("a double click does not buy what slides under the pointer", async (t) => {
  const { page } = await play(t);
  await page.mouse.click(...(await middle(button(page, "Buy: Adze"))));
  await card(page, "adze").waitFor({ state: "detached" });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Buy: Mallet").click();
  await holds(page, "coins", "895");
  await button(page, "Buy: Auger").waitFor();
});

test("the tap that dismisses a tooltip buys nothing, and the tooltip keeps clear of its card", async (t) => {
  const { page } = await play(t, PHONE);
  await tab(page, "Upgrades").tap();
  for (const [anchor, whole] of [
    [card(page, "tar").getByRole("button"), page.locator(".resources ul")],
    [button(page, "About Mallet"), card(page, "mallet")],
  ]) {
    await anchor.tap();
    const [tip, clear] = [await page.getByRole("tooltip").boundingBox(), await whole.boundingBox()];
    assert(tip && clear && (tip.y >= clear.y + clear.height || tip.y + tip.height <= clear.y));
  }
  await button(page, "Buy: Mallet").tap();
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
  await button(page, "Buy: Adze").press("Enter");
  await holds(page, "coins", "899");
});

test("hasty taps do not pile up in front of a purchase", async (t) => {
  const { page, hold } = await play(t);
  const release = hold();
  await button(page, "Row").evaluate((orb: HTMLElement) => {
    for (let taps = 0; taps < 25; taps++) orb.click();
  });
  await reads(page, "[role=log]", /as fast as it goes/);
  await button(page, "Buy: Kiln").click();
  release();
  await holds(page, "kiln", "1");
  // Five seconds' allowance, one more second's worth, and the tap that found no more than that waiting.
  await holds(page, "coins", "857");
});

test("a silent line shows, and a purchase that waits on it is made once", async (t) => {
  const { page, hold } = await play(t);
  const release = hold();
  await button(page, "Buy: Kiln").click();
  for (let presses = 0; presses < 2; presses++) await button(page, "Waiting: Kiln").press("Enter");
  await status(page, "No answer");
  await reads(page, ".notice", /not answering.*1 waiting/);
  release();
  await status(page, "Online");
  await button(page, "Buy: Adze").click();
  await holds(page, "coins", "849");
});

test("offline, a switch moves, and what needs the server says so", async (t) => {
  const { page, server } = await play(t);
  await server.kill();
  await status(page, "Offline");
  await button(page, "About Kiln").click();
  await reads(page, "[role=tooltip]", /no connection/);
  await page.keyboard.press("Escape");
  await tab(page, "Controls").click();
  for (const checked of [true, false]) await page.getByRole("switch", { name: "Bailiff", checked }).click();
  await tab(page, "Shop").click();
  await button(page, "Reset…: Retire").click();
  await reads(page, "dialog", /no connection/);

  await server.start();
  await reads(page, "dialog .gains", /Fame/);
  await button(page, "Not now").click();
  await tab(page, "Controls").click();
  await page.locator(".switch:not(.waiting)[aria-checked=true]").waitFor();
});

test("the big counter is what the big button earns", async (t) => {
  const { page } = await play(t);
  await reads(page, ".resources .name", "Coins|Tar|Fame");
});
