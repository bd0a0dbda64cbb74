import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, memoryStorage } from "../src/index.js";
import { eventually, keys, open, serve, status, times } from "./rig.js";

const limit = { timeout: 60_000 };

test("a first visit in several tabs creates one guest", limit, async (t) => {
  const server = await serve(t);
  const options = { storage: memoryStorage(), fetch: t.mock.fn(fetch) };
  open(t, server, options).game.close();
  const views = await Promise.all(times(3, () => open(t, server, options).game.ready()));
  assert.equal(options.fetch.mock.callCount(), 1);
  assert.equal(new Set(views.map(({ player }) => player)).size, 1);
});

test("a first visit waits for a server that is down", limit, async (t) => {
  const server = await serve(t);
  await server.kill();
  const { game } = open(t, server);
  const answer = game.act("tap");
  await status(game, "offline");
  await server.start();
  assert.equal((await answer).ok, true);
});

test("a refused token is kept until the player starts over", limit, async (t) => {
  const server = await serve(t);
  const { game, storage } = open(t, server);
  const restart = async (db) => {
    await server.kill();
    await server.start(db);
    game.reconnect();
  };
  await game.act("tap", 5);
  const { token } = game;

  await restart("other.db");
  await assert.rejects(game.ready());
  assert.deepEqual([game.getSnapshot().problem.code, game.token], ["unauthorized", token]);
  const waiting = game.act("tap");
  await restart("game.db");
  await waiting;
  assert.equal(game.amount("chips"), "6");

  await restart("other.db");
  await status(game, "refused");
  const dropped = game.act("tap");
  game.newGuest();
  await game.ready();
  assert.deepEqual([(await dropped).code, game.amount("chips")], ["other_player", "0"]);
  assert.notEqual(game.token, token);
  assert.ok(keys(storage).some((key) => key.includes(token)));
});

/** Serves another database at the same address, and waits until each client has found out. */
async function swap(server, db, ...games) {
  await server.kill();
  await Promise.all(games.map((game) => status(game, "offline")));
  await server.start(db);
  for (const game of games) game.reconnect();
}

test("a guest who began anew on the wrong database gets the old save back", limit, async (t) => {
  const server = await serve(t);
  const { game } = open(t, server);
  await game.act("tap", 5);
  await swap(server, "other.db", game);
  await status(game, "refused");
  game.newGuest();
  await game.act("tap", 2);

  for (const [db, chips] of [
    ["game.db", "5"],
    ["other.db", "2"],
    ["game.db", "5"],
  ]) {
    await server.kill();
    await status(game, "offline");
    const stray = game.act("tap", 100);
    await server.start(db);
    game.reconnect();
    await game.ready();
    assert.deepEqual([game.amount("chips"), (await stray).code], [chips, "other_player"]);
  }
});

test("a guest is not lost to an account with the same id in the wrong database", limit, async (t) => {
  const server = await serve(t);
  const ann = { name: "Ann", password: "correct horse" };
  const { game } = open(t, server);
  await game.act("tap", 5);
  const { player } = game.getSnapshot();
  await swap(server, "other.db", game);
  await status(game, "refused");
  await open(t, server).game.account.register(ann);
  await game.account.signIn(ann);
  assert.equal((await game.ready()).player, player);

  await swap(server, "game.db", game);
  await status(game, "refused");
  assert.deepEqual(game.account.keptGuests, [player]);
  await game.account.resumeGuest(player);
  await game.ready();
  assert.equal(game.amount("chips"), "5");
});

test("a guest whom the player has left is offered again", limit, async (t) => {
  const { game } = open(t, await serve(t));
  const { player } = await game.ready();
  game.newGuest();
  await eventually(() => game.account.keptGuests.includes(player));
  assert.notEqual(game.getSnapshot().player, player);
});

test("one player's waiting commands never run for another", limit, async (t) => {
  const server = await serve(t);
  const guests = times(2, () => open(t, server).game);
  await Promise.all(guests.map((game) => game.ready()));
  const storage = memoryStorage();
  const as = (guest) => open(t, server, { storage, token: guest.token }).game;

  const first = as(guests[0]);
  first.act("tap", 100);
  first.close();
  await sleep(0);
  assert.ok(keys(storage).every((key) => !(key + storage.getItem(key)).includes(guests[0].token)));
  for (const [game, chips] of [
    [as(guests[1]), "1"],
    [open(t, server, { storage }).game, "1"],
    [as(guests[0]), "101"],
  ]) {
    await game.act("tap");
    assert.equal(game.amount("chips"), chips);
  }
});

test("a missing option is named", () => {
  assert.throws(() => connect(), /"url"/);
  assert.throws(() => connect({ url: "localhost:8080" }), /"url"/);
  if (!globalThis.WebSocket) assert.throws(() => connect({ url: "http://127.0.0.1:1" }), /"WebSocket"/);
});
