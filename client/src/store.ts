// The snapshot that a front end draws, and those who listen for the next.

import type { Scene } from "./entries.js";
import type { StorageProblem } from "./exported.js";
import type { Table } from "./seating.js";
import type { Away, Letter } from "./wire.js";

/** `offline` mends itself. `refused` means that the server will not have this player, and does not. */
export type Status = "connecting" | "catching-up" | "online" | "offline" | "refused" | "closed";

/** All that a page shows. It never changes: a new one takes its place, and shares all that is the same. */
export interface Snapshot<Id extends string = string> extends Scene<Id> {
  readonly status: Status;
  /** Why the status is `offline` or `refused`. */
  readonly problem: { readonly code: string; readonly message: string } | undefined;
  /** True while the server has owed an answer for some seconds, and the connection has not been given up. */
  readonly silent: boolean;
  /** While `catching-up`, how much is done, from 0 to 1. */
  readonly caughtUp: number;
  readonly player: string | undefined;
  /** The name under which this device has signed in, if it has one. */
  readonly name: string | undefined;
  readonly revision: number;
  /** How many commands have no answer yet. */
  readonly pending: number;
  /** False when storage is blocked or full, so that a reload would lose the guest or pending commands. */
  readonly durable: boolean;
  /** True once it is known that, though storage is not `durable`, the server's cookie keeps this guest. */
  readonly remembered: boolean;
  /** Why an exported game is not `durable`. */
  readonly storageProblem: StorageProblem | undefined;
  /** What happened during the last absence that this client ended. */
  readonly away: Away | undefined;
  /** The tables at which the player sits, by code. Each connection starts with none, and is then told of them. */
  readonly tables: ReadonlyMap<string, Table>;
  /** The letters in the inbox, oldest first. One that has since reached its `expires` may still be listed. */
  readonly letters: readonly Letter[];
}

export class Listeners<News extends unknown[] = []> {
  readonly #all = new Set<(...news: News) => void>();

  /** Gives the function that removes the listener. */
  add(listener: (...news: News) => void): () => void {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  }

  /** A listener's error is reported as uncaught, but stops neither the others nor the client. */
  tell(...news: News): void {
    for (const listener of [...this.#all]) {
      try {
        listener(...news);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** What is in view until the server has told of a player. */
export const NOBODY: Pick<Snapshot, keyof Scene | "player" | "revision" | "away" | "tables" | "letters"> = {
  player: undefined,
  revision: 0,
  away: undefined,
  tables: new Map(),
  letters: [],
  game: undefined,
  entries: new Map(),
  ids: [],
  look: undefined,
  translations: undefined,
  bag: undefined,
  queue: undefined,
  fight: undefined,
  log: [],
  names: undefined,
};

export class Store {
  readonly listeners = new Listeners();
  #snapshot: Snapshot = {
    status: "connecting",
    problem: undefined,
    silent: false,
    caughtUp: 0,
    name: undefined,
    pending: 0,
    durable: true,
    remembered: false,
    storageProblem: undefined,
    ...NOBODY,
  };

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  /** Makes a new snapshot, unless nothing would differ. */
  publish(changes: Partial<Snapshot>): void {
    const old = this.#snapshot;
    if ((Object.keys(changes) as (keyof Snapshot)[]).every((key) => changes[key] === old[key])) return;
    this.#snapshot = { ...old, ...changes };
    this.listeners.tell();
  }

  until(test: (snapshot: Snapshot) => unknown): Promise<Snapshot> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const { status, problem } = this.#snapshot;
        if (test(this.#snapshot)) resolve(this.#snapshot);
        else if (status === "refused" || status === "closed") reject(new Error(problem?.message ?? status));
        else return;
        stop();
      };
      const stop = this.listeners.add(check);
      check();
    });
  }
}
