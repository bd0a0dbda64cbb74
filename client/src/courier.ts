// Decides when each waiting command is sent, and in what batch.

import { backoff, commandId, type ServerClock } from "./clock.js";
import { batched, type Command, failure, isClick, type Outcome } from "./command.js";
import type { Entry, Scene } from "./entries.js";
import { allowanceAt, fullAllowance } from "./estimate.js";
import type { Outbox, Run } from "./outbox.js";
import type { AckMessage, ErrorMessage, TableCommandMessage } from "./wire.js";

export interface Pace {
  /** The most commands sent in a second. The default, 50, lets two tabs share a server's default rate. */
  readonly commandRate?: number;
  /** For how many milliseconds after a click further ones gather into one command. The default is 50. */
  readonly batchWindow?: number;
}

export interface CourierOwner {
  scene(): Scene;
  send(message: TableCommandMessage & Command): void;
  /** Says whether the connection can take commands. */
  ready(): boolean;
  answered(command: Command, outcome: Outcome): void;
}

const MOST_IN_FLIGHT = 32;
const MOST_RUNS = 1000;
/** The seconds' worth of an allowance that may wait, before clicks that outrun it are turned down. */
const LONGEST_BACKLOG = 30;
const BURST = 1000;

export class Courier {
  readonly #outbox: Outbox;
  readonly #clock: ServerClock;
  readonly #owner: CourierOwner;
  readonly #gap: number;
  readonly #batchWindow: number;
  readonly #inFlight = new Map<string, Run>();
  readonly #clickedAt = new Map<string, number>();
  /** How many may be in flight. It falls to 1 when the server asks for a resend, and grows with each answer. */
  #window = MOST_IN_FLIGHT;
  #failures = 0;
  #stalled = false;
  // These moments are in the time of `performance.now`.
  #pausedUntil = 0;
  #rateUsedUntil = Number.NEGATIVE_INFINITY;
  #last = { target: "", at: 0 };
  #timer: ReturnType<typeof setTimeout> | undefined;
  #due = false;

  constructor(outbox: Outbox, clock: ServerClock, pace: Pace, owner: CourierOwner) {
    this.#outbox = outbox;
    this.#clock = clock;
    this.#owner = owner;
    this.#gap = 1000 / ((pace.commandRate ?? 50) || Number.POSITIVE_INFINITY);
    this.#batchWindow = pace.batchWindow ?? 50;
  }

  get expecting(): boolean {
    return this.#inFlight.size > 0;
  }

