// Times the page on the games in GAMES, a list of folders, and prints as a Go benchmark does. tools/peers runs it.

import { basename, delimiter } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, serve } from "../test/rig.js";
import { device, visit } from "./browser.js";

const CLICKS = 20;
const IDLE = 2000;

for (const game of (process.env.GAMES ?? "content/minerloop").split(delimiter)) {
  test(game, async (t) => {
    const server = await serve(t, { game });
    const context = await device(t);
    await (await visit(context, server.url)).close(); // The first page of a browser also pays for starting it.
    const page = await visit(context, server.url);
    const opened = await page.evaluate(() => performance.now());

    const tools = await context.newCDPSession(page);
    await tools.send("Performance.enable");
    const busy = async (work) => {
      const read = async () =>
        (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
      const before = await read();
      await work();
      return (await read()) - before;
    };
    const acks = () => page.heard.filter((message) => message.includes('"type":"ack"')).length;
    const clicking = await busy(async () => {
      for (let click = 1; click <= CLICKS; click++) {
        await page.evaluate(() => document.querySelector<HTMLElement>(".orb").click());
        await eventually(() => acks() >= click);
      }
    });
    const idling = await busy(() => sleep(IDLE));
    const figures = `${opened * 1e6} ns/open ${(clicking * 1e9) / CLICKS} ns/click ${idling / (IDLE / 1000)} busy`;
    console.log(`Benchmark${basename(game)} 1 ${figures}`);
  });
}
