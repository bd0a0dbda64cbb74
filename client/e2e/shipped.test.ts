import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, serve } from "../test/rig.js";
import { accessible, device, fitsScreen, PHONE, reads, status, visit } from "./browser.js";

const games = readdirSync(join(root, "content")).filter((name) => existsSync(join(root, "content", name, "game.cue")));
assert(games.length > 0);

for (const game of games) {
  for (const [screen, options] of Object.entries({ phone: PHONE, desktop: {} })) {
    test(`${game} is played on a ${screen}, up to its first producer`, async (t) => {
      const server = await serve(t, { game: `content/${game}` });
      const page = await visit(await device(t, options), server.url);
      const first = page.locator('.card[data-place="producers"]').first();
      const id = (await first.getAttribute("data-entry")) ?? "";
      const buy = first.getByRole("button", { name: "Buy" });
      for (let presses = 0; (await buy.isDisabled()) && presses < 500; presses++) await page.locator(".orb").click();
      await buy.click();
      await reads(page, `.card[data-entry="${id}"] .count`, /^1\b/);
      await page.locator(".rate", { hasText: /^\+.*\/s$/ }).waitFor();

      await page.reload();
      await status(page, "Online");
      await reads(page, `.card[data-entry="${id}"] .count`, /^1\b/);
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await page.getByRole("tabpanel").locator("li, summary, .standing, .venue").first().waitFor();
        await fitsScreen(page);
        if (screen === "phone") await accessible(page);
      }
    });
  }
}
