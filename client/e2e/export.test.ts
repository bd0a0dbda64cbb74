// Exported games in Chromium. others/play.test.ts has Firefox and WebKit.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { type BrowserContext, chromium, type Page } from "playwright-core";
import { root, scratch, serve } from "../test/rig.js";
import {
  accessible,
  button,
  device,
  executablePath,
  fitsScreen,
  holds,
  inDialog,
  PHONE,
  reads,
  status,
} from "./browser.js";
import { draft, NO_ORIGIN, portal } from "./portal.js";

const WORKSHOP = "client/e2e/games/workshop";
const DAY = 86_400_000;

/** Writes ever smaller values to another database, until none fits. */
const FILL_STORAGE = `(async () => {
  const request = indexedDB.open("another game");
  request.onupgradeneeded = () => request.result.createObjectStore("junk", { autoIncrement: true });
  await new Promise((resolve) => (request.onsuccess = resolve));
  for (let size = 65536; size >= 16; ) {
    const transaction = request.result.transaction("junk", "readwrite");
    transaction.objectStore("junk").add(crypto.getRandomValues(new Uint8Array(size)));
    const { type } = await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    if (type === "abort") size /= 4;
  }
})()`;

/** A device that is no private window. Those cannot install a game, and store nothing for a frame from another site. */
async function profile(t: TestContext, folder: string, options = {}): Promise<BrowserContext> {
  // Debian's Chromium denies such frames storage in every window, and Chrome does not.
  mkdirSync(join(folder, "Default"), { recursive: true });
  writeFileSync(join(folder, "Default/Preferences"), JSON.stringify({ profile: { cookie_controls_mode: 0 } }));
  const args = ["--disable-gpu", "--disable-quic"];
  const context = await chromium.launchPersistentContext(folder, { executablePath, args, ...options });
  t.after(() => context.close());
  return context;
}

/** Opens a tab, and gives the game's frame. That has all that the helpers use of a page. */
async function play(context: BrowserContext, url: string, badge = "Saved") {
  const tab = await context.newPage();
  await tab.goto(url);
  const game = Object.assign(tab.frames().at(-1) as unknown as Page, { tab });
  await status(game, badge);
  return game;
}

async function chop(game: Page, expected: string): Promise<void> {
  await button(game, "Chop").click();
  await holds(game, "wood", expected);
}

async function saveAsText(game: Page): Promise<string> {
  await button(game, "Save").click();
  await game.getByText("Copy or paste a save").click();
  await inDialog(game, "Show my save").click();
  await game.waitForFunction(() => document.querySelector("textarea")?.value);
  const text = await game.getByRole("textbox").inputValue();
  await inDialog(game, "Done").click();
  return text;
}

async function loadFile(game: Page, buffer: Buffer): Promise<void> {
  await game.locator("input[type=file]").setInputFiles({ name: "save.txt", mimeType: "text/plain", buffer });
  await inDialog(game, "Load").click();
}

