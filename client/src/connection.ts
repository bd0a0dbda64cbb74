// A player's line to the server: who plays, the commands and questions that go out, and what each message changes.

import { Account } from "./account.js";
import { ServerClock } from "./clock.js";
import { type Command, failure, isAtTable, type Outcome, type Request, toCommand } from "./command.js";
import { Courier, type Pace } from "./courier.js";
import { type KeyValueStorage, type Locks, openDrawers } from "./device.js";
import { applyView } from "./entries.js";
import { exportedOptions, findExported, Saves } from "./exported.js";
import { Link, type SocketClass } from "./link.js";
import { Outbox } from "./outbox.js";
import { Seating, type Table } from "./seating.js";
import { type Login, Session } from "./session.js";
import { Listeners, NOBODY, type Snapshot, type Status, Store } from "./store.js";
import type {
  Blows,
  DetailMessage,
  Drawn,
  ErrorMessage,
  GuildMessage,
  InboxMessage,
  LobbyMessage,
  Message,
  RankMessage,
  TableMessage,
  UpdateMessage,
  WelcomeMessage,
} from "./wire.js";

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

/** A command that has no answer yet, and how many times in a row it was given. */
export interface Waiting {
  readonly command: Command;
  readonly times: number;
}

/** How often a connected client looks for commands that closed tabs have left, and for a device that slept. */
const ROUNDS = 5000;
/** How long it waits when the server could not tell the letters. */
const ASK_AGAIN = 1000;
const FINAL_CODES = ["unauthorized", "banned", "save_damaged", "outdated"];
const CLOSED = failure("closed", "The client was closed. A command that was stored goes out with the next one.");
const OTHER_PLAYER = failure("other_player", "This device now plays as someone else.");

export class Connection {
  readonly store = new Store();
  readonly clock = new ServerClock();
  readonly session: Session;
  readonly account: Account;
  readonly saves: Saves | undefined;
  readonly answerListeners = new Listeners<[Outcome, Command]>();
  readonly drawListeners = new Listeners<[string, Drawn]>();
  readonly blowListeners = new Listeners<[Blows]>();
  readonly tableListeners = new Listeners<[Table]>();
  readonly #exported = findExported();
  readonly #outbox: Outbox;
  readonly #courier: Courier;
  readonly #link: Link;
  readonly #questions = new Map<string, (answer: Message | undefined) => void>();
  readonly #lifetime = new AbortController();
  readonly #rounds: ReturnType<typeof setInterval>;
  #asked = 0;
  /** The login with which the connection said hello. */
  #greeted: Login | undefined;
  /** How many account calls are under way that may end the connection's session. */
  #changes = 0;
  /** Set if one of them has, and the connection waits for its answer. */
  #cutOff = false;
  /** False while this connection's first look for left commands is under way, since those go first. */
  #adopted = false;
  /** Where estimates stand still without a connection, because an absence may earn less than play. */
  #lostAt = 0;
  #seating = new Seating();
  /** The `inbox` of the update for which the letters were last asked for. */
  #inbox: number | undefined;

