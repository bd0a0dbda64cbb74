// The worker of an exported game. It starts the engine, and gives it storage and the page's orders.

import { Database, isFull } from "./database.js";
import type { Order, Report, Start } from "./messages.js";

/** Go's loader comes before this script. */
declare class Go {
  readonly importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What the engine's main function finds in the global `bridge`. */
interface Bridge {
  readonly registry: string;
  /** Without one, the save is kept in memory. */
  readonly database: Database | undefined;
  readonly former: Database | undefined;
  next(): Promise<Order>;
  report(type: "message" | "closed" | "done" | "refused", id: number, text: string): void;
  /** Resolves once the events that are waiting have been handled. */
  pause(): Promise<null>;
}

const report = (message: Report) => postMessage(message);

const orders = new ReadableStream<Start | Order>({
  start: (queue) => addEventListener("message", ({ data }) => queue.enqueue(data)),
}).getReader();

async function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // A failure shows on the readable side.
  Promise.all([writer.write(packed), writer.close()]).catch(() => {});
  return new Response(readable).arrayBuffer();
}

async function openDatabase(name: string): Promise<Database | undefined> {
  const database = new Database(name, (problem) => report({ type: "storage", problem }));
  try {
    await database.connect();
    return database;
  } catch (error) {
    report({ type: "storage", problem: isFull(error) ? "full" : "blocked" });
    // A full device may hold a save, which a new game in memory would hide.
    return isFull(error) ? database : undefined;
  }
}

/** A timer would do, but browsers make it wait. */
function pause(): Promise<null> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve(null);
    };
    port2.postMessage(null);
  });
}

async function run(): Promise<void> {
  const start = (await orders.read()).value as Start;
  const go = new Go();
  const [{ instance }, database] = await Promise.all([
    unpack(start.wasm).then((wasm) => WebAssembly.instantiate(wasm, go.importObject)),
    openDatabase(start.name),
  ]);
  const bridge: Bridge = {
    registry: start.registry,
    database,
    former: database && start.former ? new Database(start.former) : undefined,
    next: async () => (await orders.read()).value as Order,
    report: (type, id, text) => report({ type, id, text }),
    pause,
  };
  Object.assign(globalThis, { bridge });
  const running = go.run(instance);
  report({ type: "ready" });
  await running;
  throw new Error("The engine has stopped.");
}

const stopped = (error: unknown) => report({ type: "stopped", text: String(error) });
// The engine runs in the callbacks of promises, so that is where a crash shows.
addEventListener("unhandledrejection", ({ reason }) => stopped(reason));
run().catch(stopped);
