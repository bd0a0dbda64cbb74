// The client: commands going out, and a store of what comes back.

import { Account } from "./account.js";
import { ServerClock } from "./clock.js";
import { type Command, type Count, failure, type Outcome, type Request, toCommand } from "./command.js";
import { Courier, type Pace } from "./courier.js";
import { compare, type Numeric } from "./decimal.js";
import { type KeyValueStorage, type Locks, openDrawers } from "./device.js";
import { applyView, type Scene } from "./entries.js";
import { amountAt, cooldownAt, counterAt, progressAt, type Timer } from "./estimate.js";
import { Link, type SocketClass } from "./link.js";
import { Outbox } from "./outbox.js";
import { type Seat, Session } from "./session.js";
import type {
  Amount,
  Amounts,
  Away,
  Detail,
  DetailMessage,
  ErrorMessage,
  Message,
  RankMessage,
  Ranks,
  UpdateMessage,
  WelcomeMessage,
} from "./wire.js";

/** A game's ids, all of them and by what can be done to them. `contentc types` writes these for a game. */
export interface Ids {
  entry: string;
  act: string;
  buy: string;
  sell: string;
  toggle: string;
  choose: string;
}

export interface Options extends Pace {
  /** The server's address. The default is the page's own origin. */
  readonly url?: string | URL;
  /** Plays with this token, which is not stored, in place of the device's guest. */
  readonly token?: string;
  /** Keeps the token and unanswered commands. The default is `localStorage`, and memory in Node. */
  readonly storage?: KeyValueStorage;
  /** Must span all clients that share the storage. The default is `navigator.locks`, or else one program's. */
  readonly locks?: Locks;
  readonly WebSocket?: SocketClass;
  readonly fetch?: typeof fetch;
}

export type RankQuery = Pick<RankMessage, "top" | "around" | "previous">;

/** `offline` mends itself. `refused` means that the server will not have this player, and does not. */
export type Status = "connecting" | "catching-up" | "online" | "offline" | "refused" | "closed";

/** All that a page shows. It never changes: a new one takes its place, and shares all that is the same. */
export interface Snapshot<Id extends string = string> extends Scene<Id> {
  readonly status: Status;
  /** Why the status is `offline` or `refused`. */
  readonly problem: { readonly code: string; readonly message: string } | undefined;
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
  /** What happened during the last absence that this client ended. */
  readonly away: Away | undefined;
}

const MOST_TARGETS = 100;
/** How often a connected client looks for commands that closed tabs have left, and for a device that slept. */
const ROUNDS = 5000;
const FINAL_CODES = ["unauthorized", "banned", "save_damaged"];
const CLOSED = failure("closed", "The client was closed. A command that was stored goes out with the next one.");
const OTHER_PLAYER = failure("other_player", "This device now plays as someone else.");

/** Starts playing. It connects by itself, and again whenever the connection is lost. */
export function connect<I extends Ids = Ids>(options: Options = {}): Client<I> {
  return new Client<I>(options);
}