test("an exported game", async (t) => {
  const site = await portal(t);
  const workshop = draft(t, WORKSHOP);
  const exported = workshop.export();
  const url = site.upload(exported);
  const profiles = scratch(t);

  await t.test("is under 3 MB in gzip", () => {
    const files = readdirSync(exported, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
    assert(size < 3e6, `it has ${size} bytes`);
  });

  await t.test("counts each click once in two of a portal's tabs, and keeps what a killed tab showed", async (t) => {
    const context = await profile(t, join(profiles, "tabs"));
    const [one, two] = await Promise.all([play(context, site.framed(url)), play(context, site.framed(url))]);
    const clicks = async (game: Page) => {
      for (let n = 0; n < 20; n++) await button(game, "Chop").dispatchEvent("click");
    };
    await Promise.all([clicks(one), clicks(two)]);
    await holds(one, "wood", "5,040");
    await holds(two, "wood", "5,040");
    await one.tab.close();
    await chop(two, "5,041");
    const crashed = two.tab.waitForEvent("crash");
    (await context.newCDPSession(two.tab)).send("Page.crash").catch(() => {});
    await crashed;
    await holds(await play(context, site.framed(url)), "wood", "5,041");
  });

  await t.test("plays offline after one visit, and can be installed", async (t) => {
    const context = await profile(t, join(profiles, "phone"), PHONE);
    const game = await play(context, url);
    await chop(game, "5,001");
    await game.waitForFunction(() => navigator.serviceWorker.controller);
    const tools = await context.newCDPSession(game.tab);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors, []);
    const { errors, manifest } = await tools.send("Page.getAppManifest");
    assert.deepEqual([errors, manifest.name, manifest.startUrl], [[], "Workshop", url]);
    await game.tab.close();
    site.down = true;
    t.after(() => Object.assign(site, { down: false }));
    const offline = await play(context, `${url}?from=home`);
    await chop(offline, "5,002");
    const range = 'fetch("index.html", { headers: { Range: "bytes=2-8" } }).then((part) => part.text())';
    assert.equal(await offline.evaluate(range), "doctype");
    await button(offline, "Save").click();
    await fitsScreen(offline.tab);
    await accessible(offline.tab);
  });

  await t.test("moves to another device by a file, and refuses a damaged one", async (t) => {
    const first = await play(await profile(t, join(profiles, "first")), site.framed(url));
    await chop(first, "5,001");
    await button(first, "Save").click();
    const [download] = await Promise.all([first.tab.waitForEvent("download"), inDialog(first, "Download").click()]);
    const path = await download.path();
    const file = readFileSync(path);
    const server = await serve(t, { game: WORKSHOP });
    assert.throws(() => server.operate("import", path), /JSON/);

    const context = await device(t);
    const [game, other] = [await play(context, url), await play(context, url)];
    await chop(game, "5,001");
    await chop(game, "5,002");
    await button(game, "Save").click();
    await loadFile(game, file.subarray(0, -20));
    await reads(game, "dialog .trouble", /damaged/);
    await loadFile(game, Buffer.from("{}"));
    await reads(game, "dialog .trouble", /not a saved game/);
    await holds(other, "wood", "5,002");
    await loadFile(game, Buffer.from(`\ufeff${String(file).replace(/.{70}/g, "$&\r\n")}`, "utf16le"));
    await holds(game, "wood", "5,001");
    await holds(other, "wood", "5,001");
    await chop(other, "5,002");

    await button(game, "Save").click();
    await inDialog(game, "Start over").click();
    await inDialog(game, "Start over").last().click();
    await holds(other, "wood", "5,000");
    await chop(game, "5,001");
  });

  await t.test("says so if storage is blocked, and saves as text", async (t) => {
    const context = await device(t);
    const game = await play(context, site.framed(url, NO_ORIGIN), "Not saving");
    await reads(game, ".notice p", /not storing anything/);
    await chop(game, "5,001");
    const text = await saveAsText(game);
    // This frame has an origin, but a private window denies it storage.
    const next = await play(context, site.framed(url), "Not saving");
    await holds(next, "wood", "5,000");
    await button(next, "Your save").click();
    await next.getByText("Copy or paste a save").click();
    await next.getByRole("textbox").fill(text);
    await inDialog(next, "Load this text").click();
    await inDialog(next, "Load").click();
    await holds(next, "wood", "5,001");
  });

  await t.test("plays from a file, and again after the page was put away", async (t) => {
    const game = await play(await device(t), pathToFileURL(join(exported, "index.html")).href);
    await chop(game, "5,001");
    await game.evaluate('dispatchEvent(new Event("pagehide"))');
    await chop(game, "5,002");
  });

  await t.test("shows nothing that a full storage has not taken, and goes on when there is room", async (t) => {
    const context = await device(t, { serviceWorkers: "block" });
    const tools = await context.newCDPSession(await context.newPage());
    const { origin } = new URL(url);
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2e6 });
    const first = await play(context, url);
    await chop(first, "5,001");
    await first.evaluate(FILL_STORAGE);
    await button(first, "Chop").click();
    await reads(first, ".notice p", /storage is full/);
    await holds(first, "wood", "5,001");
    assert.match(await saveAsText(first), /^TicklessSave:/);
    const second = await play(context, url, "Not saving");
    await tools.send("Storage.overrideQuotaForOrigin", { origin });
    await holds(first, "wood", "5,002");
    await holds(second, "wood", "5,002");
    await status(first, "Saved");
  });

  await t.test("has an absence worked out, and goes on after the clock is set back", async (t) => {
    const context = await device(t);
    const game = await play(context, url);
    await button(game, "Buy: Saw").click();
    await holds(game, "saw", /^1\b/);
    await game.tab.close();
    const later = await play(context, site.upload(exported, { ahead: 200 * DAY }));
    await reads(later, "dialog h2", "While you were away");
    await holds(later, "planks", /^50\b/);
    await holds(later, "wood", "0");
    await later.tab.close();
    const back = await play(context, url);
    await button(back, "Reset…: Retire").click();
    await inDialog(back, "Retire").click();
    await holds(back, "planks", /^0\b/);
    await back.getByRole("button", { name: /: Carve$/ }).click();
    await holds(back, "planks", /^7\b/);
  });

  await t.test("keeps its saves through new uploads, and apart from another game with its id", async (t) => {
    const context = await device(t);
    const old = await play(context, site.upload(exported, { name: "home" }));
    await chop(old, "5,001");
    const stranger = await play(context, site.upload(draft(t, WORKSHOP).export()));
    await holds(stranger, "wood", "5,000");

    // The player misses the upload that declares the rename.
    const migration = 'migrations: [{name: "double", scales: timber: 2}]\n';
    workshop.edit((text) => `${text.replaceAll("wood", "timber")}${migration}renames: wood: "timber"\n`);
    workshop.export();
    workshop.edit((text) => text.replace('renames: wood: "timber"', ""));
    const renewed = await play(context, site.upload(workshop.export(), { name: "home" }));
    await holds(renewed, "timber", "10,002");
    await reads(old, ".notice p", /Another version/);
    await button(old, "Reload").click();
    await holds(old, "timber", "10,002");
    await chop(stranger, "5,001");

    // Without its record, a game still finds the save that its address had.
    rmSync(join(workshop.folder, "export.json"));
    await holds(await play(context, site.upload(workshop.export(), { name: "home" })), "timber", "10,002");
  });
});

