import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { root, serve } from "../test/rig.js";
import { accessible, card, device, fitsScreen, PHONE, status, visit } from "./browser.js";

const games = readdirSync(join(root, "content")).filter((name) => existsSync(join(root, "content", name, "game.cue")));
assert(games.length > 0);

/** Takes the game's first offer, and gives what then shows that it was taken. */
async function begin(page: Page): Promise<Locator> {
  const producers = page.locator('.card[data-place="producers"]');
  const hasProducer = (await producers.count()) > 0;
  const first = (hasProducer ? producers : page.locator(".card:has(.offer)")).first();
  const offer = first.locator('.offer[aria-disabled="false"]');
  for (let presses = 0; (await offer.count()) === 0 && presses < 500; presses++) await page.locator(".orb").click();
  const taken = card(page, (await first.getAttribute("data-entry")) ?? "");
  await offer.click();
  if (!hasProducer) return page.locator(".card.running, .story p + p").first();
  await page.locator(".rate", { hasText: /^\+.*\/s$/ }).waitFor();
  return taken.locator(".count", { hasText: /^1\b/ }).first();
}

for (const game of games) {
  for (const [screen, options] of Object.entries({ phone: PHONE, desktop: {} })) {
    test(`${game} is played on a ${screen}, up to its first purchase or task`, async (t) => {
      const server = await serve(t, { game: `content/${game}` });
      const page = await visit(await device(t, options), server.url);
      await status(page, "Online");
      // A story may open with nothing but its big button.
      const cards = page.getByRole("tabpanel").locator("li");
      await cards.or(page.locator(".orb")).first().waitFor();
      for (let presses = 0; (await cards.count()) === 0 && presses < 500; presses++) await page.locator(".orb").click();
      const progress = await begin(page);
      await progress.waitFor();

      await page.reload();
      await status(page, "Online");
      await progress.waitFor();
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await page.getByRole("tabpanel").locator("li, summary, .standing, .venue, .guild").first().waitFor();
        await fitsScreen(page);
        if (screen === "phone") await accessible(page);
      }
    });
  }
}
