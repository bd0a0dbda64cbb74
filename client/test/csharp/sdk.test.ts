// The C# SDK: the shared scenarios, its own checks, and its numbers beside those of the TypeScript SDK.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../rig.js";
import { Driver } from "../scenarios/driver.js";
import { seeded } from "../scenarios/model.js";
import { callPure } from "../scenarios/pure.js";
import { runScenarios } from "../scenarios/runner.js";
import { dotnet, program } from "./dotnet.js";
import "./package.js";

const command = ["dotnet", program, "drive"];

runScenarios(command);

test("it suits a game loop", async (t) => {
  const server = await serve(t);
  assert.match(dotnet([program, "check", server.url], { timeout: 100_000 }), /^ok Test/);
});

const random = seeded(Number(process.env.SEED ?? 1));
const pick = <T>(choices: ArrayLike<T>) => choices[random(choices.length)];
const letters = (most: number, from: string) => Array.from({ length: 1 + random(most) }, () => pick(from)).join("");

/** Mostly 0 and 9, which is where carries are. */
function amount(): string {
  const power = pick([0, 0, 0, 0, 0, 400, 9e15 - 52, 70 - 9e15]) + random(80) - 60;
  return `${pick(["", "", "-"])}${letters(34, pick(["0099991459", "0123456789", "9", "0001"]))}e${power}`;
}

function randomCall(): [string, unknown[]] {
  const options = { notation: pick(["suffix", "scientific", "engineering"]), digits: pick([3, 3, 1 + random(34)]) };
  return pick<[string, unknown[]]>([
    [pick(["add", "subtract", "multiply", "compare"]), [amount(), amount()]],
    [pick(["format", "formatBalance", "formatPrice"]), [amount(), options]],
    ["add", [letters(pick([7, 7, 50]), pick(["019.eE+- ", "000199."])), "0"]],
    ["formatDuration", [random(1e9) * pick([1e-6, 1e-3, 1, 1e3, 1e6])]],
  ]);
}

test("numbers are read, worked out and written as in the TypeScript SDK", async (t) => {
  const driver = new Driver(command);
  t.after(() => driver.stop());
  for (let round = 0; round < Number(process.env.ROUNDS ?? 20); round++) {
    const calls = Array.from({ length: 1000 }, randomCall);
    const results = await Promise.all(calls.map(([method, args]) => driver.call("sdk", method, args)));
    for (const [i, call] of calls.entries()) assert.deepEqual([call, results[i]], [call, callPure(...call)]);
  }
});
