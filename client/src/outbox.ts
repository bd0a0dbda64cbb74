// The commands that have no answer yet, kept in storage.
//
// Storage has no transactions, so each client writes under a key of its own,
// and holds that key's lock while it lives. A key whose lock is free was left
// behind. Whoever takes the lock works it off in place, so that no command is
// ever in two hands or under two keys.

import { randomHex } from "./clock.js";
import { type Command, isAtTable, isClick, type Outcome } from "./command.js";
import type { Drawer } from "./device.js";

/** A command, or a run of equal clicks. */
export interface Run {
  readonly command: Command;
  times: number;
  /** The id under which the first `size` of them were sent. It is stored before they are. */
  sent?: { readonly id: string; readonly size: number };
  /** The largest batch still worth trying, after a larger one was refused. */
  most?: number;
}

interface Stored {
  /** Whose they are: the player's id, or an alias until the server has said it. */
  player: string;
  runs: Run[];
}

interface Queue extends Stored {
  readonly key: string;
  readonly release: () => void;
}

type Waiter = (outcome: Outcome) => void;

const PLACE_DIGITS = 10;

function isRun(run: Partial<Run> | null): boolean {
  const { command, times = 0, sent } = run ?? {};
  const whole = (n: number) => Number.isSafeInteger(n) && n >= 1 && n <= times;
  return typeof command?.op === "string" && whole(times) && (!sent || (!!sent.id && whole(sent.size)));
}

function decode(text: string | undefined): Stored | undefined {
  try {
    const stored = JSON.parse(text ?? "") as Stored;
    return stored.runs.length > 0 && stored.runs.every(isRun) ? stored : undefined;
  } catch {
    return undefined; // Something else wrote it. It is left as it is.
  }
}

export class Outbox {
  readonly #drawer: Drawer;
  readonly #waiters = new WeakMap<Run, Waiter[]>();
  /** Those taken over, oldest first, and then this client's own. */
  #queues: Queue[] = [];
  #own: Queue | undefined;
  #alias: string;
  #player: string;
  #adopting = Promise.resolve();
  #closed = false;
  #durable = true;

  constructor(drawer: Drawer, alias: string, player = alias) {
    this.#drawer = drawer;
    this.#alias = alias;
    this.#player = player;
  }

  get runs(): Run[] {
    return this.#queues.flatMap((queue) => queue.runs);
  }

  /** False if the last write to storage failed. */
  get durable(): boolean {
    return this.#durable;
  }

  /** Counts the commands that wait: all, or those for one target. */
  count(target?: string): number {
    return this.runs.reduce((n, run) => n + (target === undefined || run.command.target === target ? run.times : 0), 0);
  }

  push(command: Command, waiter: Waiter): void {
    this.#own ??= this.#openQueue();
    let run = this.#own.runs.at(-1);
    const same = JSON.stringify(run?.command) === JSON.stringify(command);
    if (!run || !same || run.sent || run.most || !isClick(run.command) || !isClick(command)) {
      run = { command, times: 0 };
      this.#own.runs.push(run);
      this.#waiters.set(run, []);
    }
    run.times++;
    this.#waiters.get(run)?.push(waiter);
    this.#store(this.#own);
  }

  /** A key starts with its place after all others, which keeps order over reloads without the device's clock. */
  #openQueue(): Queue {
    const last = Math.max(0, ...this.#drawer.keys().map((key) => Number.parseInt(key, 10) || 0));
    const key = `${String(last + 1).padStart(PLACE_DIGITS, "0")} ${randomHex(16)}`;
    const lock = this.#drawer.lock(key, true).catch(() => undefined);
    const queue = { key, player: this.#player, runs: [], release: () => void lock.then((release) => release?.()) };
    this.#queues.push(queue);
    return queue;
  }

  /** Lets a move pass the commands that wait, but for those at tables: it has a deadline, and needs none of them. */
  hurryMove(): void {
    const runs = this.#own?.runs ?? [];
    const first = runs.findIndex(({ sent }) => !sent);
    const at = runs.findIndex(({ sent, command }) => !sent && isAtTable(command));
    if (runs[at]?.command.op === "move") runs.splice(first, 0, ...runs.splice(at, 1));
  }

  /** Stores a change to a run. */
  save(run: Run): void {
    const queue = this.#queues.find(({ runs }) => runs.includes(run));
    if (!queue) return;
    queue.runs = queue.runs.filter(({ times }) => times > 0);
    this.#store(queue);
    if (queue.runs.length === 0) this.#drop(queue);
  }

  /** Answers the first so many of a run. */
  settle(run: Run, times: number, outcome: Outcome): void {
    run.times -= times;
    run.sent = undefined;
    this.save(run);
    for (const waiter of this.#waiters.get(run)?.splice(0, times) ?? []) waiter(outcome);
  }

  #store({ key, player, runs }: Queue): void {
    if (runs.length > 0) this.#durable = this.#drawer.write(key, JSON.stringify({ player, runs }));
    // An outdated copy is worse than none: it would run again under new ids.
    if (runs.length === 0 || !this.#durable) this.#drawer.remove(key);
  }

  #drop(queue: Queue): void {
    this.#queues = this.#queues.filter((other) => other !== queue);
    if (queue === this.#own) this.#own = undefined;
    queue.release();
  }

  /** Leaves a queue in storage for another client, and tells those who wait for it here. */
  #leave(queue: Queue, outcome: Outcome): void {
    this.#drop(queue);
    for (const run of queue.runs) for (const waiter of this.#waiters.get(run) ?? []) waiter(outcome);
  }

  /** Takes over what closed pages have left of this player's. */
  adopt(): Promise<void> {
    this.#adopting = this.#adopting.then(() => this.#adoptFree());
    return this.#adopting;
  }

  async #adoptFree(): Promise<void> {
    const found: { key: string; release: () => void }[] = [];
    for (const key of this.#drawer.keys()) {
      const release = await this.#drawer.lock(key, false).catch(() => undefined);
      if (release) found.push({ key, release });
    }
    for (const queue of found) {
      const stored = decode(this.#drawer.read(queue.key));
      const ours = stored && !this.#closed && [this.#player, this.#alias].includes(stored.player);
      if (ours) this.#queues.push({ ...queue, player: this.#player, runs: stored.runs });
      else queue.release();
    }
    this.#queues.sort((a, b) => Number(a === this.#own) - Number(b === this.#own) || (a.key < b.key ? -1 : 1));
  }

  /** Names the player. Commands that were given as another stay behind, with this outcome. */
  assign(player: string, outcome: Outcome): void {
    this.#player = player;
    for (const queue of this.#queues) {
      if (queue.player === this.#alias) queue.player = player;
      if (queue.player === player) this.#store(queue);
      else this.#leave(queue, outcome);
    }
  }

  /** Forgets all commands, and who plays. */
  discard(alias: string, outcome: Outcome): void {
    this.#alias = alias;
    this.#player = alias;
    for (const run of this.runs) this.settle(run, run.times, outcome);
  }

  close(outcome: Outcome): void {
    this.#closed = true;
    for (const queue of this.#queues) this.#leave(queue, outcome);
  }
}
