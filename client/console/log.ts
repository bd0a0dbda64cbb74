// Who did what, and who has a key.

import { type Child, el } from "../page/dom.js";
import { call, may } from "./api.js";
import type { Deed, Key } from "./calls.js";
import { advice, type Change, choice, input, offer, reportSecret } from "./forms.js";
import { box, heading, later, PAGE, paged, pill, playerLink, table, time, words } from "./parts.js";
import type { Screen } from "./shell.js";

/** The audit log: all of it, or what is about one player. */
export function deedList(player?: string): Child {
  const load = async (oldest?: Deed) => {
    const query = { before: oldest?.number };
    const rows = await (player
      ? call("GET /v1/players/{player}/deeds", { player, query })
      : call("GET /v1/deeds", { query }));
    return { rows, more: rows.length === PAGE };
  };
  return paged(load, (deeds) => [
    table(
      deeds,
      {
        "When (UTC)": ({ at }) => time(at),
        Who: ({ by }) => words(by || "the server"),
        What: ({ action }) => pill(action),
        ...(player ? {} : { Player: (deed: Deed) => deed.player && playerLink(deed.player) }),
        Detail: ({ detail }) => detail && words(detail.replace(/\b([0-9a-f]{12})[0-9a-f]{52}$/, "$1")),
      },
      "Nothing yet.",
    ),
  ]);
}

const SCOPES = {
  read: "Reading only",
  support: "Support: reads, and helps or moderates players",
  admin: "Admin: everything",
  grants: "Grants, for a shop",
  metrics: "Metrics, for Prometheus",
};

function addKey(): Change {
  return {
    title: "Add a key",
    body: [input("name", "Who will hold it", { required: true }), choice("scope", "Scope", SCOPES)],
    verb: "Add",
    unanswered: "If the list shows the key, remove it and add it again.",
    async send({ name = "", scope = "" }) {
      const { secret } = await call("POST /v1/keys", { body: { name: name.trim(), scope } });
      reportSecret(`The key of ${name}`, "Pass it to them.", secret);
      return `Added the key ${name}.`;
    },
  };
}

function removeKey({ name }: Key): Change {
  return {
    title: `Remove the key ${name}`,
    body: [advice("It stops working at once, on every server.")],
    verb: "Remove",
    async send() {
      await call("DELETE /v1/keys/{name}", { name });
      return `Removed the key ${name}.`;
    },
  };
}

function keysBox(): Child {
  const keys = later(async () => [
    table(await call("GET /v1/keys"), {
      Key: ({ name, created }) => el("div", "event", words(name), el("small", "", "made ", time(created, "day"))),
      Scope: ({ scope }) => pill(scope, scope === "admin" ? "gold" : ""),
      "": (key) => offer("DELETE /v1/keys/{name}", "Remove", () => removeKey(key), "minor danger"),
    }),
  ]);
  return box("Keys", [keys], offer("POST /v1/keys", "Add a key", addKey));
}

export const log: Screen = {
  id: "log",
  title: "Log",
  icon: "M6 3h12v18H6zM9.5 8h5m-5 4h5m-5 4h3",
  show: () => [heading("Log"), may("GET /v1/keys") ? keysBox() : "", box("Who did what", [deedList()])],
};
