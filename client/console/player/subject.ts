import { isolate } from "../../page/dom.js";

/** The player whom a form acts on. It goes by their number, since a name can pass to another. */
export interface Subject {
  readonly player: string;
  readonly label: string;
}

export function subjectOf(player: string, name?: string): Subject {
  return { player, label: name ? `${isolate(name)} (player ${player})` : `player ${player}` };
}
