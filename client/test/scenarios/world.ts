// The calls on `server` in a scenario.

import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { contentc, scratch, serve } from "../rig.js";

export function world(t: TestContext) {
  let server: Awaited<ReturnType<typeof serve>> | undefined;
  const calls = {
    async serve(options: { game?: string; flags?: string[] } = {}) {
      server = await serve(t, options);
    },
    async url() {
      if (!server) await calls.serve();
      return server.url;
    },
    kill: () => server.kill(),
    start: (db?: string) => server.start(db),
    operate: (...words: string[]) => String(server.operate(...words)),
    push(game: string) {
      const registry = join(scratch(t), "next.json");
      contentc("build", game, "-o", registry);
      server.operate("content", "push", registry, "--accept-losses");
    },
    wait: (milliseconds: number) => sleep(milliseconds),
    /** The true time, so many milliseconds from now. */
    time: (shift = 0) => Date.now() + shift,
    /** A code as a player might type it. */
    mistype: (code: string) => ` ${code.slice(0, 5)}-${code.slice(5)} `.toLowerCase(),
    provider: () => provider(t),
  };
  return calls;
}

/** A mock identity provider on loopback, a JWT of its, and the flags that make a server trust it. */
async function provider(t: TestContext) {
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
