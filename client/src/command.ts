// What a player asks for, and what comes of it.

import { add, compare, type Numeric } from "./decimal.js";
import type { Amount } from "./wire.js";

/** A whole number from 1, or as many as can be had. */
export type Count = Numeric | "max";

export interface Command {
  readonly op: "act" | "buy" | "sell" | "toggle" | "choose";
  readonly target: string;
  readonly count?: string;
  readonly on?: boolean;
  readonly value?: Amount;
}

/** A command's answer. `count` is how many were done, and `code` is the server's or one of the client's own. */
export type Outcome =
  | { readonly ok: true; readonly count: Amount; readonly revision: number }
  | { readonly ok: false; readonly code: string; readonly message: string };

export type Request = Omit<Command, "count" | "value"> & { readonly count?: Count; readonly value?: Numeric };

const LONGEST_TARGET = 1024;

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

function checked({ op, target, count = 1, on, value }: Request): Command {
  if (typeof target !== "string" || /\p{Cs}/u.test(target) || new Blob([target]).size > LONGEST_TARGET) {
    throw new RangeError("the target must be the id of an entry");
  }
  const amount = count === "max" ? count : add(count, 0);
  if (amount !== "max" && (compare(amount, 1) < 0 || /\.\d+$/.test(amount))) {
    throw new RangeError(`the count must be a whole number from 1, or "max", and is ${amount}`);
  }
  return {
    op,
    target,
    ...(amount !== "1" && { count: amount }),
    ...(on !== undefined && { on }),
    ...(value !== undefined && { value: add(value, 0) }),
  };
}

/** Says whether several of a command in a row mean the same as one with a count. */
export function isClick({ op, count }: Command): boolean {
  return count === undefined && op !== "toggle" && op !== "choose";
}
