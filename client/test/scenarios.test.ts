import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Driver } from "./scenarios/driver.js";
import { matches } from "./scenarios/patterns.js";
import { play, runScenarios } from "./scenarios/runner.js";
import { parseScenarios } from "./scenarios/script.js";

const command = [
  process.execPath,
  "--import",
  "tsx",
  fileURLToPath(new URL("scenarios/typescript.ts", import.meta.url)),
];

runScenarios(command);

test("a scenario fails at a step that does not hold, or that cannot be read", async (t) => {
  const driver = new Driver(command);
  t.after(() => driver.stop());
  const [wrong] = parseScenarios('== wrong\r\nsdk.add("1",\r\n  "1") => "3"');
  await assert.rejects(play(t, wrong, driver), /gave "2"/);
  assert.throws(() => parseScenarios('== a\nsdk.add("1") -> "1"'), /no step/);
  assert.throws(() => parseScenarios("== a\nsdk.add(one)"), /JSON/);
});

test("no pattern passes what it should not", () => {
  for (const [actual, pattern] of [
    [{ ok: false, code: "busy" }, "ok"],
    [[{ ok: true }, { ok: true }], "3 ok"],
    [[1, 2], [1]],
    [{ a: 1 }, { a: null }],
    [{ a: 1 }, {}],
    [null, { a: null }],
    [1, { $not: 1 }],
    [[1], { $has: 2 }],
    [[1, 2], { $all: 1 }],
    ["9", { $min: 10 }],
    ["1e400", { $max: 10 }],
    [[1, 1], { $rising: true }],
    [[1, 1], { $distinct: 2 }],
    [[1, 1], { $sum: 1 }],
    ["a", { $text: "b" }],
  ]) {
    assert.equal(matches(actual, pattern), false, JSON.stringify(pattern));
  }
});
