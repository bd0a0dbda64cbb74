import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { memoryStorage } from "../src/index.js";
import { eventually, keys, open, serve, status, times } from "./rig.js";

const limit = { timeout: 60_000 };
const ann = { name: "Ann", password: "correct horse" };

async function chips(game) {
  await game.ready();
  return game.amount("chips");
}

/** Passes every request on, and loses the answers to those for one path. */
const losing = (path) => async (url, request) => {
  const response = await fetch(url, request);
  if (String(url).endsWith(path)) throw new TypeError("lost");
  return response;
};

async function withAnn(t) {
  const server = await serve(t);
  const home = open(t, server);
  await home.game.act("tap", 5);
  return { server, home, codes: await home.game.account.register(ann) };
}

test("signing in finds the save, and keeps the device's guest", limit, async (t) => {
  const { server } = await withAnn(t);
  const { game, storage } = open(t, server);
  await game.act("tap", 2);
  const guest = game.getSnapshot().player;
  await assert.rejects(game.account.signIn({ ...ann, password: "a wrong one" }), { code: "wrong_credentials" });
  await game.account.signIn(ann);
  await game.act("tap");
  assert.deepEqual([await chips(game), game.getSnapshot().name, game.account.keptGuests], ["6", "Ann", [guest]]);
  game.close();

  const next = open(t, server, { storage }).game;
  assert.equal(await chips(next), "6");
  await next.account.signOut();
  assert.deepEqual([await chips(next), next.getSnapshot().name, next.account.keptGuests], ["2", undefined, []]);
  await assert.rejects(next.account.signOut(), { code: "not_allowed" });
  await next.account.signIn(ann);
  await next.account.resumeGuest(guest);
  assert.equal(await chips(next), "2");
});

test("a guest is not overwritten when storage is full", limit, async (t) => {
  const { server } = await withAnn(t);
  const { game, storage } = open(t, server);
  await game.act("tap", 2);
  const setItem = storage.setItem;
  storage.setItem = (key, value) => (storage.getItem(key) === null ? assert.fail("full") : setItem(key, value));
  await game.account.signIn(ann);
  assert.deepEqual([await chips(game), game.getSnapshot().durable], ["5", false]);
  assert.equal(await chips(open(t, server, { storage }).game), "2");
});

test("a new password signs out the other devices, and never this one", limit, async (t) => {
  const { server, home, codes } = await withAnn(t);
  const away = open(t, server).game;
  await away.account.signIn(ann);
  await away.ready();
  const seen = new Set();
  home.game.subscribe(() => seen.add(home.game.getSnapshot().status));
  const fresh = await home.game.account.changePassword({ password: ann.password, newPassword: "battery staple" });
  await home.game.act("tap");
  await status(away, "refused");
  assert.equal(seen.has("refused"), false);

  const recovery = { name: "ann", newPassword: "a third one" };
  await assert.rejects(away.account.recover({ ...recovery, code: codes[0] }), { code: "wrong_credentials" });
  await away.account.recover({ ...recovery, code: fresh[0] });
  assert.equal(await chips(away), "6");
  await status(home.game, "refused");
});

test("an account's token rotates daily, also if an answer is lost, and a guest's stays", limit, async (t) => {
  const { server, home } = await withAnn(t);
  const { storage } = home;
  const first = home.game.token;
  const guest = open(t, server);
  await guest.game.ready();
  const key = keys(storage).find((name) => name.endsWith("seat"));
  storage.setItem(key, JSON.stringify({ ...JSON.parse(storage.getItem(key)), since: Date.now() - 86_400_001 }));
  home.game.close();

  const unlucky = open(t, server, { storage, fetch: losing("rotate") }).game;
  await assert.rejects(unlucky.account.rotate(), { code: "unreachable", retryable: true });
  assert.deepEqual([await chips(unlucky), unlucky.token], ["5", first]);
  unlucky.close();
  const { game } = open(t, server, { storage });
  await eventually(() => game.token !== first);
  assert.equal((await game.account.profile()).sessions.length, 1);
  await status(open(t, server, { token: first }).game, "refused");

  const fetches = t.mock.fn(fetch);
  await open(t, server, { storage: guest.storage, fetch: fetches }).game.ready();
  assert.equal(fetches.mock.callCount(), 0);
});

