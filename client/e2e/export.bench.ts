// Times each shipped game as an export: its first visit, and the return after a month.
// The month follows some hours of play by a bot that tries everything.
// GAMES lists other folders to time, and ACT names the only action that the bot may use.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { root } from "../test/rig.js";
import { device } from "./browser.js";
import { draft, portal } from "./portal.js";

const HOUR = 3_600_000;
const VISITS = 8;
const shipped = readdirSync(join(root, "content")).filter((name) =>
  existsSync(join(root, "content", name, "game.cue")),
);

/** Notes when the badge first says each thing, when the engine was ready, and the page's longest task. */
const WATCH = `window.times = { longest: 0 };
  new MutationObserver(() => (times[document.querySelector(".link")?.textContent] ??= performance.now()))
    .observe(document, { subtree: true, childList: true });
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) if (task.startTime > times.ready) times.longest = Math.max(times.longest, task.duration);
  }).observe({ type: "longtask" });
  addEventListener("DOMContentLoaded", () => window.ticklessExported?.ready().then(() => (times.ready = performance.now())));`;

/** Opens a second connection, and tries all that is in view but resets, a few times over. */
const BOT = `new Promise((resolve) => {
  const socket = new ticklessExported.Socket();
  const send = (message) => socket.send(JSON.stringify(message));
  const known = {};
  let rounds = 6, now = 0;
  socket.addEventListener("open", () => send({ type: "hello", token: "", watch: true }));
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    now = message.now ?? now;
    Object.assign(known, message.view?.about);
    if (message.type === "welcome") send({ type: "sync" });
    if (message.type !== "state") return;
    if (rounds-- === 0) return resolve();
    for (const [target, { ops = [], resets, bulk }] of Object.entries(known)) {
      const op = ops.find((op) => op === "act" || op === "buy");
      const stamp = now.toString(16).padStart(12, "0");
      const id = stamp.slice(0, 8) + "-" + stamp.slice(8) + "-7" + crypto.randomUUID().slice(15);
      if (op && !resets && [target, ""].includes(${JSON.stringify(process.env.ACT ?? "")})) send({ type: "command", id, op, target, ...(bulk && { count: "max" }) });
    }
    send({ type: "sync" });
  });
})`;

async function open(page: Page, url: string): Promise<Record<string, number>> {
  await page.goto(url);
  await page.waitForFunction("times.Saved", undefined, { timeout: 120_000, polling: 200 });
  return page.evaluate("times");
}

for (const game of process.env.GAMES?.split(",") ?? shipped.map((name) => `content/${name}`)) {
  test(game, async (t) => {
    const site = await portal(t);
    const exported = draft(t, game).export();
    const page = await (await device(t, { serviceWorkers: "block" })).newPage();
    await page.addInitScript(WATCH);
    const first = await open(page, site.upload(exported));
    for (let visit = 1; visit <= VISITS; visit++) {
      await page.evaluate(BOT);
      await open(page, site.upload(exported, { ahead: visit * HOUR }));
    }
    const back = await open(page, site.upload(exported, { ahead: (VISITS + 30 * 24) * HOUR }));
    const figures = { "first visit": first.Saved, month: back.Saved - back.ready, "longest task": back.longest };
    console.log(
      game,
      Object.entries(figures)
        .map(([name, ms]) => `${name} ${Math.round(ms)} ms`)
        .join(", "),
    );
  });
}
