import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { open } from "../test/rig.js";
import { accessible, button, device, fitsScreen, inDialog, reads } from "./browser.js";
import { box, menu, runGame, search, settled, submit } from "./operator.js";

/** A game in which Ann is player 1, and a guest player 2. */
async function workshop(t: TestContext) {
  const game = await runGame(t, "client/e2e/games/workshop");
  const ann = open(t, game.server, { batchWindow: 0, commandRate: 80 }).game;
  await ann.account.register({ name: "Ann", password: "correct horse" });
  await open(t, game.server).game.ready();
  return { ...game, ann };
}

async function openPlayer(page: Page, number: string): Promise<void> {
  await search(page, `#${number}`);
  await reads(page, "h1 small", `Player ${number}`);
  await settled(page);
}

const history = (column: string) => `[aria-label="History"] td[data-label="${column}"]`;

test("a key opens only what its scope allows, and its changes are logged under its name", async (t) => {
  const { server, admin, signIn } = await workshop(t);
  const stranger = await (await device(t)).newPage();
  await stranger.goto(admin);
  await accessible(stranger);
  const shop = String(server.operate("key", "add", "shop", "--scope", "grants"));
  for (const [secret, answer] of [
    ["wröng ✓", "That key is not known."],
    [shop, "That key is only for grants, and cannot use the console."],
  ]) {
    await stranger.getByLabel("Admin key").fill(secret);
    await button(stranger, "Sign in").click();
    await reads(stranger, ".trouble", answer);
  }

  const reader = await signIn("rita", "read");
  await openPlayer(reader, "1");
  await reads(reader, ".stage button", "Verify");
  const helper = await signIn("sam", "support");
  await openPlayer(helper, "2");
  assert.equal(await button(helper, "Erase").count(), 0);
  await button(helper, "Ban").click();
  await submit(helper, "Ban", { "Reason, which they are not told": "<b>rude</b>" });
  await reads(helper, "h1 .pill", "Banned");

  const boss = await signIn();
  await menu(boss, "Log");
  await reads(boss, '[aria-label="Who did what"] tr:has(a) td:not(:first-child)', "sam|ban|Player 2|<b>rude</b>");
  await box(boss, "Keys").getByRole("row", { name: "sam" }).getByRole("button").click();
  await submit(boss, "Remove");
  await reads(boss, ".toast", "Removed the key sam.");
  await menu(helper, "Log");
  await helper.getByLabel("Admin key").waitFor();
});

test("a grant is for the player on screen, and is told as it went", async (t) => {
  const { server, ann, signIn } = await workshop(t);
  const page = await signIn();
  const medals = (Amount: string) => ({ Entry: "Medals", Amount, "Ticket or order": "ticket 1" });
  await openPlayer(page, "2");
  await openPlayer(page, "1");
  await button(page, "Grant").click();
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "detached" });

  await openPlayer(page, "1");
  await button(page, "Grant").click();
  await submit(page, "Grant", medals("1,000"));
  await reads(page, ".trouble", /^amounts.medals: "1,000" is not a number such as/);
  // The name now leads to another player, and the first answer is lost on its way.
  await ann.account.rename({ name: "Anna", password: "correct horse" });
  await open(t, server).game.account.register({ name: "Ann", password: "battery staple" });
  await page.route("**/grants?*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await submit(page, "Grant", medals("1000"));
  await reads(page, ".trouble", /^No answer came. Press Grant again/);
  await submit(page, "Grant");
  await reads(page, ".toast", /^That was granted before to .Ann. \(player 1\)/);
  await ann.until(() => ann.amount("medals") === "1000");

  await button(page, "Sign out").click();
  await page.getByLabel("Admin key").waitFor();
  assert.doesNotMatch(await page.content(), /Ann|Medals/);
});

test("a history is read by names, in runs, and through a filter", async (t) => {
  const { ann, signIn } = await workshop(t);
  await ann.buy("shed");
  await Promise.all(Array.from({ length: 110 }, () => ann.choose("pace", 3)));
  const page = await signIn();
  await openPlayer(page, "1");
  await reads(page, history("Event"), /^choose Pace = 3 x 110\|buy Shed\|[^|]*$/);
  await page.getByLabel("Fold runs").uncheck();
  await button(page, "Older").dblclick();
  await reads(page, history("Revision"), Array.from({ length: 112 }, (_, i) => 112 - i).join("|"));
  await page.getByLabel("Filter").fill("SHED");
  await reads(page, history("Changes"), /^\+1 Shed [^|]*-10 Wood [^|]*$/);
  await accessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await fitsScreen(page);

  await page.setViewportSize({ width: 1280, height: 800 });
  await button(page, "Go back here").click();
  await submit(page, "Restore");
  await reads(page, ".toast", /^Restored .Ann. \(player 1\) to revision 2,/);
});

test("a lost password, a request for data and an erasure are answered, and a colleague gets a key", async (t) => {
  const { server, ann, admin, signIn } = await workshop(t);
  const page = await signIn();
  const secret = async () => {
    const text = await page.locator("dialog .codes").innerText();
    await inDialog(page, "Done").click();
    return text;
  };
  await menu(page, "Players");
  await button(page, "Write to everyone").click();
  await submit(page, "Send to everyone", { Text: "We are back." });
  await ann.until(({ letters }) => letters[0]?.text === "We are back.");
  await button(page, "Reserve a name").click();
  await submit(page, "Reserve", { Name: ".." });
  await button(page, "Release").click();
  await submit(page, "Release");
  await page.getByText("No name is reserved.").waitFor();

  await openPlayer(page, "1");
  await button(page, "Verify").click();
  await reads(page, "dialog p", /replay to the stored save/);
  await inDialog(page, "Done").click();
  await button(page, "Recovery code").click();
  await submit(page, "Make a code");
  await open(t, server).game.account.recover({ name: "Ann", code: await secret(), newPassword: "battery staple" });
  await button(page, "Export").click();
  const [file] = await Promise.all([page.waitForEvent("download"), submit(page, "Download")]);
  assert.equal(JSON.parse(readFileSync(await file.path(), "utf8")).account.name, "Ann");
  await button(page, "Erase").click();
  await submit(page, "Erase for good", { "Type their number to go on": "1" });
  await page.getByText("Nobody has chosen a name yet.").waitFor();
  await search(page, "#1");
  await reads(page, ".problem", /no player 1/);

  await menu(page, "Log");
  await button(page, "Add a key").click();
  await submit(page, "Add", { "Who will hold it": "rita" });
  const answer = await fetch(`${admin}/v1/key`, { headers: { Authorization: `Bearer ${await secret()}` } });
  assert.deepEqual((await answer.json()).allows, ["read", "metrics"]);
});
