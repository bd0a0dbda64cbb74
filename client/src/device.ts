// What the clients on one device share: storage, and the locks that say who may write where.

/** The part of `localStorage` that a client uses. */
export interface KeyValueStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** The part of `navigator.locks` that a client uses. */
export interface Locks {
  request(name: string, options: { ifAvailable: boolean }, use: (lock: unknown) => Promise<void>): Promise<unknown>;
}

/** Storage that lasts as long as the program. */
export function memoryStorage(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

const held = new Map<string, Promise<void>>();

/** Locks among the clients of one program. */
const programLocks: Locks = {
  async request(name, { ifAvailable }, use) {
    if (ifAvailable && held.has(name)) return use(null);
    while (held.has(name)) await held.get(name);
    const using = use(name).finally(() => held.delete(name));
    held.set(name, using);
    return using;
  },
};

function browserStorage(name: "localStorage" | "sessionStorage"): KeyValueStorage | undefined {
  try {
    return globalThis.window?.[name] ?? undefined; // It is null in a WebView that has storage turned off.
  } catch {
    return undefined; // The user has blocked it.
  }
}

/** The keys of one storage under one prefix. */
export class Drawer {
  readonly #storage: KeyValueStorage;
  readonly #prefix: string;
  readonly #locks: Locks;
  readonly #lasting: boolean;

  constructor(prefix: string, storage: KeyValueStorage | undefined, locks: Locks = programLocks) {
    this.#prefix = prefix;
    this.#storage = storage ?? memoryStorage();
    this.#lasting = storage !== undefined;
    this.#locks = locks;
  }

  keys(): string[] {
    const all = Array.from({ length: this.#storage.length }, (_, index) => this.#storage.key(index) ?? "");
    return all.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  read(key: string): string | undefined {
    return this.#storage.getItem(this.#prefix + key) ?? undefined;
  }

  /** Says whether the value will outlive the page. */
  write(key: string, value: string): boolean {
    try {
      this.#storage.setItem(this.#prefix + key, value);
      return this.#lasting;
    } catch {
      return false; // It is full.
    }
  }

  remove(key: string): void {
    this.#storage.removeItem(this.#prefix + key);
  }

  /** Takes a key's lock until the returned function is called or the page ends. Without `wait`, it may give nothing. */
  lock(key: string, wait: boolean): Promise<(() => void) | undefined> {
    return new Promise((resolve, reject) => {
      const use = (lock: unknown) =>
        new Promise<void>((release) => {
          resolve(lock ? release : undefined);
          if (!lock) release();
        });
      this.#locks.request(this.#prefix + key, { ifAvailable: !wait }, use).catch(reject);
    });
  }
}

/** Opens the places of one server's session and pending commands. */
export function openDrawers(server: string, given: { storage?: KeyValueStorage; locks?: Locks }) {
  const shared = given.storage ?? browserStorage("localStorage");
  const locks = given.locks ?? (shared && globalThis.navigator?.locks);
  // With no locks, a tab cannot tell a closed tab's commands from an open one's, so each keeps its own.
  const pending = locks ? shared : (given.storage ?? browserStorage("sessionStorage"));
  return {
    session: new Drawer(`tickless ${server} session `, shared, locks),
    pending: new Drawer(`tickless ${server} pending `, pending, locks),
  };
}
