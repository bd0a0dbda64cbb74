// The table top: the others' seats around it, the pot and the table's cards in the middle, and the player below.

import type { SeatView, Table } from "../../src/index.js";
import { decorative, el, refiller, setAttribute, setBar, setText, show } from "../dom.js";
import { t } from "../language.js";
import { nameOf } from "../words.js";
import { Display, figure } from "./display.js";
import { seatName, seatsInView, styleOf, type Wording } from "./wording.js";

class Seat {
  readonly root = Object.assign(el("div", "seat"), { role: "group" });
  readonly clock = decorative(el("progress"));
  readonly #name = el("bdi", "sitter");
  readonly #stack = el("b", "stack");
  readonly #marker = el("span", "marker name");
  readonly #last = el("span", "last name");
  readonly #staked = el("span", "staked");
  readonly #display: Display;

  constructor(private readonly wording: Wording) {
    this.#display = new Display(wording);
    const plate = el("div", "plate", this.#name, " ", this.#stack, this.clock);
    const notes = el("div", "notes", this.#marker, " ", this.#last, " ", this.#staked, " ", this.#display.figures);
    this.root.append(this.#display.cards, plate, notes);
  }

  draw(seat: SeatView, table: Table): void {
    const { wording, root } = this;
    const { stack, staked = "0", moving = false, playing, outUntil } = seat;
    const own = seat.seat === table.seat;
    const out = table.status === "playing" ? !playing : outUntil !== undefined;
    const dropped = wording.numbers(seat.shown).some(([part]) => styleOf(part) === "out");
    const marks = wording.numbers(table.shown).filter(([part, at]) => styleOf(part) === "seat" && +at === seat.seat);
    const won = table.results?.some((result) => result.seat === seat.seat && /won|gained/.test(result.what));
    for (const [look, on] of Object.entries({ own, out: out || dropped, moving, winner: won }))
      root.classList.toggle(look, on === true);
    const name = own ? t("You") : seatName(seat);
    setAttribute(root, "aria-label", moving ? t("{name}, to move", { name }) : name);
    setText(this.#name, (own ? `${t("You")} · ` : seat.name ? `${seat.seat} · ` : "") + seatName(seat));
    setText(this.#marker, marks.map(([part]) => nameOf(part)).join(" · "));
    setText(this.#stack, wording.words.exact(stack));
    setText(this.#last, wording.doing(seat, table));
    setText(this.#staked, staked === "0" ? "" : t("In pot {amount}", { amount: wording.words.exact(staked) }));
    this.#display.draw(seat.shown, own);
  }
}

export class Felt {
  readonly root: HTMLElement;
  readonly #sides = ["left", "top", "right", "near"].map((side) => el("div", `side ${side}`));
  readonly #seats = new Map<number, Seat>();
  readonly #phase = el("p", "phase name");
  readonly #pot = el("p", "pot");
  readonly #results = Object.assign(el("div", "results"), { ariaLive: "polite" });
  readonly #display: Display;
  readonly #fillPot = refiller(this.#pot, (pot: string) => [figure(t("Pot"), pot)]);
  readonly #fillResults = refiller(this.#results, (lines: string[]) => lines.map((line) => el("p", "name", line)));
  #arrangement = "";

  constructor(private readonly wording: Wording) {
    this.#display = new Display(wording, true);
    const { cards, figures } = this.#display;
    const middle = el("div", "middle", this.#phase, cards, this.#pot, figures, this.#results);
    this.root = el("div", "felt", ...this.#sides.slice(0, 3), middle, ...this.#sides.slice(3));
  }

  draw(table: Table): void {
    const { wording } = this;
    const seats = seatsInView(table);
    this.#arrange(seats, table.seat);
    for (const seat of seats) this.#seat(seat).draw(seat, table);
    const phase = table.phase === undefined ? [] : [wording.name("phase", table.phase)];
    setText(this.#phase, table.round > 0 ? [t("Round {number}", { number: table.round }), ...phase].join(" · ") : "");
    show(this.#pot, table.pot !== "0");
    this.#fillPot(wording.words.exact(table.pot));
    this.#fillResults(table.results?.map((result) => wording.result(table, result)) ?? []);
    this.#display.draw(table.shown);
  }

  /** Shows how much of their time those who are to move have left. */
  tick(left: number | undefined): void {
    for (const { root, clock } of this.#seats.values()) setBar(clock, root.matches(".moving") ? left : undefined);
  }

  #seat({ seat }: SeatView): Seat {
    const found = this.#seats.get(seat) ?? new Seat(this.wording);
    this.#seats.set(seat, found);
    return found;
  }

  /** The others sit clockwise, from the player's left. */
  #arrange(seats: readonly SeatView[], from = 0): void {
    const own = seats.find(({ seat }) => seat === from);
    const arrangement = [from, ...seats.map(({ seat }) => seat)].join();
    if (arrangement === this.#arrangement) return;
    this.#arrangement = arrangement;
    const others = [...seats.filter(({ seat }) => seat > from), ...seats.filter(({ seat }) => seat < from)];
    this.root.classList.toggle("crowded", others.length > 3);
    const flank = others.length < 3 ? 0 : others.length < 7 ? 1 : 2;
    const end = others.length - flank;
    const sides = [others.slice(0, flank), others.slice(flank, end), others.slice(end), own ? [own] : []];
    for (const [i, side] of sides.entries()) this.#sides[i]?.replaceChildren(...side.map((s) => this.#seat(s).root));
  }
}
