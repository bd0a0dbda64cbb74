import assert from "node:assert/strict";
import { test } from "node:test";
import { applyView } from "../src/entries.js";
import { allowanceAt, amountAt, cooldownAt, counterAt, progressAt } from "../src/estimate.js";
import { formatBalance } from "../src/index.js";

const empty = { game: undefined, entries: new Map(), ids: [] };

function scene(amount, rate, state = {}, id = "ore") {
  return applyView(empty, {
    game: { tick: 100 },
    at: 5000,
    about: { [id]: { order: 0 }, drill: { order: 1 } },
    amounts: { [id]: amount },
    rates: { [id]: rate },
    entries: { [id]: state, drill: { price: { [id]: "1000" } } },
  });
}

test("amounts move by whole ticks, between 0 and the cap", () => {
  for (const [amount, rate, state, after, whole, smooth] of [
    ["1", "10", {}, 250, "3", "2.5"],
    ["1", "10", {}, 50, "1", "1"],
    ["1", "10", {}, -500, "1", "1"],
    ["1", "10", { cap: "2.2" }, 250, "2.2", "2.2"],
    ["9", "10", { cap: "5" }, 250, "9", "9"],
    ["9", "-10", { cap: "5" }, 250, "7", "6.5"],
    ["1", "-10", {}, 250, "0", "0"],
    ["1e+400", "1e+400", {}, 1100, "2.1e+400", "2e+400"],
    ["990", "10", {}, 2100, "1011", "1010"],
    ["1000", "10", { curved: true }, 2100, "1021", "1020"],
  ]) {
    const now = [scene(amount, rate, state), "ore", 5000 + after];
    assert.deepEqual([amountAt(...now), counterAt(...now)], [whole, smooth]);
  }
});

test("a curved estimate stops short of a price", () => {
  assert.equal(formatBalance(amountAt(scene("990", "10", { curved: true }), "ore", 99_000)), "999");
});

test("a change of state leaves the amount's line alone", () => {
  const later = applyView(scene("0", "10"), { at: 6000, entries: { ore: { locked: true } } });
  assert.equal(amountAt(later, "ore", 7000), "20");
});

test("an id may be spelt like a member of every object", () => {
  const later = applyView(scene("4", "0", {}, "constructor"), { at: 6000, amounts: { constructor: "5" }, rates: {} });
  assert.equal(amountAt(later, "constructor", 7000), "5");
});

test("timers", () => {
  const state = { on: true, endsAt: 1000, duration: 400, readyAt: 1000, cooldown: 800 };
  assert.deepEqual(progressAt({ about: {}, state }, 900), { left: 100, done: 0.75 });
  assert.deepEqual(progressAt({ about: {}, state }, 1500), { left: 0, done: 1 });
  assert.deepEqual(progressAt({ about: { repeats: true }, state }, 1500), { left: 300, done: 0.25 });
  assert.deepEqual(cooldownAt({ state }, 600), { left: 400, done: 0.5 });
  assert.equal(cooldownAt({ state }, 1000), undefined);
});

test("an allowance refills by whole ticks", () => {
  const at = (perSecond, now) => allowanceAt({ about: { perSecond }, state: { refilledAt: 5000 } }, 1000, now);
  assert.deepEqual([at("20", 0), at("20", 999), at("20", 1000), at("20", 9000)], [0, 0, 20, 100]);
  assert.deepEqual([at("0.2", 4999), at("0.2", 5000)], [0, 1]);
});