test("the manual's front end is exported as it is", async (t) => {
  const folder = join(scratch(t), "front");
  mkdirSync(folder);
  const contents = /```ts\n(.*?)```/s.exec(readFileSync(join(root, "docs/sdk.md"), "utf8"))?.[1] ?? "";
  const alias = { "@tickless/client": join(root, "client/src/index.ts") };
  const stdin = { contents, loader: "ts" as const, resolveDir: root };
  buildSync({ stdin, alias, bundle: true, format: "esm", outfile: join(folder, "main.js") });
  writeFileSync(join(folder, "index.html"), '<!doctype html><script type="module" src="main.js"></script>');
  const site = await portal(t);
  const page = await (await device(t)).newPage();
  await page.goto(site.upload(draft(t, "content/minerloop").export("--page", folder)));
  await button(page, "Mine").click();
  await reads(page, "h1", "1 ore");
  await page.reload();
  await reads(page, "h1", "1 ore");
});

test("a long absence shows its progress, and the page answers meanwhile", async (t) => {
  const site = await portal(t);
  const exported = draft(t, "client/e2e/games/tides").export();
  const context = await device(t);
  await (await play(context, site.upload(exported))).tab.close();
  const game = await play(context, site.upload(exported, { ahead: 30 * DAY }), "Catching up");
  await game.waitForFunction(() => (document.querySelector<HTMLProgressElement>(".notice progress")?.value ?? 0) > 0);
  await button(game, "Save").click();
  await reads(game, "dialog h2", "Your save");
  await status(game, "Catching up");
  await reads(game, "h1", "Tides");
});
