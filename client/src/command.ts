// What a player asks for, and what comes of it.

import { add, compare, multiply, type Numeric } from "./decimal.js";
import type {
  Amount,
  Amounts,
  ClaimMessage,
  CommandMessage,
  Drawn,
  GuildCommandMessage,
  TableCommandMessage,
} from "./wire.js";

/** A whole number from 1, or as many as can be had. */
export type Count = Numeric | "max";

const CLICKS = ["act", "buy", "sell"] as const;
const AT_TABLE = ["open", "join", "leave", "move", "sitOut", "sitIn"] as const;

/** A command as the wire has it, but for its id. At a table, only `open` and `move` have a target. */
export interface Command
  extends Omit<Partial<CommandMessage & TableCommandMessage & ClaimMessage & GuildCommandMessage>, "type" | "id"> {
  readonly op:
    | (typeof CLICKS | typeof AT_TABLE)[number]
    | "toggle"
    | "choose"
    | "queue"
    | "unqueue"
    | "claim"
    | "guild";
}

/**
 * A command's answer. `count` is how many were done, `table` is the code of the table for a command at one,
 * `unfinished` says that a "max" stopped at its limit while more could be had,
 * `drawn` is what an action's outcomes brought, in the whole batch if it went out in one,
 * and `code` is the server's or one of the client's own.
 */
export type Outcome =
  | {
      readonly ok: true;
      readonly count: Amount;
      readonly revision: number;
      readonly table?: string;
      readonly unfinished?: true;
      readonly drawn?: Drawn;
    }
  | { readonly ok: false; readonly code: string; readonly message: string };

/** The most that a purchase or an action may cost in all, by id. Of anything else it may cost nothing. */
export type MaxPrice = Readonly<Record<string, Numeric>>;

export type Request = Omit<Command, "count" | "value" | "maxPrice"> & {
  readonly count?: Count;
  readonly value?: Numeric;
  readonly maxPrice?: MaxPrice;
};

const LONGEST_NAME = 1024;
const LONGEST_PRICE = 16_000;

export function failure(code: string, message: string): Outcome {
  return { ok: false, code, message };
}

/** Puts a request as the wire has it. One that the server might not even answer is turned down here. */
export function toCommand(request: Request): Command | Outcome {
  try {
    return checked(request);
  } catch (error) {
    return failure("bad_request", (error as Error).message);
  }
}

function sendable(name: unknown): boolean {
  return typeof name === "string" && !/\p{Cs}/u.test(name) && new Blob([name]).size <= LONGEST_NAME;
}

function checked({ count = 1, value, maxPrice, ...rest }: Request): Command {
  const { op, target, table, turn } = rest;
  const targeted = op === "open" || op === "move" || !(isAtTable(rest) || op === "claim" || op === "guild");
  if (targeted && !sendable(target)) throw new RangeError("the target must be an id");
  if (![target, rest.guild, rest.text, rest.member].every((text) => op !== "guild" || sendable(text ?? ""))) {
    throw new RangeError("that is too long");
  }
  if (op === "claim" && !Number.isSafeInteger(rest.letter)) throw new RangeError("a claim needs a letter's number");
  if (op === "move" && !Number.isSafeInteger(turn)) throw new RangeError("a move needs the view that it answers");
  if (op !== "open" && isAtTable(rest) && !sendable(table)) throw new RangeError("the table must be given by its code");
  const amount = count === "max" ? count : add(count, 0);
  if (amount !== "max" && (compare(amount, 1) < 0 || /\.\d+$/.test(amount))) {
    throw new RangeError(`the count must be a whole number from 1, or "max", and is ${amount}`);
  }
  if (maxPrice && !(Object.keys(maxPrice).every(sendable) && JSON.stringify(maxPrice).length <= LONGEST_PRICE)) {
    throw new RangeError("maxPrice must hold a few amounts by id");
  }
  return {
    ...rest,
    ...(amount !== "1" && { count: amount }),
    ...(value !== undefined && { value: add(value, 0) }),
    ...(maxPrice && { maxPrice: scaled(maxPrice, 1) }),
  };
}

export function scaled(price: MaxPrice, factor: Numeric): Amounts {
  return Object.fromEntries(Object.entries(price).map(([id, amount]) => [id, multiply(amount, factor)]));
}

/** Makes one command of so many equal clicks. */
export function batched(click: Command, size: number): Command {
  if (size === 1) return click;
  return { ...click, count: String(size), ...(click.maxPrice && { maxPrice: scaled(click.maxPrice, size) }) };
}

/** Says whether several of a command in a row mean the same as one with a count. */
export function isClick({ op, count }: Command): boolean {
  return count === undefined && CLICKS.some((click) => click === op);
}

export function isAtTable({ op }: Command): boolean {
  return AT_TABLE.some((known) => known === op);
}
