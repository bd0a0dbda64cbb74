// The player's account: signing in and out, sessions, and their own data.

import { PATIENCE } from "./clock.js";
import type { Session } from "./session.js";
import type { Admission, Credentials, ErrorMessage, PasswordChange, Profile, Proof, Recovery } from "./wire.js";

const HOUR = 3_600_000;
const ROTATE_AFTER = 24 * HOUR;
const EXPORT_PATIENCE = 120_000;

/** Why an account call failed. The message is fit to show to the player. */
export class AccountError extends Error {
  readonly code: string;
  readonly retryable: boolean;

  constructor({ code, message, retryable }: Pick<ErrorMessage, "code" | "message" | "retryable">) {
    super(message);
    this.name = "AccountError";
    this.code = code;
    this.retryable = retryable;
  }
}

export interface AccountOwner {
  /** Runs a call that may end the connection's session, and then follows the login. */
  changing<T>(call: Promise<T>): Promise<T>;
  /** Says that another tab has changed the player, and the snapshot still shows the last one. */
  outdated(): boolean;
}

interface Call {
  readonly method?: "GET" | "POST" | "DELETE";
  readonly token?: string;
  readonly body?: object;
  readonly patience?: number;
}

/** A call that fails rejects with an `AccountError`. */
export class Account {
  readonly #session: Session;
  readonly #server: URL;
  readonly #fetch: typeof fetch;
  readonly #owner: AccountOwner;
  #rotatedAt = Number.NEGATIVE_INFINITY;

  constructor(session: Session, server: URL, given: { fetch?: typeof fetch }, owner: AccountOwner) {
    this.#session = session;
    this.#server = server;
    this.#fetch = given.fetch ?? ((...request) => fetch(...request));
    this.#owner = owner;
  }

