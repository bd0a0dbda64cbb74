// Chromium, and what a player does in it. A test fails on any error of its pages, and any breach of their policy.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
assert(executablePath, "Put chromium on the PATH, or name it in CHROMIUM.");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const PATIENCE = 20_000;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A device, with storage of its own. `expected` is a breach of policy that the test is after. */
export async function device(
  t: TestContext,
  options: BrowserContextOptions = {},
  expected?: RegExp,
): Promise<BrowserContext> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const errors: string[] = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on(
    "console",
    (line) => /Content Security|Trusted/.test(line.text()) && !expected?.test(line.text()) && errors.push(line.text()),
  );
  t.after(() => context.close());
  t.after(() => assert.deepEqual(errors, []));
  return context;
}

/** Opens a tab, and notes the messages that it sends and hears. */
export async function visit(context: BrowserContext, url: string) {
  const page = await context.newPage();
  const sent: { type: string; op?: string; targets?: string[] }[] = [];
  const heard: string[] = [];
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => sent.push(JSON.parse(String(payload))));
    socket.on("framereceived", ({ payload }) => heard.push(String(payload)));
  });
  await page.goto(url);
  await status(page, "Online");
  return Object.assign(page, { sent, heard });
}

export const status = (page: Page, text: string) => page.getByRole("status").getByText(text).waitFor();
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const inDialog = (page: Page, name: string) =>
  page.locator("dialog[open]").getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole("tab", { name });
export const card = (page: Page, id: string) => page.locator(`[data-entry="${id}"]`);

/** Waits until an element reads as expected. */
export async function reads(page: Page, selector: string, expected: string | RegExp): Promise<void> {
  const fits = (text: string) => (typeof expected === "string" ? text === expected : expected.test(text));
  let text = "";
  for (const end = performance.now() + PATIENCE; performance.now() < end; await sleep(20)) {
    text = (await page.locator(selector).allTextContents()).join("|");
    if (fits(text)) return;
  }
  assert.fail(`${selector} reads "${text}", and should read ${expected}`);
}

/** Waits for a balance, a count or a level. */
export function holds(page: Page, id: string, expected: string | RegExp): Promise<void> {
  return reads(page, `[data-entry="${id}"] :is(.balance, .count)`, expected);
}

export async function fitsScreen(page: Page): Promise<void> {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert(width <= (page.viewportSize()?.width ?? 0), `the page is ${width} wide`);
}

/** What axe-core finds against WCAG 2.2 AA on the screen as it stands. */
export async function barriers(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  // Colours are not judged halfway through a fade.
  await page.evaluate("Promise.allSettled(document.getAnimations().map(({ finished }) => finished))");
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = JSON.stringify({ runOnly, preload: false, resultTypes: ["violations"] });
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  // A card's button has its label in its name. The countdown under that is its description, so the name holds still.
  return found.filter((text) => !text.startsWith('label-content-name-mismatch: <button class="offer"'));
}

export async function accessible(page: Page): Promise<void> {
  assert.deepEqual(await barriers(page), []);
}
