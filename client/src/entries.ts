// The entries in view, kept up to date from the server's changes.

import { type Translations, withTranslations } from "./texts.js";
import type { About, Amount, Bag, Fight, Game, Line, Look, Queue, State, View } from "./wire.js";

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
  /** How full the bag is, in a game that limits it. */
  readonly bag?: Bag;
  /** The jobs, in a game that has a queue. */
  readonly queue?: Queue;
  /** The fight that is under way. */
  readonly fight?: Required<Pick<Fight, "foe" | "you" | "enemy">> & Fight;
  /** The story so far, oldest line first. */
  readonly log: readonly Line[];
  /** The names of entries that the queue or a draw has mentioned while they were not in view. */
  readonly names?: Readonly<Record<string, string>>;
}

const LOG_LENGTH = 200;

function withLines(log: readonly Line[], lines: readonly Line[] | undefined): readonly Line[] {
  if (!lines) return log;
  const saidAgain = new Set(lines.map(({ key }) => key));
  return [...log.filter(({ key }) => !saidAgain.has(key)), ...lines].slice(-LOG_LENGTH);
}

function underWay(fight: Fight | undefined): Scene["fight"] {
  const { foe, you, enemy } = fight ?? {};
  return foe && you && enemy ? { ...fight, foe, you, enemy } : undefined;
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
  const base: Partial<Scene> = view.game ? {} : old;
  return {
    game: kept(old.game, view.game ?? old.game),
    entries: changed || resized ? entries : old.entries,
    ids: view.about || resized ? kept(old.ids, inOrder(entries)) : old.ids,
    look: kept(old.look, view.look ?? base.look),
    translations: withTranslations(base.translations, view.translations),
    bag: kept(old.bag, view.bag ?? base.bag),
    queue: kept(old.queue, view.queue ?? base.queue),
    fight: kept(old.fight, view.fight ? underWay(view.fight) : base.fight),
    log: kept(old.log, withLines(base.log ?? [], view.log)),
    names: kept(old.names, view.names ? { ...base.names, ...view.names } : base.names),
  };
}

function inOrder(entries: ReadonlyMap<string, Entry>): string[] {
  return [...entries.values()].sort((a, b) => a.about.order - b.about.order).map((entry) => entry.id);
}
