// Runs the scenarios against one SDK and a real server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../rig.js";
import { Driver } from "./driver.js";
import { randomClicks } from "./model.js";
import { matches, select, summary } from "./patterns.js";
import { parseScenarios, type Scenario, type Step } from "./script.js";
import { world } from "./world.js";

const PATIENCE = 30_000;
/** Most of a scenario's time is spent waiting. */
const AT_ONCE = 4;

export function runScenarios(command: string[]): void {
  const folder = join(root, "client/scenarios");
  const files = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  const texts = [...files.map((name) => readFileSync(join(folder, name), "utf8")), randomClicks()];
  const idle: Driver[] = [];
  describe("scenarios", { concurrency: AT_ONCE }, () => {
    after(() => idle.map((driver) => driver.stop()));
    for (const scenario of texts.flatMap(parseScenarios)) {
      test(scenario.title, { timeout: 4 * PATIENCE }, async (t) => {
        const driver = idle.pop() ?? new Driver(command);
        t.after(() => idle.push(driver));
        await play(t, scenario, driver);
      });
    }
  });
}

export async function play(t: TestContext, { steps }: Scenario, driver: Driver): Promise<void> {
  const server = world(t);
  const kept = new Map<string, unknown>();

  /** Puts earlier results in place of strings such as "$state.player". */
  async function filled(value: unknown): Promise<unknown> {
    if (typeof value === "string" && /^\$\w/.test(value)) {
      const [name, ...path] = value.slice(1).split(".");
      assert(kept.has(name), `nothing is called ${name}`);
      return select(await kept.get(name), path);
    }
    if (typeof value !== "object" || value === null) return value;
    const entries = await Promise.all(Object.entries(value).map(async ([key, part]) => [key, await filled(part)]));
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }

  /** Makes a step's calls. The result is wrapped, so that this does not wait for it. */
  async function begin({ call, times, path }: Step): Promise<{ result: Promise<unknown> }> {
    const keys = (await filled(path.split(".").slice(1))) as string[];
    if (typeof call === "string") return { result: filled(`$${call}`).then((value) => select(value, keys)) };
    if (call.on === "server") await driver.call("driver", "finishFrame");
    const results = [];
    for (let i = 0; i < (times ?? 1); i++) {
      kept.set("i", i);
      const args = (await filled(call.args)) as unknown[];
      if (call.on === "server") results.push(await server[call.method](...args));
      else
        results.push(driver.call(call.on, call.method, call.method === "open" ? [await server.url(), ...args] : args));
    }
    return { result: Promise.all(results).then((all) => select(times === undefined ? all[0] : all, keys)) };
  }

  async function take(step: Step): Promise<void> {
    // It comes after the last try, so that a failure shows what that gave.
    const late = sleep(PATIENCE + 2000, { ok: false, code: "no answer in time" }, { ref: false });
    for (const end = performance.now() + PATIENCE; ; await sleep(20)) {
      const { result } = await begin(step);
      if (step.name) kept.set(step.name, result);
      if (!step.expected) return;
      const [pattern, actual] = [await filled(step.expected.pattern), await Promise.race([result, late])];
      if (matches(actual, pattern)) return;
      if (step.expected.eventually && performance.now() < end) continue;
      assert.fail(`${step.source}\ngave ${JSON.stringify(typeof pattern === "string" ? summary(actual) : actual)}`);
    }
  }

  let faults: unknown;
  try {
    for (const step of steps) await take(step);
  } finally {
    faults = await driver.call("driver", "reset");
  }
  assert.deepEqual(faults, []);
}
