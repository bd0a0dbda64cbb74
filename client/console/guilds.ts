// The guilds, and each with its members and holdings.

import type { Child } from "../page/dom.js";
import { call } from "./api.js";
import { advice, type Change, offer } from "./forms.js";
import { addressOf, amount, box, facts, heading, later, link, playerLink, table } from "./parts.js";
import type { Screen } from "./shell.js";

function censor(guild: string): Change {
  return {
    title: `Empty the notice of guild ${guild}`,
    body: [advice("Its officers can write another.")],
    verb: "Empty the notice",
    async send() {
      await call("DELETE /v1/guilds/{guild}/notice", { guild });
      return "The notice is gone.";
    },
  };
}

function disband(guild: string): Change {
  return {
    title: `Disband guild ${guild}`,
    body: [advice("Its members lose their perks, and all that it owns is gone. Only a backup can bring it back.")],
    verb: "Disband the guild",
    async send() {
      await call("DELETE /v1/guilds/{guild}", { guild });
      location.hash = addressOf("guilds");
      return `Disbanded guild ${guild}.`;
    },
  };
}

async function one(guild: string): Promise<Child[]> {
  const {
    about,
    notice = "",
    members = [],
    resources = [],
    upgrades = [],
  } = await call("GET /v1/guilds/{guild}", { guild });
  const holdings = table([...resources, ...upgrades], { Id: ({ id }) => id, "Amount#": (held) => amount(held.amount) });
  return [
    box("Now", [facts({ Name: about.name, Notice: notice }), holdings]),
    box("Members", [table(members, { Player: ({ player }) => playerLink(player), Role: ({ role }) => role })]),
  ];
}

async function all(): Promise<Child[]> {
  return [
    table(
      await call("GET /v1/guilds"),
      {
        Name: ({ code, name }) => link(name, "guilds", code),
        Code: ({ code }) => code,
        "Members#": ({ members, size }) => `${members} of ${size}`,
      },
      "There are no guilds.",
    ),
  ];
}

const changes = (guild: string) => [
  offer("DELETE /v1/guilds/{guild}/notice", "Empty the notice", () => censor(guild), "plain"),
  offer("DELETE /v1/guilds/{guild}", "Disband", () => disband(guild), "plain"),
];

export const guilds: Screen = {
  id: "guilds",
  title: "Guilds",
  icon: "M12 3l7 3v6c0 4-3 7.5-7 9-4-1.5-7-5-7-9V6z",
  show: (guild) =>
    guild
      ? [heading(`Guild ${guild}`, ...changes(guild)), later(() => one(guild))]
      : [heading("Guilds"), box("All guilds", [later(all)])],
};
