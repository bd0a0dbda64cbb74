// The packed SDK in a project of its own, running the manual's examples.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { contentc, root, scratch, serve } from "./rig.js";

const client = join(root, "client");
const manual = readFileSync(join(root, "docs/sdk.md"), "utf8");
const example = (language) => new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "ms").exec(manual)[1];
const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
const skip = !existsSync(executablePath) && !process.env.CI && "Chromium is not installed";

function install(project) {
  const npm = (cwd, ...words) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" });
  writeFileSync(join(project, "package.json"), '{"type":"module"}');
  const archive = npm(client, "pack", "--pack-destination", project).trim();
  npm(project, "install", "--offline", "--no-audit", `./${archive}`);
  for (const name of ["ws", "react", "react-dom", "@types"]) {
    symlinkSync(join(client, "node_modules", name), join(project, "node_modules", name));
  }
  contentc("types", "content/minerloop", "-o", join(project, "ids.ts"));
  for (const language of ["js", "ts", "tsx"])
    writeFileSync(join(project, `${language}.${language}`), example(language));
}

function compile(project, ...files) {
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--jsx", "react-jsx"];
  return spawnSync(join(client, "node_modules/.bin/tsc"), [...flags, ...files], { cwd: project, encoding: "utf8" });
}

/** Opens an example as if the server had served it. */
async function visit(context, server, project, file) {
  const options = { entryPoints: [join(project, file)], bundle: true, format: "esm", jsx: "automatic", write: false };
  const page = await context.newPage();
  await page.goto(`${server.url}/readyz`);
  await page.addScriptTag({ type: "module", content: buildSync(options).outputFiles[0].text });
  return page;
}

test("the packed SDK", { timeout: 120_000 }, async (t) => {
  const project = scratch(t);
  install(project);
  const server = await serve(t, { game: "content/minerloop" });

  await t.test("plays from Node, and lets it exit", () => {
    const printed = execFileSync(process.execPath, ["js.js", server.url], { cwd: project, timeout: 20_000 });
    assert.equal(String(printed), "miners: 1\n");
  });

  await t.test("compiles with a game's ids, and not with wrong ones", () => {
    const { status, stdout } = compile(project, "ts.ts", "tsx.tsx");
    assert.equal(status, 0, stdout);
    const wrong = example("ts").replace('buy("miner")', 'buy("minor")').replace('act("mine")', 'act("ore")');
    writeFileSync(join(project, "wrong.ts"), wrong.replace('get("miner")', 'get("mienr")'));
    assert.match(compile(project, "wrong.ts").stdout, /"ore".*"minor".*"mienr"/s);
  });

  await t.test("plays in two tabs of a browser, one plain and one with React", { skip }, async (t) => {
    const browser = await chromium.launch({ executablePath });
    t.after(() => browser.close());
    const context = await browser.newContext();
    const tabs = await Promise.all(["ts.ts", "tsx.tsx"].map((file) => visit(context, server, project, file)));
    const button = (tab, name) => tab.getByRole("button", { name });
    const mine = async (tab) => button(tab, "Mine").click({ clickCount: 5 });
    for (const tab of tabs) assert.ok(await button(tab, "Hire for 10").isDisabled());

    await server.kill();
    for (const tab of tabs) await mine(tab);
    await tabs.shift().close();
    await server.start();
    tabs.push(await visit(context, server, project, "ts.ts"));
    for (const tab of tabs) await tab.getByRole("heading", { name: "10 ore", exact: true }).waitFor();
    await button(tabs[0], "Hire for 10").click();
    for (const tab of tabs) await button(tab, "Hire for 12").waitFor();
  });
});