  constructor(given: Options) {
    const exported = this.#exported;
    const options = exported ? { ...given, ...exportedOptions(exported) } : given;
    const server = exported ? new URL(exported.url) : serverAddress(options.url);
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('There is no global WebSocket. Pass one as the option "WebSocket".');
    const drawers = openDrawers(exported?.name ?? server.href, options);
    this.session = new Session(drawers.session, server, options);
    this.#outbox = new Outbox(drawers.pending, this.session.alias, this.session.player);
    this.#link = new Link(server, Socket, {
      greeting: async () => {
        await exported?.ready();
        const token = await this.session.ensure();
        this.#greeted = { ...this.session.login, token };
        return { type: "hello", token, watch: true };
      },
      expecting: () => !this.#online || this.#courier.expecting || this.#questions.size > 0,
      received: (message) => this.#receive(message),
      lost: (message) => this.#disconnected("offline", { code: "unreachable", message }),
      silent: (silent) => this.store.publish({ silent }),
    });
    this.#courier = new Courier(this.#outbox, this.clock, options, {
      scene: () => this.#snapshot,
      send: (message) => this.#link.send(message),
      ready: () => this.#adopted && this.#checkClock(),
      answered: (command, outcome) => this.#answered(command, outcome),
    });
    this.account = new Account(this.session, server, options, {
      changing: (call) => this.#changing(call),
      outdated: () => this.#outdated,
    });
    if (exported) {
      this.saves = new Saves(exported, () => this.#saveReplaced());
      const stopListening = exported.onProblem(() => this.#publish({}));
      this.#lifetime.signal.addEventListener("abort", stopListening);
    }
    this.#rounds = setInterval(() => this.#makeRounds(), ROUNDS);
    globalThis.window?.addEventListener("storage", () => this.#followLogin(), { signal: this.#lifetime.signal });
    const wake = () => this.#snapshot.status === "offline" && this.reconnect();
    globalThis.window?.addEventListener("online", wake, { signal: this.#lifetime.signal });
    globalThis.document?.addEventListener("visibilitychange", wake, { signal: this.#lifetime.signal });
    globalThis.document?.addEventListener("freeze", () => this.#freeze(), { signal: this.#lifetime.signal });
    const thaw = () => !document.hidden && wake();
    globalThis.document?.addEventListener("resume", thaw, { signal: this.#lifetime.signal });
    this.#publish({ name: this.session.login?.name });
    void this.#adopt();
    void this.#link.open();
  }

  reconnect(): void {
    if (this.#lifetime.signal.aborted) return;
    void this.#link.open();
    this.#disconnected("connecting");
  }

  /** A browser answers pings for a frozen tab, so the server would never know that its player is away. */
  #freeze(): void {
    if (this.#snapshot.status === "refused") return;
    this.#link.hangUp();
    this.#disconnected("offline", { code: "unreachable", message: "The browser has frozen this page." });
  }

  newGuest(): void {
    if (this.#lifetime.signal.aborted) return;
    if (this.saves) {
      this.saves.erase().catch(() => {
        // The snapshot's storageProblem says why.
      });
      return;
    }
    if (this.#greeted) this.session.retire(this.#greeted.token);
    this.#greeted = undefined;
    this.#outbox.discard(this.session.alias, OTHER_PLAYER);
    this.reconnect();
  }

  #saveReplaced(): void {
    this.#outbox.discard(this.session.alias, OTHER_PLAYER);
    this.reconnect();
    this.#publish(NOBODY);
  }

  close(): void {
    this.#lifetime.abort();
    clearInterval(this.#rounds);
    this.#link.hangUp();
    this.#outbox.close(CLOSED);
    this.#disconnected("closed");
  }

  get #snapshot(): Snapshot {
    return this.store.snapshot;
  }

  get #online(): boolean {
    return this.#snapshot.status === "online";
  }

  /** Says that the player in view is no longer the one who plays on this device. */
  get #outdated(): boolean {
    const { login } = this.session;
    const { player } = this.#snapshot;
    return player !== undefined && (!login || (login.player ?? player) !== player);
  }

  /** The commands for an entry that have no answer yet, oldest first. */
  waiting(target: string): Waiting[] {
    const runs = this.#outbox.runs.filter(
      ({ command }) => command.target === target && !isAtTable(command) && !command.do,
    );
    return runs.map(({ command, times }) => ({ command, times }));
  }

  /** The time for which estimates are made. */
  get moment(): number {
    return this.#online ? this.clock.now() : this.#lostAt;
  }

  /** Says whether there is a connection whose time can be trusted. After a sleep, only a new one tells the time. */
  #checkClock(): boolean {
    if (this.#online && this.clock.doubtful) this.reconnect();
    return this.#online;
  }

  #makeRounds(): void {
    this.#followLogin();
    if (!this.#checkClock()) return;
    void this.#adopt();
    this.account.rotateIfDue();
  }

  async #secure(): Promise<void> {
    await this.session.secure().catch(() => {
      // The next connection tries again.
    });
    this.#publish({});
  }

  async #changing<T>(call: Promise<T>): Promise<T> {
    this.#changes++;
    try {
      return await call;
    } finally {
      this.#changes--;
      this.#followLogin();
    }
  }

  /** Catches up with a sign-in or a sign-out, in this tab or another. */
  #followLogin(): void {
    if (this.#changes > 0 || !this.#greeted || this.#lifetime.signal.aborted) return;
    const { login, alias } = this.session;
    const other = login?.player !== this.#greeted.player;
    const renewed = login?.token !== this.#greeted.token && this.#snapshot.status === "refused";
    if (other || renewed || this.#cutOff) {
      if (other) this.#outbox.assign(login?.player ?? alias, OTHER_PLAYER);
      this.#greeted = undefined;
      this.#cutOff = false;
      this.reconnect();
    }
    this.#publish({ name: login?.name });
  }

  submit(request: Request): Promise<Outcome> {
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
    // The inbox is read again too, but that answer comes after the claim's.
    const claimed = outcome.ok && command.op === "claim";
    this.#publish(claimed ? { letters: this.#snapshot.letters.filter(({ number }) => number !== command.letter) } : {});
    this.answerListeners.tell(outcome, command);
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
      case "table":
        this.#tableChanged(message);
        break;
      case "details":
      case "ranks":
      case "tables":
      case "letters":
      case "hall":
        this.clock.observe(message.now);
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
    this.clock.set(now);
    this.#outbox.assign(player, OTHER_PLAYER);
    this.#adopted = false;
    this.account.rotateIfDue();
    void this.#secure();
    this.#seating = new Seating();
    this.#inbox = undefined;
    away ??= same ? this.#snapshot.away : undefined;
    this.#publish({ player, name: this.session.login?.name, away, tables: this.#seating.tables });
    await this.#adopt();
    this.#adopted = true;
    this.#courier.wake();
  }

  #updated({ now, revision, view, inbox = 0 }: UpdateMessage): void {
    this.clock.observe(now);
    this.#courier.wake();
    this.#publish({ ...applyView(this.#snapshot, view), revision, status: "online", problem: undefined });
    if (view.blows) this.blowListeners.tell(view.blows);
    for (const [action, drawn] of Object.entries(view.drawn ?? {})) this.drawListeners.tell(action, drawn);
    if (inbox !== this.#inbox) void this.#readInbox(inbox);
  }

  async #readInbox(inbox: number): Promise<void> {
    this.#inbox = inbox;
    if (inbox === 0) return this.#snapshot.letters.length > 0 ? this.#publish({ letters: [] }) : undefined;
    const answer = await this.ask({ type: "inbox" });
    if (answer?.type === "letters") this.#publish({ letters: answer.letters });
    else if (answer) setTimeout(() => this.#inbox === inbox && this.#readInbox(inbox), ASK_AGAIN);
  }

  #tableChanged(message: TableMessage): void {
    this.clock.observe(message.now);
    const table = this.#seating.take(message);
    if (!table) return;
    this.#publish({ tables: this.#seating.tables });
    this.tableListeners.tell(table);
  }

  #failed(problem: ErrorMessage): void {
    const { id, code, message } = problem;
    if (FINAL_CODES.includes(code)) {
      this.#link.hangUp();
      this.#cutOff = this.#changes > 0;
      if (this.#cutOff) this.#disconnected("connecting");
      // Another tab may have stored a newer token meanwhile.
      else if (this.session.token !== this.#greeted?.token) this.reconnect();
      else if (code === "unauthorized") void this.#tokenRefused({ code, message });
      else this.#disconnected("refused", { code, message });
    } else if (id === undefined) {
      this.#link.fail(message);
    } else {
      this.#resolveQuestion(id, problem);
      this.#courier.receive(problem);
    }
  }

  /** Tells the player only if the device has no other guest whom the server knows. */
  async #tokenRefused(problem: Snapshot["problem"]): Promise<void> {
    const greeted = this.#greeted;
    this.#disconnected("connecting");
    const trouble = await this.session.replaceRefused(greeted?.token ?? "").catch((error: Error) => error);
    if (greeted !== this.#greeted || this.#lifetime.signal.aborted) return;
    if (trouble) return this.#link.fail(trouble.message);
    if (this.session.token === greeted?.token) return this.#disconnected("refused", problem);
    // A guest's commands are not for the one who takes over, who may have the same id in another database.
    if (greeted?.since === undefined) this.#outbox.discard(this.session.alias, OTHER_PLAYER);
    this.reconnect();
  }

  /** Gives the answer, or nothing without a connection. */
  ask(
    question: DetailMessage | RankMessage | LobbyMessage | InboxMessage | GuildMessage,
  ): Promise<Message | undefined> {
    if (!this.#online) return Promise.resolve(undefined);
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
    this.#lostAt = this.moment;
    this.#courier.reset();
    for (const id of this.#questions.keys()) this.#resolveQuestion(id, undefined);
    // Commands are for the next player from now on, so the last one's game must not invite any.
    this.#publish({ status, problem, silent: false, ...(this.#outdated && NOBODY) });
  }

  #publish(changes: Partial<Snapshot>): void {
    const storageProblem = this.#exported?.problem;
    const durable = this.#exported ? !storageProblem : this.session.durable && this.#outbox.durable;
    const { remembered } = this.session;
    this.store.publish({ ...changes, pending: this.#outbox.count(), durable, remembered, storageProblem });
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
