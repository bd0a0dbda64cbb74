// Finding a player.

import { type Child, el } from "../page/dom.js";
import { call } from "./api.js";
import type { Profile } from "./calls.js";
import { offer } from "./forms.js";
import { letterToAll } from "./letters.js";
import { marksOf, nameButtons, reservedBox } from "./names.js";
import { addressOf, box, heading, initial, PAGE, paged, person, playerLink, shortcuts, table, time } from "./parts.js";
import { takeBack } from "./player/grants.js";
import { playerPage } from "./player/page.js";
import type { Screen } from "./shell.js";

function line(account: Profile): Child {
  const { player, name, sessions } = account;
  const seen = sessions.length > 0 ? [" · seen ", time(Math.max(...sessions.map(({ used }) => used)), "day")] : [];
  const about = el("small", "", `Player ${player}`, ...seen);
  return person(initial(player, name), playerLink(player, name), ...marksOf(account), about);
}

function playerList(name: string, none: string, first: readonly Profile[] = []): Child {
  const load = async (oldest?: Profile) => {
    const rows = await call("GET /v1/players", { query: { name, before: oldest?.player } });
    return { rows, more: rows.length >= PAGE - 1 };
  };
  return paged(load, (found) => [
    table(
      [...first, ...found.filter(({ player }) => player !== first[0]?.player)],
      {
        Name: line,
        "": (account) => shortcuts(...nameButtons(account)),
      },
      none,
    ),
  ]);
}

/** Digits alone may be a player's number or a part of a name, so both are shown. */
async function find(typed: string): Promise<Child[]> {
  const accountOf = (player: string) => call("GET /v1/players/{player}/account", { player });
  if (/^(#\d+$|name:|import:)/.test(typed)) {
    location.replace(addressOf("players", typed.startsWith("#") ? typed.slice(1) : (await accountOf(typed)).player));
    return [];
  }
  const numbered = /^\d+$/.test(typed) ? await Promise.all([accountOf(typed)]).catch(() => []) : [];
  return [heading("Players"), box(`Names with “${typed}”`, [playerList(typed, "No name has that in it.", numbered)])];
}

export const players: Screen = {
  id: "players",
  title: "Players",
  icon: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7m-6 9c0-4 3-6 6-6s6 2 6 6M16 4.5a3.5 3.5 0 0 1 0 6.3m2 3.7c2 1 3 3 3 5.5",
  show(player, typed = "") {
    if (player === "find") return find(typed);
    if (player) return playerPage(player);
    return [
      heading(
        "Players",
        offer("POST /v1/take-backs", "Take back a grant", takeBack, "plain"),
        offer("POST /v1/letters", "Write to everyone", letterToAll, "plain"),
      ),
      el("div", "columns tall", box("Newest names", [playerList("", "Nobody has chosen a name yet.")]), reservedBox()),
    ];
  },
};
