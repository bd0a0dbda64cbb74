import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { eventually, open, serve, tableOf } from "../test/rig.js";
import { button, device, fitsScreen, holds, PHONE, reads, tab, visit } from "./browser.js";

const venue = (page: Page, name: string) => page.getByRole("region", { name });
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const ownCards = (page: Page) => page.locator(".own .playing-card").allTextContents();
const turn = (page: Page) => reads(page, ".turn b", "Your turn");

/** Gets ready in the lobby, and gives the press that takes the seat. */
async function approach(page: Page, buyIn: number, name: string | RegExp): Promise<() => Promise<void>> {
  const press = page.getByRole("button", { name });
  await tab(page, "Tables").click();
  await field(page, "Buy-in").fill(String(buyIn));
  await press.waitFor();
  return async () => {
    await press.click();
    await page.locator(".seat.own").waitFor();
  };
}

const sitDown = async (page: Page, buyIn: number, name: string | RegExp) => (await approach(page, buyIn, name))();

test("three players play a hand of hold'em with a side pot", async (t) => {
  const server = await serve(t, { game: "content/holdem" });
  const pages = await Promise.all([PHONE, {}, {}].map(async (screen) => visit(await device(t, screen), server.url)));
  const [short, middle, deep] = pages;
  await sitDown(short, 40, "Open a table");
  for (const sit of [await approach(middle, 100, /^Join ./), await approach(deep, 200, /^Join ./)]) await sit();

  // The first seat has the button, and so speaks first.
  await turn(short);
  await field(short, "Raise to: amount").fill("40");
  await fitsScreen(short);
  await button(short, "Raise to 40 All in").click();
  await turn(middle);
  const hands = await Promise.all(pages.map(ownCards));
  assert.equal(new Set(hands.flat()).size, 6);

  await middle.reload();
  await tab(middle, "Tables, 1 ready").click();
  await reads(middle, ".own .plate", /Seat 2 99$/);
  assert.deepEqual(await ownCards(middle), hands[1]);
  await field(middle, "Raise to: amount").fill("100");
  await middle.keyboard.press("Enter");
  await turn(deep);

  for (const [i, page] of pages.entries()) {
    await reads(page, ".pot b", "142");
    assert.equal(await page.getByRole("img", { name: "face down" }).count(), 4);
    const seen = (await page.locator("body").textContent()) + (await page.content()) + page.heard.join();
    for (const [j, hand] of hands.entries()) {
      for (const card of hand) assert.equal(seen.includes(card), i === j, `${card} of seat ${j + 1}, at seat ${i + 1}`);
    }
  }

  await button(deep, "Call 98").click();
  await reads(deep, ".results p", /from the main pot.*from side pot 1/);
  const lines = await deep.locator(".results p").allTextContents();
  const expected = [0, 0, 100];
  const pots = { main: 0, side: 0 };
  for (const line of lines) {
    const [, seat = "3", chips, pot] =
      /^(?:You|\W*Seat (\d)\W*) won (\d+).*(main|side)/.exec(line) ?? assert.fail(line);
    assert(pot === "main" || seat !== "1", "the short stack has no part in the side pot");
    expected[Number(seat) - 1] += Number(chips);
    pots[pot] += Number(chips);
  }
  assert.deepEqual(pots, { main: 3 * 40, side: 2 * 60 });
  assert.equal(await deep.locator(".seat.winner .playing-card.down").count(), 0);

  // All leave within the pause, so no blind is posted.
  await Promise.all(pages.map((page) => button(page, "Leave").dispatchEvent("click")));
  for (const [i, buyIn] of [40, 100, 200].entries()) await holds(pages[i], "chips", String(500 - buyIn + expected[i]));
  await venue(short, "No-limit hold'em").getByText("No open table").waitFor();
});

