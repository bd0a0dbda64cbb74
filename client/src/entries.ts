// The entries in view, kept up to date from the server's changes.

import { type Translations, withTranslations } from "./texts.js";
import type { About, Amount, Game, Look, State, View } from "./wire.js";

/** One resource, generator, action and so on. It is replaced when it changes, and only then. */
export interface Entry<Id extends string = string> {
  readonly id: Id;
  readonly about: About;
  readonly state: State;
  /** The balance, count or level at the moment `at`. For the present, ask the client. */
  readonly amount: Amount;
  /** Net, per second. */
  readonly rate: Amount;
  /** The server's time from which `rate` counts, or 0 if there is no rate. */
  readonly at: number;
}

/** What a player sees of the game. */
export interface Scene<Id extends string = string> {
  /** Absent until the first view arrives. */
  readonly game: Game | undefined;
  readonly entries: ReadonlyMap<Id, Entry<Id>>;
  /** The ids in view, in the designer's order. It is replaced only when one comes or goes. */
  readonly ids: readonly Id[];
  /** How the game is to be shown now, if it says. */
  readonly look?: Look;
  /** Those of the texts that have been in view: by a language's code, and then by the text. */
  readonly translations?: Translations;
}

function kept<T>(old: T | undefined, fresh: T): T {
  return old !== undefined && (old === fresh || JSON.stringify(old) === JSON.stringify(fresh)) ? old : fresh;
}

/** Reads an id that may be spelt like a member of every object, such as "constructor". */
function own<T>(record: Readonly<Record<string, T>> | undefined, id: string): T | undefined {
  return record && Object.hasOwn(record, id) ? record[id] : undefined;
}

/** Lays a view over `base`, and reuses whatever is equal in `old`. */
function merged(id: string, view: View, base: Entry | undefined, old: Entry | undefined): Entry | undefined {
  const about = own(view.about, id) ?? base?.about;
  if (!about) return undefined;
  const amount = own(view.amounts, id);
  const rate = own(view.rates, id) ?? base?.rate ?? "0";
  const since = amount === undefined && base ? base.at : view.at;
  return kept(old, {
    id,
    about: kept(old?.about, about),
    state: kept(old?.state, own(view.entries, id) ?? base?.state ?? {}),
    amount: amount ?? base?.amount ?? "0",
    rate,
    at: rate === "0" ? 0 : since,
  });
}

/** Gives the scene after a view. All that the view leaves as it was keeps its identity. */
export function applyView(old: Scene, view: View): Scene {
  const entries = new Map(view.game ? [] : old.entries);
  for (const id of view.gone ?? []) entries.delete(id);
  let changed = false;
  for (const id of new Set([view.about, view.entries, view.amounts].flatMap((part) => Object.keys(part ?? {})))) {
    const entry = merged(id, view, entries.get(id), old.entries.get(id));
    if (entry) entries.set(id, entry);
    changed ||= entry !== old.entries.get(id);
  }
  const resized = entries.size !== old.entries.size;
  return {
    game: kept(old.game, view.game ?? old.game),
    entries: changed || resized ? entries : old.entries,
    ids: view.about || resized ? kept(old.ids, inOrder(entries)) : old.ids,
    look: kept(old.look, view.look ?? (view.game ? undefined : old.look)),
    translations: withTranslations(view.game ? undefined : old.translations, view.translations),
  };
}

function inOrder(entries: ReadonlyMap<string, Entry>): string[] {
  return [...entries.values()].sort((a, b) => a.about.order - b.about.order).map((entry) => entry.id);
}
