// One player. Each box is read by itself, so that a damaged save or account leaves the history to restore from.

import { type Child, el } from "../../page/dom.js";
import { AccountError, formatDuration } from "../../src/index.js";
import { call } from "../api.js";
import type { Profile, Standing } from "../calls.js";
import { offer } from "../forms.js";
import { game, nameOf } from "../game.js";
import { letterTo } from "../letters.js";
import { deedList } from "../log.js";
import { marksOf } from "../names.js";
import {
  amount,
  box,
  columns,
  counted,
  facts,
  heading,
  initial,
  later,
  link,
  listed,
  pill,
  table,
  time,
  words,
} from "../parts.js";
import { accountBox, ban, unban } from "./account.js";
import { grant, grantsBox } from "./grants.js";
import { historyBoxes } from "./history.js";
import { erase, exportData, restore, verifyButton } from "./save.js";
import { type Subject, subjectOf } from "./subject.js";

async function accountOf(player: string): Promise<Profile | undefined> {
  try {
    return await call("GET /v1/players/{player}/account", { player });
  } catch (error) {
    if (error instanceof AccountError && /^(unavailable|save_damaged)$/.test(error.code)) return undefined;
    throw error;
  }
}

function summary(standing: Standing): Child {
  const { guild } = standing;
  return facts({
    Now: standing.playing ? pill("Playing", "good") : pill(standing.content ? "Away" : "Has not played"),
    "Game time": formatDuration(standing.gameTime),
    Revision: String(standing.revision),
    Content: standing.content > 0 && `Version ${standing.content}`,
    Guild: guild && el("span", "", link(words(guild.about.name), "guilds", guild.about.code), " ", pill(guild.role)),
    Migration: standing.stranded && pill("Stranded", "bad"),
  });
}

function holdings(standing: Standing): Child {
  return table(standing.holdings, {
    Entry: ({ id }) => words(nameOf(id)),
    Kind: ({ kind, note }) => (note ? `${kind}, ${note}` : kind),
    "Amount#": (holding) => amount(holding.amount),
  });
}

function inbox({ letters = [] }: Standing): Child {
  return table(
    letters,
    {
      Sent: ({ sent }) => time(sent, "day"),
      Letter: ({ text }) => words(text),
      Gift: ({ gifts = [] }) => listed(gifts.map((gift) => counted(gift.amount, gift.name))),
    },
    "No letter waits.",
  );
}

async function seats(player: string): Promise<Child[]> {
  return [
    table(
      await call("GET /v1/players/{player}/seats", { player }),
      {
        Table: (seat) => link(seat.table, "tables", seat.table),
        Kind: ({ kind }) => kind,
        "Stack#": ({ stack, stake }) => counted(stack, nameOf(stake)),
      },
      "They sit at no table.",
    ),
  ];
}

function title({ player }: Subject, account?: Profile): Child {
  const name = account?.name ? words(account.name) : account?.guest ? "A guest" : "No name";
  return el(
    "span",
    "",
    initial(player, account?.name),
    name,
    " ",
    el("small", "", `Player ${player}`),
    " ",
    ...marksOf(account),
  );
}

export async function playerPage(address: string): Promise<Child[]> {
  const account = await accountOf(address);
  const player = account?.player ?? address;
  const subject = subjectOf(player, account?.name);
  let standing: Promise<Standing> | undefined;
  const fromStanding = (show: (standing: Standing) => Child) =>
    later(async () => {
      standing ??= call("GET /v1/players/{player}", { player }).catch((error) => {
        standing = undefined;
        throw error;
      });
      return [show(await standing)];
    });
  const { history, totals } = historyBoxes(subject);
  return [
    heading(
      title(subject, account),
      offer("POST /v1/players/{player}/grants", "Grant", () => grant(subject), "primary"),
      offer("POST /v1/players/{player}/letters", "Write", () => letterTo(subject), "plain"),
      account?.banned
        ? offer("DELETE /v1/players/{player}/ban", "Lift the ban", () => unban(subject), "plain")
        : offer("POST /v1/players/{player}/ban", "Ban", () => ban(subject), "plain"),
    ),
    box(
      "Save",
      [fromStanding(summary)],
      verifyButton(subject),
      offer("POST /v1/players/{player}/restores", "Restore", () => restore(subject)),
      offer("GET /v1/players/{player}/export", "Export", () => exportData(subject)),
      offer("DELETE /v1/players/{player}", "Erase", () => erase(subject), "minor danger"),
    ),
    columns(
      accountBox(subject, account),
      el(
        "div",
        "stack",
        box("Inbox", [fromStanding(inbox)]),
        game.has.tables ? box("Seats", [later(() => seats(player))]) : "",
      ),
    ),
    columns(box("Holdings", [fromStanding(holdings)]), totals),
    grantsBox(subject),
    history,
    box("What operators did", [deedList(player)]),
  ];
}
