// Who plays on this device: the token, the guest that a first visit creates, and the guests that were set aside.

import { PATIENCE, randomHex } from "./clock.js";
import type { Drawer } from "./device.js";
import { Rescue } from "./rescue.js";
import type { GuestReply } from "./wire.js";

/** How long a write may take to reach the storage of a browser's other tabs. */
const SPREAD = 250;
const CURRENT = "seat";
const KEPT = "kept ";
const RETIRED = "retired ";
const DEVICE = "device";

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

const byAge = (a: Login, b: Login) => Number(a.player) - Number(b.player);

export class Session {
  readonly #drawer: Drawer;
  readonly #guests: URL;
  readonly #fetch: typeof fetch;
  readonly #rescue: Rescue;
  /** Set if the caller brought a token. Storage is then left alone. */
  #given: boolean;
  /** A login that is not in storage: the caller's, or one that did not fit. */
  #unstored: Login | undefined;
  /** The guests that were set aside and did not fit. */
  readonly #unkept = new Map<string, string>();
  /** The token that the server does not know. Its player's id may be one of another database. */
  #refused: string | undefined;
  /** The token for which `secure` has run, and the one that was then found in the cookie. */
  #secured: string | undefined;
  #remembered: string | undefined;
  /** Set while the player waits for a new game, and so does not want the guest in the cookie. */
  #startingOver = false;

  constructor(drawer: Drawer, server: URL, given: { token?: string; storage?: unknown; fetch?: typeof fetch }) {
    this.#drawer = drawer;
    this.#rescue = new Rescue(server, given);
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

  /** Says that a token which could not be stored is in the server's cookie. */
  get remembered(): boolean {
    return this.#remembered !== undefined && this.#remembered === this.token && this.login?.since === undefined;
  }

  /** The secret by which an account knows this device, also after it has signed out. */
  get deviceKey(): string | undefined {
    if (this.#given) return undefined;
    if (!this.#drawer.read(DEVICE)) this.#drawer.write(DEVICE, randomHex(32));
    return this.#drawer.read(DEVICE);
  }

  /** Gives the token. Of all the tabs that find none, one recalls the device's guest or creates one. */
  async ensure(): Promise<string> {
    return this.token ?? this.alone(() => this.token ?? this.#findGuest());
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

  async #findGuest(): Promise<string> {
    const guest = (this.#startingOver ? undefined : await this.#rescue.recall()) ?? (await this.#createGuest());
    this.take(guest);
    return guest.token;
  }

  async #createGuest(): Promise<Login> {
    const response = await this.#fetch(this.#guests, { method: "POST", signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new Error(`The server answered ${response.status} to the request for a guest.`);
    const { player, token } = (await response.json()) as GuestReply;
    if (typeof token !== "string") throw new Error(`${this.#guests} is not a Tickless server.`);
    return { player, token };
  }

  /** Plays from this login. A guest who had it is set aside first, and is never overwritten without a copy. */
  take(login: Login): void {
    const safe = !this.#given && this.#setAside(login);
    const stored = safe && this.#drawer.write(CURRENT, JSON.stringify(login));
    this.#unstored = stored ? undefined : login;
    if (stored && this.#drawer.read(KEPT + login.player) === login.token) this.#drawer.remove(KEPT + login.player);
  }

  #setAside(next: Login): boolean {
    const { player, token, since } = this.login ?? {};
    if (!player || !token || since !== undefined || token === next.token) return true;
    if (token === this.#refused) return this.#drawer.write(RETIRED + token, player);
    return player === next.player || this.#keep(player, token);
  }

  /** Two databases give out the same ids, so a guest who was kept under this one is retired, and not overwritten. */
  #keep(player: string, token: string): boolean {
    const other = this.#drawer.read(KEPT + player) ?? token;
    const stored =
      (other === token || this.#drawer.write(RETIRED + other, player)) && this.#drawer.write(KEPT + player, token);
    if (!stored) this.#unkept.set(player, token);
    return stored;
  }

  /** Does what is due once the server has accepted the token: it renews the cookie, and looks for retired guests. */
  async secure(): Promise<void> {
    const { token, since } = this.login ?? {};
    this.#refused = undefined;
    this.#startingOver = false;
    if (this.#given || !token || token === this.#secured) return;
    if (since === undefined) await this.#rescue.remember(token);
    if (!this.durable) this.#remembered = (await this.#rescue.recall())?.token;
    await this.#revive();
    this.#secured = token;
  }

  /**
   * Takes note that the server does not know a token. If that is a guest's, and the server knows another
   * guest of this device, that one plays again: the first was made while the wrong database served.
   */
  async replaceRefused(token: string): Promise<void> {
    if (this.#given) return;
    this.#refused = token;
    const remembered = await this.#rescue.recall();
    if (remembered) this.#keep(remembered.player, remembered.token);
    const guest = (await this.#revive()).at(-1) ?? remembered;
    if (guest) await this.alone(() => this.token === token && this.login?.since === undefined && this.take(guest));
  }

  /** Moves the retired guests that the server knows to those that are kept, and gives them, oldest first. */
  async #revive(): Promise<Login[]> {
    const guests: Login[] = [];
    for (const key of this.#drawer.keys().filter((name) => name.startsWith(RETIRED))) {
      const token = key.slice(RETIRED.length);
      const owner = await this.#rescue.owner(token);
      if (owner?.guest) guests.push({ player: owner.player, token });
      // An account has other ways in, and its token must not linger on a device that showed it as signed out.
      if (owner && (!owner.guest || this.#keep(owner.player, token))) this.#drawer.remove(key);
    }
    return guests.sort(byAge);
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
    const guests = [...tokens].map(([player, token]) => ({ player, token }));
    const playing = ({ player, token }: Login) =>
      token === this.token || (player === this.player && this.token !== this.#refused);
    return guests.filter((guest) => !playing(guest)).sort(byAge);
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
    if (!this.#given && this.token === token) this.#drawer.write(RETIRED + token, this.player ?? "");
    this.#startingOver = true;
    this.#forget(token);
  }

  #forget(token: string): void {
    this.#unstored = undefined;
    this.#given = false;
    if (this.token === token) this.#drawer.remove(CURRENT);
  }
}