  /** Gives the reason not to queue a command, if there is one. */
  admit(command: Command): Outcome | undefined {
    if (this.#outbox.runs.length >= MOST_RUNS) return failure("queue_full", "Too many commands are waiting.");
    const action = this.#paced(command);
    const perSecond = Number(action?.about.perSecond);
    if (!action || perSecond === 0) return undefined;
    const now = performance.now();
    const hasty = now - (this.#clickedAt.get(action.id) ?? 0) < 1000 / perSecond;
    if (hasty && this.#outbox.count(action.id) >= perSecond * LONGEST_BACKLOG) {
      return failure("too_fast", "That is faster than the game allows.");
    }
    this.#clickedAt.set(action.id, now);
    return undefined;
  }

  /** Sends what can be sent, once the caller's own code has run. */
  wake(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      clearTimeout(this.#timer);
      const wait = this.#sendAll();
      if (wait !== undefined) this.#timer = setTimeout(() => this.wake(), wait);
    });
  }

  /** Forgets a connection. What was in flight on it keeps its ids. */
  reset(): void {
    this.#inFlight.clear();
    clearTimeout(this.#timer);
  }

  /** Gives the time until it is worth trying again, or nothing if only an answer can help. */
  #sendAll(): number | undefined {
    if (this.#stalled && this.expecting) return undefined;
    this.#stalled = false;
    for (let run = this.#next(); run && this.#owner.ready(); run = this.#next()) {
      const now = performance.now();
      const wait = Math.max(this.#pausedUntil, this.#rateUsedUntil - BURST, this.#gatherUntil(run)) - now;
      if (wait > 0) return wait;
      const size = run.sent?.size ?? this.#batchSize(run);
      if (size === 0) return Math.min(this.#owner.scene().game?.tick ?? 0, 100);
      this.#send(run, size);
      this.#rateUsedUntil = Math.max(this.#rateUsedUntil, now) + this.#gap;
      this.#last = { target: run.command.target ?? "", at: now };
    }
    return undefined;
  }

  /** Resends come first. Nothing new follows a command whose answer may call for another try. */
  #next(): Run | undefined {
    if (this.#inFlight.size >= this.#window) return undefined;
    const runs = this.#outbox.runs;
    const resend = runs.find(({ sent }) => sent && !this.#inFlight.has(sent.id));
    const open = runs.some((run) => run.sent && (run.times > 1 || this.#paced(run.command)));
    if (resend || open) return resend;
    this.#outbox.hurryMove();
    return this.#outbox.runs.find(({ sent }) => !sent);
  }

  #gatherUntil(run: Run): number {
    const growing = !run.sent && !run.most && isClick(run.command) && run === this.#outbox.runs.at(-1);
    return growing && run.command.target === this.#last.target ? this.#last.at + this.#batchWindow : 0;
  }

  /** Gives the command's action, if waiting for its allowance can get the command accepted. */
  #paced(command: Command): Entry | undefined {
    const entry = command.op === "act" ? this.#owner.scene().entries.get(command.target ?? "") : undefined;
    return entry?.about.perSecond && uses(command) <= fullAllowance(entry) ? entry : undefined;
  }

  #batchSize({ command, times, most = times }: Run): number {
    const { entries, game } = this.#owner.scene();
    const size = entries.get(command.target ?? "")?.about.bulk ? Math.min(times, most) : 1;
    const action = this.#paced(command);
    if (!action || !game) return size;
    return Math.min(size, Math.floor(allowanceAt(action, game.tick, this.#clock.now()) / uses(command)));
  }

  #send(run: Run, size: number): void {
    if (!run.sent) {
      run.sent = { id: commandId(this.#clock.now()), size };
      this.#outbox.save(run);
    }
    this.#inFlight.set(run.sent.id, run);
    this.#owner.send({ type: "command", id: run.sent.id, ...batched(run.command, size) });
  }

  receive(answer: AckMessage | ErrorMessage): void {
    const run = this.#inFlight.get(answer.id ?? "");
    if (!run?.sent) return;
    const { id, size } = run.sent;
    this.#inFlight.delete(id);
    this.wake();
    if (answer.type === "error" && answer.retryable) {
      this.#stall();
      return;
    }
    this.#failures = 0;
    this.#window = Math.min(this.#window + 1, MOST_IN_FLIGHT);
    if (answer.type === "error") this.#refused(run, size, answer);
    else this.#accepted(run, size, answer);
  }

  #accepted(run: Run, size: number, { count, revision, table, unfinished, drawn }: AckMessage): void {
    this.#settle(run, size, {
      ok: true,
      count: size > 1 ? "1" : count,
      revision,
      ...(table && { table }),
      ...(unfinished && { unfinished }),
      ...(drawn && { drawn }),
    });
  }

  /** The server turns down all that follows until this one comes again, so those answers are waited out first. */
  #stall(): void {
    if (!this.#stalled) this.#pausedUntil = performance.now() + backoff(this.#failures++);
    this.#stalled = true;
    this.#window = 1;
  }

  #refused(run: Run, size: number, { code, message, revision }: ErrorMessage): void {
    const byRules = revision !== undefined;
    const early = code === "too_fast" && this.#paced(run.command) !== undefined;
    if (!byRules || (size === 1 && !early)) {
      // A refusal changes nothing, so the rest of the run would have met the same one.
      this.#settle(run, byRules ? run.times : size, failure(code, message));
      return;
    }
    // It is on record that none was done, so a new id is safe. Another tab may have
    // used the allowance; otherwise a smaller batch may pass where all could not.
    if (early) this.#pausedUntil = performance.now() + backoff(0);
    else run.most = Math.ceil(size / 2);
    run.sent = undefined;
    this.#outbox.save(run);
  }

  #settle(run: Run, times: number, outcome: Outcome): void {
    this.#outbox.settle(run, times, outcome);
    this.#owner.answered(run.command, outcome.ok && times > 1 ? { ...outcome, count: String(times) } : outcome);
  }
}

/** How much of an allowance one command needs. */
function uses({ count = "1" }: Command): number {
  return count === "max" ? 1 : Number(count);
}
