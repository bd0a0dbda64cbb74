// The driver of the TypeScript SDK. client/csharp/tests has the other.

import { createInterface } from "node:readline";
import { type Client, memoryStorage } from "../../src/index.js";
import { keys, tapped } from "../tap.js";
import { callPure } from "./pure.js";

const trueNow = Date.now;
const tabs = new Map<string, ReturnType<typeof openTab>>();
const devices = new Map<string, ReturnType<typeof memoryStorage>>();

function openTab(url: string, { device, ...options }) {
  if (!devices.has(device)) devices.set(device, memoryStorage());
  const storage = devices.get(device);
  const page = Object.assign(new EventTarget(), { hidden: false });
  const log = { requests: [], answers: [], statuses: [], tableViews: [], draws: [], blows: [] };
  const failing = new Map<string, string | undefined>();
  const clicks = { timer: undefined, answers: [] };
  const watchedFetch = async (address: URL, request: RequestInit) => {
    const path = address.pathname.replace("/v1/", "");
    const code = failing.get(path);
    log.requests.push(path);
    if (code) return Response.json({ code, message: code, retryable: false }, { status: 403 });
    const response = await fetch(address, request);
    if (failing.has(path)) throw new TypeError("lost");
    return response;
  };
  globalThis.document = page;
  const tab = tapped({ url, storage, fetch: watchedFetch, ...options });
  const game: Client = tab.game;
  game.onAnswer((outcome, { target }) => log.answers.push({ target, ...outcome }));
  game.onDraw((action, drawn) => log.draws.push({ action, ...drawn }));
  game.onBlows((blows) => log.blows.push(blows));
  game.tables.onChange((table) => log.tableViews.push(table));
  game.subscribe(() => log.statuses.push(game.getSnapshot().status));

  const own = {
    state() {
      const { entries, tables, ...snapshot } = game.getSnapshot();
      const stored = keys(storage).filter((key) => key.includes(" pending "));
      return {
        ...snapshot,
        ...log,
        entries: Object.fromEntries(entries),
        tables: Object.fromEntries(tables),
        token: game.token,
        keptGuests: game.account.keptGuests,
        sent: tab.sent.map((command) => ({
          ...command,
          time: Number.parseInt(command.id.replace("-", "").slice(0, 12), 16),
        })),
        heard: tab.heard,
        errors: tab.errors(),
        storedCommands: stored.length > 0,
      };
    },
    ready: async () => void (await game.ready()),
    details: async (ids: string[], options: object) => Object.fromEntries(await game.details(ids, options)),
    stores: (text: string) => keys(storage).some((key) => (key + storage.getItem(key)).includes(text)),
    deafen: (deaf: boolean) => void Object.assign(tab, { deaf }),
    failRequests: (path: string, code?: string) => void failing.set(path, code),
    mendRequests: () => failing.clear(),
    fillStorage() {
      storage.setItem = () => {
        throw new Error("full");
      };
    },
    suspend: () => void page.dispatchEvent(new Event("freeze")),
    resume: () => void page.dispatchEvent(new Event("resume")),
    startClicking(target: string) {
      clicks.timer = setInterval(() => clicks.answers.push(game.act(target)), 1);
    },
    async stopClicking() {
      clearInterval(clicks.timer);
      const answers = await Promise.all(clicks.answers);
      return { answers, count: String(answers.length) };
    },
    close() {
      clearInterval(clicks.timer);
      game.close();
    },
  };
  return (method: string, args: unknown[]) => {
    const [part, name] = method.split(".");
    const given = args.map((arg) => arg ?? undefined);
    return name ? game[part][name](...given) : (part in own ? own : game)[part](...given);
  };
}

const driver = {
  finishFrame: () => new Promise(setImmediate),
  /** Makes the device's date wrong by so many milliseconds. */
  setDate(error: number) {
    Date.now = () => trueNow() + error;
  },
  reset() {
    for (const tab of tabs.values()) tab("close", []);
    tabs.clear();
    devices.clear();
    Date.now = trueNow;
    return [];
  },
};

async function call(on: string, method: string, args): Promise<unknown> {
  if (on === "sdk") return callPure(method, args);
  if (on === "driver") return driver[method](...args);
  if (method === "open") return void tabs.set(on, openTab(args[0], { device: on, ...args[1] }));
  return tabs.get(on)(method, args);
}

const QUESTIONS = ["tables.lobby", "guilds.look", "ranks", "progress", "cooldown"];

for await (const line of createInterface(process.stdin)) {
  for (const { n, on, method, args } of JSON.parse(line)) {
    void call(on, method, args)
      .then((value) => value ?? (QUESTIONS.includes(method) ? null : { ok: true }))
      .catch(({ code = "failed", message, retryable }) => ({ ok: false, code, message, retryable }))
      .then((value) => console.log(JSON.stringify({ n, value })));
  }
}
process.exit();
