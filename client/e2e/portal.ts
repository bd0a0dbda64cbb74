// A plain file server for exported games, and a portal on another origin that shows them in a sandboxed frame.

import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import type { TestContext } from "node:test";
import { contentc, root, scratch } from "../test/rig.js";

/** What a portal lets a game do. Without `allow-same-origin` the frame has no origin, and so no storage. */
export const SANDBOX = "allow-scripts allow-same-origin allow-downloads";
export const NO_ORIGIN = "allow-scripts";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Copies a game, so that a test can edit it and its exports leave nothing in the repository. */
export function draft(t: TestContext, game: string) {
  const folder = join(scratch(t), "game");
  cpSync(resolve(root, game), folder, { recursive: true });
  return {
    folder,
    edit(change: (text: string) => string): void {
      writeFileSync(join(folder, "game.cue"), change(readFileSync(join(folder, "game.cue"), "utf8")));
    },
    export(...flags: string[]): string {
      const output = join(scratch(t), "site");
      contentc("export", folder, "-o", output, ...flags);
      return output;
    },
  };
}

async function listen(t: TestContext, host: string, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://${host}:${(server.address() as AddressInfo).port}`;
}

/** Go reads the wall clock here, so this is how a test sets a worker's. */
const GO_CLOCK = "(new Date).getTime()";

/** It sends no header but the type, compresses nothing, and knows no index files. */
export async function portal(t: TestContext) {
  const uploads = new Map<string, { folder: string; ahead: number }>();
  const files = await listen(t, "127.0.0.1", (request, response) => {
    const [, name = "", ...path] = decodeURIComponent(new URL(request.url ?? "", files).pathname).split("/");
    const upload = uploads.get(name);
    if (site.down) return void request.socket.destroy();
    try {
      const file = join(upload?.folder ?? "", ...path);
      let body: Buffer | string = readFileSync(upload ? file : "");
      if (upload?.ahead && file.endsWith("engine.js")) body = String(body).replace(GO_CLOCK, `$& + ${upload.ahead}`);
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  const front = await listen(t, "localhost", (request, response) => {
    const query = new URL(request.url ?? "", front).searchParams;
    const style = "position:fixed;inset:0;width:100%;height:100%;border:0";
    const frame = `<iframe sandbox="${query.get("sandbox")}" src="${query.get("game")}" style="${style}"></iframe>`;
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<!doctype html><title>Portal</title>${frame}`);
  });
  const site = {
    /** While this is set, no file can be had. */
    down: false,
    /** Serves a folder under a path of its own, with a clock that is so many milliseconds ahead. Gives the address. */
    upload(folder: string, { name = `upload ${uploads.size}`, ahead = 0 } = {}): string {
      uploads.set(name, { folder, ahead });
      return `${files}/${encodeURIComponent(name)}/index.html`;
    },
    /** The address of the portal's page for a game. */
    framed: (game: string, sandbox = SANDBOX) => `${front}/?${new URLSearchParams({ game, sandbox })}`,
  };
  return site;
}
