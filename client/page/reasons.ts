// Why a number is what it is, what a locked entry waits for, and what chance may bring, in words.

import {
  type Breakdown,
  compare,
  type Drawn,
  type Factor,
  type Need,
  type Odds,
  type Part,
  type Reading,
} from "../src/index.js";
import { isolate } from "./dom.js";
import { formatDuration, mark, named, t } from "./language.js";
import { percent, type Words } from "./words.js";

export type Row = readonly [label: string, figure: string];

const MOST_PARTS = 12;
const HIDDEN = mark("Something hidden");

const FIELDS = new Map([
  ["rate", mark("Per second")],
  ["produces", mark("Each makes, per second")],
  ["consumes", mark("Each uses, per second")],
  ["gain", mark("Gives")],
  ["takes", mark("Takes")],
  ["sells", mark("Sells for")],
  ["cost", mark("Costs")],
  ["cap", mark("Room")],
  ["duration", mark("Time")],
  ["value", mark("Value")],
]);

/** What follows a number that was read. */
const MEASURES = new Map([
  ["bought", mark("{name} bought")],
  ["earned", mark("{name} earned")],
  ["lifetime", mark("{name} earned in all")],
  ["rate", mark("{name} made per second")],
  ["times", mark("× {name}")],
  ["since", mark("since {name}")],
  ["price", mark("as the price of {name}")],
  ["cap", mark("room for {name}")],
  ["worn", mark("{name} worn")],
  ["day", mark("as the calendar's day")],
  ["week", mark("as the calendar's week")],
  ["month", mark("as the calendar's month")],
  ["time", mark("of play")],
  ["absent", mark("time away")],
]);

const COMPARISONS = new Map([
  [">", mark("over {amount}")],
  ["<", mark("under {amount}")],
  ["<=", mark("at most {amount}")],
  ["==", mark("exactly {amount}")],
  ["!=", mark("other than {amount}")],
]);

/** Says whether an action is locked because it has been done as often as it may be, as a reward that is claimed. */
export function isUsedUp(action: string, needs: readonly Need[] = []): boolean {
  return needs.some(({ reads: [read] = [], op, target }) => {
    if (read?.id !== action || read.measure !== "times" || target === undefined) return false;
    return op === "<" || op === "<=" || (op === "==" && compare(read.value, target) > 0);
  });
}

export class Reasons {
  constructor(private readonly words: Words) {}

