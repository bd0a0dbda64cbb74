// The main play-through, in the browsers that are not Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { open, serve } from "../../test/rig.js";
import { draft, NO_ORIGIN, portal } from "../portal.js";
import { type Driver, firefox, webkit } from "./drivers.js";

const PATIENCE = 30_000;
const ENTER = "\uE007";
const ESCAPE = "\uE00C";

/** A player with a real pointer and real keys. */
class Player {
  constructor(private readonly driver: Driver) {}

  async visit(url: string, { framed = false, badge = /^Online$/ } = {}): Promise<void> {
    await this.driver.open(url);
    if (framed) await this.driver.enterFrame();
    await this.driver.evaluate(`String(window.errors = [],
      addEventListener("error", (event) => errors.push(event.message)),
      addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))),
      addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective)))`);
    await this.reads(".link", badge);
  }

  /** Keeps a picture, if SCREENSHOTS names a folder. */
  async photograph(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    await sleep(1000); // A dialog fades in.
    writeFileSync(join(folder, `${name}.png`), await this.driver.screenshot(), "base64");
  }

  async metNoErrors(): Promise<void> {
    assert.equal(await this.driver.evaluate("errors.join()"), "");
  }

  async until(expression: string, expected: RegExp): Promise<string> {
    let text = "";
    for (const end = performance.now() + PATIENCE; performance.now() < end; await sleep(50)) {
      text = await this.driver.evaluate(expression);
      if (expected.test(text)) return text;
    }
    assert.fail(`${expression} is "${text}", and should be ${expected}`);
  }

  async reads(selector: string, expected: RegExp): Promise<void> {
    const all = `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
    await this.until(`${all}.map((element) => element.textContent).join("|")`, expected);
  }

  holds(id: string, expected: RegExp): Promise<void> {
    return this.reads(`[data-entry="${id}"] :is(.balance, .count)`, expected);
  }

  /** Clicks the control with that name, once it is enabled, at rest and uncovered. */
  async press(name: string): Promise<void> {
    const middle = `[...document.querySelectorAll("button:not(:disabled, [aria-disabled=true]), label")].flatMap((control) => {
      if (!(control.getAttribute("aria-label") ?? control.textContent).startsWith(${JSON.stringify(name)})) return [];
      control.scrollIntoView({ block: "center" });
      const { left, top, width, height } = control.getBoundingClientRect();
      const spot = [Math.round(left + width / 2), Math.round(top + height / 2)];
      const resting = control.lastSpot === String(spot);
      control.lastSpot = String(spot);
      return resting && control.contains(document.elementFromPoint(...spot)) ? spot : [];
    }).join()`;
    const [x, y] = (await this.until(middle, /^\d/)).split(",").map(Number);
    const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await this.driver.perform([
      { type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y, duration: 0 }, ...click] },
    ]);
  }

  async type(text: string): Promise<void> {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.driver.perform([{ type: "key", id: "keys", actions }]);
  }
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKitGTK: webkit })) {
  test(`games are played in ${name}`, { timeout: 300_000 }, async (t) => {
    const player = new Player(await launch(t));

    await t.test("the shop, a lost connection, an account and a reset", async (t) => {
      const server = await serve(t, { game: "client/e2e/games/workshop" });
      await player.visit(server.url);
      await player.press("Chop");
      await player.holds("wood", /^5,001$/);
      await player.press("10");
      await player.press("Buy 10: Shed");
      await player.holds("shed", /^10 \//);
      await player.reads("[role=log]", /Landlord/);
      await player.press("About Saw");
      await player.reads("[role=tooltip]", /2 Planks/);
      await player.type(ESCAPE);

      await server.kill();
      await player.reads(".link", /^Offline$/);
      await player.press("Chop");
      await player.reads(".notice", /1 waiting/);
      await server.start();
      await player.holds("wood", /^4,902$/);
      await player.metNoErrors();
      await player.visit(server.url);
      await player.holds("shed", /^10 \//);

      await player.press("Account: Guest");
      await player.press("Create an account");
      await player.reads("dialog[open] h2", /^Create an account$/);
      await player.type("ann");
      await player.press("Password");
      await player.type(`correct horse${ENTER}`);
      await player.press("I have kept them");
      await player.reads(".who", /^ann$/);

      await player.press("Actions");
      await player.press("Reset…: Retire");
      await player.reads("dialog .losses", /Shed/);
      await player.press("Retire");
      await player.holds("medals", /^2$/);
      await player.metNoErrors();
    });

    await t.test("an exported game in a portal's sandboxed frame", async (t) => {
      const site = await portal(t);
      const exported = draft(t, "client/e2e/games/workshop").export();
      const saving = { framed: true, badge: /^Saved$/ };
      await player.visit(site.framed(site.upload(exported)), saving);
      await player.press("Chop");
      await player.holds("wood", /^5,001$/);
      await player.press("Buy: Saw");
      await player.holds("saw", /^1\b/);
      await player.metNoErrors();

      await player.visit(site.framed(site.upload(exported, { ahead: 86_400_000 })), saving);
      await player.reads("dialog[open] h2", /^While you were away$/);
      await player.holds("wood", /^0$/);
      await player.photograph(`${name} away`);
      await player.metNoErrors();

      // A page that is left in the middle of a write must not hold up the next.
      for (let visit = 0; visit < 3; visit++) {
        await player.until('String(setInterval(() => document.querySelector(".orb").click(), 20))', /./);
        await player.visit(site.framed(site.upload(exported)), saving);
      }

      const url = site.upload(exported);
      await player.visit(site.framed(url, NO_ORIGIN), { framed: true, badge: /^Not saving$/ });
      await player.press("Chop");
      await player.holds("wood", /^5,001$/);
      await player.press("Your save");
      await player.reads("dialog[open] p", /not storing your game/);
      await player.photograph(`${name} without storage`);
      await player.metNoErrors();

      await player.visit(url, { badge: /^Saved$/ });
      await player.until("String(navigator.serviceWorker.controller?.state)", /^activated$/);
      site.down = true;
      await player.visit(url, { badge: /^Saved$/ });
      await player.metNoErrors();
    });

    await t.test("a hand of cards", async (t) => {
      const server = await serve(t, { game: "content/holdem" });
      await player.visit(server.url);
      await player.press("Tables");
      await player.press("Open a table");
      await player.reads(".seat.own", /./);
      const rival = open(t, server).game;
      await rival.ready();
      await rival.tables.join((await rival.tables.lobby())?.tables[0]?.code ?? "");
      await player.reads(".own .playing-card", /^[^|]+\|[^|]+$/);
      await player.press("Fold");
      await player.reads(".results", /won/);
      await player.metNoErrors();
    });
  });
}
