// Taking, keeping and losing a seat, and what the page says of the chips on the way.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { open, serve, tableOf } from "../test/rig.js";
import { accessible, button, device, fitsScreen, holds, inDialog, PHONE, reads, visit } from "./browser.js";

const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const PASSWORD = "correct horse";

/** Has Ann open a table with 30 chips, and follows her invitation on a phone. */
async function invited(t: TestContext, kind: string) {
  const server = await serve(t, { game: "client/e2e/games/cardroom" });
  const { game: ann } = open(t, server);
  await ann.account.register({ name: "Ann", password: PASSWORD });
  const { table: code } = await ann.tables.open(kind, { buyIn: 30, private: true });
  const page = await visit(await device(t, PHONE), `${server.url}/#table=${code}`);
  await page.locator(".found .kind").waitFor();
  const annSees = (test) => tableOf(ann, code, test);
  const annMoves = async (move: string, amount?: number) =>
    ann.tables.move(await annSees(({ moves }) => moves.length), move, amount);
  return { server, ann, code, page, annSees, annMoves };
}

async function sitDown(page: Page): Promise<void> {
  await field(page, "Buy-in for that table").fill("20");
  await page.keyboard.press("Enter");
  await page.locator(".seat.own").waitFor();
}

async function seated(t: TestContext, kind: string) {
  const scene = await invited(t, kind);
  await sitDown(scene.page);
  return scene;
}

async function register(page: Page): Promise<void> {
  await button(page, "Account: Guest").click();
  await button(page, "Create an account").click();
  await field(page, "Name").fill("Bob");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create").click();
  await button(page, "I have kept them").click();
}

test("an invitation shows its table and its range, and a second one moves no chip", async (t) => {
  const { page, code } = await invited(t, "shove");
  await reads(page, ".found p", /game of shove\|The lowest seat wins\.\|1 of 3 seated · bring 10 to 50\W*Chips/);
  const buyIn = field(page, "Buy-in for that table");
  assert((await buyIn.boundingBox()).y < PHONE.viewport.height - 120, "the form is above the tabs");
  await accessible(page);
  await buyIn.fill("51");
  await page.keyboard.press("Enter");
  await buyIn.and(page.locator(":invalid")).waitFor();
  assert.match(await buyIn.evaluate((input: HTMLInputElement) => input.validationMessage), /10 to 50/);
  await sitDown(page);

  await button(page, "Lobby").click();
  await field(page, "Code").fill("00000-00000");
  await reads(page, ".found p", /^No table/);
  await field(page, "Code").fill(code.toLowerCase());
  await reads(page, ".found .terms", /you sit there/);
  await page.keyboard.press("Enter");
  await page.locator(".seat.own").waitFor();
  assert.equal(page.sent.filter(({ op }) => op === "join").length, 1);
});

test("a winner who has left stays in view, and calls and all-ins are labelled", async (t) => {
  const { page, ann, code, annMoves } = await seated(t, "shove");
  await annMoves("bet", 5);
  await button(page, "Call 5").click();
  await annMoves("bet", 35);
  await reads(page, ".seat:not(.own) .last", "Bet 35 · All in");
  await field(page, "Bet: amount").fill("15");
  await reads(page, ".move button", "Bet 15\nAll in|Call 15\nAll in");
  await field(page, "Bet: amount").fill("1");
  await ann.tables.leave(code);
  await button(page, "Bet 1").click();
  await reads(page, ".results p", /^\W*Ann\W* won 2\W*Chips/);
  await reads(page, ".seat.winner", /A♠.*Ann 36.*Has left.*Ace high/);
  assert.equal(await page.locator(".own .hand").textContent(), "Ace high");
  await accessible(page);
});

test("a table that has closed still tells the player what they paid", async (t) => {
  const { page } = await seated(t, "lot");
  await button(page, "Buy 12").click();
  await reads(page, ".turn b", "This table has closed.");
  await reads(page, ".results p", /^You paid 12\W*Chips\W*\|You got \W*Medals\W*×\s1$/);
});

