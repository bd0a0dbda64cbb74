// What only the TypeScript SDK promises, or only JavaScript can get wrong. All else is in client/scenarios.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, connect, memoryStorage } from "../src/index.js";
import { eventually, open, serve, times } from "./rig.js";
import { keys } from "./tap.js";

const limit = { timeout: 60_000 };
const codes = async (answers) => (await Promise.all(answers)).map((outcome) => (outcome.ok ? "ok" : outcome.code));
const allOk = async (answers) => assert.deepEqual(new Set(await codes(answers)), new Set(["ok"]));
const pendingKeys = (storage) => keys(storage).filter((key) => key.includes(" pending "));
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
});

test("a first visit in several tabs creates one guest", limit, async (t) => {
  const server = await serve(t);
  const options = { storage: memoryStorage(), fetch: t.mock.fn(fetch) };
  open(t, server, options).game.close();
  const views = await Promise.all(times(3, () => open(t, server, options).game.ready()));
  assert.equal(options.fetch.mock.callCount(), 1);
  assert.equal(new Set(views.map(({ player }) => player)).size, 1);
});

test("a missing option is named", () => {
  assert.throws(() => connect(), /"url"/);
  assert.throws(() => connect({ url: "localhost:8080" }), /"url"/);
  if (!globalThis.WebSocket) assert.throws(() => connect({ url: "http://127.0.0.1:1" }), /"WebSocket"/);
});

test("a connection that falls silent is replaced", limit, async (t) => {
  const tab = open(t, await serve(t));
  await tab.game.ready();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  tab.socket.pause();
  const answer = tab.game.act("tap");
  while (tab.sent.length === 0) await new Promise(setImmediate);
  const dead = tab.socket;
  t.mock.timers.tick(15_000);
  assert.equal(tab.game.getSnapshot().status, "offline");
  t.mock.timers.reset();
  dead.terminate();
  tab.game.reconnect();
  await allOk([answer]);
  assert.equal(tab.game.amount("chips"), "1");
});

test("damaged or full storage stops nothing and repeats nothing", limit, async (t) => {
  const server = await serve(t);
  const storage = memoryStorage();
  for (const [i, text] of ["{", "null", '{"runs":[null]}'].entries()) {
    storage.setItem(`tickless ${server.url}/ pending ${i}`, text);
  }
  const { game } = open(t, server, { storage });
  await game.ready();
  const answer = game.act("tap");
  assert.equal(pendingKeys(storage).length, 4);
  storage.setItem = () => assert.fail("full");
  await game.until(({ durable }) => !durable).finally(() => assert.equal(pendingKeys(storage).length, 3));
  await allOk([answer]);
  assert.equal(game.amount("chips"), "1");
});

test("an account call is for the player in view, whatever another tab has done", async (t) => {
  const server = await serve(t);
  const bob = { name: "Bob", password: "correct horse" };
  await open(t, server).game.account.register(bob);
  const { game, storage } = open(t, server);
  await game.act("tap");
  await game.account.signIn(bob);
  // Its rounds would tell it of the change within seconds.
  t.mock.timers.enable({ apis: ["setInterval"] });
  const late = open(t, server, { storage }).game;
  t.mock.timers.reset();
  await late.ready();

  await game.account.signOut();
  assert.notEqual(game.getSnapshot().player, late.getSnapshot().player);
  await assert.rejects(late.account.erase({ password: "anything" }), { code: "other_player" });
  await game.until(() => game.amount("chips") === "1");
  assert.equal((await game.account.profile()).guest, true);
});

test("input of the wrong type or size is answered, and holds up nothing", limit, async (t) => {
  const { game } = open(t, await serve(t));
  const unsendable = ["x".repeat(70_000), "\ud800"];
  const answers = [
    ...["lots", Number.NaN].map((count) => game.act("tap", count)),
    ...unsendable.flatMap((name) => [game.act(name), game.tables.join(name), game.guilds.post(name)]),
    game.choose("dial", "1,5"),
    game.buy("crate", 1, { maxPrice: { chips: "x" } }),
    game.tables.move("code", "stop"),
  ];
  assert.deepEqual(new Set(await codes(answers)), new Set(["bad_request"]));
  assert.deepEqual(await codes([game.choose("dial", 1e21), game.act("tap", 2n)]), ["out_of_range", "ok"]);
  for (const code of unsendable) assert.deepEqual(await game.tables.lobby(code), { kinds: [], tables: [] });
  const details = await game.details([...times(250, (i) => `none${i}`), "crate"]);
  assert.deepEqual([...details.keys()], ["crate"]);
});
