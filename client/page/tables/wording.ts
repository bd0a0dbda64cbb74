// What is said of a table, in the words of its kind.

import type { Amount, MoveMade, SeatView, Shown, Table, TableKind, TablePart, TableResult } from "../../src/index.js";
import { compare } from "../../src/index.js";
import type { Context } from "../context.js";
import { isolate } from "../dom.js";
import { dateLocale, formatDuration, locale, mark, named, t } from "../language.js";
import type { Words } from "../words.js";

const SUITS = new Map([
  ["♠", mark("{rank} of spades")],
  ["♣", mark("{rank} of clubs")],
  ["♥", mark("{rank} of hearts")],
  ["♦", mark("{rank} of diamonds")],
]);

/** A card's name in two parts, if it ends in one of the usual suits. */
export function splitCard(card: string): [rank: string, suit: string] {
  const [, rank = card, suit = ""] = /^(.+?)\s*([♠♣♥♦])\p{VS}?$/u.exec(card) ?? [];
  return [named(rank), suit];
}

export function spokenCard(card: string): string {
  const [rank, suit] = splitCard(card);
  return suit ? t(SUITS.get(suit) ?? "", { rank }) : rank || t("face down");
}

export function spacedCode(code: string): string {
  return `${code.slice(0, 5)}-${code.slice(5)}`;
}

export function seatName({ seat, name }: Pick<SeatView, "seat" | "name">): string {
  return name ?? t("Seat {number}", { number: seat });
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
  return min === max ? max : t("{least} to {most}", { least: min, most: max });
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
    return named(this.#part(sort, id)?.name ?? id);
  }

  chips(amount: Amount): string {
    const { stake } = this.kind;
    return this.#count(amount, this.words.name(stake), this.page.client.getSnapshot().entries.get(stake)?.about.meta);
  }

  /** A name is taken for a plural, unless `meta.one` gives the singular. */
  #count(amount: Amount, name: string, meta: unknown): string {
    if (amount !== "1") return `${this.words.exact(amount)}\u00a0${isolate(name)}`;
    const one = (meta as { one?: unknown } | null | undefined)?.one;
    return typeof one === "string" ? `1\u00a0${isolate(named(one))}` : `${isolate(name)}\u00a0×\u00a01`;
  }

  get buyIn(): string {
    const { minBuyIn, maxBuyIn } = this.kind;
    return minBuyIn === maxBuyIn ? this.chips(maxBuyIn) : span(this.words.exact(minBuyIn), this.chips(maxBuyIn));
  }

  get #misses(): string {
    return this.kind.misses === 1 ? t("a turn") : t("{count} turns in a row", { count: this.kind.misses });
  }

  /** How a seat is kept and lost. */
  get seatRules(): string {
    const { sitOut } = this.kind;
    const out = sitOut ? ` ${t("You can sit out for {time}.", { time: formatDuration(sitOut) })}` : "";
    return t("If you miss {turns}, you leave as that round ends.", { turns: this.#misses }) + out;
  }

  /** What threatens the player's seat, if anything does. */
  warning({ own, status }: Table): string {
    if (!own) return "";
    const { misses, stay } = this.kind;
    const { missed = 0, outUntil, stack } = own;
    if (missed >= misses) return t("You missed {turns}, so your moves are made for you.", { turns: this.#misses });
    if (outUntil)
      return t("Your seat is kept until {time}.", {
        time: new Date(outUntil).toLocaleTimeString(dateLocale(), { timeStyle: "short" }),
      });
    if (status === "pausing" && compare(stack, stay) < 0)
      return t("Top up before the pause ends, or you lose your seat.");
    return missed > 0 ? `${t("You missed a turn.")} ${this.seatRules}` : "";
  }

  /** Why a seat was lost, from how it was last seen. */
  loss({ missed = 0, outUntil, leaving, stack }: SeatView, now: number): string {
    if (missed >= this.kind.misses) return t("You missed {turns}. Your stack has gone home.", { turns: this.#misses });
    if (leaving) return "";
    if (outUntil) return outUntil <= now ? t("You sat out for too long. Your stack has gone home.") : "";
    return compare(stack, this.kind.stay) < 0
      ? t("A seat needs at least {chips}.", { chips: this.chips(this.kind.stay) })
      : "";
  }

  move({ move, amount }: MoveMade): string {
    if (move === undefined) return t("Has moved");
    return this.name("move", move) + (amount === undefined ? "" : ` ${this.words.exact(amount)}`);
  }

  /** What the table is waiting for. */
  status(table: Table): string {
    const { status, own, moves, seats, voided, round } = table;
    if (voided) return t("The round was called off. Everyone has back what they began it with.");
    if (status === "closed") return t("This table has closed.");
    if (!own) return t("You no longer sit at this table.");
    if (moves.length > 0) return t("Your turn");
    if (own.outUntil && !own.leaving)
      return inRound(table) ? t("You sit out after this round") : t("You are sitting out");
    if (status === "waiting") return t("Waiting for players");
    if (status === "pausing") return round === 0 ? t("About to begin") : t("Round over");
    if (own.leaving) return t("You leave when this round ends");
    if (!own.playing) return t("You play from the next round");
    const movers = seats.filter(({ moving }) => moving).map((seat) => isolate(seatName(seat)));
    if (movers.length > 2) return t("Waiting for {count} players", { count: movers.length });
    return movers.length > 0 ? t("Waiting for {names}", { names: new Intl.ListFormat(locale()).format(movers) }) : "";
  }

  /** What a seat is doing, or has last done. */
  doing(seat: SeatView, table: Table): string {
    const { leaving, playing, outUntil, last, stack, staked = "0" } = seat;
    if (table.departed?.includes(seat)) return table.status === "closed" ? "" : t("Has left");
    if (outUntil && !(table.status === "playing" && playing)) return t("Sitting out");
    if (table.status === "playing" && !playing) return t("Next round");
    const allIn = stack === "0" && staked !== "0";
    return [leaving ? t("Leaving") : last && this.move(last), allIn && t("All in")].filter(Boolean).join(" · ");
  }

  result(table: Table, { seat, what, amount, pot = 1, of = "" }: TableResult): string {
    const { results = [] } = table;
    const name = seatName(seatsInView(table).find((taken) => taken.seat === seat) ?? { seat });
    // In many languages the verb differs for the player.
    const say = (own: string, other: string, amount: string) =>
      t(seat === table.seat ? own : other, { name: isolate(name), amount });
    if (what === "gained") {
      const prize = this.#count(amount, this.name("prize", of), this.#part("prize", of)?.meta);
      return say(mark("You got {amount}"), mark("{name} got {amount}"), prize);
    }
    const chips = this.chips(amount);
    if (what === "spent") return say(mark("You paid {amount}"), mark("{name} paid {amount}"), chips);
    if (what === "returned") return say(mark("You took back {amount}"), mark("{name} took back {amount}"), chips);
    const several = results.some((other) => other.what === "won" && (other.pot ?? 1) > 1);
    const fromMain = several ? t("{chips} from the main pot", { chips }) : chips;
    const won = pot > 1 ? t("{chips} from side pot {number}", { chips, number: pot - 1 }) : fromMain;
    return say(mark("You won {amount}"), mark("{name} won {amount}"), won);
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
        .map(([{ name }, held]) => `${named(name)}: ${held.map(spokenCard).join(", ")}.`),
    );
    return [...moves, ...cards];
  }
}
