// The packed C# SDK in a project of its own, and the example.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { contentc, eventually, root, scratch, serve } from "../rig.js";
import { BUILD, dotnet, folder } from "./dotnet.js";

const manual = readFileSync(join(root, "docs/csharp.md"), "utf8");
const { version } = JSON.parse(readFileSync(join(folder, "package/package.json"), "utf8"));

test("the NuGet package has the Unity package's version, and runs the manual's program", async (t) => {
  const project = scratch(t);
  dotnet(["pack", join(folder, "nuget"), "--no-build", "--output", join(project, "feed"), ...BUILD]);
  contentc("types", "content/minerloop", "-o", join(project, "Ids.cs"));
  writeFileSync(join(project, "Program.cs"), /^```csharp\r?\n(.*?)^```/ms.exec(manual)[1]);
  writeFileSync(
    join(project, "Fresh.csproj"),
    `<Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <OutputType>Exe</OutputType>
        <TargetFramework>net8.0</TargetFramework>
        <RollForward>Major</RollForward>
        <ImplicitUsings>enable</ImplicitUsings>
        <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
        <RestoreAdditionalProjectSources>feed</RestoreAdditionalProjectSources>
        <RestorePackagesPath>obj/packages</RestorePackagesPath>
      </PropertyGroup>
      <ItemGroup><PackageReference Include="Tickless.Client" Version="[${version}]" /></ItemGroup>
    </Project>`,
  );
  dotnet(["build", project, "--output", join(project, "bin"), ...BUILD]);
  const server = await serve(t, { game: "content/minerloop" });
  assert.equal(dotnet(["bin/Fresh.dll", server.url], { cwd: project }).trim(), "miners: 1");
});

test("the example keeps what was pressed while the server was down, also if it is killed", async (t) => {
  const [server, saves] = [await serve(t, { game: "content/minerloop" }), scratch(t)];
  const start = () => {
    const child = spawn("dotnet", [join(folder, "artifacts/bin/Example/release/Example.dll"), server.url, saves]);
    t.after(() => child.kill());
    let screens = "";
    child.stdout.on("data", (text) => {
      screens += text;
    });
    return { child, shows: (pattern: RegExp) => eventually(() => pattern.test(screens)) };
  };
  const first = start();
  await first.shows(/^1 {2}Mine/m);
  await server.kill();
  await first.shows(/Offline/);
  first.child.stdin.write("111");
  await first.shows(/3 commands waiting/);
  first.child.kill("SIGKILL");
  await once(first.child, "exit");
  await server.start();
  await start().shows(/Ore: 3 /);
});
