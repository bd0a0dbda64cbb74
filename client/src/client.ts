// The client: all that a front end calls.

import type { Account } from "./account.js";
import type { Command, Count, MaxPrice, Outcome } from "./command.js";
import { Connection, type Options, type Waiting } from "./connection.js";
import { compare, type Numeric } from "./decimal.js";
import { amountAt, cooldownAt, counterAt, progressAt, type Timer } from "./estimate.js";
import type { Saves } from "./exported.js";
import { Guilds } from "./guilds.js";
import type { Snapshot } from "./store.js";
import { Tables } from "./tables.js";
import type { Amount, Amounts, Blows, Detail, Drawn, RankMessage, Ranks } from "./wire.js";

/** A game's ids, all of them and by what can be done to them. `contentc types` writes these for a game. */
export interface Ids {
  entry: string;
  act: string;
  buy: string;
  sell: string;
  toggle: string;
  choose: string;
}

export type RankQuery = Pick<RankMessage, "top" | "around" | "previous">;

export interface Limit {
  /** The most that it may cost in all, by id. Past that, or if it costs anything else, it is refused as `too_dear`. */
  readonly maxPrice?: MaxPrice;
}

const MOST_TARGETS = 100;

/** Starts playing. It connects by itself, and again whenever the connection is lost. */
export function connect<I extends Ids = Ids>(options: Options = {}): Client<I> {
  return new Client<I>(options);
}

export class Client<I extends Ids = Ids> {
  /** Signing in and out, sessions, and the player's own data. */
  readonly account: Account;
  /** Downloading, loading and erasing the save. Only an exported game has this. */
  readonly saves: Saves | undefined;
  /** The lobby, and the commands at shared tables. */
  readonly tables: Tables;
  /** Finding a guild, and the commands to it. */
  readonly guilds: Guilds;
  readonly #connection: Connection;

