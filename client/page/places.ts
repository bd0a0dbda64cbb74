// Where on the page an entry belongs, judged from the view alone.

import type { Entry, Look } from "../src/index.js";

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
  | "items"
  | "equipment"
  | "foes"
  | "dungeons"
  | "questions"
  | "within"
  | "machinery";

/** A use and an answer are shown within the card of their item or question. */
const PLACES_OF_FORMS = new Map<string | undefined, Place>([
  ["item", "items"],
  ["foe", "foes"],
  ["dungeon", "dungeons"],
  ["question", "questions"],
  ["use", "within"],
  ["answer", "within"],
]);

export function allows({ about }: Entry, op: string): boolean {
  return about.ops?.includes(op) ?? false;
}

/** Says whether an action takes back so much that it waits for a yes. */
export function asksFirst({ about }: Entry): boolean {
  return Boolean(about.resets || about.clears);
}

/** The usual shelf of an entry that is not the big button. */
export function placeOf(entry: Entry): Place {
  const { about, state, amount } = entry;
  const or = (fits: unknown, place: Place) => (fits ? place : "machinery");
  const special = PLACES_OF_FORMS.get(about.form);
  if (special) return special;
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
      return about.resets ? "resets" : "actions";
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

/** The number of the game's own section that holds an entry, if one does. What the player cannot operate stays behind the scenes, but for an event to come. */
export function sectionOf(entry: Entry): number | undefined {
  const section = entry.about.look?.section;
  return section && (placeOf(entry) !== "machinery" || entry.state.startsAt) ? section : undefined;
}

/** Compares the entries of one section. */
export function inDesignersOrder(a: Entry, b: Entry): number {
  return (a.about.look?.place ?? 0) - (b.about.look?.place ?? 0);
}

/** Says whether an entry is kept off the page, because its section is not shown yet. */
export function isWithheld(entry: Entry, look: Look | undefined): boolean {
  const section = sectionOf(entry);
  return Boolean(section && !look?.tabs?.some((tab) => tab.sections.some(({ number }) => number === section)));
}

/** The entries that a look names for a role, in its order. */
function namedFor(entries: readonly Entry[], role: "button" | "leads"): Entry[] {
  const rank = ({ about }: Entry) => about.look?.[role] ?? 0;
  return entries.filter(rank).sort((a, b) => rank(a) - rank(b));
}

export function bigButton(entries: readonly Entry[], look: Look | undefined): Entry | undefined {
  if (look?.ownButton) return namedFor(entries, "button").find(({ state }) => !state.locked);
  const isFree = ({ about, state }: Entry) => about.bulk && !state.price && !state.locked;
  return entries.find((entry) => allows(entry, "act") && isFree(entry) && !asksFirst(entry) && !sectionOf(entry));
}

/** Entries come in the order of their files' names, so the first resource need not be the chief one. */
export function leadingResource(entries: readonly Entry[], button: Entry | undefined): Entry | undefined {
  const isEarned = (entry: Entry) =>
    placeOf(entry) === "resources" && Object.hasOwn(button?.state.gain ?? {}, entry.id);
  return namedFor(entries, "leads")[0] ?? entries.find((entry) => isEarned(entry) && !sectionOf(entry));
}
