import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { serve } from "../test/rig.js";
import { button, device, fitsScreen, holds, inDialog, PHONE, reads, status, visit } from "./browser.js";

const game = "client/e2e/games/workshop";
const NAME = "<b>Zoë</b>";
const PASSWORD = "correct horse";

async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name: /^Account:/ }).click();
  await inDialog(page, name).click();
}

async function answer(page: Page, answers: Record<string, string>): Promise<void> {
  // A dialog that has closed stays in the page for a moment, with its fields.
  const form = page.locator("dialog[open]");
  for (const [label, text] of Object.entries(answers)) await form.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function downloaded(page: Page, press: () => Promise<void>): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press()]);
  return readFile(await file.path(), "utf8");
}

async function buySheds(page: Page, count: number): Promise<void> {
  for (let n = 0; n < count; n++) await button(page, "Buy: Shed").click();
  await holds(page, "shed", `${count} / 150`);
}

/** Gives the recovery codes. */
async function register(page: Page): Promise<string[]> {
  await choose(page, "Create an account");
  await answer(page, { Name: NAME, Password: "password1" });
  await reads(page, ".ask .trouble", "That password is too easy to guess.");
  await answer(page, { Password: PASSWORD });
  const codes = await downloaded(page, () => inDialog(page, "Save as a file").click());
  await inDialog(page, "I have kept them").click();
  return codes.trim().split("\n");
}

test("an account is played on two devices, and no guest is lost", async (t) => {
  const server = await serve(t, { game });
  const desk = await visit(await device(t), server.url);
  await buySheds(desk, 3);
  await register(desk);
  await reads(desk, ".who", NAME);

  const pocket = await device(t, PHONE);
  const [phone, otherTab] = [await visit(pocket, server.url), await visit(pocket, server.url)];
  await buySheds(otherTab, 1);
  await phone.bringToFront();
  await choose(phone, "Sign in");
  await answer(phone, { Name: NAME.toUpperCase(), Password: "a wrong one" });
  await reads(phone, ".ask .trouble", /do not match/);
  await answer(phone, { Password: PASSWORD });
  for (const page of [phone, otherTab]) await holds(page, "shed", "3 / 150");
  await phone.reload();
  await reads(phone, ".who", NAME);
  await fitsScreen(phone);

  await choose(phone, "Sign out");
  for (const page of [phone, otherTab]) await holds(page, "shed", "1 / 150");
  await reads(otherTab, ".who", "Guest");
  await status(desk, "Online");
});

test("a device is signed out from another, and a code gets it back in", async (t) => {
  const server = await serve(t, { game });
  const [desk, laptop] = [await visit(await device(t), server.url), await visit(await device(t), server.url)];
  await buySheds(desk, 2);
  const [code = ""] = await register(desk);
  await choose(laptop, "Sign in");
  await answer(laptop, { Name: NAME, Password: PASSWORD });
  await holds(laptop, "shed", "2 / 150");

  await button(desk, `Account: ${NAME}`).click();
  await desk.getByRole("button", { name: /^Sign out Chrome/ }).click();
  await reads(desk, ".account small", "This device");
  await reads(laptop, ".notice p", /^This device has been signed out/);
  await button(laptop, "Sign in").click();
  await inDialog(laptop, "I forgot my password").click();
  await answer(laptop, { Name: NAME, "Recovery code": code.toLowerCase(), "New password": "battery staple" });
  await status(laptop, "Online");
  await reads(desk, ".notice p", /^This device has been signed out/);

  await choose(laptop, "Change password");
  await answer(laptop, { Password: "battery staple", "New password": PASSWORD });
  await inDialog(laptop, "I have kept them").click();
  await button(laptop, "Buy: Shed").click();
  await holds(laptop, "shed", "3 / 150");
});

test("a player downloads their data, and deletes it", async (t) => {
  const page = await visit(await device(t), (await serve(t, { game })).url);
  await buySheds(page, 1);
  await register(page);
  const data = JSON.parse(await downloaded(page, () => choose(page, "Download")));
  assert.deepEqual([data.account.name, data.history.at(-1).what], [NAME, "buy shed"]);
  await inDialog(page, "Delete").click();
  await answer(page, { Password: PASSWORD });
  await reads(page, ".who", "Guest");
  await buySheds(page, 1);
});

