// What is said of a table, in the words of its kind.

import type { Amount, MoveMade, SeatView, Shown, Table, TableKind, TablePart, TableResult } from "../../src/index.js";
import { compare, formatDuration } from "../../src/index.js";
import type { Context } from "../context.js";
import { isolate, type Words } from "../words.js";

const list = new Intl.ListFormat("en");
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const SUITS = new Map(Object.entries({ "♠": "spades", "♣": "clubs", "♥": "hearts", "♦": "diamonds" }));

/** A card's name in two parts, if it ends in one of the usual suits. */
export function splitCard(card: string): [rank: string, suit: string] {
  const [, rank = card, suit = ""] = /^(.+?)\s*([♠♣♥♦])\p{VS}?$/u.exec(card) ?? [];
  return [rank, suit];
}

export function spokenCard(card: string): string {
  const [rank, suit] = splitCard(card);
  return suit ? `${rank} of ${SUITS.get(suit)}` : card || "face down";
}

export function spacedCode(code: string): string {
  return `${code.slice(0, 5)}-${code.slice(5)}`;
}

export function seatName({ seat, name }: Pick<SeatView, "seat" | "name">): string {
  return name ?? `Seat ${seat}`;
}

/** A number's `meta.show`, which docs/page.md describes. */
export function styleOf({ meta }: TablePart): unknown {
  return (meta as { show?: unknown } | null | undefined)?.show;
}

/** Says whether the player has a part in a round that is under way. */
export function inRound({ status, own }: Table): boolean {
  return status === "playing" && own?.playing === true;
}

/** The seats that are taken, and those of the players who have gone home since the last round. */
export function seatsInView({ seats, departed = [] }: Table): SeatView[] {
  return [...seats, ...departed].sort((a, b) => a.seat - b.seat);
}

export function span(min: string, max: string): string {
  return min === max ? max : `${min} to ${max}`;
}

export class Wording {
  constructor(
    readonly kind: TableKind,
    private readonly page: Context,
  ) {}

  get words(): Words {
    return this.page.words;
  }

  /** The parts of a sort that a view holds, in the designer's order, each with what it holds of them. */
  held<T>(sort: string, record: Readonly<Record<string, T>> = {}): [TablePart, T][] {
    const parts = this.kind.parts.filter(({ part, id }) => part === sort && Object.hasOwn(record, id));
    return parts.map((part) => [part, record[part.id] as T]);
  }

  /** A number that is 0 is left out. */
  numbers(shown: Shown | undefined): [TablePart, Amount][] {
    return this.held("number", shown?.numbers).filter(([, amount]) => amount !== "0");
  }

