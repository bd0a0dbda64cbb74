import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { eventually, serve } from "../test/rig.js";
import { button, card, device, fitsScreen, holds, PHONE, reads, tab, visit } from "./browser.js";

async function play(t: TestContext, game: string, options: BrowserContextOptions = {}) {
  const server = await serve(t, { game: `client/e2e/games/${game}` });
  return visit(await device(t, options), server.url);
}

test("the shop buys 1, 10, 100 and max, and sells", async (t) => {
  const page = await play(t, "workshop");
  const lots = [
    ["1", "Buy", "10", "1"],
    ["10", "Buy 10", "100", "11"],
    ["100", "Buy 100", "1,000", "111"],
    ["Max", "Buy 39", "390", "150"],
  ];
  for (const [amount, label, price, total] of lots) {
    await page.getByRole("radio", { name: amount, exact: true }).check();
    await reads(page, '[data-entry="shed"] .price b', price);
    await button(page, `${label}: Shed`).click();
    await holds(page, "shed", `${total} / 150`);
  }
  await holds(page, "wood", "3,500");
  assert(await button(page, "Maxed: Shed").isDisabled());
  await button(page, "Sell one: Shed").click();
  await holds(page, "wood", "3,505");
  await page.getByRole("radio", { name: "100" }).check();
  await reads(page, '[data-entry="saw"] .price .short b', "10,000");
  assert(await button(page, "Buy 100: Saw").isDisabled());
});

test("what is new is announced, and what is done with is put away", async (t) => {
  const page = await play(t, "workshop");
  assert(await button(page, "Locked: Mill").isDisabled());
  assert.equal((await tab(page, "Achievements").count()) + (await card(page, "creak").count()), 0);
  await page.getByRole("radio", { name: "10", exact: true }).check();
  await button(page, "Buy 10: Shed").click();
  await reads(page, "[role=log]", /New Roof.*Achievement Landlord/);
  await button(page, "Buy: Roof").click();
  await card(page, "roof").waitFor({ state: "detached" });
  await page.locator("summary", { hasText: "Bought" }).click();
  await page.locator("summary", { hasText: "Behind the scenes" }).click();
  await card(page, "roof").waitFor();
  await card(page, "creak").waitFor();
  await reads(page, '[data-entry="grain"] b', "3");
  await tab(page, "Achievements, something new").click();
  await page.getByRole("heading", { name: "Won 1 of 1" }).waitFor();
});

test("timed actions, cooldowns, switches and settings work", async (t) => {
  const page = await play(t, "workshop");
  await button(page, "Start: Carve").click();
  await holds(page, "planks", "7");
  await button(page, "Start: Voyage").click();
  await page.waitForFunction(() => document.querySelector<HTMLProgressElement>(".running progress")?.value);
  await button(page, "Stop: Voyage").click();
  await button(page, "Start: Voyage").waitFor();
  await button(page, "Go: Pray").click();
  await reads(page, '[data-entry="pray"] .offer[aria-disabled=true] small', /^59m/);

  await button(page, "Buy: Saw").click();
  await reads(page, '[data-entry="wood"] .rate', "−1/s");
  await page.getByRole("switch", { name: "Saw", checked: true }).click();
  await reads(page, '[data-entry="wood"] .rate', "");

  await tab(page, "Controls").click();
  await page.getByRole("switch", { name: "Builder", checked: true }).click();
  await page.getByRole("switch", { name: "Builder", checked: false }).waitFor();
  const field = page.getByRole("textbox", { name: "Pace" });
  await field.fill("11");
  await field.press("Enter");
  await reads(page, ".refusal small", "Pace");
  await field.fill("4");
  await field.press("Enter");
  await page.waitForFunction(() => document.querySelector<HTMLInputElement>("[type=range]")?.value === "4");
  await page.reload();
  await tab(page, "Controls").click();
  assert.equal(await field.inputValue(), "4");
});

test("a tooltip breaks a number down", async (t) => {
  const page = await play(t, "workshop");
  await button(page, "Buy: Oil").click();
  await holds(page, "wood", "4,800");
  await button(page, "About Saw").hover();
  await reads(page, "[role=tooltip] :is(th, td)", /Each makes, per second\|6 Planks\|Base\|2\|Oil\|×3/);
  await page.keyboard.press("Escape");
  await page.getByRole("tooltip").waitFor({ state: "hidden" });
});

