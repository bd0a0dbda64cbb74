// The guilds, and each with its members and its notice.

import { type Child, el, isolate } from "../page/dom.js";
import { call } from "./api.js";
import type { GuildListing, GuildView } from "./calls.js";
import { advice, type Change, input, offer, textBox } from "./forms.js";
import { alsoReserve, reserveIfAsked } from "./names.js";
import {
  amount,
  box,
  columns,
  count,
  heading,
  initial,
  link,
  PAGE,
  person,
  pill,
  playerLink,
  quiet,
  searchField,
  shortcuts,
  table,
  words,
} from "./parts.js";
import { go, type Screen } from "./shell.js";

function rename(guild: string, name: string): Change {
  return {
    title: `Rename ${isolate(name)}`,
    body: [
      advice("Its members, code and invitations stay."),
      input("text", "Its new name", { placeholder: `Guild ${guild}` }),
      alsoReserve(),
    ],
    verb: "Rename",
    async send(answers) {
      const text = answers.text?.trim();
      await call("POST /v1/guilds/{guild}/name", { guild, body: { text } });
      await reserveIfAsked(answers, name);
      return `It is now called ${text || `Guild ${guild}`}.`;
    },
  };
}

export function renameButton(guild: string, name: string, look?: string): Child {
  return offer("POST /v1/guilds/{guild}/name", "Rename", () => rename(guild, name), look);
}

function censor({ about, notice = "" }: GuildView): Change {
  return {
    title: "Change the notice",
    body: [
      advice("Empty it to hide it. The guild's officers can post another."),
      textBox("text", "Notice", { value: notice }),
    ],
    verb: "Change the notice",
    async send({ text }) {
      await call("POST /v1/guilds/{guild}/notice", { guild: about.code, body: { text } });
      return "The notice is changed.";
    },
  };
}

function disband({ code, name, members }: GuildListing): Change {
  return {
    title: `Disband ${isolate(name)}`,
    body: [
      advice(
        `It has ${count(members, "member")}, who lose its perks. What it owns is gone, and only a backup brings it back.`,
      ),
      input("code", `Type ${code} to go on`, { required: true, pattern: code }),
    ],
    verb: "Disband",
    async send() {
      await call("DELETE /v1/guilds/{guild}", { guild: code });
      go("guilds");
      return `Disbanded ${name}.`;
    },
  };
}

async function guildPage(guild: string): Promise<Child[]> {
  const view = await call("GET /v1/guilds/{guild}", { guild });
  const { about, notice, members = [], resources = [], upgrades = [], goals = [] } = view;
  const holdings = [...resources, ...upgrades].map(({ name, amount: exact }) => ({ name, shown: amount(exact) }));
  const efforts = goals.map(({ name, total, target }) => ({
    name,
    shown: el("span", "", amount(total), " of ", amount(target)),
  }));
  return [
    heading(
      el(
        "span",
        "",
        initial(about.code, about.name),
        words(about.name),
        " ",
        el("small", "", about.code),
        about.closed ? pill("Closed") : "",
      ),
      renameButton(about.code, about.name, "plain"),
      offer("DELETE /v1/guilds/{guild}", "Disband", () => disband(about), "plain"),
    ),
    box(
      "Notice",
      [notice ? el("p", "notice-board", words(notice)) : quiet("There is none.")],
      offer("POST /v1/guilds/{guild}/notice", "Change or hide", () => censor(view)),
    ),
    columns(
      box("Members", [
        table(members, {
          Name: ({ player, name }) => person(initial(player, name), playerLink(player, name)),
          Role: ({ role }) => pill(role),
        }),
      ]),
      box("Holdings", [
        table([...holdings, ...efforts], { Entry: ({ name }) => words(name), "Amount#": ({ shown }) => shown }),
      ]),
    ),
  ];
}

async function guildList(): Promise<Child[]> {
  const all = (await call("GET /v1/guilds")).toSorted((a, b) => b.members - a.members);
  const filter = searchField("Filter");
  const list = el("div", "later");
  const draw = () => {
    const found = all.filter(({ name, code }) =>
      `${name} ${code}`.toLowerCase().includes(filter.value.trim().toLowerCase()),
    );
    const shown = table(
      found.slice(0, PAGE),
      {
        Name: ({ name, code }) => person(initial(code, name), link(words(name), "guilds", code)),
        "Members#": ({ members, size }) => `${members} of ${size}`,
        "": ({ code, name }) => shortcuts(renameButton(code, name)),
      },
      all.length > 0 ? "No guild matches." : "No guild has been founded.",
    );
    list.replaceChildren(
      shown,
      found.length > PAGE ? quiet(`These are the largest of ${count(found.length, "guild")}.`) : "",
    );
  };
  filter.addEventListener("input", draw);
  draw();
  return [heading("Guilds"), box("All guilds", [list], filter)];
}

export const guilds: Screen = {
  id: "guilds",
  title: "Guilds",
  icon: "M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6zm0 0v18",
  show: (guild) => (guild ? guildPage(guild) : guildList()),
};