export class Client<I extends Ids = Ids> {
  /** Signing in and out, sessions, and the player's own data. */
  readonly account: Account;
  readonly #clock = new ServerClock();
  readonly #session: Session;
  readonly #outbox: Outbox;
  readonly #courier: Courier;
  readonly #link: Link;
  readonly #listeners = new Set<() => void>();
  readonly #answerListeners = new Set<(outcome: Outcome, command: Command) => void>();
  readonly #questions = new Map<string, (answer: Message | undefined) => void>();
  readonly #lifetime = new AbortController();
  readonly #rounds: ReturnType<typeof setInterval>;
  #asked = 0;
  /** The seat with which the connection said hello. */
  #greeted: Seat | undefined;
  /** How many account calls are under way that may end the connection's session. */
  #changes = 0;
  /** Set if one of them has, and the connection waits for its answer. */
  #cutOff = false;
  /** False while this connection's first look for left commands is under way, since those go first. */
  #adopted = false;
  /** Where estimates stand still without a connection, because an absence may earn less than play. */
  #lostAt = 0;
  #snapshot: Snapshot = {
    status: "connecting",
    problem: undefined,
    caughtUp: 0,
    player: undefined,
    name: undefined,
    revision: 0,
    pending: 0,
    durable: true,
    away: undefined,
    game: undefined,
    entries: new Map(),
    ids: [],
  };

  constructor(options: Options = {}) {
    const server = serverAddress(options.url);
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('There is no global WebSocket. Pass one as the option "WebSocket".');
    const drawers = openDrawers(server.href, options);
    this.#session = new Session(drawers.session, server, options);
    this.#outbox = new Outbox(drawers.pending, this.#session.alias, this.#session.player);
    this.#link = new Link(server, Socket, {
      greeting: async () => {
        const token = await this.#session.ensure();
        this.#greeted = { token, player: this.#session.player };
        return { type: "hello", token, watch: true };
      },
      expecting: () => !this.#online || this.#courier.expecting || this.#questions.size > 0,
      received: (message) => this.#receive(message),
      lost: (message) => this.#disconnected("offline", { code: "unreachable", message }),
    });
    this.#courier = new Courier(this.#outbox, this.#clock, options, {
      scene: () => this.#snapshot,
      send: (message) => this.#link.send(message),
      ready: () => this.#adopted && this.#checkClock(),
      answered: (command, outcome) => this.#answered(command, outcome),
    });
    this.account = new Account(this.#session, server, options, { changing: (call) => this.#changing(call) });
    this.#rounds = setInterval(() => this.#makeRounds(), ROUNDS);
    globalThis.window?.addEventListener("storage", () => this.#followSeat(), { signal: this.#lifetime.signal });
    const wake = () => this.#snapshot.status === "offline" && this.reconnect();
    globalThis.window?.addEventListener("online", wake, { signal: this.#lifetime.signal });
    globalThis.document?.addEventListener("visibilitychange", wake, { signal: this.#lifetime.signal });
    this.#publish({ name: this.#session.seat?.name });
    void this.#adopt();
    void this.#link.open();
  }

  /** Calls the listener after each new snapshot, until the returned function is called. */
  readonly subscribe = (listener: () => void): (() => void) => listen(this.#listeners, listener);

  readonly getSnapshot = (): Snapshot<I["entry"]> => this.#snapshot;

  /** Hears each answer, also to commands from before a reload. A batch of clicks is heard once, with its count. */
  onAnswer(listener: (outcome: Outcome, command: Command) => void): () => void {
    return listen(this.#answerListeners, listener);
  }

  /** Gives the first snapshot that passes a test. It rejects if the client is refused or closed before that. */
  until(test: (snapshot: Snapshot<I["entry"]>) => unknown): Promise<Snapshot<I["entry"]>> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const { status, problem } = this.#snapshot;
        if (test(this.#snapshot)) resolve(this.#snapshot);
        else if (status === "refused" || status === "closed") reject(new Error(problem?.message ?? status));
        else return;
        stop();
      };
      const stop = this.subscribe(check);
      check();
    });
  }

  /** Waits until the game is in view. */
  ready(): Promise<Snapshot<I["entry"]>> {
    return this.until(({ status }) => status === "online");
  }

  act(target: I["act"], count?: Count): Promise<Outcome> {
    return this.#submit({ op: "act", target, count });
  }

  buy(target: I["buy"], count?: Count): Promise<Outcome> {
    return this.#submit({ op: "buy", target, count });
  }

  sell(target: I["sell"], count?: Count): Promise<Outcome> {
    return this.#submit({ op: "sell", target, count });
  }

  /** Sets or flips a switch, or cancels a running action. */
  toggle(target: I["toggle"], on?: boolean): Promise<Outcome> {
    return this.#submit({ op: "toggle", target, on });
  }

  choose(target: I["choose"], value: Numeric): Promise<Outcome> {
    return this.#submit({ op: "choose", target, value });
  }

  /** The server's time, in Unix milliseconds. */
  now(): number {
    return this.#clock.now();
  }

  /** The balance, count or level that a command would find now. It is 0 for an entry that is not in view. */
  amount(id: I["entry"]): Amount {
    return amountAt(this.#snapshot, id, this.#moment);
  }

  /** The amount for drawing each frame: it moves smoothly, stops at its cap, and is never above `amount`. */
  counter(id: I["entry"]): Amount {
    return counterAt(this.#snapshot, id, this.#moment);
  }

  canAfford(price: Amounts | undefined): boolean {
    return Object.entries(price ?? {}).every(([id, needed]) => compare(this.amount(id), needed) >= 0);
  }

  /** Where a running action or an active buff stands. */
  progress(id: I["entry"]): Timer | undefined {
    const entry = this.#snapshot.entries.get(id);
    return entry && progressAt(entry, this.#moment);
  }

  /** Where an action's cooldown stands, while it lasts. */
  cooldown(id: I["entry"]): Timer | undefined {
    const entry = this.#snapshot.entries.get(id);
    return entry && cooldownAt(entry, this.#moment);
  }

  /**
   * Asks for bulk prices, waiting times, what a reset does and, with `explain`, breakdowns.
   * Entries that are not in view are left out, and so is everything without a connection.
   */
  async details(targets: readonly I["entry"][], { explain = false } = {}): Promise<Map<I["entry"], Detail>> {
    const found = new Map<string, Detail>();
    for (let from = 0; from < targets.length && this.#online; from += MOST_TARGETS) {
      const answer = await this.#ask({ type: "detail", targets: targets.slice(from, from + MOST_TARGETS), explain });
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
    const answer = this.#online ? await this.#ask({ type: "rank", board, ...query }) : undefined;
    if (answer?.type === "error" && !answer.retryable) throw new Error(answer.message);
    return answer?.type === "ranks" ? answer.ranks : undefined;
  }

  /** The secret that the player's progress belongs to. */
  get token(): string | undefined {
    return this.#session.token;
  }

  /** Connects anew at once. */
  reconnect(): void {
    if (this.#lifetime.signal.aborted) return;
    void this.#link.open();
    this.#disconnected("connecting");
  }

  /** Starts over as a new guest, and drops pending commands. Call it only at the player's wish. */
  newGuest(): void {
    if (this.#lifetime.signal.aborted) return;
    if (this.#greeted) this.#session.retire(this.#greeted.token);
    this.#greeted = undefined;
    this.#outbox.discard(this.#session.alias, OTHER_PLAYER);
    this.reconnect();
  }

  /** Disconnects for good. Pending commands stay in storage. */
  close(): void {
    this.#lifetime.abort();
    clearInterval(this.#rounds);
    this.#link.hangUp();
    this.#outbox.close(CLOSED);
    this.#disconnected("closed");
  }

  get #online(): boolean {
    return this.#snapshot.status === "online";
  }

  get #moment(): number {
    return this.#online ? this.#clock.now() : this.#lostAt;
  }

  /** Says whether there is a connection whose time can be trusted. After a sleep, only a new one tells the time. */
  #checkClock(): boolean {
    if (this.#online && this.#clock.doubtful) this.reconnect();
    return this.#online;
  }

  #makeRounds(): void {
    this.#followSeat();
    if (!this.#checkClock()) return;
    void this.#adopt();
    this.account.rotateIfDue();
  }

  async #changing<T>(call: Promise<T>): Promise<T> {
    this.#changes++;
    try {
      return await call;
    } finally {
      this.#changes--;
      this.#followSeat();
    }
  }

  /** Catches up with a sign-in or a sign-out, in this tab or another. */
  #followSeat(): void {
    if (this.#changes > 0 || !this.#greeted || this.#lifetime.signal.aborted) return;
    const { seat, alias } = this.#session;
    const other = seat?.player !== this.#greeted.player;
    const renewed = seat?.token !== this.#greeted.token && this.#snapshot.status === "refused";
    if (other || renewed || this.#cutOff) {
      if (other) this.#outbox.assign(seat?.player ?? alias, OTHER_PLAYER);
      this.#greeted = undefined;
      this.#cutOff = false;
      this.reconnect();
    }
    this.#publish({ name: seat?.name });
  }

  #submit(request: Request): Promise<Outcome> {
    if (this.#lifetime.signal.aborted) return Promise.resolve(CLOSED);
    const command = toCommand(request);
    if ("ok" in command) return Promise.resolve(command);
    const refusal = this.#courier.admit(command);
    if (refusal) {
      this.#answered(command, refusal);
      return Promise.resolve(refusal);
    }
    const answer = new Promise<Outcome>((resolve) => this.#outbox.push(command, resolve));
    this.#courier.wake();
    this.#publish({});
    return answer;
  }

  #answered(command: Command, outcome: Outcome): void {
    this.#publish({});
    tell(this.#answerListeners, outcome, command);
  }

  async #adopt(): Promise<void> {
    await this.#outbox.adopt();
    this.#courier.wake();
    this.#publish({});
  }

  #receive(message: Message): void {
    switch (message.type) {
      case "progress":
        this.#publish({ status: "catching-up", problem: undefined, caughtUp: message.done / (message.total || 1) });
        break;
      case "welcome":
        void this.#welcomed(message);
        break;
      case "update":
        this.#updated(message);
        break;
      case "details":
      case "ranks":
        this.#clock.observe(message.now);
        this.#resolveQuestion(message.id, message);
        break;
      case "ack":
        // A warp that changes nothing in view ends with no update.
        if (this.#snapshot.status === "catching-up") this.#publish({ status: "online" });
        this.#courier.receive(message);
        break;
      case "error":
        this.#failed(message);
        break;
    }
  }

  async #welcomed({ player, now, away }: WelcomeMessage): Promise<void> {
    const same = player === this.#snapshot.player;
    this.#clock.set(now);
    this.#outbox.assign(player, OTHER_PLAYER);
    this.#adopted = false;
    this.account.rotateIfDue();
    this.#publish({ player, name: this.#session.seat?.name, away: away ?? (same ? this.#snapshot.away : undefined) });
    await this.#adopt();
    this.#adopted = true;
    this.#courier.wake();
  }

  #updated({ now, revision, view }: UpdateMessage): void {
    this.#clock.observe(now);
    this.#courier.wake();
    this.#publish({ ...applyView(this.#snapshot, view), revision, status: "online", problem: undefined });
  }

  #failed(problem: ErrorMessage): void {
    const { id, code, message } = problem;
    if (FINAL_CODES.includes(code)) {
      this.#link.hangUp();
      this.#cutOff = this.#changes > 0;
      if (this.#cutOff) this.#disconnected("connecting");
      // Another tab may have stored a newer token meanwhile.
      else if (this.#session.token !== this.#greeted?.token) this.reconnect();
      else this.#disconnected("refused", { code, message });
    } else if (id === undefined) {
      this.#link.fail(message);
    } else {
      this.#resolveQuestion(id, problem);
      this.#courier.receive(problem);
    }
  }

  /** Gives the answer, or nothing if the connection is lost first. */
  #ask(question: DetailMessage | RankMessage): Promise<Message | undefined> {
    const id = `d${++this.#asked}`;
    const answer = new Promise<Message | undefined>((resolve) => this.#questions.set(id, resolve));
    this.#link.send({ ...question, id });
    return answer;
  }

  #resolveQuestion(id: string, answer: Message | undefined): void {
    this.#questions.get(id)?.(answer);
    this.#questions.delete(id);
  }

  #disconnected(status: Status, problem?: Snapshot["problem"]): void {
    this.#lostAt = this.#moment;
    this.#courier.reset();
    for (const id of this.#questions.keys()) this.#resolveQuestion(id, undefined);
    this.#publish({ status, problem });
  }

  #publish(changes: Partial<Snapshot>): void {
    const old = this.#snapshot;
    const durable = this.#session.durable && this.#outbox.durable;
    const fresh = { ...old, ...changes, pending: this.#outbox.count(), durable };
    if ((Object.keys(fresh) as (keyof Snapshot)[]).every((key) => fresh[key] === old[key])) return;
    this.#snapshot = fresh;
    tell(this.#listeners);
  }
}

function serverAddress(given: string | URL | undefined): URL {
  const page = globalThis.location?.origin;
  const text = String(given ?? page ?? "").replace(/^ws/, "http");
  if (!/^https?:\/\//i.test(text) && !(page && text.startsWith("/"))) {
    throw new TypeError(`The option "url" must be the server's address, such as http://127.0.0.1:8080.`);
  }
  const { origin, pathname } = new URL(text, text.startsWith("/") ? page : undefined);
  return new URL(origin + pathname.replace(/\/?$/, "/"));
}

function listen<T>(listeners: Set<T>, listener: T): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A listener's error is reported as uncaught, but stops neither the others nor the client. */
function tell<A extends unknown[]>(listeners: Set<(...news: A) => void>, ...news: A): void {
  for (const listener of [...listeners]) {
    try {
      listener(...news);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
