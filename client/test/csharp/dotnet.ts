// Builds the C# SDK with its test program.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../rig.js";

export const folder = join(root, "client/csharp");

/** Gives what it printed, and throws that if it fails. */
export function dotnet(words: string[], options = {}): string {
  const { status, stdout, stderr, error } = spawnSync("dotnet", words, {
    encoding: "utf8",
    timeout: 300_000,
    ...options,
  });
  if (status !== 0) throw new Error(`dotnet ${words.join(" ")}: ${error ?? ""}\n${stdout}${stderr}`);
  return stdout;
}

export const BUILD = ["--configuration", "Release", "--disable-build-servers"];

dotnet(["build", folder, ...BUILD]);
export const program = join(folder, "artifacts/bin/Tickless.Tests/release/Tickless.Tests.dll");
