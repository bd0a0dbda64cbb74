// Where on the page an entry belongs, judged from the view alone.

import type { Entry } from "../src/index.js";

export type Place =
  | "main"
  | "resources"
  | "effects"
  | "figures"
  | "producers"
  | "upgrades"
  | "owned"
  | "actions"
  | "resets"
  | "settings"
  | "automations"
  | "won"
  | "goals"
  | "machinery";

export function allows({ about }: Entry, op: string): boolean {
  return about.ops?.includes(op) ?? false;
}

/** Of the entries that could be the main action, the first is, and the others join the actions. */
export function placeOf(entry: Entry): Place {
  const { about, state, amount } = entry;
  const or = (fits: unknown, place: Place) => (fits ? place : "machinery");
  switch (about.kind) {
    case "resource":
      return "resources";
    case "value":
      return "figures";
    case "buff":
      return or(state.on, "effects");
    case "generator":
      return or(allows(entry, "buy") || amount !== "0", "producers");
    case "upgrade":
      return allows(entry, "buy") && !state.atMax ? "upgrades" : or(amount !== "0", "owned");
    case "action":
      if (!allows(entry, "act")) return or(about.repeats && state.on, "actions");
      if (about.resets) return "resets";
      return about.bulk && !state.price && !state.locked ? "main" : "actions";
    case "setting":
      return or(allows(entry, "choose"), "settings");
    case "automation":
      return or(allows(entry, "toggle"), "automations");
    case "achievement":
      return state.on ? "won" : "goals";
    default:
      return "machinery";
  }
}
