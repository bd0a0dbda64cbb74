// Finding a player.

import { call } from "./api.js";
import { offer } from "./forms.js";
import { letterToAll } from "./letters.js";
import { addressOf, box, heading, quiet } from "./parts.js";
import { playerPage } from "./player/page.js";
import type { Screen } from "./shell.js";

async function find(typed: string) {
  const number = /^#?(\d+)$/.exec(typed)?.[1];
  const address = /^(name|import):/.test(typed) ? typed : `name:${typed}`;
  const player = number ?? (await call("GET /v1/players/{player}/account", { player: address })).player;
  location.replace(addressOf("players", player));
  return [];
}

export const players: Screen = {
  id: "players",
  title: "Players",
  icon: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7m-6 9c0-4 3-6 6-6s6 2 6 6M16 4.5a3.5 3.5 0 0 1 0 6.3m2 3.7c2 1 3 3 3 5.5",
  show(player, typed = "") {
    if (player === "find") return find(typed);
    if (player) return playerPage(player);
    return [
      heading("Players", offer("POST /v1/letters", "Write to everyone", letterToAll, "plain")),
      box("Find a player", [quiet("Search above for a name, a number, or import: and an id from another system.")]),
    ];
  },
};
