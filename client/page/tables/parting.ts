// What becomes of a player's seats when this device stops playing as them.

import { add, type Client, type Lobby, type Table } from "../../src/index.js";
import { type Child, el } from "../dom.js";
import { ask } from "../forms.js";
import { named, t } from "../language.js";

/** How long a leave may take before the player is let go without it. */
const PATIENCE = 5000;

function holding(client: Client, { kind, own }: Table, lobby: Lobby | undefined): HTMLElement {
  const rules = lobby?.kinds.find(({ id }) => id === kind);
  const stake = client.getSnapshot().entries.get(rules?.stake ?? "")?.about.name;
  const chips = add(own?.stack ?? 0, own?.staked ?? 0);
  return el(
    "li",
    "",
    el("span", "name", named(rules?.name ?? kind)),
    " ",
    el("b", "name", stake ? `${named(stake)}: ${chips}` : chips),
  );
}

/** Lists the player's seats with their chips, and says what becomes of them. It is empty if there are none. */
export function seatsHeld(client: Client, fate: string): Child[] {
  const tables = [...client.getSnapshot().tables.values()];
  if (tables.length === 0) return [];
  const list = el("ul", "rows");
  void client.tables.lobby().then((lobby) => list.append(...tables.map((table) => holding(client, table, lobby))));
  const seats =
    tables.length > 1
      ? t("You still sit at {count} tables.", { count: tables.length })
      : t("You still sit at a table.");
  return [el("p", "", `${seats} ${fate}`), list];
}

/** Asks a seated player before `part` makes this device another's, and has them leave first. Says whether it asked. */
export function askToLeave(client: Client, title: string, verb: string, part: () => Promise<void>): boolean {
  const { tables, player } = client.getSnapshot();
  if (tables.size === 0) return false;
  const send = async () => {
    const left = Promise.all([...client.getSnapshot().tables.keys()].map((code) => client.tables.leave(code)));
    await Promise.race([left, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if (client.getSnapshot().player === player) await part();
  };
  const fate = t("You leave now. What you have staked stays in the pot, and the rest goes home to this game.");
  ask({ title, before: seatsHeld(client, fate), fields: {}, verb, send });
  return true;
}
