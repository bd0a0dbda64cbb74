// The first script of an exported page. It starts the worker, and offers it to the SDK in place of a server.

import type { Exported, StorageProblem } from "../../src/exported.js";
import type { EngineScript, GameScript, Order, Report, Start } from "./messages.js";

declare const ticklessGame: GameScript;
declare const ticklessEngine: EngineScript;

const game = ticklessGame;
const folder = new URL("..", (document.currentScript as HTMLScriptElement).src);

/** Who waits for the worker's reports, by the number of their connection or call. */
const waiting = new Map<number, (type: string, text: string) => void>();
const problemListeners = new Set<() => void>();
let lastId = 0;
let problem: StorageProblem | undefined;
let starting: Promise<void> | undefined;
let worker: Worker | undefined;
let stopWorker: (why: string) => void = () => {};
let nameRemembered = false;

function loadScript(path: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(path, folder).href });
    script.onload = resolve;
    script.onerror = () => reject(new Error("The game's engine could not be downloaded."));
    document.head.append(script);
  });
}

/** Finds the save of a designer who has lost the record of their last export, and uploads to the same address. */
const addressKey = `tickless export ${game.id} ${folder.href}`;

function formerName(): string | undefined {
  try {
    const name = localStorage.getItem(addressKey) ?? game.name;
    return name === game.name ? undefined : name;
  } catch {
    return undefined; // Storage is blocked.
  }
}

function rememberName(): void {
  nameRemembered = true;
  try {
    localStorage.setItem(addressKey, game.name);
  } catch {
    // Storage is blocked or full.
  }
}

async function startWorker(): Promise<void> {
  await Promise.all([loadScript(game.engine), origin === "null" && game.inlined && loadScript(game.inlined)]);
  const { loader, wasm } = ticklessEngine;
  const code = URL.createObjectURL(new Blob([loader, game.worker], { type: "text/javascript" }));
  await new Promise<void>((resolve, reject) => {
    stopWorker = (why) => {
      stopWorker = () => {};
      worker?.terminate();
      starting = undefined;
      for (const listener of [...waiting.values()]) listener("closed", "stopped");
      reject(new Error(why));
    };
    worker = new Worker(code);
    worker.onerror = (event) => stopWorker(event.message ?? "This page may not start a worker.");
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.type === "ready") resolve();
      else if (data.type === "stopped") stopWorker(data.text);
      else if (data.type === "storage") setProblem(data.problem);
      else waiting.get(data.id)?.(data.type, data.text);
    };
    worker.postMessage({ wasm, registry: game.registry, name: game.name, former: formerName() } satisfies Start);
  });
}

function setProblem(found: StorageProblem | undefined): void {
  // Without a problem, this reports a write, so the save is now under the game's own name.
  if (!found && !nameRemembered) rememberName();
  problem = found;
  for (const listener of problemListeners) listener();
}

/** After a failure, the next call tries again. */
function ready(): Promise<void> {
  starting ??= startWorker().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/**
 * A browser suspends the worker of a page that it keeps for the Back button, even in the middle of a transaction,
 * and the next page would wait for that for ever. The SDK starts another worker if this page comes back.
 */
function releaseStorage(): void {
  if (problem !== "blocked") stopWorker("The page has been put away.");
}
addEventListener("pagehide", releaseStorage);
document.addEventListener("freeze", releaseStorage);

const order = (message: Order) => worker?.postMessage(message);

class WorkerSocket extends EventTarget {
  readonly #id = ++lastId;

  constructor() {
    super();
    waiting.set(this.#id, (type, data) => {
      if (type === "closed") waiting.delete(this.#id);
      this.dispatchEvent(new MessageEvent(type === "closed" ? "close" : "message", { data }));
    });
    order({ type: "open", id: this.#id });
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  send(text: string): void {
    order({ type: "send", id: this.#id, text });
  }

  close(): void {
    order({ type: "close", id: this.#id });
  }
}

const exported: Exported = {
  name: game.name,
  url: folder.href,
  Socket: WorkerSocket as unknown as Exported["Socket"],
  ready,
  get problem() {
    return problem;
  },
  onProblem(listener) {
    problemListeners.add(listener);
    return () => void problemListeners.delete(listener);
  },
  async call(type, text) {
    await ready();
    const id = ++lastId;
    order({ type, id, text });
    return new Promise((resolve) =>
      waiting.set(id, (outcome, text) => {
        waiting.delete(id);
        resolve({ ok: outcome === "done", text });
      }),
    );
  },
};
Object.assign(globalThis, { ticklessExported: exported });

async function keepOffline(): Promise<void> {
  await ready();
  await navigator.serviceWorker.register(new URL(game.offline, folder));
}

keepOffline().catch(() => {
  // Frames without an origin, plain HTTP and files have no service workers. The SDK reports an engine that does not start.
});
