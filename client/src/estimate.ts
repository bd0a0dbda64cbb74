// What happens between two views. No estimate of a steady amount is above the server's own.

import { add, compare, justBelow, multiply } from "./decimal.js";
import type { Entry, Scene } from "./entries.js";
import type { Amount } from "./wire.js";

/** The amount at the last whole tick, which is what a command would find. */
export function amountAt(scene: Scene, id: string, now: number): Amount {
  const entry = scene.entries.get(id);
  const tick = scene.game?.tick ?? 1;
  return entry ? after(scene, entry, Math.floor((now - entry.at) / tick) * tick) : "0";
}

/** The amount without the steps of ticks. A rising one trails by a tick, so that it shows nothing unearned. */
export function counterAt(scene: Scene, id: string, now: number): Amount {
  const entry = scene.entries.get(id);
  if (!entry) return "0";
  const lag = falls(entry) ? 0 : (scene.game?.tick ?? 0);
  return after(scene, entry, Math.floor(now - entry.at - lag));
}

function falls(entry: Entry): boolean {
  return entry.rate.startsWith("-");
}

function after(scene: Scene, entry: Entry, milliseconds: number): Amount {
  const { amount, rate, state } = entry;
  if (rate === "0" || milliseconds <= 0) return amount;
  const estimate = add(amount, multiply(rate, `${milliseconds}e-3`));
  if (falls(entry)) return estimate.startsWith("-") ? "0" : estimate;
  const capped = least(estimate, state.cap);
  if (compare(capped, amount) <= 0) return amount;
  return state.curved ? least(capped, ceilingsOf(scene).get(entry.id)) : capped;
}

function least(a: Amount, b: Amount | undefined): Amount {
  return b !== undefined && compare(b, a) < 0 ? b : a;
}

const ceilings = new WeakMap<Scene["entries"], Map<string, Amount>>();

/** How far each curved amount may rise before it would cover a further price, which only the server may announce. */
function ceilingsOf({ entries }: Scene): Map<string, Amount> {
  const known = ceilings.get(entries);
  if (known) return known;
  const found = new Map<string, Amount>();
  for (const { state } of entries.values()) {
    for (const [id, price] of Object.entries(state.price ?? {})) {
      const purse = entries.get(id);
      if (purse?.state.curved && compare(price, purse.amount) > 0) found.set(id, least(price, found.get(id)));
    }
  }
  for (const [id, price] of found) found.set(id, justBelow(price));
  ceilings.set(entries, found);
  return found;
}

/** Where a running action, a buff or a cooldown stands. */
export interface Timer {
  /** Milliseconds to go. */
  readonly left: number;
  /** From 0 at its start to 1 at its end. */
  readonly done: number;
}

function timer(left: number, length: number): Timer {
  return { left: Math.max(left, 0), done: length > 0 ? Math.max(0, Math.min(1 - left / length, 1)) : 0 };
}

export function progressAt({ about, state }: Entry, now: number): Timer | undefined {
  const { on, endsAt, duration = 0 } = state;
  if (!on || endsAt === undefined) return undefined;
  const again = about.repeats && duration > 0 && now >= endsAt;
  return timer(again ? duration - ((now - endsAt) % duration) : endsAt - now, duration);
}

export function cooldownAt({ state }: Entry, now: number): Timer | undefined {
  const { readyAt = 0, cooldown = 0 } = state;
  return readyAt > now ? timer(readyAt - now, cooldown) : undefined;
}

const ALLOWANCE_SECONDS = 5;
/** Keeps a float's error from costing a whole use. */
const SLACK = 1e-9;

/** The most uses that an action's allowance holds. */
export function fullAllowance({ about }: Entry): number {
  return Math.floor(Number(about.perSecond ?? Number.POSITIVE_INFINITY) * ALLOWANCE_SECONDS + SLACK);
}

/** The uses that it holds now. The tick under way has refilled nothing yet. */
export function allowanceAt(entry: Entry, tick: number, now: number): number {
  const { refilledAt = 0 } = entry.state;
  if (refilledAt <= now) return fullAllowance(entry);
  const missing = (Math.ceil((refilledAt - now) / tick) * tick) / 1000;
  return Math.max(0, Math.floor(Number(entry.about.perSecond) * (ALLOWANCE_SECONDS - missing) + SLACK));
}