  /** A heading with the total, and then the steps that lead there. */
  breakdown({ field, of, base, factors, baseUpTo, parts = [], total, totalUpTo, held }: Breakdown): Row[] {
    const { words } = this;
    const seconds = field === "duration" ? t("s") : "";
    const steps = [
      ...(factors?.slice(1).map((factor) => this.#factor(factor)) ?? []),
      ...parts.flatMap((part) => this.#added(part)),
      ...parts.flatMap((part): Row[] =>
        (part.mul ?? "1") === "1" ? [] : [[this.#source(part), this.#times(part.mul)]],
      ),
      ...parts.flatMap((part): Row[] =>
        (part.pow ?? "1") === "1"
          ? []
          : [[this.#source(part), t("to the power of {power}", { power: words.number(part.pow ?? "1") })]],
      ),
    ];
    const rest = steps.length - MOST_PARTS;
    if (rest > 1) steps.splice(MOST_PARTS, rest, [t("and {count} more", { count: rest }), ""]);
    const constant = factors?.[0]?.mul ?? base;
    if (steps.length > 0 && (baseUpTo ?? constant) !== "0")
      steps.unshift([t("Base"), words.span(constant, baseUpTo) + seconds]);
    if (held !== undefined && held !== total) steps.push([t("Until it is next worked out"), words.number(held)]);
    const write = field === "cost" ? "price" : field === "cap" ? "balance" : "number";
    const single = total.startsWith("-") ? words.signed(total) : words[write](total);
    const figure = (totalUpTo ? words.span(total, totalUpTo) : single) + seconds;
    if (field === "value" && of) return [[words.name(of), figure], ...steps];
    return [[t(FIELDS.get(field) ?? field), of ? `${figure} ${words.name(of)}` : figure], ...steps];
  }

  #times(mul = "1"): string {
    return `×${this.words.number(mul)}`;
  }

  #factor({ mul, reads = [], hidden }: Factor): Row {
    const sources = reads.map((read) =>
      read.value === mul && !read.measure ? this.#subject(read) : this.#reading(read),
    );
    return [[...sources, ...(hidden ? [t(HIDDEN)] : [])].join(", "), this.#times(mul)];
  }

  #added(part: Part): Row[] {
    const { add = "0", full, why, of, spilled } = part;
    const { words } = this;
    if (spilled) return [[t("No room"), words.signed(add)]];
    if (full)
      return [
        [
          `${isolate(this.#source(part))}, ${words.hindrance(why, of)}`,
          t("{part} of {all}", { part: words.signed(add), all: words.signed(full) }),
        ],
      ];
    return add === "0" ? [] : [[this.#source(part), words.signed(add)]];
  }

  #source({ from, reads }: Part): string {
    const name = from ? this.words.name(from) : t(HIDDEN);
    return reads ? `${isolate(name)} (${reads.map((read) => this.#reading(read)).join(", ")})` : name;
  }

  #subject({ id = "", measure = "" }: Reading): string {
    return t(MEASURES.get(measure) ?? "{name}", { name: isolate(this.words.name(id)) });
  }

  /** Such as "4 Settler" and "2m since Feast". */
  #reading(read: Reading, amount = read.value): string {
    const isTime = read.measure === "time" || read.measure === "since";
    return `${isTime ? formatDuration(Number(amount) * 1000) : this.words.number(amount)} ${this.#subject(read)}`;
  }

  needs(all: readonly Need[]): string {
    return all
      .map((need) => (need.anyOf && all.length > 1 ? `(${this.#need(need)})` : this.#need(need)))
      .join(` ${t("and")} `);
  }

  #need({ reads = [], op = "", target, anyOf }: Need): string {
    const [read] = reads;
    if (anyOf) return anyOf.map((way) => this.needs(way)).join(`, ${t("or")} `);
    if (!read) return t("something you have yet to find");
    if (target === undefined) return this.#progress(reads);
    if (target === "0" && read.measure === "times" && (op === "==" || op === "!=")) {
      const name = isolate(this.words.name(read.id ?? ""));
      return op === "==" ? t("{name} not done", { name }) : t("{name} done", { name });
    }
    if (target === "0" && (!read.measure || read.measure === "worn") && op === "!=") return this.#subject(read);
    if (target === "0" && !read.measure && op === "==") return t("no {name}", { name: this.#subject(read) });
    return t(COMPARISONS.get(op) ?? "{amount}", { amount: this.#reading(read, target) });
  }

  /** A need with no target that can be told, such as one on a sum, only names what counts towards it. */
  #progress(reads: readonly Reading[]): string {
    const names = new Set(reads.map(({ id }) => (id ? isolate(this.words.name(id)) : t("time"))));
    return t("progress with {names}", { names: [...names].join(", ") });
  }

  odds(heading: string, all: readonly Odds[]): Row[] {
    const rows = all.map(({ chance, name, starts = [], hidden, ...amounts }): Row => {
      const buffs = starts.map((id) => isolate(this.words.name(id)));
      const prizes = [...this.words.yields(amounts), ...buffs, ...(hidden && !name ? [t(HIDDEN)] : [])].join(", ");
      return [[name && isolate(named(name)), prizes].filter(Boolean).join(": ") || t("Nothing"), percent(chance)];
    });
    return [[heading, ""], ...rows];
  }

  /** It is empty if the draws have brought nothing in view. */
  drawn({ gain, spilled, taken, starts }: Drawn): string {
    const { words } = this;
    const begun = words.inOrder(starts).map(([id]) => isolate(words.name(id)));
    const lost = words.flows("", spilled).map((flow) => t("no room for {name}", { name: flow }));
    return [...words.flows("+", gain), ...words.flows("−", taken), ...begun, ...lost].join(", ");
  }
}
