// Each screen of the playing page, checked by axe-core and for room on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { serve } from "../test/rig.js";
import { accessible, barriers, button, device, fitsScreen, PHONE, reads, tab, visit } from "./browser.js";

const SCREENS = {
  "a phone, light": { ...PHONE, colorScheme: "light" },
  "a desktop, dark": { colorScheme: "dark" },
} as const;

/** The small buttons and the tabs that a finger could miss. */
function smallTargets(page: Page): Promise<string[]> {
  return page
    .locator(":is(.minor, .tool, .tab):visible")
    .evaluateAll((targets) =>
      targets
        .filter((target: HTMLElement) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
        .map((target) => target.outerHTML),
    );
}

async function sound(page: Page): Promise<void> {
  await accessible(page);
  await fitsScreen(page);
  if (page.viewportSize()?.width === PHONE.viewport.width) assert.deepEqual(await smallTargets(page), []);
}

async function everyTab(page: Page): Promise<void> {
  for (const each of await page.getByRole("tab").all()) {
    await each.click();
    await page.getByRole("tabpanel").locator("li, summary, .standing, .venue").first().waitFor();
    await sound(page);
  }
}

/** Presses the buttons in turn, checks the dialog that each opens, and closes the last. */
async function throughDialogs(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    await button(page, name).last().click();
    await page.locator("dialog[open]", { hasNotText: "Asking the server" }).last().waitFor();
    await sound(page);
  }
  await page.keyboard.press("Escape");
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the shop and its dialogs are accessible on ${screen}`, async (t) => {
    const server = await serve(t, { game: "client/e2e/games/workshop" });
    const page = await visit(await device(t, { ...options, reducedMotion: "reduce" }), server.url);
    await page.getByRole("radio", { name: "10", exact: true }).check();
    await button(page, "Buy 10: Shed").click();
    await tab(page, "Achievements").waitFor();
    await button(page, "About Saw").click();
    await reads(page, "[role=tooltip] th", /Each makes/);
    await sound(page);
    await page.keyboard.press("Escape");
    await everyTab(page);
    await throughDialogs(page, "Options");
    await throughDialogs(page, "Account: Guest", "Sign in", "I forgot my password");
    await throughDialogs(page, "Account: Guest", "Delete");
    await button(page, "Account: Guest").click();
    await button(page, "Create an account").click();
    await page.getByLabel("Name", { exact: true }).fill("Ann");
    await page.getByLabel("Password").fill("correct horse");
    await button(page, "Create").click();
    await page.locator(".codes").waitFor();
    await sound(page);
    await button(page, "I have kept them").click();
    await throughDialogs(page, "Account: Ann");
    await tab(page, "isMobile" in options ? "Actions" : "Shop").click();
    await button(page, "Start: Voyage").click();
    await button(page, "Stop: Voyage").waitFor();
    await throughDialogs(page, "Reset…: Retire");
    await server.kill();
    await reads(page, ".notice p", /No connection/);
    await sound(page);
  });

  test(`the lobby, a table and the ranks are accessible on ${screen}`, async (t) => {
    const server = await serve(t, { game: "content/holdem" });
    const page = await visit(await device(t, { ...options, reducedMotion: "reduce" }), server.url);
    const rival = await visit(await device(t), server.url);
    await tab(page, "Tables").waitFor();
    await everyTab(page);
    for (const [player, press] of [
      [page, /^Open a table/],
      [rival, /^Join ./],
    ] as const) {
      await tab(player, "Tables").click();
      await player.getByRole("button", { name: press }).click();
      await player.locator(".seat.own").waitFor();
    }
    await page.locator(".own .playing-card").first().waitFor();
    await sound(page);
  });
}

test("with large text on a phone, a heading keeps clear of the choice of amount", async (t) => {
  const page = await visit(await device(t, PHONE), (await serve(t, { game: "client/e2e/games/workshop" })).url);
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "150%"));
  const heading = page.getByRole("heading", { name: "Producers" });
  await heading.waitFor();
  const [above, below] = [await page.locator(".chooser.amount").boundingBox(), await heading.boundingBox()];
  assert(above && below && above.y + above.height <= below.y + 0.5);
  await fitsScreen(page);

  // The check itself finds what it should.
  await page.evaluate(() => document.querySelector(".masthead > :last-child")?.removeAttribute("aria-label"));
  assert.match((await barriers(page)).join(), /button-name/);
});