  constructor(options: Options = {}) {
    this.#connection = new Connection(options);
    this.account = this.#connection.account;
    this.saves = this.#connection.saves;
    this.tables = new Tables(this.#connection);
    this.guilds = new Guilds(this.#connection);
  }

  /** Calls the listener after each new snapshot, until the returned function is called. */
  readonly subscribe = (listener: () => void): (() => void) => this.#connection.store.listeners.add(listener);

  readonly getSnapshot = (): Snapshot<I["entry"]> => this.#connection.store.snapshot;

  /** Hears each answer, also to commands from before a reload. A batch of clicks is heard once, with its count. */
  onAnswer(listener: (outcome: Outcome, command: Command) => void): () => void {
    return this.#connection.answerListeners.add(listener);
  }

  /** Hears what timed actions and automations draw, and each win and defeat in a fight. A command's own draws come with its answer. */
  onDraw(listener: (action: I["entry"], drawn: Drawn) => void): () => void {
    return this.#connection.drawListeners.add(listener);
  }

  /** Hears the blows of a fight, as many at once as have fallen since the last update. */
  onBlows(listener: (blows: Blows) => void): () => void {
    return this.#connection.blowListeners.add(listener);
  }

  /** Gives the first snapshot that passes a test. It rejects if the client is refused or closed before that. */
  until(test: (snapshot: Snapshot<I["entry"]>) => unknown): Promise<Snapshot<I["entry"]>> {
    return this.#connection.store.until(test);
  }

  /** Waits until the game is in view. */
  ready(): Promise<Snapshot<I["entry"]>> {
    return this.until(({ status }) => status === "online");
  }

  /** Does or starts an action, uses an item, gives an answer, or begins a fight. */
  act(target: I["act"], count?: Count, { maxPrice }: Limit = {}): Promise<Outcome> {
    return this.#connection.submit({ op: "act", target, count, maxPrice });
  }

  buy(target: I["buy"], count?: Count, { maxPrice }: Limit = {}): Promise<Outcome> {
    return this.#connection.submit({ op: "buy", target, count, maxPrice });
  }

  sell(target: I["sell"], count?: Count): Promise<Outcome> {
    return this.#connection.submit({ op: "sell", target, count });
  }

  /** Sets or flips a switch, puts an item on or takes it off, cancels a running action, or flees. */
  toggle(target: I["toggle"], on?: boolean): Promise<Outcome> {
    return this.#connection.submit({ op: "toggle", target, on });
  }

  choose(target: I["choose"], value: Numeric): Promise<Outcome> {
    return this.#connection.submit({ op: "choose", target, value });
  }

  /** Lines up so many completions of a timed action or, with "max", a job that goes on until it is stopped. */
  queue(target: I["act"] & I["toggle"], count?: Count): Promise<Outcome> {
    return this.#connection.submit({ op: "queue", target, count });
  }

  /** Takes out the action's job at a place that counts from 1, or else its first. */
  unqueue(target: I["act"] & I["toggle"], place?: number): Promise<Outcome> {
    return this.#connection.submit({ op: "unqueue", target, value: place });
  }

  /** Takes one of the snapshot's `letters` out of the inbox, and gets its gifts. After `does_not_fit` it is still there. */
  claim(letter: number): Promise<Outcome> {
    return this.#connection.submit({ op: "claim", letter });
  }

  /** The commands for an entry that have no answer yet, oldest first, also those from before a reload. */
  waiting(id: I["entry"]): Waiting[] {
    return this.#connection.waiting(id);
  }

  /** The server's time, in Unix milliseconds. */
  now(): number {
    return this.#connection.clock.now();
  }

  /** The balance, count or level that a command would find now. It is 0 for an entry that is not in view. */
  amount(id: I["entry"]): Amount {
    return amountAt(this.getSnapshot(), id, this.#connection.moment);
  }

  /** The amount for drawing each frame: it moves smoothly, stops at its cap, and is never above `amount`. */
  counter(id: I["entry"]): Amount {
    return counterAt(this.getSnapshot(), id, this.#connection.moment);
  }

  canAfford(price: Amounts | undefined): boolean {
    return Object.entries(price ?? {}).every(([id, needed]) => compare(this.amount(id), needed) >= 0);
  }

  /** Where a running action or an active buff stands. */
  progress(id: I["entry"]): Timer | undefined {
    const entry = this.getSnapshot().entries.get(id);
    return entry && progressAt(entry, this.#connection.moment);
  }

  /** Where an action's cooldown stands, while it lasts. */
  cooldown(id: I["entry"]): Timer | undefined {
    const entry = this.getSnapshot().entries.get(id);
    return entry && cooldownAt(entry, this.#connection.moment);
  }

  /**
   * Asks for bulk prices, waiting times, what a reset does, what a locked entry needs and, with `explain`, breakdowns and odds.
   * Entries that are not in view are left out, and so is everything without a connection.
   */
  async details(targets: readonly I["entry"][], { explain = false } = {}): Promise<Map<I["entry"], Detail>> {
    const found = new Map<string, Detail>();
    for (let from = 0; from < targets.length; from += MOST_TARGETS) {
      const some = targets.slice(from, from + MOST_TARGETS);
      const answer = await this.#connection.ask({ type: "detail", targets: some, explain });
      if (answer?.type !== "details") continue;
      for (const [target, detail] of Object.entries(answer.details)) found.set(target, detail);
    }
    return found;
  }

  /**
   * Asks for the first lines of one of `game.leaderboards`, and those around this player. It gives
   * nothing while the server cannot answer, and rejects if there is no such board or the query is too large.
   */
  async ranks(board: string, { top, around, previous }: RankQuery = {}): Promise<Ranks | undefined> {
    const query = { top: top ?? 10, around: around ?? 2, previous: previous ?? false };
    const answer = await this.#connection.ask({ type: "rank", board, ...query });
    if (answer?.type === "error" && !answer.retryable) throw new Error(answer.message);
    return answer?.type === "ranks" ? answer.ranks : undefined;
  }

  /** The secret that the player's progress belongs to. */
  get token(): string | undefined {
    return this.#connection.session.token;
  }

  /** Connects anew at once. */
  reconnect(): void {
    this.#connection.reconnect();
  }

  /** Starts over as a new guest, and drops pending commands. Call it only at the player's wish. */
  newGuest(): void {
    this.#connection.newGuest();
  }

  /** Disconnects for good. Pending commands stay in storage. */
  close(): void {
    this.#connection.close();
  }
}
