// One WebSocket at a time, opened again whenever it fails.

import { backoff } from "./clock.js";
import type { Message } from "./wire.js";

/** The part of a WebSocket that a client uses. */
export interface Socket {
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
}

export type SocketClass = new (url: string) => Socket;

export interface LinkOwner {
  /** Gives the first message of a connection. */
  greeting(): Promise<Message>;
  /** Says whether an answer is due. */
  expecting(): boolean;
  received(message: Message): void;
  lost(why: string): void;
  /** Hears that an answer is overdue, and then that the silence has ended. */
  silent(silent: boolean): void;
}

/** A connection that owes an answer and is silent for this long is taken for dead. */
const SILENCE = 15_000;
const OVERDUE = 2500;
/** A connection must last this long before earlier failures are forgotten. */
const STABLE = 5000;

export class Link {
  readonly #url: string;
  readonly #Socket: SocketClass;
  readonly #owner: LinkOwner;
  #socket: Socket | undefined;
  /** Rises with each hang-up, which silences all that belongs to earlier attempts. */
  #attempt = 0;
  #failures = 0;
  #openedAt = Number.POSITIVE_INFINITY;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #watchdogs: ReturnType<typeof setTimeout>[] | undefined;

  constructor(server: URL, Socket: SocketClass, owner: LinkOwner) {
    this.#url = new URL("v1/play", server).href.replace(/^http/, "ws");
    this.#Socket = Socket;
    this.#owner = owner;
  }

  async open(): Promise<void> {
    this.hangUp();
    const attempt = this.#attempt;
    try {
      const greeting = await this.#owner.greeting();
      if (attempt === this.#attempt) this.#dial(greeting);
    } catch (error) {
      if (attempt === this.#attempt) this.fail(error instanceof Error ? error.message : String(error));
    }
  }

  #dial(greeting: Message): void {
    const socket = new this.#Socket(this.#url);
    this.#socket = socket;
    this.#watch();
    const end = () => socket === this.#socket && this.fail("The connection to the server is down.");
    socket.addEventListener("close", end);
    socket.addEventListener("error", end);
    socket.addEventListener("open", () => {
      if (socket !== this.#socket) return;
      this.#openedAt = performance.now();
      this.send(greeting);
    });
    socket.addEventListener("message", ({ data }) => socket === this.#socket && this.#receive(String(data)));
  }

  #receive(text: string): void {
    this.#relax();
    this.#owner.silent(false);
    this.#owner.received(JSON.parse(text) as Message);
    if (this.#socket && this.#owner.expecting()) this.#watch();
  }

  send(message: Message): void {
    this.#socket?.send(JSON.stringify(message));
    this.#watch();
  }

  #watch(): void {
    this.#watchdogs ??= [
      setTimeout(() => this.#owner.silent(true), OVERDUE),
      setTimeout(() => this.fail("The server does not answer."), SILENCE),
    ];
  }

  #relax(): void {
    for (const watchdog of this.#watchdogs ?? []) clearTimeout(watchdog);
    this.#watchdogs = undefined;
  }

  /** Gives up this connection, and opens another after a while. */
  fail(why: string): void {
    if (performance.now() - this.#openedAt > STABLE) this.#failures = 0;
    this.hangUp();
    this.#retry = setTimeout(() => this.open(), backoff(this.#failures++));
    this.#owner.lost(why);
  }

  hangUp(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#attempt++;
    this.#openedAt = Number.POSITIVE_INFINITY;
    clearTimeout(this.#retry);
    this.#relax();
    socket?.close();
  }
}
