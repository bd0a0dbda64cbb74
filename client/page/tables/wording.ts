// What is said of a table, in the words of its kind.

import type { Amount, MoveMade, SeatView, Shown, Table, TableKind, TablePart, TableResult } from "../../src/index.js";
import { isolate, type Words } from "../words.js";

const list = new Intl.ListFormat("en");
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

export class Wording {
  constructor(
    readonly kind: TableKind,
    readonly words: Words,
  ) {}

  /** The parts of a sort that a view holds, in the designer's order, each with what it holds of them. */
  held<T>(sort: string, record: Readonly<Record<string, T>> = {}): [TablePart, T][] {
    const parts = this.kind.parts.filter(({ part, id }) => part === sort && Object.hasOwn(record, id));
    return parts.map((part) => [part, record[part.id] as T]);
  }

  /** A number that is 0 is left out. */
  numbers(shown: Shown | undefined): [TablePart, Amount][] {
    return this.held("number", shown?.numbers).filter(([, amount]) => amount !== "0");
  }

  name(sort: string, id: string): string {
    return this.kind.parts.find((part) => part.part === sort && part.id === id)?.name ?? id;
  }

  chips(amount: Amount): string {
    return `${this.words.exact(amount)}\u00a0${isolate(this.words.name(this.kind.stake))}`;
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
    if (status === "waiting") return "Waiting for players";
    if (status === "pausing") return round === 0 ? "About to begin" : "Round over";
    if (own.leaving) return "You leave when this round ends";
    if (!own.playing) return "You play from the next round";
    const movers = seats.filter(({ moving }) => moving).map((seat) => isolate(seatName(seat)));
    if (movers.length > 2) return `Waiting for ${movers.length} players`;
    return movers.length > 0 ? `Waiting for ${list.format(movers)}` : "";
  }

  result({ seats, own, results = [] }: Table, { seat, what, amount, pot = 1, of = "" }: TableResult): string {
    const name = seatName(seats.find((taken) => taken.seat === seat) ?? { seat });
    const who = seat === own?.seat ? "You" : isolate(name);
    if (what === "gained") return `${who} got ${this.words.exact(amount)}\u00a0${isolate(this.name("prize", of))}`;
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
