// The game's versions.

import { el } from "../page/dom.js";
import { call } from "./api.js";
import { box, heading, later, table, time, words } from "./parts.js";
import type { Screen } from "./shell.js";

async function versions() {
  return [
    table((await call("GET /v1/content")).toReversed(), {
      Version: ({ number }) => String(number),
      "Since (UTC)": ({ since }) => time(since),
      By: ({ by }) => words(by ?? "the server's file"),
      Registry: ({ hash, clockRepair }) => (clockRepair ? "clock repair" : el("code", "", hash.slice(0, 12))),
    }),
  ];
}

export const content: Screen = {
  id: "content",
  title: "Content",
  icon: "m12 3 9 5-9 5-9-5zm-9 9.5 9 5 9-5M3 16.5l9 5 9-5",
  show: () => [heading("Content"), box("Versions", [later(versions)])],
};
