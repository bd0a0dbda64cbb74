// The ways back to a guest whose token is no longer the device's: the server's cookie, and the retired tokens.

import { PATIENCE } from "./clock.js";
import type { GuestReply, Profile } from "./wire.js";

/** The token is unknown, or the server does not take this page for its own. */
const REFUSALS = [401, 403];

export class Rescue {
  readonly #server: URL;
  readonly #fetch: typeof fetch;
  /** The cookie backs up the browser's own storage, and only the server's own pages may use it. */
  readonly hasCookie: boolean;

  constructor(server: URL, given: { storage?: unknown; fetch?: typeof fetch }) {
    this.#server = server;
    this.#fetch = given.fetch ?? ((...request) => fetch(...request));
    this.hasCookie = !given.storage && globalThis.location?.origin === server.origin;
  }

  /** Has the server put a guest's token into its cookie. */
  async remember(token: string): Promise<void> {
    if (this.hasCookie) await this.#ask("POST", "guests/remember", token);
  }

  /** The guest in the cookie, if the server knows them. */
  async recall(): Promise<GuestReply | undefined> {
    const guest = this.hasCookie ? await this.#ask<GuestReply>("POST", "guests/recall") : undefined;
    return guest?.token ? guest : undefined;
  }

  /** Whose token it is, if the server knows it. */
  owner(token: string): Promise<Profile | undefined> {
    return this.#ask<Profile>("GET", "account", token);
  }

  /** Gives nothing if the answer is no, and rejects if there is none, since an outage must not start a new game. */
  async #ask<T>(method: string, path: string, token?: string): Promise<T | undefined> {
    const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
    const request = { method, headers, signal: AbortSignal.timeout(PATIENCE) };
    const response = await this.#fetch(new URL(`v1/${path}`, this.#server), request);
    if (REFUSALS.includes(response.status)) return undefined;
    if (!response.ok) throw new Error(`The server answered ${response.status} to the search for this device's guest.`);
    return (await response.json()) as T;
  }
}
