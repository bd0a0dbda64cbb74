// The real server, and clients of it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { tapped } from "./tap.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const programs = join(root, "client/node_modules/.cache/sdk-tests/");
// A contentc without a version builds the engine of an export from this source.
execFileSync("go", ["build", "-buildvcs=false", "-o", programs, "./cmd/tickless", "./tools/contentc"], { cwd: root });

export const contentc = (...words) => execFileSync(join(programs, "contentc"), words, { cwd: root });

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "tickless-sdk-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The database is a file of its own, unless `database` is the URL of one in PostgreSQL. */
export async function serve(t, { game = "client/test/game", flags = [], database = "" } = {}) {
  let child = null;
  const server = {
    url: "http://127.0.0.1:0",
    admin: "",
    async start(db = "game.db") {
      const place = [
        "--registry",
        registry,
        "--db",
        database || join(folder, db),
        "--listen",
        new URL(server.url).host,
      ];
      child = spawn(join(programs, "tickless"), ["serve", ...place, ...flags], { stdio: ["ignore", "ignore", "pipe"] });
      server.admin = await new Promise((resolve, reject) => {
        let last = "";
        child.on("close", () => reject(new Error(last)));
        createInterface(child.stderr).on("line", (line) => {
          last = line;
          server.url = /http:\/\/[\d.]+:\d+/.exec(line)?.[0] ?? server.url;
          const admin = / admin=([\d.]+:\d+)/.exec(line);
          if (admin) resolve(`http://${admin[1]}`);
        });
      });
    },
    operate: (...words) =>
      execFileSync(join(programs, "tickless"), [...words, "--db", database || join(folder, "game.db")]),
    async kill() {
      if (child?.kill("SIGKILL")) await once(child, "exit");
    },
  };
  t.after(server.kill);
  const folder = scratch(t);
  const registry = join(folder, "game.json");
  contentc("build", game, "-o", registry);
  await server.start();
  return server;
}

/** Plays a folder as a designer does, with a clock that can be moved, and gives its address. */
export async function serveDesigner(t, folder): Promise<string> {
  const child = spawn(join(programs, "contentc"), ["play", "--web", "--listen", "127.0.0.1:0", folder], { cwd: root });
  t.after(() => child.kill());
  const [line] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  return line.replace("Play at ", "");
}

export function open(t, server, options = {}) {
  const tab = tapped({ url: server.url, ...options });
  t.after(() => tab.game.close());
  return tab;
}

export const times = (n, call) => Array.from({ length: n }, (_, i) => call(i));

/** Waits for a view of a table that passes a test. */
export async function tableOf(game, code, holds = (_table): unknown => true) {
  const { tables } = await game.until(({ tables }) => tables.has(code) && holds(tables.get(code)));
  return tables.get(code);
}

export async function eventually(holds) {
  for (const end = performance.now() + 10_000; !holds(); await sleep(5)) {
    if (performance.now() > end) throw new Error(`never held: ${holds}`);
  }
}
