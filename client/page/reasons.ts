// Why a number is what it is, what a locked entry waits for, and what chance may bring, in words.

import {
  type Breakdown,
  type Drawn,
  type Factor,
  formatDuration,
  type Need,
  type Odds,
  type Part,
  type Reading,
} from "../src/index.js";
import { isolate, percent, type Words } from "./words.js";

export type Row = readonly [label: string, figure: string];

const MOST_PARTS = 12;
const HIDDEN = "Something hidden";

const FIELDS = new Map([
  ["rate", "Per second"],
  ["produces", "Each makes, per second"],
  ["consumes", "Each uses, per second"],
  ["gain", "Gives"],
  ["cost", "Costs"],
  ["cap", "Room"],
  ["duration", "Time"],
  ["value", "Value"],
]);

/** A star stands for the entry's name. */
const MEASURES = new Map([
  ["bought", "* bought"],
  ["earned", "* earned"],
  ["lifetime", "* earned in all"],
  ["rate", "* made per second"],
  ["times", "× *"],
  ["since", "since *"],
  ["time", "of play"],
  ["absent", "time away"],
]);

const COMPARISONS = new Map([
  [">", "over "],
  ["<", "under "],
  ["<=", "at most "],
  ["==", "exactly "],
  ["!=", "other than "],
]);

export class Reasons {
  constructor(private readonly words: Words) {}

  /** A heading with the total, and then the steps that lead there. */
  breakdown({ field, of, base, factors, parts = [], total, held }: Breakdown): Row[] {
    const { words } = this;
    const seconds = field === "duration" ? "s" : "";
    const steps = [
      ...(factors?.slice(1).map((factor) => this.#factor(factor)) ?? []),
      ...parts.flatMap((part) => this.#added(part)),
      ...parts.flatMap((part): Row[] =>
        (part.mul ?? "1") === "1" ? [] : [[this.#source(part), this.#times(part.mul)]],
      ),
    ];
    const rest = steps.length - MOST_PARTS;
    if (rest > 1) steps.splice(MOST_PARTS, rest, [`and ${rest} more`, ""]);
    const constant = factors?.[0]?.mul ?? base;
    if (steps.length > 0 && constant !== "0") steps.unshift(["Base", words.number(constant) + seconds]);
    if (held !== undefined && held !== total) steps.push(["Until it is next worked out", words.number(held)]);
    const write = field === "cost" ? "price" : field === "cap" ? "balance" : "number";
    const figure = (total.startsWith("-") ? words.signed(total) : words[write](total)) + seconds;
    if (field === "value" && of) return [[words.name(of), figure], ...steps];
    return [[FIELDS.get(field) ?? field, of ? `${figure} ${words.name(of)}` : figure], ...steps];
  }

  #times(mul = "1"): string {
    return `×${this.words.number(mul)}`;
  }

  #factor({ mul, reads = [], hidden }: Factor): Row {
    const sources = reads.map((read) =>
      read.value === mul && !read.measure ? this.#subject(read) : this.#reading(read),
    );
    return [[...sources, ...(hidden ? [HIDDEN] : [])].join(", "), this.#times(mul)];
  }

  #added(part: Part): Row[] {
    const { add = "0", full, why, of, spilled } = part;
    const { words } = this;
    if (spilled) return [["No room", words.signed(add)]];
    if (full)
      return [
        [
          `${isolate(this.#source(part))}, ${words.hindrance(why, of)}`,
          `${words.signed(add)} of ${words.signed(full)}`,
        ],
      ];
    return add === "0" ? [] : [[this.#source(part), words.signed(add)]];
  }

  #source({ from, reads }: Part): string {
    const name = from ? this.words.name(from) : HIDDEN;
    return reads ? `${isolate(name)} (${reads.map((read) => this.#reading(read)).join(", ")})` : name;
  }

  #subject({ id = "", measure = "" }: Reading): string {
    return (MEASURES.get(measure) ?? "*").replace("*", () => isolate(this.words.name(id)));
  }

  /** Such as "4 Settler" and "2m since Feast". */
  #reading(read: Reading, amount = read.value): string {
    const isTime = read.measure === "time" || read.measure === "since";
    return `${isTime ? formatDuration(Number(amount) * 1000) : this.words.number(amount)} ${this.#subject(read)}`;
  }

  needs(all: readonly Need[]): string {
    return all.map((need) => (need.anyOf && all.length > 1 ? `(${this.#need(need)})` : this.#need(need))).join(" and ");
  }

  #need({ reads = [], op = "", target, anyOf }: Need): string {
    const [read] = reads;
    if (anyOf) return anyOf.map((way) => this.needs(way)).join(", or ");
    if (!read) return "something you have yet to find";
    if (target === undefined) return `a change from ${reads.map((each) => this.#reading(each)).join(", ")}`;
    if (target === "0" && !read.measure && op === "!=") return this.#subject(read);
    if (target === "0" && !read.measure && op === "==") return `no ${this.#subject(read)}`;
    return (COMPARISONS.get(op) ?? "") + this.#reading(read, target);
  }

  odds(all: readonly Odds[]): Row[] {
    const rows = all.map(({ chance, gain, starts = [], hidden }): Row => {
      const prizes = [...this.words.flows("+", gain), ...starts.map((id) => isolate(this.words.name(id)))];
      return [[...prizes, ...(hidden ? [HIDDEN] : [])].join(", ") || "Nothing", percent(chance)];
    });
    return [["Odds", ""], ...rows];
  }

  drawn({ gain, spilled, starts }: Drawn): string {
    const { words } = this;
    const begun = words.inOrder(starts).map(([id]) => isolate(words.name(id)));
    const lost = words.flows("", spilled).map((flow) => `no room for ${flow}`);
    return [...words.flows("+", gain), ...begun, ...lost].join(", ") || "Nothing to show";
  }
}
