import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStorage } from "../src/index.js";
import { drained, eventually, keys, open, serve, status, times } from "./rig.js";

const limit = { timeout: 60_000 };
const codes = async (answers) => (await Promise.all(answers)).map((outcome) => (outcome.ok ? "ok" : outcome.code));
const allOk = async (answers) => assert.deepEqual(new Set(await codes(answers)), new Set(["ok"]));
const timeOf = (id) => Number.parseInt(id.replace("-", "").slice(0, 12), 16);
const pendingKeys = (storage) => keys(storage).filter((key) => key.includes(" pending "));

test("clicks are batched, in order with other commands", limit, async (t) => {
  const { game, sent, storage } = open(t, await serve(t));
  await allOk([...times(10, () => game.act("tap")), game.buy("crate"), ...times(5, () => game.act("tap"))]);
  assert.deepEqual(
    sent.map(({ target, count }) => `${target} ${count ?? 1}`),
    ["tap 10", "crate 1", "tap 5"],
  );
  assert.equal(game.amount("chips"), "5");
  assert.deepEqual(pendingKeys(storage), []);
});

test("a batch does what its single clicks would, before what follows it", limit, async (t) => {
  const { game } = open(t, await serve(t));
  await game.act("tap", 35);
  const buys = times(20, () => game.buy("crate"));
  const later = game.act("tap", 1000);
  assert.deepEqual(await codes(buys), [...times(3, () => "ok"), ...times(17, () => "cannot_afford")]);
  await later;
  assert.deepEqual([game.amount("crate"), game.amount("chips")], ["3", "1005"]);
  assert.deepEqual(await codes([game.buy("crate", 101)]), ["cannot_afford"], "a given count stays all or none");
  assert.equal((await game.buy("crate", "max")).count, "100");
  assert.deepEqual(await codes(times(3, () => game.act("bake"))), ["ok", "busy", "busy"]);
});

test("clicks with a price are batched, and none pays more than its own", limit, async (t) => {
  const { game, sent } = open(t, await serve(t));
  await game.act("tap", 100);
  const buy = (chips) => game.buy("crate", 1, { maxPrice: { chips } });
  const answers = [buy(10), buy(10), buy(10), buy(9), game.buy("crate", 1, { maxPrice: {} }), buy("x")];
  assert.deepEqual(await codes(answers), ["ok", "ok", "ok", "too_dear", "too_dear", "bad_request"]);
  assert.deepEqual([sent[1].count, sent[1].maxPrice, game.amount("chips")], ["3", { chips: "30" }, "70"]);
});

test("a max that stops at its limit says so", limit, async (t) => {
  const { game } = open(t, await serve(t));
  await game.choose("dial", 777);
  const { count, unfinished } = await game.act("stir", "max");
  assert.deepEqual([count, unfinished], ["1000000", true]);
  assert.equal("unfinished" in (await game.act("tap", "max")), false);
});

test("random commands give what a model of single commands gives", limit, async (t) => {
  const { game } = open(t, await serve(t), { commandRate: 0 });
  let [seed, chips, crates] = [7, 0, 0];
  const random = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const model = [
    () => [game.act("tap"), 1, 0, "ok"],
    () => (chips >= 10 ? [game.buy("crate"), -10, 1, "ok"] : [game.buy("crate"), 0, 0, "cannot_afford"]),
    () => (crates >= 1 ? [game.sell("crate"), 10, -1, "ok"] : [game.sell("crate"), 0, 0, "not_owned"]),
  ];
  const [answers, expected] = [[], []];
  for (let run = 0; run < 80; run++) {
    const step = model[random(3)];
    for (let n = random(12); n >= 0; n--) {
      const [answer, moreChips, moreCrates, code] = step();
      [chips, crates] = [chips + moreChips, crates + moreCrates];
      answers.push(answer);
      expected.push(code);
    }
    if (random(2)) await sleep(random(5));
  }
  assert.deepEqual(await codes(answers), expected);
  assert.deepEqual([game.amount("chips"), game.amount("crate")], [String(chips), String(crates)]);
});

test("clicks wait for the allowance, and the server refuses none", limit, async (t) => {
  const tab = open(t, await serve(t));
  await allOk([...times(130, () => tab.game.act("dig")), tab.game.act("dig", 10)]);
  assert.equal(tab.game.amount("coins"), "140");
  assert.deepEqual(tab.errors(), []);
  assert.deepEqual(await codes([tab.game.act("dig", 101)]), ["too_fast"], "more than it ever holds");
});

test("two tabs that share an allowance lose no click", limit, async (t) => {
  const server = await serve(t);
  const one = open(t, server);
  const two = open(t, server, { storage: one.storage });
  await Promise.all([one.game.ready(), two.game.ready()]);
  await allOk([one, two].flatMap(({ game }) => times(65, () => game.act("dig"))));
  await eventually(() => one.game.amount("coins") === "130" && two.game.amount("coins") === "130");
});

test("a machine that clicks cannot build an endless backlog", limit, async (t) => {
  const { game } = open(t, await serve(t));
  await game.ready();
  const answers = times(700, () => game.act("dig"));
  assert.equal(game.getSnapshot().pending, 20 * 30);
  assert.equal((await answers.at(-1)).code, "too_fast");
});