test("a form that was opened for one player does not act on the next", async (t) => {
  const server = await serve(t, { game });
  const [home, away] = [await visit(await device(t), server.url), await visit(await device(t), server.url)];
  await register(away);
  await buySheds(home, 2);
  const otherTab = await visit(home.context(), server.url);
  // A tab that was frozen hears of nothing.
  const frozen = await home.context().newPage();
  await frozen.addInitScript(`addEventListener("storage", (event) => event.stopImmediatePropagation())`);
  await choose(home, "Sign in");
  await answer(home, { Name: NAME, Password: PASSWORD });
  await reads(otherTab, ".who", NAME);
  await frozen.goto(server.url);
  for (const page of [otherTab, frozen]) await choose(page, "Delete");
  await frozen.getByLabel("Password").fill("anything");
  const form = await frozen.locator("dialog form").elementHandle();

  await choose(home, "Sign out");
  await otherTab.locator("dialog").waitFor({ state: "detached" });
  await form?.evaluate((sheet: HTMLFormElement) => sheet.isConnected && sheet.requestSubmit());
  for (const page of [home, otherTab, frozen]) await holds(page, "shed", "2 / 150");
  await button(frozen, "Buy: Shed").click();
  await holds(home, "shed", "3 / 150");
});

test("a name with an @ is said to be hidden, and can be changed", async (t) => {
  const page = await visit(await device(t), (await serve(t, { game })).url);
  await choose(page, "Create an account");
  await answer(page, { Name: "zoe@example.com", Password: PASSWORD });
  await inDialog(page, "I have kept them").click();
  await button(page, "Account: zoe@example.com").click();
  await reads(page, ".account", /Other players see you as Player #1/);
  await inDialog(page, "Change name").click();
  await answer(page, { "New name": "Zoë", Password: PASSWORD });
  await button(page, "Account: Zoë").click();
  await reads(page, ".account p", "Signed in as Zoë. Recovery codes left: 8.");
});

test("when the answer to a password change is lost, the page says how to go on", async (t) => {
  const page = await visit(await device(t), (await serve(t, { game })).url);
  await buySheds(page, 1);
  await register(page);
  await page.route("**/account/password", (route) => route.fetch().then(() => route.abort()));
  await choose(page, "Change password");
  await answer(page, { Password: PASSWORD, "New password": "battery staple" });
  await reads(page, ".ask .trouble", /may have changed.*sign in with the new one/);
  await inDialog(page, "Cancel").click();
  await button(page, "Account: Signed out").click();
  await reads(page, "dialog .trouble", /^This device is not signed in/);
  await inDialog(page, "Sign in").click();
  await answer(page, { Name: NAME, Password: "battery staple" });
  await status(page, "Online");
  await holds(page, "shed", "1 / 150");
});

/** Does what Safari does after a week without a visit. */
async function loseStorage(page: Page): Promise<void> {
  const home = page.url();
  await page.goto(new URL("healthz", home).href);
  await page.evaluate(() => localStorage.clear());
  await page.goto(home);
  await status(page, "Online");
}

async function cookieIsSet(page: Page, count = 1): Promise<void> {
  while ((await page.context().cookies()).length !== count) await page.waitForTimeout(20);
}

test("a guest outlives the loss of script storage, until they register", { timeout: 120_000 }, async (t) => {
  const page = await visit(await device(t), (await serve(t, { game })).url);
  await buySheds(page, 2);
  await cookieIsSet(page);
  assert.equal(await page.evaluate(() => document.cookie), "");
  await loseStorage(page);
  await holds(page, "shed", "2 / 150");

  await register(page);
  await cookieIsSet(page, 0);
  await loseStorage(page);
  await buySheds(page, 1);
});

test("a WebView whose localStorage is null keeps its guest", { timeout: 120_000 }, async (t) => {
  const context = await device(t);
  await context.addInitScript(
    'for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { value: null })',
  );
  const page = await visit(context, (await serve(t, { game })).url);
  await buySheds(page, 2);
  await page.locator(".notice").waitFor({ state: "hidden" });
  await page.reload();
  await holds(page, "shed", "2 / 150");
});

test("a start on the wrong database costs no guest, even one who has only the cookie", {
  timeout: 120_000,
}, async (t) => {
  const server = await serve(t, { game });
  const page = await visit(await device(t), server.url);
  await buySheds(page, 2);
  await cookieIsSet(page);
  await server.kill();
  await server.start("other.db");
  await loseStorage(page);
  await buySheds(page, 1);
  await cookieIsSet(page, 2);
  await server.kill();
  await server.start();
  await holds(page, "shed", "2 / 150");
});
