import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../test/rig.js";
import { accessible, button, device, fitsScreen, holds, PHONE, reads, tab, visit } from "./browser.js";

test("letters arrive while the page is open, and a gift is claimed once", async (t) => {
  const server = await serve(t, { game: "client/e2e/games/contest" });
  const page = await visit(await device(t, PHONE), server.url);
  await page.locator(".orb").waitFor();
  assert.equal(await tab(page, "Inbox").count(), 0);

  server.operate("mail", "1", "--key=a", "--text=<b>Hello</b>");
  server.operate("mail", "everyone", "points=7", "--key=b", "--text=For you", "--perishable", "--when=points < 5");
  await tab(page, "Inbox").click();
  await reads(page, ".letter .text", "For you|<b>Hello</b>");
  await fitsScreen(page);
  await accessible(page);

  await button(page, "Claim").click();
  await holds(page, "points", "7");
  await page.reload();
  await tab(page, "Inbox").click();
  await reads(page, ".letter .text", "<b>Hello</b>");
  await button(page, "Dismiss").click();
  await tab(page, "Inbox").waitFor({ state: "hidden" });
  await holds(page, "points", "7");
});