  /** The account, with its sessions. */
  async profile(): Promise<Profile> {
    const token = await this.#token();
    const profile = await this.#call<Profile>("account", { method: "GET", token });
    // The answer to a registration may have been lost.
    if (!profile.guest && profile.name !== this.#session.login?.name) await this.#enter(profile, token);
    return profile;
  }

  /** Gives this player a name and a password, and returns their recovery codes. Progress stays. */
  async register(credentials: Credentials): Promise<readonly string[]> {
    return (await this.#change("account", this.#fromHere(credentials))).recoveryCodes ?? [];
  }

  /** Changes the name, for signing in and for other players. The old one is free at once. */
  async rename(change: Proof & { name: string }): Promise<void> {
    await this.#change("account/name", change);
  }

  /** Plays as an account from now on. This device's guest is kept: see `keptGuests`. */
  async signIn(credentials: Credentials): Promise<void> {
    await this.#switch("sessions", credentials);
  }

  /** Signs in with a provider's JWT. If that identity is new to the game, this device's guest becomes its account. */
  async signInWithProvider(jwt: string): Promise<void> {
    // A guest is passed over only for an identity that has a player. After any other failure, signing in
    // could give the identity a new, empty one.
    const guest = await this.profile().then((profile) => profile.guest, unless("unauthorized"));
    const linked = guest && (await this.link({ jwt }).then(() => true, unless("taken")));
    if (!linked) await this.signIn({ jwt });
  }

  /** Lets the identity in `jwt` sign in to this account. If it has a password, that is needed too. */
  async link(proof: Proof & { jwt: string }): Promise<void> {
    await this.#change("account/link", proof);
  }

  /** Leaves the password as the only way in, and signs out every other device. */
  async unlink(proof: Proof): Promise<void> {
    await this.#change("account/unlink", proof);
  }

  /** Sets a new password with a recovery code, ends all of the account's sessions, and signs in. */
  async recover(recovery: Recovery): Promise<void> {
    await this.#switch("recoveries", recovery);
  }

  /** Signs out every other device, and returns new recovery codes. */
  async changePassword(change: PasswordChange): Promise<readonly string[]> {
    return (await this.#change("account/password", this.#fromHere(change))).recoveryCodes ?? [];
  }

  /** Replaces the recovery codes. */
  async newRecoveryCodes(proof: Proof): Promise<readonly string[]> {
    return (await this.#change("account/codes", proof)).recoveryCodes ?? [];
  }

  /** Ends the session with that id, or with `"others"` all but this one. */
  async revoke(id: string): Promise<void> {
    await this.#call(`sessions/${encodeURIComponent(id)}`, { method: "DELETE", token: await this.#token() });
  }

  /** Ends this session. The device goes back to its guest, or makes one. */
  async signOut(): Promise<void> {
    const token = await this.#token();
    await this.#leave(token, this.#end(token));
  }

  /** All that the server keeps about the player, as JSON. */
  async export(): Promise<object> {
    return this.#call("account/export", { method: "GET", token: await this.#token(), patience: EXPORT_PATIENCE });
  }

  /** Removes the player from the server for good. Call it only at their wish. */
  async erase(proof: Proof = {}): Promise<void> {
    const token = await this.#token();
    await this.#leave(token, this.#call("account/erase", { token, body: proof }));
  }

  /** The player ids of the guests that this device has set aside, oldest first. */
  get keptGuests(): string[] {
    return this.#session.kept.map(({ player }) => player ?? "");
  }

  /** Goes back to a guest that was set aside. An account is signed out. */
  async resumeGuest(player: string): Promise<void> {
    const old = this.#session.login;
    const guest = this.#session.kept.find((login) => login.player === player);
    if (!guest) throw new AccountError({ code: "not_found", message: "That guest is not here.", retryable: false });
    const resume = async () => {
      if (old?.since !== undefined) await this.#end(old.token);
      await this.#session.alone(() => this.#session.take(guest));
    };
    await this.#owner.changing(resume());
  }

  /** Replaces the token. The old one works until the new one is first used, so a lost answer does no harm. */
  async rotate(): Promise<void> {
    const old = await this.#token();
    const { token = old } = await this.#call<Admission>("sessions/rotate", { token: old, body: this.#fromHere({}) });
    await this.#session.alone(() => this.#session.rotate(old, token));
    await this.#session.secure().catch(unreachable);
  }

  /** Rotates an account's token once a day. A guest's stays, since a restored backup would not know a newer one. */
  rotateIfDue(): void {
    const since = this.#session.login?.since;
    if (since === undefined || this.#session.borrowed || Math.abs(Date.now() - since) < ROTATE_AFTER) return;
    if (performance.now() - this.#rotatedAt < HOUR) return;
    this.#rotatedAt = performance.now();
    this.rotate().catch(() => {
      // The old token still works, and this is tried again.
    });
  }

  #fromHere(body: object): object {
    return { deviceKey: this.#session.deviceKey, ...body };
  }

  /** The token of the player in view. */
  async #token(): Promise<string> {
    if (this.#owner.outdated()) {
      const message = "This device now plays as someone else, so nothing was done.";
      throw new AccountError({ code: "other_player", message, retryable: false });
    }
    return this.#session.ensure().catch(unreachable);
  }

  async #change(path: string, body: object): Promise<Admission> {
    const token = await this.#token();
    return this.#owner.changing(this.#call<Admission>(path, { token, body }).then((made) => this.#enter(made, token)));
  }

  async #switch(path: string, body: object): Promise<void> {
    const old = this.#session.login;
    await this.#owner.changing(
      this.#call<Admission>(path, { body: this.#fromHere(body) }).then((made) => this.#enter(made)),
    );
    if (old?.since === undefined || this.#session.borrowed) return;
    await this.#end(old.token).catch(() => {
      // Nobody holds that token now, and it expires.
    });
  }

  /** Stores what an answer says. One without a token is about the token that asked. */
  #enter(admission: Admission, asked?: string): Promise<Admission> {
    const { player, name, token = asked ?? "" } = admission;
    const store = () => {
      if (admission.token || this.#session.token === asked)
        this.#session.take({ player, name, token, since: Date.now() });
      return admission;
    };
    return this.#owner.changing(this.#session.alone(store));
  }

  #end(token: string): Promise<unknown> {
    return this.#call("sessions/current", { method: "DELETE", token }).catch(unless("unauthorized"));
  }

  #leave(token: string, ending: Promise<unknown>): Promise<void> {
    return this.#owner.changing(ending.then(() => this.#session.alone(() => this.#session.leave(token))));
  }

  async #call<T>(path: string, { method = "POST", token, body, patience = PATIENCE }: Call): Promise<T> {
    const headers: Record<string, string> = body ? { "Content-Type": "application/json" } : {};
    if (token !== undefined) headers.Authorization = `Bearer ${token}`;
    const request = { method, headers, body: body && JSON.stringify(body), signal: AbortSignal.timeout(patience) };
    const response = await this.#fetch(new URL(`v1/${path}`, this.#server), request).catch(unreachable);
    const answer = await response.json().catch(unreachable);
    if (response.ok) return answer as T;
    return typeof answer?.code === "string" ? Promise.reject(new AccountError(answer)) : unreachable();
  }
}

function unreachable(): never {
  throw new AccountError({ code: "unreachable", message: "The server cannot be reached.", retryable: true });
}

/** Catches the errors with these codes, and no others. */
function unless(...codes: string[]): (error: unknown) => false {
  return (error) => {
    if (error instanceof AccountError && codes.includes(error.code)) return false;
    throw error;
  };
}
