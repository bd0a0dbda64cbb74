// Runs the engine that exports ship, on a clock that stands still between steps, and prints what it reports.
// The file that is named holds the engine, and a script of steps for each game.

import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate as idle } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const { Engine, Scripts } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const module = await WebAssembly.compile(gunzipSync(Buffer.from(Engine.Wasm, "base64")));
let now = 0;
Date.prototype.getTime = () => now;
crypto.getRandomValues = (bytes) => bytes.fill(7);
(0, eval)(Engine.Loader);

const results = [];
for (const { Registry, Steps } of Scripts) {
  const reports = [];
  let give;
  globalThis.bridge = {
    registry: Registry,
    next: () => new Promise((resolve) => (give = resolve)),
    report: (_type, _id, text) => reports.push(text),
    pause: async () => null,
  };
  now = Steps[0].Now;
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject));
  for (const step of Steps) {
    now = step.Now;
    give({ type: step.Type, id: 1, text: step.Text });
    await idle();
  }
  results.push(reports.at(-1));
}
writeFileSync(process.argv[3], JSON.stringify(results));
process.exit();
