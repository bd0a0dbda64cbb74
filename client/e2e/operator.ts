// An operator at the console. With TEST_POSTGRES set, as a Go test does, they and the players use two different servers.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { serve } from "../test/rig.js";
import { button, device, inDialog } from "./browser.js";

function newDatabase(): string {
  const { TEST_POSTGRES, TEST_PSQL = "psql" } = process.env;
  if (!TEST_POSTGRES) return "";
  const name = `console_${randomUUID().slice(0, 8)}`;
  execFileSync(TEST_PSQL, [TEST_POSTGRES, "-c", `CREATE DATABASE ${name}`]);
  return String(Object.assign(new URL(TEST_POSTGRES), { pathname: name }));
}

/** Serves a game. Players connect to `server`, and `signIn` opens the console with a new key. */
export async function runGame(t: TestContext, game: string) {
  const database = newDatabase();
  const server = await serve(t, { game, database });
  const { admin } = database ? await serve(t, { game, database }) : server;
  const signIn = async (name = "tester", scope = "admin", options: BrowserContextOptions = {}) => {
    const secret = String(server.operate("key", "add", name, "--scope", scope)).trim();
    const page = await (await device(t, options)).newPage();
    await page.goto(admin);
    await page.getByLabel("Admin key").fill(secret);
    await button(page, "Sign in").click();
    await page.locator('.stage[aria-busy="false"]').waitFor();
    return page;
  };
  return { server, admin, signIn };
}

export const box = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const menu = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).click();

/** Waits until no part of the screen is loading. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector(".stage > *") && !document.querySelector('[aria-busy="true"]'),
  );
}

export async function search(page: Page, typed: string): Promise<void> {
  await page.getByRole("searchbox", { name: "Find a player" }).fill(typed);
  await page.keyboard.press("Enter");
}

/** Fills the open form by its labels, and presses its button. */
export async function submit(page: Page, verb: string, answers: Record<string, string> = {}): Promise<void> {
  const dialog = page.locator("dialog[open]");
  for (const [label, text] of Object.entries(answers)) await dialog.getByLabel(label, { exact: true }).fill(text);
  await inDialog(page, verb).click();
}
