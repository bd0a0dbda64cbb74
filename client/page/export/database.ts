// A game's rows in IndexedDB. The engine decides what they mean.

import type { StorageProblem } from "../../src/exported.js";

type Row = [name: string, value: Uint8Array];

/** A standalone.Change. `expected` is empty if there was no head. */
interface Change {
  readonly head: string;
  readonly expected: Uint8Array;
  readonly rows: Row[];
  readonly replace: boolean;
  readonly durable: boolean;
}

const ROWS = "rows";

function finished(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("The transaction was aborted."));
  });
}

/** What is not bytes was written by something else. The engine finds it damaged. */
function asBytes(value: unknown): Uint8Array {
  return value instanceof Uint8Array ? value : new Uint8Array(1);
}

export function isFull(error: unknown): boolean {
  return (error as Error | undefined)?.name === "QuotaExceededError";
}

export class Database {
  #connection: Promise<IDBDatabase> | undefined;
  /** The last failure of a durable write and of any other. A small write may pass while a save does not fit. */
  readonly #problems = new Map<boolean, StorageProblem>();

  constructor(
    private readonly name: string,
    private readonly report: (problem: StorageProblem | undefined) => void = () => {},
  ) {}

  /** Rejects if the browser gives this page no storage. */
  connect(): Promise<IDBDatabase> {
    this.#connection ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(ROWS);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
    return this.#connection;
  }

  /** After a failure the next call connects anew, since browsers drop the connections of pages in the background. */
  async #transact(mode: IDBTransactionMode, durable: boolean, work: (rows: IDBObjectStore) => void): Promise<void> {
    const connection = this.connect();
    try {
      const transaction = (await connection).transaction(ROWS, mode, { durability: durable ? "strict" : "relaxed" });
      work(transaction.objectStore(ROWS));
      await finished(transaction);
    } catch (error) {
      if (this.#connection === connection) this.#connection = undefined;
      connection.then((old) => old.close()).catch(() => {});
      throw error;
    }
  }

  /** Gives the rows with these names, or else all. */
  async read(names: string[]): Promise<Row[]> {
    const found: Row[] = [];
    await this.#transact("readonly", false, (rows) => {
      const get = (name: IDBValidKey) => {
        const request = rows.get(name);
        request.onsuccess = () => request.result !== undefined && found.push([String(name), asBytes(request.result)]);
      };
      if (names.length > 0) return names.forEach(get);
      const all = rows.getAllKeys();
      all.onsuccess = () => all.result.forEach(get);
    });
    return found;
  }

  /** Says whether the head was the expected one, and so the change is stored. */
  async write(change: Change): Promise<boolean> {
    let written = false;
    try {
      await this.#transact("readwrite", change.durable, (rows) => {
        const head = rows.get(change.head);
        head.onsuccess = () => {
          const present = head.result === undefined ? new Uint8Array() : asBytes(head.result);
          if (indexedDB.cmp(present as BufferSource, change.expected as BufferSource) !== 0) return;
          if (change.replace) rows.clear();
          for (const [name, value] of change.rows) rows.put(value, name);
          written = true;
        };
      });
      if (written) this.#problems.delete(false);
      if (written && change.durable) this.#problems.clear();
      return written;
    } catch (error) {
      this.#problems.set(change.durable, isFull(error) ? "full" : "failing");
      throw error;
    } finally {
      this.report([...this.#problems.values()][0]);
    }
  }
}