test("a registration whose answer is lost can be repeated", limit, async (t) => {
  const server = await serve(t);
  const storage = memoryStorage();
  await assert.rejects(open(t, server, { storage, fetch: losing("v1/account") }).game.account.register(ann));
  const { game } = open(t, server, { storage });
  assert.deepEqual([(await game.account.profile()).name, game.getSnapshot().name], ["Ann", "Ann"]);
  assert.equal((await game.account.register(ann)).length, 8);
});

test("a player exports and erases their data, and starts anew", limit, async (t) => {
  const { game } = (await withAnn(t)).home;
  const { player } = game.getSnapshot();
  assert.match(JSON.stringify(await game.account.export()), /"Ann".*act tap x 5/);
  await assert.rejects(game.account.erase(), { code: "wrong_credentials" });
  await game.account.erase({ password: ann.password });
  assert.equal(await chips(game), "0");
  assert.notEqual(game.getSnapshot().player, player);
});

test("a provider's user takes over the guest once, and finds that save after", limit, async (t) => {
  const { jwt, flags } = await provider(t);
  const server = await serve(t, { flags });
  const [first, second] = [open(t, server).game, open(t, server).game];
  await first.act("tap", 5);
  await second.act("tap", 2);
  for (const game of [first, second]) await game.account.signInWithProvider(jwt);
  assert.deepEqual([await chips(first), await chips(second)], ["5", "5"]);
  assert.deepEqual([first.account.keptGuests.length, second.account.keptGuests.length], [0, 1]);
});

test("a JWT that is refused once never gives the identity an empty player", limit, async (t) => {
  const { jwt, flags } = await provider(t);
  const server = await serve(t, { flags });
  const refusals = ["wrong_credentials", "unavailable"];
  const flaky = async (url, request) => {
    const code = String(url).endsWith("link") && refusals.shift();
    return code ? Response.json({ code, message: code }, { status: 403 }) : fetch(url, request);
  };
  const { game } = open(t, server, { fetch: flaky });
  await game.act("tap", 5);
  for (const code of [...refusals]) await assert.rejects(game.account.signInWithProvider(jwt), { code });
  await game.account.signInWithProvider(jwt);
  assert.deepEqual([await chips(game), (await game.account.profile()).subject], ["5", "u1"]);
});

test("strangers' wrong passwords do not lock out a device that was signed in", limit, async (t) => {
  const { server, home } = await withAnn(t);
  await home.game.account.signOut();
  const stranger = open(t, server).game.account;
  await Promise.allSettled(times(12, () => stranger.signIn({ ...ann, password: "a wrong one" })));
  await assert.rejects(stranger.signIn(ann), { code: "rate_limited" });
  await home.game.account.signIn(ann);
  assert.equal(await chips(home.game), "5");
});

/** A mock identity provider on loopback, and a JWT of its. */
async function provider(t) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const set = JSON.stringify({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "k", use: "sig" }] });
  const web = createServer((_, response) => response.end(set)).listen(0, "127.0.0.1");
  t.after(() => web.close().closeAllConnections());
  await once(web, "listening");
  const claims = { iss: "studio", aud: "game", sub: "u1", exp: Math.floor(Date.now() / 1000) + 600 };
  const parts = [{ alg: "RS256", kid: "k" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  const signature = sign("sha256", Buffer.from(parts.join(".")), privateKey).toString("base64url");
  const flags = ["--jwt-issuer=studio", "--jwt-audience=game", `--jwt-keys=http://127.0.0.1:${web.address().port}/`];
  return { jwt: [...parts, signature].join("."), flags };
}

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
