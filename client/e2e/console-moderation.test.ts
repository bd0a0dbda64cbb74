import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, open, tableOf } from "../test/rig.js";
import { accessible, button, fitsScreen, inDialog, PHONE, reads } from "./browser.js";
import { box, menu, runGame, search, settled, submit } from "./operator.js";

const RUDE = "<img src=x>Rude";
const password = "correct horse";

/** Asks a server until it has heard of a change. */
async function comesTo(read: () => Promise<unknown>, expected: unknown): Promise<void> {
  for (const end = performance.now() + 20_000; performance.now() < end && (await read()) !== expected; )
    await sleep(100);
  assert.equal(await read(), expected);
}

test("a rude name is changed on the leaderboard, at a table and in a guild, and still signs in", async (t) => {
  const { server, signIn } = await runGame(t, "client/e2e/games/tavern");
  const rude = open(t, server).game;
  await rude.account.register({ name: RUDE, password });
  const bob = open(t, server).game;
  await bob.ready();
  await rude.act("dig");
  await rude.guilds.found("Foul Mouths");
  await rude.guilds.post("<b>foul</b> words");
  const { table } = await rude.tables.open("duel");
  await bob.tables.join(table);
  const guild = (await rude.guilds.look())?.guild?.about.code ?? "";
  await bob.guilds.join(guild);
  const ranked = async () => (await bob.ranks("richest"))?.top[0]?.name;
  const hall = async () => (await bob.guilds.look())?.guild;
  await comesTo(ranked, RUDE);
  assert.equal((await hall())?.members?.[0]?.name, RUDE);

  const page = await signIn("sam", "support");
  await menu(page, "Ranks");
  await reads(page, ".person a", RUDE);
  await accessible(page);
  await button(page, "Hide name").click();
  await page.getByLabel("Also keep others").check();
  await submit(page, "Hide the name", { "What others see in its place": "Polite" });
  await reads(page, ".person a", "Polite");
  await comesTo(ranked, "Polite");
  await comesTo(async () => (await hall())?.members?.[0]?.name, "Polite");
  await tableOf(bob, table, (view) => view.seats[0]?.name === "Polite");
  await open(t, server).game.account.signIn({ name: RUDE, password });
  await assert.rejects(bob.account.register({ name: "img src x rude", password }), /not available/);

  await search(page, "RUD");
  await page.getByRole("link", { name: RUDE }).click();
  await reads(page, "h1 .pill", "Name changed");
  await box(page, "Seats").getByRole("link", { name: table }).waitFor();
  await page.getByRole("link", { name: "Foul Mouths" }).click();
  await reads(page, ".notice-board", "<b>foul</b> words");
  await button(page, "Change or hide").click();
  await submit(page, "Change the notice", { Notice: "" });
  await page.getByText("There is none.").waitFor();
  await button(page, "Rename").click();
  await submit(page, "Rename", { "Its new name": "Fair Folk" });
  await comesTo(async () => (await hall())?.about.name, "Fair Folk");
  assert.equal((await hall())?.notice, undefined);
  assert.equal((await open(t, server).game.guilds.found("fair folk")).code, "name_taken");

  await menu(page, "Tables");
  await button(page, "Close").click();
  await submit(page, "Close the table");
  await bob.until(() => bob.amount("chips") === "100");
  assert.match(String(server.operate("verify")), /1 guild: 0 failed/);
  assert.match(String(server.operate("deeds")), /sam +hide name +1 .*\n.*sam +reserve name/);
});

test("on a phone, a refund is taken back, a letter is sent, and a ban ends by itself", async (t) => {
  const { server, signIn } = await runGame(t, "client/e2e/games/tavern");
  const ann = open(t, server).game;
  await ann.account.register({ name: "Ann", password });
  await ann.act("dig");
  server.operate("grant", "1", "gems=30", "--key", "order 7");
  await ann.until(() => ann.amount("gems") === "30");
  await ann.buy("hat");
  const page = await signIn("sam", "support", PHONE);
  await search(page, "1");
  await page.getByRole("link", { name: "Ann" }).click();
  await button(page, "Take back").click();
  await submit(page, "Take back");
  await reads(page, "dialog.lasting td", "Gems|20|10");
  await inDialog(page, "Done").click();
  await reads(page, '[aria-label="Grants"] .event small', "10 Gems had been spent");
  await ann.until(() => ann.amount("gems") === "0");
  assert.match(String(server.operate("take-back", "order 7")), /taken back before[\s\S]*gems +30 +20 +10/);

  await button(page, "Write").click();
  await submit(page, "Send", { Text: "Sorry\n<i>Ann</i>", Entry: "gems", Amount: "1" });
  await ann.until(({ letters }) => letters[0]?.text === "Sorry\n<i>Ann</i>");
  await settled(page);
  await fitsScreen(page);
  await accessible(page);

  const onlooker = open(t, server).game;
  await onlooker.ready();
  const ranked = async () => (await onlooker.ranks("richest"))?.players;
  await comesTo(ranked, 1);
  await button(page, "Ban").click();
  await inDialog(page, "1 day").click();
  await submit(page, "Ban", { "Reason, which they are not told": "chargeback" });
  await reads(page, "h1 .pill", /^Banned until/);
  await eventually(() => ann.getSnapshot().problem?.code === "banned");
  await comesTo(ranked, 0);
  server.operate("ban", "1", "--reason", "shortened", "--for", "1s");
  await comesTo(ranked, 1);
  await open(t, server).game.account.signIn({ name: "Ann", password });
  assert.equal(String(server.operate("deeds", "1")).match(/the clock +unban/g)?.length, 1);
});