  #part(sort: string, id: string): TablePart | undefined {
    return this.kind.parts.find((part) => part.part === sort && part.id === id);
  }

  name(sort: string, id: string): string {
    return this.#part(sort, id)?.name ?? id;
  }

  chips(amount: Amount): string {
    const { stake } = this.kind;
    return this.#count(amount, this.words.name(stake), this.page.client.getSnapshot().entries.get(stake)?.about.meta);
  }

  /** A name is taken for a plural, unless `meta.one` gives the singular. */
  #count(amount: Amount, name: string, meta: unknown): string {
    if (amount !== "1") return `${this.words.exact(amount)}\u00a0${isolate(name)}`;
    const one = (meta as { one?: unknown } | null | undefined)?.one;
    return typeof one === "string" ? `1\u00a0${isolate(one)}` : `${isolate(name)}\u00a0×\u00a01`;
  }

  get buyIn(): string {
    const { minBuyIn, maxBuyIn } = this.kind;
    return minBuyIn === maxBuyIn ? this.chips(maxBuyIn) : span(this.words.exact(minBuyIn), this.chips(maxBuyIn));
  }

  get #misses(): string {
    return this.kind.misses === 1 ? "a turn" : `${this.kind.misses} turns in a row`;
  }

  /** How a seat is kept and lost. */
  get seatRules(): string {
    const { sitOut } = this.kind;
    const out = sitOut ? ` You can sit out for ${formatDuration(sitOut)}.` : "";
    return `If you miss ${this.#misses}, you leave as that round ends.${out}`;
  }

  /** What threatens the player's seat, if anything does. */
  warning({ own, status }: Table): string {
    if (!own) return "";
    const { misses, stay } = this.kind;
    const { missed = 0, outUntil, stack } = own;
    if (missed >= misses) return `You missed ${this.#misses}, so your moves are made for you.`;
    if (outUntil) return `Your seat is kept until ${clock.format(outUntil)}.`;
    if (status === "pausing" && compare(stack, stay) < 0) return "Top up before the pause ends, or you lose your seat.";
    return missed > 0 ? `You missed a turn. ${this.seatRules}` : "";
  }

  /** Why a seat was lost, from how it was last seen. */
  loss({ missed = 0, outUntil, leaving, stack }: SeatView, now: number): string {
    if (missed >= this.kind.misses) return `You missed ${this.#misses}. Your stack has gone home.`;
    if (leaving) return "";
    if (outUntil) return outUntil <= now ? "You sat out for too long. Your stack has gone home." : "";
    return compare(stack, this.kind.stay) < 0 ? `A seat needs at least ${this.chips(this.kind.stay)}.` : "";
  }

  move({ move, amount }: MoveMade): string {
    if (move === undefined) return "Has moved";
    return this.name("move", move) + (amount === undefined ? "" : ` ${this.words.exact(amount)}`);
  }

  /** What the table is waiting for. */
  status(table: Table): string {
    const { status, own, moves, seats, voided, round } = table;
    if (voided) return "The round was called off. Everyone has back what they began it with.";
    if (status === "closed") return "This table has closed.";
    if (!own) return "You no longer sit at this table.";
    if (moves.length > 0) return "Your turn";
    if (own.outUntil && !own.leaving) return inRound(table) ? "You sit out after this round" : "You are sitting out";
    if (status === "waiting") return "Waiting for players";
    if (status === "pausing") return round === 0 ? "About to begin" : "Round over";
    if (own.leaving) return "You leave when this round ends";
    if (!own.playing) return "You play from the next round";
    const movers = seats.filter(({ moving }) => moving).map((seat) => isolate(seatName(seat)));
    if (movers.length > 2) return `Waiting for ${movers.length} players`;
    return movers.length > 0 ? `Waiting for ${list.format(movers)}` : "";
  }

  /** What a seat is doing, or has last done. */
  doing(seat: SeatView, table: Table): string {
    const { leaving, playing, outUntil, last, stack, staked = "0" } = seat;
    if (table.departed?.includes(seat)) return table.status === "closed" ? "" : "Has left";
    if (outUntil && !(table.status === "playing" && playing)) return "Sitting out";
    if (table.status === "playing" && !playing) return "Next round";
    const allIn = stack === "0" && staked !== "0";
    return [leaving ? "Leaving" : last && this.move(last), allIn && "All in"].filter(Boolean).join(" · ");
  }

  result(table: Table, { seat, what, amount, pot = 1, of = "" }: TableResult): string {
    const { results = [] } = table;
    const name = seatName(seatsInView(table).find((taken) => taken.seat === seat) ?? { seat });
    const who = seat === table.seat ? "You" : isolate(name);
    if (what === "gained") {
      const prize = this.#part("prize", of);
      return `${who} got ${this.#count(amount, prize?.name ?? of, prize?.meta)}`;
    }
    if (what === "spent") return `${who} paid ${this.chips(amount)}`;
    if (what === "returned") return `${who} took back ${this.chips(amount)}`;
    const several = results.some((other) => other.what === "won" && (other.pot ?? 1) > 1);
    const from = pot > 1 ? ` from side pot ${pot - 1}` : several ? " from the main pot" : "";
    return `${who} won ${this.chips(amount)}${from}`;
  }

  /** What has happened between two views, for those who cannot see it. */
  changes(old: Table | undefined, table: Table): string[] {
    const differs = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);
    const moves = table.seats.flatMap((seat) => {
      const before = old?.seats.find((other) => other.seat === seat.seat)?.last;
      return seat.last && differs(seat.last, before) ? `${seatName(seat)}: ${this.move(seat.last)}.` : [];
    });
    const views = [
      [table.shown, old?.shown],
      [table.own?.shown, old?.own?.shown],
    ];
    const cards = views.flatMap(([shown, before]) =>
      this.held("zone", shown?.cards)
        .filter(([{ id }, held]) => held.some(Boolean) && differs(held, before?.cards?.[id]))
        .map(([{ name }, held]) => `${name}: ${held.map(spokenCard).join(", ")}.`),
    );
    return [...moves, ...cards];
  }
}
