import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../test/rig.js";
import { accessible, button, device, fitsScreen, holds, inDialog, PHONE, reads, tab, visit } from "./browser.js";
import { menu, runGame, submit } from "./operator.js";

test("a guild is founded, joined, paid into and enjoyed", async (t) => {
  const { server, signIn } = await runGame(t, "client/e2e/games/village");
  const page = await visit(await device(t, PHONE), server.url);
  const answer = async (text: string, verb: string) => {
    await page.locator("dialog input").fill(text);
    await inDialog(page, verb).click();
  };
  await tab(page, "Guild").click();
  await button(page, "Found a guild").click();
  await answer("x", "Found it");
  await reads(page, "dialog .trouble", /2 to 64/);
  await reads(page, ".toast.refusal", "");
  await answer("<b>Millers</b>", "Found it");
  await reads(page, ".guild .home h2", "<b>Millers</b>");
  await holds(page, "gold", "90");
  await button(page, "Take applications").click();
  await button(page, "Open to all").waitFor();

  const { game: bob } = open(t, server);
  await bob.ready();
  const [listed] = (await bob.guilds.look("mill"))?.found ?? [];
  assert((await bob.guilds.join(listed.code)).ok);
  await button(page, "Accept: Player #2").click();
  await button(page, "Promote: Player #2").waitFor();
  // However often it is pressed before the page has changed, it must not hand the guild over.
  await button(page, "Promote: Player #2").evaluate(async (promote: HTMLElement) => {
    for (; promote.isConnected; await new Promise((next) => setTimeout(next))) promote.click();
  });
  assert.equal((await bob.guilds.look())?.guild?.role, "officer");
  for (const text of ["Two\nlines", ""]) {
    await button(page, "Write a notice").click();
    await page.locator("dialog textarea").fill(text);
    await inDialog(page, "Post").click();
    await reads(page, ".guild .posted", text);
  }
  assert((await bob.guilds.donate("chest", 20)).ok);
  assert((await bob.guilds.donate("boar", 2)).ok);
  await button(page, "Give: Boar").click();
  await answer("1.5", "Give");
  await reads(page, "dialog .trouble", /^Type a whole number/);
  await answer("5,000", "Give");
  await holds(page, "gold", "87");
  await reads(page, ".guild .parts span", "Player #1: 3|Player #2: 2");
  await page.getByRole("button", { name: /^Buy for 20/ }).click();
  await fitsScreen(page);
  await accessible(page);
  await bob.until(({ entries, letters }) => entries.has("spade") && letters[0]?.for === "goal");
  await bob.act("dig");
  assert.equal(bob.amount("gold"), "88");

  await button(page, "Invite").click();
  const link = await page.locator("dialog .codes.name").innerText();
  await inDialog(page, "Done").click();
  const friend = await visit(await device(t), link);
  await inDialog(friend, "Join").click();
  await reads(friend, ".guild .home section:first-child .note", "3 of 20 members");

  await tab(page, "Ranks").click();
  await reads(page, ".ranks .you", "1 <b>Millers</b> You 20");
  await tab(page, "Inbox").click();
  await reads(page, ".letter .text", "Your guild has reached its goal: Boar.");
  assert.match(String(server.operate("guild", "show", listed.code)), /spade +1/);
  assert.match(String(server.operate("verify")), /1 guild: 0 failed/);

  const desk = await signIn();
  await menu(desk, "Guilds");
  await desk.getByRole("link", { name: "<b>Millers</b>" }).click();
  await desk.getByRole("cell", { name: "leader" }).waitFor();
  await button(desk, "Disband").click();
  await submit(desk, "Disband", { [`Type ${listed.code} to go on`]: listed.code });
  await desk.getByText("No guild has been founded.").waitFor();
  await tab(page, "Guild").click();
  await button(page, "Found a guild").waitFor();
});