test("a reset says what is gained and lost, and waits for a yes", async (t) => {
  const page = await play(t, "workshop");
  await button(page, "Buy: Shed").click();
  await holds(page, "shed", "1 / 150");
  await button(page, "Reset…: Retire").click();
  await reads(page, "dialog .gains :is(.name, b)", "Wood|+10|Medals|+2");
  await reads(page, "dialog .losses :is(.name, b)", "Shed|−1");
  await page.keyboard.press("Enter");
  await button(page, "Chop").click();
  await holds(page, "wood", "4,991");
  await holds(page, "medals", "0");
  await button(page, "Reset…: Retire").click();
  await button(page, "Retire").click();
  await holds(page, "medals", "2");
  await holds(page, "shed", "");
});

test("a keyboard is enough, and reduced motion stills the page", async (t) => {
  const page = await play(t, "workshop", { reducedMotion: "reduce", viewport: { width: 900, height: 700 } });
  const reach = async (target: ReturnType<typeof button>) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert(presses < 40, "Tab never gets there");
      await page.keyboard.press("Tab");
    }
  };
  await reach(button(page, "Chop"));
  await page.keyboard.press("Space");
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await holds(page, "wood", "5,001");
  await reach(tab(page, "Shop"));
  await page.keyboard.press("ArrowRight");
  await reach(button(page, "Buy: Oil"));
  await page.keyboard.press("Enter");
  await card(page, "oil").waitFor({ state: "detached" });
  assert(await page.evaluate(() => document.activeElement?.closest("[role=tabpanel]") !== null));
});

test("options outlast a reload", async (t) => {
  const page = await play(t, "workshop", { colorScheme: "light" });
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await button(page, "Options").click();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "1.23e7" }).check();
  await page.reload();
  await holds(page, "wood", "5.00e3");
  assert.notEqual(await ground(), light);
});

test("hostile names stay text, and fit a phone", async (t) => {
  const page = await play(t, "hostile", PHONE);
  const named = (start: string) => page.getByRole("button", { name: `${start} <img src=x onerror=` });
  const harmless = async () => {
    assert.equal(await page.locator("body :is(img, script, style, [onerror])").count(), 0);
    assert.match(await page.title(), /^<\/title><img/);
    await fitsScreen(page);
  };
  await named("Tap").click();
  await named("Buy: Maker").click();
  await reads(page, "[role=log]", /First <img/);
  await named("About Maker").click();
  await reads(page, "[role=tooltip] th", /Glow <img/);
  await harmless();
  await page.keyboard.press("Escape");
  for (const name of ["Upgrades", "Controls", "Achievements", "Actions"]) {
    await tab(page, name).click();
    await page.getByRole("tabpanel").getByRole("listitem").first().waitFor();
    await harmless();
  }
  await named("Reset…: Wipe").click();
  await reads(page, "dialog .losses", /Maker <img/);
  await harmless();
  // Had the page tried, the browser would have refused.
  page.context().removeAllListeners("console");
  await assert.rejects(
    page.evaluate(() => new DOMParser().parseFromString("<b>", "text/html")),
    /TrustedHTML/,
  );
});

test("among 1,300 entries, only those on screen are asked about, and none from a hidden tab", async (t) => {
  const page = await play(t, "crowded");
  await button(page, "Sweep").click();
  await button(page, "Buy: Broom 0").click();
  await page.getByRole("radio", { name: "Max" }).check();
  await card(page, "trick649").waitFor({ state: "attached" });
  await reads(page, '[data-entry="trick0"] .offer small', /^in 16m/);
  const asked = () => new Set(page.sent.flatMap(({ targets }) => targets ?? []));
  assert(asked().size < 40 && !asked().has("trick649"), `asked about ${asked().size}`);
  assert.equal(await card(page, "heap0").count(), 0);

  // Headless Chromium never hides a tab.
  await page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })");
  await page.waitForTimeout(300);
  const state = async () => [page.sent.length, await page.locator("main").textContent()];
  const before = await state();
  await page.waitForTimeout(2000);
  assert.deepEqual(await state(), before);
  await page.evaluate("delete document.hidden");
  await card(page, "trick649").scrollIntoViewIfNeeded();
  await eventually(() => asked().has("trick649"));
});
