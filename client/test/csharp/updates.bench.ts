// Times both SDKs on the same recorded updates: node --import tsx --test test/csharp/updates.bench.ts

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { applyView } from "../../src/entries.js";
import { counterAt } from "../../src/estimate.js";
import { formatBalance } from "../../src/index.js";
import { NOBODY } from "../../src/store.js";
import { open, scratch, serve } from "../rig.js";
import { dotnet, program } from "./dotnet.js";

const ROUNDS = 3;

/** The CPU time of one call, over 0.7 s of them that follow as much warming up. */
function microseconds(action: () => void): number {
  const used = () => process.cpuUsage().user + process.cpuUsage().system;
  let each = 0;
  for (let round = 0; round < 2; round++) {
    const start = used();
    let calls = 0;
    for (let batch = 1; used() - start < 700_000; batch = Math.ceil(batch * 1.2)) {
      for (let i = 0; i < batch; i++) action();
      calls += batch;
    }
    each = (used() - start) / calls;
  }
  return each;
}

function inTypeScript([first, ...later]: string[]) {
  let scene = NOBODY;
  const apply = (text: string) => {
    scene = applyView(scene, JSON.parse(text).view);
  };
  const whole = microseconds(() => apply(first));
  const update = microseconds(() => later.forEach(apply)) / later.length;
  const { id, at } = [...scene.entries.values()].sort((a, b) => Number(a.rate) - Number(b.rate)).at(-1);
  return { whole, update, counter: microseconds(() => formatBalance(counterAt(scene, id, at + 12_345))) };
}

const everyItem = Array.from({ length: 2000 }, (_, n) => `thing${n}=3`);

for (const [game, click, gifts] of [
  ["content/minerloop", "mine", ["miner=7"]],
  ["engine/core/testdata/hoard", "dig", ["gold=1"]],
  ["engine/core/testdata/hoard", "dig", everyItem],
] as const) {
  test(`${game} with ${gifts.length} gifts`, async (t) => {
    const server = await serve(t, { game });
    const first = open(t, server).game;
    await first.ready();
    for (let from = 0; from < gifts.length; from += 50) {
      server.operate("grant", "1", ...gifts.slice(from, from + 50), `--key=${from}`, "--perishable");
    }
    await first.act(click);
    const tab = open(t, server, { token: first.token });
    for (let n = 0; n < 50; n++) await tab.game.act(click);
    const updates = tab.heard.filter(({ type }) => type === "update").map((update) => JSON.stringify(update));
    const file = join(scratch(t), "updates");
    writeFileSync(file, updates.join("\n"));
    await server.kill();
    console.log(
      `${tab.game.getSnapshot().ids.length} entries in view, in updates of these bytes: ${updates.map(({ length }) => length)}`,
    );
    const rounds = Array.from({ length: ROUNDS }, () => ({
      typeScript: inTypeScript(updates),
      cSharp: JSON.parse(dotnet([program, "measure", file])),
    }));
    for (const sdk of ["typeScript", "cSharp"]) {
      for (const figure of Object.keys(rounds[0][sdk])) {
        const sorted = rounds.map((round) => round[sdk][figure]).sort((a, b) => a - b);
        console.log(sdk, figure, sorted.map((each) => each.toPrecision(3)).join(" "));
      }
    }
  });
}
