import assert from "node:assert/strict";
import { test } from "node:test";
import { Seating } from "../src/seating.js";
import { drained, eventually, open, serve, status, tableOf, times } from "./rig.js";

const limit = { timeout: 60_000 };
const parlour = (t) => serve(t, { game: "client/test/parlour" });

/** Two players at a table, and the one whose turn it is first. */
async function duel(t) {
  const server = await parlour(t);
  const tabs = times(2, () => open(t, server));
  await Promise.all(tabs.map(({ game }) => game.act("dig")));
  const { table: code } = await tabs[0].game.tables.open("duel", { buyIn: 30 });
  await tabs[1].game.tables.join(code, 30);
  const views = await Promise.all(tabs.map(({ game }) => tableOf(game, code, (table) => table.status === "playing")));
  const [mover, other] = views[0].moves.length > 0 ? tabs : tabs.reverse();
  return { server, code, mover, other, seen: await tableOf(mover.game, code) };
}

test("a table is listed, joined by a typed code, topped up and left", limit, async (t) => {
  const server = await parlour(t);
  const [host, guest] = times(2, () => open(t, server).game);
  assert.equal(await host.tables.lobby(), undefined, "there is no connection yet");
  await host.ready();
  assert.deepEqual(await host.tables.lobby(), { kinds: [], tables: [] });
  await Promise.all([host.act("dig"), guest.act("dig")]);
  const heard = [];
  host.tables.onChange(({ own }) => heard.push(own?.stack));

  const { table: code } = await host.tables.open("duel");
  assert.equal((await host.tables.topUp(code, 41)).code, "out_of_range");
  await host.tables.topUp(code, 15);
  assert.deepEqual([host.getSnapshot().tables.get(code).own.stack, host.amount("chips")], ["25", "75"]);
  const { table: secret } = await host.tables.open("duel", { buyIn: 20, private: true });
  assert.deepEqual((await guest.tables.lobby()).tables, [{ code, kind: "duel", seated: 1 }]);

  await host.tables.leave(code);
  assert.deepEqual([...host.getSnapshot().tables.keys()], [secret]);
  assert.deepEqual(heard, ["10", "25", "20", undefined]);
  await host.until(() => host.amount("chips") === "80");
  const typed = ` ${secret.slice(0, 5)}-${secret.slice(5)} `.toLowerCase();
  assert.deepEqual((await guest.tables.lobby(typed)).found, { code: secret, kind: "duel", seated: 1 });
  for (const other of [code, "x".repeat(70_000), "\ud800"]) {
    assert.deepEqual(Object.keys(await guest.tables.lobby(other)), ["kinds", "tables"]);
  }
  const stranger = open(t, server).game;
  await stranger.ready();
  assert.deepEqual(await stranger.tables.lobby(secret), { kinds: [], tables: [] }, "the kind is not open to them");
  assert.equal((await guest.tables.join(typed)).table, secret);
});

test("bad input at tables is answered, and holds up nothing", limit, async (t) => {
  const { code, seen, mover, other } = await duel(t);
  const { tables } = mover.game;
  const answers = [
    [tables.join(undefined), "bad_request"],
    [tables.join("x".repeat(70_000)), "bad_request"],
    [tables.move(code, "stop"), "bad_request"],
    [tables.move(seen, "pay", "lots"), "bad_request"],
    [tables.move(seen, "pay", 1.5), "bad_request"],
    [tables.join("?"), "no_table"],
    [tables.join(""), "no_table"],
    [tables.move(seen, "pay", 31), "out_of_range"],
    [tables.topUp(code, 1), "seated"],
    [tables.sitOut(code), "not_allowed"],
    [tables.sitIn(undefined), "bad_request"],
    [other.game.tables.move(seen, "stop"), "not_your_turn"],
  ];
  for (const [i, [answer, expected]] of answers.entries()) assert.equal((await answer).code, expected, `number ${i}`);
  assert.equal((await tables.move(seen, "pay", 30)).ok, true);
});

test("a player's own seat shows what the other sees face down", limit, async (t) => {
  const { code, seen, other } = await duel(t);
  const cards = ({ seats }) => seats.find(({ seat }) => seat === seen.own.seat).shown.cards.card;
  assert.match(cards(seen)[0], /^(Knave|Queen|King)/);
  assert.deepEqual(cards(await tableOf(other.game, code)), [""]);
  assert.deepEqual(seen.moves, [{ move: "pay", min: "1", max: "30", allIn: true }, { move: "stop" }]);
});

test("a move whose answer was lost is made once, over a reload", limit, async (t) => {
  const { server, code, seen, mover, other } = await duel(t);
  mover.deaf = true;
  mover.game.tables.move(seen, "pay", 7);
  await other.game.tables.move(await tableOf(other.game, code, ({ moves }) => moves.length), "pay", 1);
  mover.game.close();

  const after = open(t, server, { storage: mover.storage });
  await eventually(() => after.heard.some(({ type, replayed }) => type === "ack" && replayed));
  assert.deepEqual(after.sent, [mover.sent.at(-1)]);
  const { pot, own } = await tableOf(after.game, code, ({ moves }) => moves.length);
  assert.deepEqual([pot, own.seat, own.stack], ["8", seen.own.seat, "23"]);
});

test("a move that was never sent does not land on a later turn", limit, async (t) => {
  const { server, code, seen, mover, other } = await duel(t);
  const phone = open(t, server, { token: mover.game.token }).game;
  mover.game.tables.move(seen, "pay", 20);
  mover.game.close();
  await phone.tables.move(seen, "pay", 2);
  await other.game.tables.move(await tableOf(other.game, code, ({ moves }) => moves.length), "pay", 1);

  const after = open(t, server, { storage: mover.storage });
  const outcome = await new Promise((resolve) => after.game.onAnswer(resolve));
  assert.equal(outcome.code, "stale_turn");
  assert.equal((await tableOf(after.game, code, ({ moves }) => moves.length)).pot, "3");
});

test("a move passes clicks that wait for their allowance", limit, async (t) => {
  const { seen, mover } = await duel(t);
  for (let n = 0; n < 25; n++) mover.game.act("dig");
  await eventually(() => mover.sent.at(-1).target === "dig");
  assert.equal((await mover.game.tables.move(seen, "stop")).ok, true);
  assert.ok(mover.game.getSnapshot().pending > 10);
});

test("tables are right after a crash, and after one was left from elsewhere", limit, async (t) => {
  const { server, code, seen, mover } = await duel(t);
  await server.kill();
  await status(mover.game, "offline");
  assert.equal(mover.game.getSnapshot().tables.get(code), seen, "it stays in view");
  mover.game.tables.move(seen, "pay", 5);
  await server.start();
  await drained(mover.game);
  assert.deepEqual((await tableOf(mover.game, code, ({ pot }) => pot === "5")).own.shown, seen.own.shown);

  const { table: second } = await mover.game.tables.open("duel");
  mover.deaf = true;
  await open(t, server, { token: mover.game.token }).game.tables.leave(second);
  mover.game.reconnect();
  mover.deaf = false;
  await mover.game.until(({ tables }) => tables.has(code) && !tables.has(second));
});

test("an outdated view is ignored, also of a table that was left", () => {
  const seating = new Seating();
  const view = (revision, own) => ({ revision, table: { code: "A", seats: [{ seat: 1 }] }, own });
  assert.ok(seating.take(view(2, { seat: 1 })));
  assert.equal(seating.take(view(1)), undefined);
  assert.equal(seating.tables.size, 1);
  seating.take(view(3));
  seating.take(view(2, { seat: 1 }));
  assert.equal(seating.tables.size, 0);
});
