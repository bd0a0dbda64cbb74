// Asks the server about what is on screen, and only when the last answer may no longer hold.

import type { Client, Detail, Entry, Snapshot } from "../src/index.js";

interface Known {
  readonly detail: Detail | undefined;
  /** What was in view when it was asked for. */
  readonly entries: Snapshot["entries"];
  readonly at: number;
}

const REFRESH = 1000;
/** The wait between requests, when one of them is for a price that has just changed. */
const HURRY = 200;

export class Details {
  readonly #known = new Map<string, Known>();
  readonly #wanted = new Set<string>();
  #askedAt = Number.NEGATIVE_INFINITY;
  #asking = false;

  constructor(private readonly client: Client) {}

  /** The last answer, which may be a moment old. */
  of(id: string): Detail | undefined {
    return this.#known.get(id)?.detail;
  }

  /** Has an entry's detail kept fresh. `drifts` says that the part in use changes with time alone. */
  want(entry: Entry, drifts: boolean): void {
    const known = this.#known.get(entry.id);
    const changed = known?.entries.get(entry.id)?.state !== entry.state;
    const due = known && performance.now() - known.at >= REFRESH;
    const doubtful = drifts || !known?.detail || known.entries !== this.client.getSnapshot().entries;
    if (changed || (due && doubtful)) this.#wanted.add(entry.id);
  }

  /** Drops the wait for an answer that is known to be out of date. */
  hurry(id: string): void {
    this.#wanted.add(id);
  }

  poll({ status, entries }: Snapshot, now: number): void {
    if (this.#asking || this.#wanted.size === 0 || status !== "online" || now - this.#askedAt < HURRY) return;
    const targets = [...this.#wanted];
    this.#asking = true;
    this.#askedAt = now;
    void this.client.details(targets).then((found) => {
      // Stamped with whole periods, all fall due together and share a request.
      const at = now - (now % REFRESH);
      for (const id of targets) this.#known.set(id, { detail: found.get(id), entries, at });
      this.#wanted.clear();
      this.#asking = false;
    });
  }

  /** Keeps a tooltip or a dialog up to date, until the returned function is called. */
  follow(id: string, explain: boolean, use: (detail: Detail | undefined) => void): () => void {
    let following = true;
    const ask = async () => {
      const found = document.hidden ? undefined : await this.client.details([id], { explain });
      if (!following) return;
      if (found) use(found.get(id));
      setTimeout(() => following && ask(), REFRESH);
    };
    void ask();
    return () => {
      following = false;
    };
  }
}