test("the default pace stays under the server's default rate", limit, async (t) => {
  const tab = open(t, await serve(t));
  await allOk(times(260, (i) => tab.game.choose("dial", i)));
  assert.deepEqual(tab.errors(), []);
});

test("under a lower rate, commands are resent in order", limit, async (t) => {
  const tab = open(t, await serve(t, { flags: ["--command-rate", "10"] }));
  const outcomes = await Promise.all(times(40, (i) => tab.game.choose("dial", i)));
  assert.ok(tab.errors().includes("rate_limited"));
  assert.ok(outcomes.every(({ revision }, i) => i === 0 || revision > outcomes[i - 1].revision));
  assert.equal(new Set(tab.sent.map(({ id }) => id)).size, 40);
  assert.equal(tab.game.getSnapshot().entries.get("dial").state.value, "39");
});

test("the count is exact when the server is killed mid-click", limit, async (t) => {
  const server = await serve(t);
  const { game } = open(t, server, { batchWindow: 0, commandRate: 0 });
  const answers = [];
  const clicker = setInterval(() => answers.push(game.act("tap")), 1);
  t.after(() => clearInterval(clicker));
  for (const after of [30, 70, 110]) {
    await game.ready();
    await sleep(after);
    await server.kill();
    await status(game, "offline");
    await server.start();
  }
  clearInterval(clicker);
  await allOk(answers);
  assert.equal(game.amount("chips"), String(answers.length));
});

test("a command whose answer was lost is resent with its id after a reload", limit, async (t) => {
  const server = await serve(t);
  const before = open(t, server);
  await before.game.ready();
  before.deaf = true;
  const answers = times(7, () => before.game.act("tap"));
  await eventually(() => before.heard.some(({ type }) => type === "ack"));
  before.game.close();
  assert.equal((await answers[0]).code, "closed");

  const after = open(t, server, { storage: before.storage });
  const heard = [];
  after.game.onAnswer((outcome, command) => heard.push([command.target, outcome.count]));
  await after.game.act("tap");
  assert.deepEqual(after.sent[0], before.sent[0]);
  assert.deepEqual(heard, [
    ["tap", "7"],
    ["tap", "1"],
  ]);
  assert.equal(after.game.amount("chips"), "8");
});

test("reloads while offline keep order, and ids are made on sending", limit, async (t) => {
  const server = await serve(t);
  let tab = open(t, server);
  await tab.game.ready();
  await server.kill();
  await status(tab.game, "offline");
  for (let reload = 1; reload <= 12; reload++) {
    tab.game.act("tap", 10);
    tab.game.choose("dial", reload);
    tab.game.close();
    await sleep(0);
    tab = open(t, server, { storage: tab.storage });
    await tab.game.until(({ pending }) => pending === 2 * reload);
  }
  const restarted = Date.now();
  await server.start();
  await drained(tab.game);
  assert.equal(tab.game.amount("chips"), "120");
  assert.deepEqual(
    tab.sent.flatMap(({ value }) => value ?? []),
    times(12, (i) => String(i + 1)),
  );
  assert.ok(tab.sent.every(({ id }) => timeOf(id) >= restarted));
  assert.deepEqual(pendingKeys(tab.storage), []);
});

test("tabs leave each other's commands alone, and one takes over a closed tab's", limit, async (t) => {
  const server = await serve(t);
  const storage = memoryStorage();
  const tabs = times(3, () => open(t, server, { storage }));
  await Promise.all(tabs.map(({ game }) => game.ready()));
  await server.kill();
  await Promise.all(tabs.map(({ game }) => status(game, "offline")));
  for (let i = 0; i < 5; i++) for (const [n, { game }] of tabs.entries()) game.act("tap", 10 ** n);
  tabs.shift().game.close();
  tabs.push(open(t, server, { storage }));
  await server.start();
  await Promise.all(tabs.map(({ game }) => game.ready()));
  await eventually(() => pendingKeys(storage).length === 0);
  await eventually(() => tabs.every(({ game }) => game.amount("chips") === "555"));
});

test("a wrong device clock does no harm, nor does setting it", limit, async (t) => {
  const server = await serve(t);
  const trueNow = Date.now;
  let error = 20 * 365 * 86_400_000;
  t.mock.method(Date, "now", () => trueNow() + error);
  const { game, sent } = open(t, server);
  await allOk([game.act("tap")]);
  error = -error;
  await allOk([game.act("tap")]);
  assert.equal(game.amount("chips"), "2");
  for (const time of [game.now(), ...sent.map(({ id }) => timeOf(id))]) assert.ok(Math.abs(time - trueNow()) < 60_000);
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

test("bad input is answered, and holds up nothing", limit, async (t) => {
  const { game } = open(t, await serve(t));
  const counts = [0, -1, 1.5, "lots", Number.NaN].map((count) => game.act("tap", count));
  const others = [game.choose("dial", "1,5"), game.act("x".repeat(70_000)), game.act("\ud800"), game.act(undefined)];
  assert.deepEqual(new Set(await codes([...counts, ...others])), new Set(["bad_request"]));
  assert.deepEqual(await codes([game.act("nothing"), game.choose("dial", 1e21), game.act("tap", 2n)]), [
    "unknown_target",
    "out_of_range",
    "ok",
  ]);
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
