// Firefox and WebKitGTK as Debian ships them, which Playwright cannot drive. Firefox speaks
// WebDriver BiDi and WebKit the classic WebDriver, and a test needs a few commands of each.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

export interface Driver {
  open(url: string): Promise<unknown>;
  /** Has `evaluate` and `perform` work in the page's first frame, until the next `open`. */
  enterFrame(): Promise<unknown>;
  /** Gives a PNG in base64. */
  screenshot(): Promise<string>;
  /** Gives the value of an expression, which must be a string. */
  evaluate(expression: string): Promise<string>;
  /** Takes WebDriver's sources of input, each with its actions. */
  perform(actions: object[]): Promise<unknown>;
}

/** A home for a browser, and a way to start programs that end with the test. */
function sandbox(t: TestContext) {
  const home = mkdtempSync(join(tmpdir(), "tickless-browser-"));
  const groups: ChildProcess[] = [];
  t.after(async () => {
    for (const child of groups.reverse()) {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  const start = (program: string, words: string[], env = {}) => {
    const child = spawn(program, words, { detached: true, env: { PATH: process.env.PATH, HOME: home, ...env } });
    groups.push(child);
    for (const output of [child.stdout, child.stderr]) output.resume();
    return child;
  };
  return { home, start };
}

function lineOf(output: Readable, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    const lines = createInterface(output);
    lines.on("line", (line) => pattern.test(line) && resolve(pattern.exec(line)?.[0] ?? ""));
    lines.on("close", () => reject(new Error(`The program ended before it wrote ${pattern}.`)));
  });
}

/** It looks up no names, so it can reach nothing but the test's server. */
const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.newtabpage.enabled": false,
  "dom.push.connection.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "toolkit.telemetry.unified": false,
};

export async function firefox(t: TestContext): Promise<Driver> {
  const { home, start } = sandbox(t);
  const preferences = Object.entries(QUIET_FIREFOX).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(home, "user.js"), preferences.join(""));
  const words = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0", "about:blank"];
  const child = start("firefox-esr", words, { MOZ_CRASHREPORTER_DISABLE: "1" });
  const socket = new WebSocket(`${await lineOf(child.stderr, /ws:\/\/127\.0\.0\.1:\d+/)}/session`);
  await once(socket, "open");
  // Commands go one at a time, and no events are asked for, so the next message is the answer.
  const send = async (method: string, params: object) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const answer = JSON.parse(String((await once(socket, "message"))[0]));
    if (answer.type === "error") throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  };
  await send("session.new", { capabilities: {} });
  const { context: tab } = await send("browsingContext.create", { type: "tab" });
  let context = tab;
  await send("browsingContext.setViewport", { context, viewport: { width: 800, height: 700 } });
  return {
    open(url) {
      context = tab;
      return send("browsingContext.navigate", { context, url, wait: "complete" });
    },
    async enterFrame() {
      context = (await send("browsingContext.getTree", { root: tab })).contexts[0].children[0].context;
    },
    screenshot: async () => (await send("browsingContext.captureScreenshot", { context: tab })).data,
    perform: (actions) => send("input.performActions", { context, actions }),
    async evaluate(expression) {
      const outcome = await send("script.evaluate", { expression, target: { context }, awaitPromise: false });
      if (outcome.type === "exception") throw new Error(outcome.exceptionDetails.text);
      return outcome.result.value;
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Its MiniBrowser has no updates or telemetry, and needs a display. */
export async function webkit(t: TestContext): Promise<Driver> {
  const { start } = sandbox(t);
  const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
  const display = `:${await lineOf(screen.stdout, /^\d+$/)}`;
  const port = await freePort();
  start("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
    DISPLAY: display,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const driver = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${driver}/status`).catch(() => undefined))) await sleep(50, undefined, { signal: t.signal });
  const call = async (path: string, body?: object) => {
    const response = await fetch(`${driver}/session${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await call("", { capabilities: {} });
  return {
    open: (url) => call(`/${sessionId}/url`, { url }),
    enterFrame: () => call(`/${sessionId}/frame`, { id: 0 }),
    screenshot: () => call(`/${sessionId}/screenshot`),
    perform: (actions) => call(`/${sessionId}/actions`, { actions }),
    evaluate: (expression) => call(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
  };
}
