import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve, times } from "../test/rig.js";
import { button, device, fitsScreen, holds, PHONE, reads, tab, visit } from "./browser.js";

const game = "client/e2e/games/contest";

test("leaderboards rank a crowd, and keep a peak over a crash", async (t) => {
  const server = await serve(t, { game });
  // Players 1 to 15 have 11 to 25 points, and the last has a name.
  for (const points of times(15, (i: number) => 11 + i)) {
    const { game: rival } = open(t, server);
    await rival.act("score", points);
    if (points === 25) {
      await rival.account.register({ name: "Zed", password: "correct horse" });
      await rival.account.rename({ name: "<b>Zoë</b>", password: "correct horse" });
      await rival.ready();
      await assert.rejects(rival.ranks("nowhere"), /no leaderboard "nowhere"/);
      await assert.rejects(rival.ranks("huge", { top: 101 }), /from 0 to 100/);
    }
    rival.close();
    assert.equal(await rival.ranks("huge"), undefined);
  }

  const page = await visit(await device(t, PHONE), server.url);
  assert(!page.sent.some(({ type }) => type === "rank"), "a hidden board is not asked for");
  await tab(page, "Ranks").click();
  await reads(page, ".leaderboard h2", "<i>Huge</i>");
  await reads(page, ".ranks li:first-child", "1 <b>Zoë</b> 2.50e401");
  await reads(page, ".standing", "You are not on this board.");

  for (let n = 0; n < 3; n++) await page.locator(".orb").click();
  await reads(page, ".ranks .place", "1|2|3|4|5|6|7|8|9|10|14|15|16");
  await reads(page, ".ranks .you", "16 Player #16 You 3.00e400");
  await reads(page, ".standing", "You are number 16 of 16.");
  await fitsScreen(page);

  await button(page, "Debt").click();
  await reads(page, ".ranks li:first-child .score", /^[-−]25$/);
  await reads(page, ".standing", /of 16\. Ends in /);
  await button(page, "Last round").click();
  await reads(page, ".standing", /^Nobody is on this board\. Ended /);

  await button(page, "Race").click();
  await reads(page, ".ranks .you", "1 Player #16 You 1:02:03.4");

  await tab(page, "Actions").click();
  await page.getByRole("button", { name: /: Waste$/ }).click();
  await holds(page, "points", "0");
  await server.kill();
  await server.start();
  await page.reload();
  await tab(page, "Ranks").click();
  await reads(page, ".ranks .you", "16 Player #16 You 3.00e400");
});

test("a game without leaderboards has no tab for them", async (t) => {
  const server = await serve(t, { game: "content/minerloop" });
  const page = await visit(await device(t), server.url);
  await page.locator(".orb").waitFor();
  assert.equal(await tab(page, "Ranks").count(), 0);
});
