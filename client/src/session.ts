// Who plays: the token, and the guest that a first visit creates.

import type { Drawer } from "./device.js";
import type { GuestReply } from "./wire.js";

/** How long a write may take to reach the storage of a browser's other tabs. */
const SPREAD = 250;
const PATIENCE = 15_000;

export class Session {
  readonly #drawer: Drawer;
  readonly #guests: URL;
  readonly #fetch: typeof fetch;
  /** A token that is not in storage: the caller's, or one that did not fit. */
  #unstored: string | undefined;
  #durable = true;

  constructor(drawer: Drawer, server: URL, given: { token?: string; fetch?: typeof fetch }) {
    this.#drawer = drawer;
    this.#guests = new URL("v1/guests", server);
    this.#fetch = given.fetch ?? ((...request) => fetch(...request));
    this.#unstored = given.token;
  }

  get token(): string | undefined {
    return this.#unstored ?? this.#drawer.read("token");
  }

  /** Whose token it is, as far as is known before the server says so. */
  get player(): string | undefined {
    return this.#unstored === undefined ? this.#drawer.read("player") : undefined;
  }

  /** Stands for the player until the server has named them, without giving the token away. */
  get alias(): string {
    if (this.#unstored === undefined) return "this device's";
    return `token ${[...this.#unstored].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % 2 ** 44, 0)}`;
  }

  /** False if a new guest's token could not be stored. */
  get durable(): boolean {
    return this.#durable;
  }

  /** Gives the token. Of all the tabs that find none, one creates a guest. */
  async ensure(): Promise<string> {
    if (this.token !== undefined) return this.token;
    const release = await this.#drawer.lock("token", true);
    try {
      return this.token ?? (await this.#createGuest());
    } finally {
      setTimeout(() => release?.(), SPREAD);
    }
  }

  async #createGuest(): Promise<string> {
    const response = await this.#fetch(this.#guests, { method: "POST", signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new Error(`The server answered ${response.status} to the request for a guest.`);
    const { player, token } = (await response.json()) as GuestReply;
    if (typeof token !== "string") throw new Error(`${this.#guests} is not a Tickless server.`);
    this.#durable = this.#drawer.write("player", player) && this.#drawer.write("token", token);
    if (!this.#durable) this.#unstored = token;
    return token;
  }

  /** Stops using a token, but keeps a copy: the server may have been pointed at the wrong database. */
  retire(token: string): void {
    this.#unstored = undefined;
    if (this.#drawer.read("token") !== token) return;
    this.#drawer.write(`retired ${token}`, this.player ?? "");
    this.#drawer.remove("token");
    this.#drawer.remove("player");
  }
}
