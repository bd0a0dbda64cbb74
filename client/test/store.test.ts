import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { compare } from "../src/index.js";
import { eventually, open, serve, status, times } from "./rig.js";

const limit = { timeout: 60_000 };
const changed = (a, b) => b.ids.filter((id) => a.entries.get(id) !== b.entries.get(id));

test("a snapshot shares all that did not change, also over a reconnect", limit, async (t) => {
  const { game } = open(t, await serve(t));
  const first = await game.ready();
  assert.equal(game.getSnapshot(), first);
  await game.act("tap", 10);
  const second = game.getSnapshot();
  assert.deepEqual(changed(first, second), ["chips", "tap"]);
  assert.equal(second.ids, first.ids);
  assert.equal(first.entries.get("chips").amount, "0");

  game.reconnect();
  const third = await game.ready();
  assert.equal(third.entries.get("crate"), first.entries.get("crate"));
  assert.equal(third.ids, first.ids);
  assert.equal(third.game, first.game);

  await game.buy("crate");
  assert.ok(game.getSnapshot().ids.includes("medal"));
  await game.sell("crate");
  assert.deepEqual(game.getSnapshot().ids, first.ids);
});

test("a counter rises smoothly to its cap", limit, async (t) => {
  const { game } = open(t, await serve(t));
  await game.buy("pump");
  const seen = ["0"];
  await eventually(() => {
    const counter = game.counter("water");
    assert.ok(compare(counter, seen.at(-1)) >= 0 && compare(counter, game.amount("water")) <= 0);
    seen.push(counter);
    return compare(counter, 30) >= 0;
  });
  assert.ok(
    seen.some((counter) => counter.includes(".")),
    "a tick gives a whole number",
  );
  await sleep(300);
  assert.deepEqual([game.counter("water"), game.amount("water")], ["30", "30"]);
});

for (const [path, generator] of [
  ["a curve", "nursery"],
  ["a curve that is straight for now", "planter"],
]) {
  test(`a price is seen to be reached on ${path}, and can then be paid`, limit, async (t) => {
    const { game } = open(t, await serve(t));
    await game.buy(generator);
    await eventually(() => game.canAfford(game.getSnapshot().entries.get("shed").state.price));
    assert.equal((await game.buy("shed")).ok, true);
  });
}

test("estimates stand still offline, and the absence is reported", limit, async (t) => {
  const server = await serve(t);
  const { game } = open(t, server);
  await game.buy("planter");
  await server.kill();
  await status(game, "offline");
  const seeds = game.amount("seeds");
  await sleep(3200); // After a crash, the first two seconds still count as play.
  assert.equal(game.amount("seeds"), seeds);
  assert.equal((await game.details(["crate"])).size, 0);
  await server.start();
  const { away } = await game.ready();
  assert.ok(away.for >= 1000 && compare(away.gained.seeds, 9) >= 0);
});

test("details come for any number of entries, and actions show progress", limit, async (t) => {
  const { game } = open(t, await serve(t));
  await game.act("tap", 25);
  const details = await game.details([...times(250, (i) => `none${i}`), "crate"]);
  assert.deepEqual([...details.keys()], ["crate"]);
  assert.deepEqual(details.get("crate").most, { count: "2", price: { chips: "20" } });

  assert.equal(game.progress("bake"), undefined);
  await game.act("bake");
  await eventually(() => game.progress("bake")?.done > 0.25);
  await game.toggle("bake");
  assert.equal(game.progress("bake"), undefined);
});
