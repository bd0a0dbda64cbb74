// Builds the page, the designer's additions to it, the scripts of an export and the console into the folders that Go embeds.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writePhrases } from "./phrases.mjs";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** An export loads plain scripts, which need no CORS headers. */
const EXPORT = "tools/contentc/internal/export/dist";

const bundles = {
  "client/page/dist": {
    index: "index.html",
    icon: "icon.svg",
    main: "main.ts",
    page: ["page.ts", "styles/page.css"],
  },
  "tools/contentc/internal/web/dist": { main: "designer/main.ts", designer: "designer/designer.css" },
  "engine/console/dist": {
    index: "../console/index.html",
    icon: "icon.svg",
    console: ["../console/main.ts", "../console/styles/console.css"],
  },
  [EXPORT]: {
    icon: "icon.svg",
    page: ["export/main.ts", "styles/page.css"],
    launcher: "export/launcher.ts",
    worker: "export/worker.ts",
    offline: "export/offline.ts",
  },
};

const files = new Set(["client/page/build.mjs", "client/page/phrases.mjs"]);
for (const [outdir, outputs] of Object.entries(bundles)) {
  const { metafile } = await build({
    entryPoints: Object.entries(outputs).flatMap(([out, sources]) =>
      [sources].flat().map((source) => ({ in: `client/page/${source}`, out })),
    ),
    outdir,
    absWorkingDir: process.cwd(),
    // Both main modules share the one page.js.
    external: outdir === EXPORT ? [] : ["./page.js", "../page.js"],
    loader: { ".html": "copy", ".svg": "copy" },
    bundle: true,
    minify: true,
    format: outdir === EXPORT ? "iife" : "esm",
    target: "es2022",
    metafile: true,
    logLevel: "warning",
  });
  for (const file of Object.keys({ ...metafile.inputs, ...metafile.outputs })) files.add(file);
}

files.add(writePhrases(files));

// A Go test holds every source and result to this list. Line ends are left out, since Git may change them.
const sum = (file) => createHash("sha256").update(readFileSync(file, "utf8").replaceAll("\r\n", "\n")).digest("hex");
// Libraries are left out, since that test needs nothing installed.
const own = [...files].filter((file) => !file.includes("node_modules/"));
const lines = own.sort().map((file) => `${sum(file)}  ${file}\n`);
writeFileSync("client/page/built.sha256", lines.join(""));
