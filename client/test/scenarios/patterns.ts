// What a step's result is held to.

import { compare } from "../../src/index.js";

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isOutcome = (value: unknown): value is { code?: string } => isObject(value) && "ok" in value;

const OPERATORS = {
  $not: (actual, pattern) => !matches(actual, pattern),
  $has: (actual, pattern) => Array.isArray(actual) && actual.some((item) => matches(item, pattern)),
  $all: (actual, pattern) => Array.isArray(actual) && actual.every((item) => matches(item, pattern)),
  $min: (actual, least) => actual != null && compare(actual, least) >= 0,
  $max: (actual, most) => actual != null && compare(actual, most) <= 0,
  $rising: (actual) => actual.every((item, i) => i === 0 || item > actual[i - 1]),
  $distinct: (actual, count) => new Set(actual).size === count,
  $sum: (actual, total) => actual.reduce((sum, item) => sum + Number(item ?? 0), 0) === total,
  $text: (actual, expression) => actual != null && new RegExp(expression).test(JSON.stringify(actual)),
};

/** Tells a list of outcomes by its runs, as in "3 ok, 17 cannot_afford". */
function tally(codes: string[]): string {
  const runs: [number, string][] = [];
  for (const code of codes) {
    if (runs.at(-1)?.[1] !== code) runs.push([0, code]);
    runs.at(-1)[0]++;
  }
  return runs.map((run) => run.join(" ")).join(", ");
}

/** Gives an outcome's code, a tally for a list of them, and anything else as it is. */
export function summary(actual: unknown): unknown {
  if (isOutcome(actual)) return actual.code ?? "ok";
  return Array.isArray(actual) && actual.every(isOutcome) ? tally(actual.map(summary) as string[]) : actual;
}

export function matches(actual: unknown, pattern: unknown): boolean {
  if (Array.isArray(pattern)) {
    return Array.isArray(actual) && actual.length === pattern.length && pattern.every((p, i) => matches(actual[i], p));
  }
  if (!isObject(pattern)) return (summary(actual) ?? null) === pattern;
  if (Object.keys(pattern).length === 0) return isObject(actual) && Object.keys(actual).length === 0;
  return Object.entries(pattern).every(([key, part]) =>
    Object.hasOwn(OPERATORS, key) ? OPERATORS[key](actual, part) : isObject(actual) && matches(actual[key], part),
  );
}

/** Follows names and indices. `*` stands for every item of a list. */
export function select(value: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return value;
  if (key === "*") return (value as unknown[])?.map((item) => select(item, rest));
  return select(Array.isArray(value) && /^-\d/.test(key) ? value.at(Number(key)) : value?.[key], rest);
}
