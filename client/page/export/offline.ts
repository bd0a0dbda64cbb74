// The service worker of an exported game. It keeps all of the game's files, so that it plays offline after one visit.

import type { OfflineScript } from "./messages.js";

// The DOM's types and a service worker's cannot be in one program, so these are the few that are needed.
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};
declare const ticklessFiles: OfflineScript;

/** How long a file that may have changed is waited for, before the kept one is used. */
const NETWORK_WAIT = 3000;
/** These are named after their content. */
const UNCHANGING = /^(tickless\/[0-9a-f]{16}-|v1\/files\/)/;

const { game, version, paths } = ticklessFiles;
const { scope } = self.registration;
const cacheName = `tickless ${game} ${version} ${scope}`;
const urlOf = (path: string) => scope + path.split("/").map(encodeURIComponent).join("/");

async function keep(cache: Cache, path: string): Promise<void> {
  const unchanging = UNCHANGING.test(path);
  const kept = unchanging ? await caches.match(urlOf(path)) : undefined;
  const response = kept ?? (await fetch(urlOf(path), { cache: unchanging ? "force-cache" : "no-cache" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // Some hosts redirect index.html to its folder, and a browser refuses such a response for a page.
  await cache.put(urlOf(path), new Response(response.body, response));
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  try {
    await Promise.all(paths.map((path) => keep(cache, path)));
  } catch (error) {
    await caches.delete(cacheName); // The saves need the room more than half a game does.
    throw error;
  }
  await self.skipWaiting();
}

/** Drops the earlier uploads, also those that a portal served under another path. */
async function activate(): Promise<void> {
  for (const name of await caches.keys()) {
    const earlier =
      name.startsWith(`tickless ${game} `) || (name.startsWith("tickless ") && name.endsWith(` ${scope}`));
    if (earlier && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

/** Safari plays a sound only if its requests for a range of bytes get that range. */
async function rangeOf(whole: Response, request: Request): Promise<Response> {
  const [, from, through] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "") ?? [];
  if (!from) return whole;
  const file = await whole.blob();
  const part = file.slice(Number(from), through ? Number(through) + 1 : file.size, file.type);
  const headers = { "Content-Range": `bytes ${from}-${Number(from) + part.size - 1}/${file.size}` };
  return part.size > 0 ? new Response(part, { status: 206, headers }) : new Response(null, { status: 416 });
}

async function respond(request: Request, path: string): Promise<Response> {
  const whole = await caches.match(urlOf(path), { cacheName, ignoreVary: true });
  if (!whole) return fetch(request);
  const kept = await rangeOf(whole, request);
  if (UNCHANGING.test(path)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, NETWORK_WAIT, kept))]);
}

function pathOf(request: Request): string | undefined {
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(scope)) return undefined;
  const path = decodeURIComponent((origin + pathname).slice(scope.length)).replace(/(^|\/)$/, "$1index.html");
  return paths.includes(path) ? path : undefined;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request);
  if (path) event.respondWith(respond(event.request, path));
});