test("a top-up that comes too late says so, and the player can sit down again", async (t) => {
  const { page, annMoves } = await seated(t, "shove");
  await annMoves("bet", 20);
  await button(page, "Top up").click();
  await page.locator(".move button", { hasText: "Call 20" }).dispatchEvent("click");
  await reads(page, ".dock .note", /^A seat needs at least/);
  await inDialog(page, "Top up").click();
  await reads(page, "dialog .trouble", /^Nothing was added, since you no longer sit/);
  await inDialog(page, "Cancel").click();
  await button(page, "Sit down again").click();
  await holds(page, "chips", "80");
  await sitDown(page);
  await reads(page, ".own .stack", "20");
});

test("a player who has missed their turns is told the rule, and can keep the seat", async (t) => {
  const { page, annMoves } = await seated(t, "doze");
  await reads(page, ".dock .note", /^You missed 2 turns in a row/);
  await button(page, "Keep my seat").click();
  await reads(page, ".dock .note", "");
  await annMoves("nod");
  await button(page, "Nod").click();
  await reads(page, ".phase", /^Round 2 · awake/);
  assert.equal(await button(page, "Sit out").count(), 0);
  await annMoves("nod");
  await reads(page, ".dock .note", "You missed 2 turns in a row. Your stack has gone home.");
});

test("a player sits out and comes back, with controls that fit a phone", async (t) => {
  const { page, annMoves } = await seated(t, "shove");
  await annMoves("call");
  await button(page, "Rules").click();
  await reads(page, "dialog p", /lowest seat wins.*miss 2 turns in a row.*sit out for 1h/);
  await button(page, "Done").click();
  await fitsScreen(page);
  assert(await page.locator(".room h2").evaluate((title) => title.scrollWidth <= title.clientWidth));
  for (const name of ["Lobby", "Rules", "Invite", "Top up", "Sit out", "Leave"]) {
    const { width, height } = await button(page, name).boundingBox();
    assert(Math.min(width, height) >= 44, `${name} is ${width} by ${height}`);
  }

  await button(page, "Sit out").click();
  await reads(page, ".turn b", "Your turn");
  await button(page, "Call").click();
  await reads(page, ".turn b", "You are sitting out");
  await reads(page, ".own .last", "Sitting out");
  await accessible(page);
  await button(page, "Deal me in").click();
  await reads(page, ".phase", /^Round 2/);
});

test("the download has the seat, its chips and each move", async (t) => {
  const { page, code, annMoves } = await seated(t, "shove");
  await annMoves("call");
  await field(page, "Bet: amount").fill("7");
  await button(page, "Bet 7").click();
  await reads(page, ".phase", /^Round 2/);
  await button(page, "Account: Guest").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const { seats, history } = JSON.parse(readFileSync(await file.path(), "utf8"));
  assert.deepEqual([seats[0].table, seats[0].seat, seats[0].stack], [code, 2, "20"]);
  assert(history.some(({ what }) => what === `move bet 7 at table ${code}`));
});

for (const [way, confirm, fate, name] of [
  ["Sign out", "Leave and sign out", /goes home/, "Bob"],
  ["Delete", "Delete for good", /is lost/, undefined],
] as const) {
  test(`${way} tells of the chips at a table, and keeps nobody waiting`, async (t) => {
    const { page, annSees, annMoves } = await invited(t, "shove");
    await register(page);
    await sitDown(page);
    await annMoves("call");
    assert.equal((await annSees(({ seats }) => seats[1]?.moving)).seats[1].name, "Bob");
    await button(page, "Account: Bob").click();
    await button(page, way).click();
    await reads(page, "dialog .ask", fate);
    await reads(page, "dialog .rows li", /game of shove Chips: 20$/);
    await accessible(page);
    if (way === "Delete") await page.getByLabel("Password").fill(PASSWORD);
    await button(page, confirm).click();
    await button(page, "Account: Guest").waitFor();
    const { departed } = await annSees(({ status }) => status === "waiting");
    assert.equal(departed[0].name, name);
  });
}
