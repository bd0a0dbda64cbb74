// Who plays on this device: the token, the guest that a first visit creates, and the guests that were set aside.

import type { Drawer } from "./device.js";
import type { GuestReply } from "./wire.js";

/** How long a write may take to reach the storage of a browser's other tabs. */
const SPREAD = 250;
export const PATIENCE = 15_000;
const CURRENT = "seat";
const KEPT = "kept ";

/** A token, with what is known of its owner. It is stored as one value, so that no tab reads half of a change. */
export interface Login {
  readonly token: string;
  readonly player?: string;
  readonly name?: string;
  /** When the token was issued, if it is an account's. A guest has none. */
  readonly since?: number;
}

function decode(text: string | undefined): Login | undefined {
  try {
    const login = JSON.parse(text ?? "") as Login;
    return typeof login.token === "string" ? login : undefined;
  } catch {
    return undefined;
  }
}

export class Session {
  readonly #drawer: Drawer;
  readonly #guests: URL;
  readonly #fetch: typeof fetch;
  /** Set if the caller brought a token. Storage is then left alone. */
  #given: boolean;
  /** A login that is not in storage: the caller's, or one that did not fit. */
  #unstored: Login | undefined;
  /** The guests that were set aside and did not fit. */
  readonly #unkept = new Map<string, string>();

  constructor(drawer: Drawer, server: URL, given: { token?: string; fetch?: typeof fetch }) {
    this.#drawer = drawer;
    this.#guests = new URL("v1/guests", server);
    this.#fetch = given.fetch ?? ((...request) => fetch(...request));
    this.#given = given.token !== undefined;
    this.#unstored = given.token === undefined ? undefined : { token: given.token };
  }

  get login(): Login | undefined {
    return this.#unstored ?? decode(this.#drawer.read(CURRENT));
  }

  get token(): string | undefined {
    return this.login?.token;
  }

  /** Whose token it is, as far as is known before the server says so. */
  get player(): string | undefined {
    return this.login?.player;
  }

  /** Stands for the player until the server has named them, without giving the token away. */
  get alias(): string {
    if (this.#unstored === undefined) return "this device's";
    return `token ${[...this.#unstored.token].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % 2 ** 44, 0)}`;
  }

  /** Says that the token is the caller's, who decides when it changes. */
  get borrowed(): boolean {
    return this.#given;
  }

  /** False if a token could not be stored. */
  get durable(): boolean {
    return this.#given || this.#unstored === undefined;
  }

  /** Gives the token. Of all the tabs that find none, one creates a guest. */
  async ensure(): Promise<string> {
    return this.token ?? this.alone(() => this.token ?? this.#createGuest());
  }

  /** Runs work that changes the login, while no other tab does. */
  async alone<T>(work: () => T | Promise<T>): Promise<T> {
    const release = await this.#drawer.lock("token", true);
    try {
      return await work();
    } finally {
      setTimeout(() => release?.(), SPREAD);
    }
  }

  async #createGuest(): Promise<string> {
    const response = await this.#fetch(this.#guests, { method: "POST", signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new Error(`The server answered ${response.status} to the request for a guest.`);
    const { player, token } = (await response.json()) as GuestReply;
    if (typeof token !== "string") throw new Error(`${this.#guests} is not a Tickless server.`);
    this.take({ player, token });
    return token;
  }

  /** Plays from this login. A guest who had it is set aside first, and is never overwritten without a copy. */
  take(login: Login): void {
    const safe = !this.#given && this.#setAside(login);
    const stored = safe && this.#drawer.write(CURRENT, JSON.stringify(login));
    this.#unstored = stored ? undefined : login;
    if (stored) this.#drawer.remove(KEPT + login.player);
  }

  #setAside(next: Login): boolean {
    const { player, token, since } = this.login ?? {};
    if (!player || !token || since !== undefined || player === next.player) return true;
    const stored = this.#drawer.write(KEPT + player, token);
    if (!stored) this.#unkept.set(player, token);
    return stored;
  }

  /** Goes over to a rotated token, if it can be stored: its first use ends the one that is. */
  rotate(old: string, token: string): void {
    if (this.token !== old) return;
    const login = { ...this.login, token, since: this.login?.since && Date.now() };
    if (this.#given) this.#unstored = login;
    else if (!this.#unstored) this.#drawer.write(CURRENT, JSON.stringify(login));
  }

  /** The guests that were set aside, oldest first. */
  get kept(): Login[] {
    const tokens = new Map(this.#unkept);
    for (const key of this.#given ? [] : this.#drawer.keys()) {
      if (key.startsWith(KEPT)) tokens.set(key.slice(KEPT.length), this.#drawer.read(key) ?? "");
    }
    tokens.delete(this.player ?? "");
    return [...tokens].map(([player, token]) => ({ player, token })).sort((a, b) => +a.player - +b.player);
  }

  /** Forgets a token that the server has ended, and goes back to the newest guest that was set aside. */
  leave(token: string): void {
    if (this.token !== token) return;
    this.#unkept.delete(this.player ?? "");
    const guest = this.kept.at(-1);
    this.#forget(token);
    if (guest) this.take(guest);
  }

  /** Stops using a token, but keeps a copy: the server may have been pointed at the wrong database. */
  retire(token: string): void {
    if (!this.#given && this.token === token) this.#drawer.write(`retired ${token}`, this.player ?? "");
    this.#forget(token);
  }

  #forget(token: string): void {
    this.#unstored = undefined;
    this.#given = false;
    if (this.token === token) this.#drawer.remove(CURRENT);
  }
}