test("an invitation leads to a private table, where updates disturb nothing", async (t) => {
  const server = await serve(t, { game: "client/test/parlour" });
  const { game: rival } = open(t, server);
  await rival.account.register({ name: "<img src=x>", password: "correct horse" });
  await rival.act("dig");
  const { table: code } = await rival.tables.open("duel", { buyIn: 30, private: true });
  const rivalPays = async () => rival.tables.move(await tableOf(rival, code, ({ moves }) => moves.length), "pay", 1);

  const page = await visit(await device(t, PHONE), `${server.url}/#table=${code}`);
  await reads(page, ".refusal b", "No table is open to you yet.");
  assert.equal(await tab(page, "Tables").count(), 0);
  await page.locator(".orb").click();
  await page.goto(`${server.url}/#table=${code}`);
  await field(page, "Buy-in for that table").fill("20");
  assert.equal(await field(page, "Code").inputValue(), code);
  await page.keyboard.press("Enter");
  await reads(page, ".room h2", "<i>Duel</i>");
  await reads(page, ".seat:not(.own) .plate", /<img src=x> 30$/);
  await reads(page, ".seat:not(.own) .marker", "Opener");
  assert.equal(await page.locator("body img").count(), 0);

  await button(page, "Lobby").click();
  await rivalPays();
  await reads(page, ".toast.won", "<i>Duel</i> Your turn");
  assert.equal(await page.title(), "Your turn · Parlour");
  await page.getByRole("button", { name: /Your turn$/ }).click();
  await reads(page, "[role=timer]", /^(1m|5\ds)$/);

  const amount = field(page, "Pay: amount");
  await amount.fill("21");
  await page.keyboard.press("Enter");
  assert.match(await amount.evaluate((input: HTMLInputElement) => input.validationMessage), /from 1 to 20/);
  await amount.fill("1");
  page.heard.length = 0;
  await server.kill();
  await server.start();
  await eventually(() => page.heard.some((message) => message.includes(code)));
  await page.waitForTimeout(100);
  await page.keyboard.type("2");
  await page.keyboard.press("Enter");
  await reads(page, ".own .last", "Pay 12");

  await button(page, "Top up").click();
  await field(page, "Top up by").fill("5");
  await page.keyboard.press("Enter");
  await button(page, "+5 after this round").waitFor();
  await rival.tables.move(await tableOf(rival, code, ({ moves }) => moves.length), "stop");
  await reads(page, ".own .stack", "26");
  await fitsScreen(page);
  await button(page, "Lobby").click();
  await holds(page, "chips", "75");
});

test("a sealed bid stays sealed, and the highest buys the lot", async (t) => {
  const server = await serve(t, { game: "content/lanternfair" });
  const pages = [await visit(await device(t, PHONE), server.url), await visit(await device(t), server.url)];
  const [low, high] = pages;
  assert.equal(await tab(low, "Tables").count(), 0);
  for (const player of ["1", "2"])
    server.operate("grant", player, "tickets=500", "chestnutCart=1", "--key", `stake-${player}`);
  await tab(low, "Tables").click();
  await reads(low, ".venue .description", /highest bidder pays.*A tie goes.*binds you, even if you leave/);
  await sitDown(low, 480, "Open a table");
  await sitDown(high, 490, /^Join ./);

  await field(low, "Bid: amount").fill("317");
  await field(high, "Bid: amount").fill("45");
  await button(low, "Bid 317").click();
  await reads(low, ".own .last", "Bid 317");
  await reads(high, ".seat:not(.own) .last", "Has moved");
  await high.keyboard.type("1");
  await button(high, "Bid 451").dblclick();
  await reads(low, ".results p", /Seat 2\W* paid 451\W*tickets.*got 1\W*Curio\b/i);
  assert.doesNotMatch(await high.locator(".room").innerText(), /\b317\b/);
  assert(low.heard.join().includes('"317"') && !high.heard.join().includes('"317"'));
  assert.equal(high.sent.filter(({ op }) => op === "move").length, 1);

  for (const page of pages) await button(page, "Leave").click();
  // Granted tickets stay out of view until some are earned, and the gates give three.
  for (const page of pages) await tab(page, "Fair").click();
  for (const page of pages) await button(page, "Go: Open the gates").click();
  await holds(low, "tickets", "503");
  await holds(high, "tickets", String(503 - 451));
  await holds(high, "curios", "1");
});
