import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve, status } from "./rig.js";

test("the queue, a fight and the log reach two tabs, outlast a crash and replay", async (t) => {
  const server = await serve(t, { game: "client/e2e/games/barrow" });
  const { game } = open(t, server);
  await game.ready();
  const other = open(t, server, { token: game.token }).game;
  await other.ready();
  const codes = async (...commands) => (await Promise.all(commands)).map(({ code = "ok" }) => code);
  const [damage, results] = [[], []];
  other.onBlows(({ you }) => you && damage.push(Number(you.damage)));
  other.onDraw((id, { result, gain, spilled }) => result && results.push({ id, result, gain, spilled }));

  assert.deepEqual(await codes(game.act("crypt"), game.unqueue("rat")), ["ok", "not_queued"]);
  await other.until(({ fight }) => fight?.room === 2);
  await other.until(({ fight }) => !fight);
  assert.equal(
    damage.reduce((sum, each) => sum + each),
    8,
  );
  assert.deepEqual(results, [
    { id: "rat", result: "won", gain: { pelt: "1" }, spilled: undefined },
    { id: "wight", result: "won", gain: undefined, spilled: { tooth: "1" } },
    { id: "crypt", result: "won", gain: { gold: "100" }, spilled: undefined },
  ]);
  assert.deepEqual(other.getSnapshot().names, { wight: "Wight", tooth: "Tooth" });

  const jobs = [game.queue("gather"), game.queue("oak", "max"), game.queue("rat", 3), game.queue("rat")];
  assert.deepEqual(await codes(...jobs), ["bag_full", "ok", "ok", "too_many_jobs"]);
  assert.deepEqual(await codes(game.unqueue("rat", 2), game.toggle("knife", true), game.act("beg")), [
    "ok",
    "ok",
    "ok",
  ]);
  const { log } = game.getSnapshot();
  await server.kill();
  await status(game, "offline");
  await server.start();
  const back = await status(game, "online");
  assert.deepEqual(
    [back.queue, back.bag],
    [
      { size: 2, jobs: [{ action: "oak" }] },
      { used: "6", size: "6" },
    ],
  );
  assert.deepEqual([back.fight.foe, back.fight.you.maxDamage, log.length], ["oak", "3", 1]);
  assert.equal(back.log, log);
  assert.match(String(server.operate("history", "1")), /unqueue rat.*not_queued[\s\S]*queue oak/);
  server.operate("verify");
});
