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
    // A game with no big button starts its actions in turn.
    const orb = await page.$(".orb");
    const buttons = orb ? [orb] : await page.$$('.offer[aria-disabled="false"]:visible');
    const clicking = await busy(async () => {
      for (let click = 1; click <= CLICKS; click++) {
        const before = acks();
        await buttons[click % buttons.length].evaluate(async (button: HTMLElement) => {
          while (button.ariaDisabled === "true") await new Promise(requestAnimationFrame);
          button.click();
        });
        await eventually(() => acks() > before);
      }
    });
    const idling = await busy(() => sleep(IDLE));
    const figures = `${opened * 1e6} ns/open ${(clicking * 1e9) / CLICKS} ns/click ${idling / (IDLE / 1000)} busy`;
    console.log(`Benchmark${basename(game)} 1 ${figures}`);
  });
}
