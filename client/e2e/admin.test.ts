import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { open, serve } from "../test/rig.js";
import { accessible, button, device, fitsScreen, reads } from "./browser.js";

/** Opens the admin page of a game in which Ann is player 1, and a guest player 2. */
async function administer(t: TestContext) {
  const server = await serve(t, { game: "client/e2e/games/workshop" });
  const ann = open(t, server, { batchWindow: 0, commandRate: 80 }).game;
  await ann.account.register({ name: "Ann", password: "correct horse" });
  await open(t, server).game.ready();
  const key = String(server.operate("key", "add", "tester")).trim();
  const page = await (await device(t)).newPage();
  const signIn = async () => {
    await page.getByLabel("Admin key").fill(key);
    await button(page, "Sign in").click();
  };
  await page.goto(`http://${/127\.0\.0\.1:\d+/.exec(String(server.operate("status")))?.[0]}`);
  await accessible(page);
  await signIn();
  return { server, ann, page, signIn };
}

async function find(page: Page, typed: string, heading: RegExp): Promise<void> {
  await page.getByLabel("Player", { exact: true }).fill(typed);
  await button(page, "Find").click();
  await page.getByRole("heading", { name: heading }).waitFor();
  await reads(page, "#standing", /at revision/);
}

async function fillGrant(page: Page, amount: string): Promise<void> {
  const answers = { Entry: "medals", Amount: amount, "Ticket or order": "ticket 1" };
  for (const [label, text] of Object.entries(answers)) await page.getByLabel(label, { exact: true }).fill(text);
}

const grant = (page: Page) => page.getByRole("button", { name: /^Grant to/ });

test("a grant is for the player on screen, and is told as it went", async (t) => {
  const { server, ann, page, signIn } = await administer(t);
  const amount = () => page.getByLabel("Amount").inputValue();
  await find(page, "ann", /player 1 \(.Ann.\)/i);
  await fillGrant(page, "5");
  await find(page, "2", /player 2 \(.a guest.\)/i);
  assert.equal(await amount(), "");
  await fillGrant(page, "5");
  await button(page, "Sign out").click();
  assert.equal(await amount(), "");
  assert.doesNotMatch((await page.locator("main").textContent()) ?? "", /player 2|Wood/);

  await signIn();
  await find(page, "Ann", /player 1/i);
  await fillGrant(page, "1,000");
  await grant(page).click();
  await reads(page, "#message.failed", /^amounts.medals: "1,000" is not a number such as/);
  // The name now leads to another player, and the refresh after the grant fails.
  await ann.account.rename({ name: "Anna", password: "correct horse" });
  await open(t, server).game.account.register({ name: "Ann", password: "battery staple" });
  await page.route("**/history", (route) => route.abort());
  await fillGrant(page, "1000");
  await grant(page).click();
  await reads(page, "#message:not(.failed)", /^Granted to player 1.*\n.*may be from before/);
  await ann.until(() => ann.amount("medals") === "1000");

  await page.unroute("**/history");
  server.operate("ban", "2", "--reason", "rude");
  await find(page, "2", /player 2/i);
  await reads(page, "#standing", /^Banned/);
});

test("a history is read by names, in runs, and through a filter", async (t) => {
  const { ann, page } = await administer(t);
  await ann.buy("shed");
  await Promise.all(Array.from({ length: 110 }, () => ann.choose("pace", 3)));
  await find(page, "1", /player 1/i);
  await button(page, "Older").dblclick();
  await reads(page, "#history td:nth-child(3)", /^\w+ choose Pace = 3\|\w+ buy Shed\|[^|]*$/);
  await button(page, "Show all 110").click();
  const revisions = await page.locator("#history td:first-child").allTextContents();
  assert.deepEqual(revisions, [...new Set(revisions)]);
  await page.getByLabel("Filter").fill("shed");
  await reads(page, "#history td:nth-child(5)", /^Shed \+1 .*\nWood -10 [^|]*$/);
  await accessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await fitsScreen(page);

  await page.getByLabel("To revision").fill("2");
  const asked = page.waitForEvent("dialog").then(async (dialog) => dialog.accept().then(() => dialog.message()));
  await page.getByRole("button", { name: /^Restore/ }).click();
  assert.match(await asked, /^Take player 1 \(.Ann.\) back to revision 2\?/);
  await reads(page, "#message", /^Restored player 1.* to revision 2,/);
});
