// A game in other languages: the choice, plurals and numbers, right to left, and that no word is left out.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { contentc, serve, serveDesigner } from "../test/rig.js";
import { accessible, button, device, fitsScreen, holds, PHONE, reads, tab } from "./browser.js";
import { draft, NO_ORIGIN, portal } from "./portal.js";

/** Copies a game, and gives a function that fills in one of its languages. */
function translatable(t: TestContext, game: string) {
  const { folder } = draft(t, game);
  const fill = (code: string, translate: (text: string) => string | undefined) => {
    contentc("translate", folder, code);
    const file = join(folder, "languages", `${code}.po`);
    const entry = (_: string, id: string) => `msgid ${id}\nmsgstr ${JSON.stringify(translate(JSON.parse(id)) ?? "")}`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/^msgid (".+")\nmsgstr ".*"/gm, entry));
  };
  return { folder, fill };
}

async function open(t: TestContext, url: string, options: Parameters<typeof device>[1]) {
  const page = await (await device(t, { reducedMotion: "reduce", ...options })).newPage();
  const heard: string[] = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(String(payload))));
  page.on("response", async (response) => response.url().endsWith(".json") && heard.push(await response.text()));
  await page.goto(url);
  return Object.assign(page, { heard });
}

const POLISH: Record<string, string> = {
  Iron: "Żelazo",
  Options: "Opcje",
  "secret rune": "secret runa",
  "secret cellar": "secret piwnica",
  "**{heat}** [degree|degrees] of *heat*, <b>2*3*4</b>": "{heat} [stopień|few:stopnie|many:stopni|stopnia]",
};

test("the browser's language is taken, with its plurals and numbers, until the player chooses another", async (t) => {
  const { folder, fill } = translatable(t, "client/e2e/games/forge");
  fill("pl", (text) => POLISH[text]);
  const page = await open(t, await serveDesigner(t, folder), { locale: "pl-PL" });
  await reads(page, ".resources .name", "Żelazo|Heat");
  await holds(page, "iron", "1234");
  for (const expected of ["1 stopień", "2 stopnie", "3 stopnie", "4 stopnie", "5 stopni"]) {
    await page.locator(".orb").click();
    await reads(page, ".main .description", expected);
  }
  assert.doesNotMatch(page.heard.join(), /secret/);

  fill("pl", (text) => (text === "Heat" ? "Żar" : POLISH[text]));
  await reads(page, ".resources .name", "Żelazo|Żar");
  await tab(page, "Store").click();
  await button(page, "Opcje").click();
  await page.getByRole("combobox", { name: "Language" }).selectOption({ label: "English" });
  await page.getByRole("heading", { name: "Options" }).waitFor();
  await accessible(page);
  await button(page, "Done").click();
  await reads(page, "[role=tab][aria-selected=true]", /Store/);
  await page.reload();
  await reads(page, ".resources .name", "Iron|Heat");
  await holds(page, "iron", "1,229");
});

/** The words on the screen and in labels that have a Latin letter. */
function latinWords(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = [...document.body.querySelectorAll("*")].filter((element) => element.checkVisibility());
    const texts = shown.flatMap((element) =>
      [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")),
    );
    const labels = shown.flatMap((element) =>
      ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)),
    );
    const text = [document.title, ...texts, ...labels].join(" ");
    // A language goes by its own name, and a table by its code.
    return [...new Set(text.replace(/English|Deutsch|\b[A-Z\d]{5}\b/g, "").match(/[A-Za-z]{2,}/g))];
  });
}

/** Turns each Latin letter outside a placeholder into a Hebrew one. */
const hebrew = (text: string) =>
  text.replace(/\{[^}]*\}|[a-z]/gi, (part) =>
    part[1] ? part : String.fromCharCode(0x5d0 + (part.charCodeAt(0) % 27)),
  );

for (const game of ["client/e2e/games/workshop", "content/holdem"]) {
  test(`no word of ${game} is left out of a translation, and it runs right to left`, async (t) => {
    const { folder, fill } = translatable(t, game);
    fill("he", (text) => hebrew(text).replace("|", "|two:ב|"));
    contentc("translate", folder, "he", "--check");
    const page = await open(t, (await serve(t, { game: folder })).url, { ...PHONE, locale: "he" });
    await page.locator('html[dir="rtl"] .board').waitFor();
    if (game.endsWith("holdem")) await page.locator('[role=tab][data-tab="tables"]').waitFor();
    const check = async () => {
      await page.waitForTimeout(500);
      assert.deepEqual(await latinWords(page), []);
      await fitsScreen(page);
    };
    const tabs = await page.getByRole("tab").all();
    assert((await tabs[0].boundingBox()).x > (await tabs[1].boundingBox()).x);
    await tabs[0].press("ArrowLeft");
    assert.equal(await tabs[1].getAttribute("aria-selected"), "true");
    for (const each of tabs) {
      await each.click();
      await check();
    }
    await accessible(page);
    for (const opener of [".counter", ".who", ".masthead > :last-child"]) {
      await page.locator(opener).first().click();
      await check();
      await page.keyboard.press("Escape");
    }
    if (!game.endsWith("holdem")) return;
    await page.locator(".venue .primary").first().click();
    await page.locator(".seat.own").waitFor();
    await check();
  });
}

test("an export has its words, pictures and style in a frame without an origin", async (t) => {
  const site = await portal(t);
  const url = site.framed(site.upload(draft(t, "content/holdem").export()), NO_ORIGIN);
  const game = (await open(t, url, { locale: "de-AT" })).frameLocator("iframe");
  await game.getByRole("button", { name: "Fahrkarte lochen" }).click();
  await game.getByRole("button", { name: "Spielstand", exact: true }).waitFor();
  await game.getByText("+0,3\u00a0\u2068Fahrgeld").waitFor();
  assert(await game.locator(".orb img").evaluate((image: HTMLImageElement) => image.decode().then(() => true)));
  assert.match(await game.locator(".orb").evaluate((orb) => getComputedStyle(orb).boxShadow), /inset/);
});
