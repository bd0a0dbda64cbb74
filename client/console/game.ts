// What every screen knows of the game.

import { call } from "./api.js";
import type { Entry, Status } from "./calls.js";

export const game = {
  title: "Tickless",
  version: 0,
  players: 0,
  has: {} as Status["has"],
  entries: new Map<string, Entry>(),
};

/** Counting the players reads them all, so it is not done for every screen. */
const FRESH_FOR = 30_000;
let learned = Number.NEGATIVE_INFINITY;

/** Has the next screen read the game anew, after a change to it. */
export function forgetGame(): void {
  learned = Number.NEGATIVE_INFINITY;
}

export async function learnGame(): Promise<void> {
  if (performance.now() < learned + FRESH_FOR) return;
  const status = await call("GET /v1/status");
  if (status.content.number !== game.version) {
    game.entries = new Map((await call("GET /v1/content/entries")).map((entry) => [entry.id, entry]));
  }
  Object.assign(game, { title: status.name || status.game, version: status.content.number, players: status.players });
  game.has = status.has;
  learned = performance.now();
}

/** An entry that the game no longer has goes by its id. */
export const nameOf = (id: string): string => game.entries.get(id)?.name ?? id;
