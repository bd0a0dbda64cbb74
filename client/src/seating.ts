// The tables at which the player sits, kept up to date from the server's messages.

import type { MoveOption, OwnView, SeatView, TableMessage, TableView } from "./wire.js";

/** A table as this player sees it: their own seat, in `seats` too, holds what is hidden from the others. */
export interface Table extends TableView {
  /** Their seat. It is absent from the last view, when they no longer sit there. */
  readonly own: SeatView | undefined;
  /** The number of their seat. The last view has it too, since `results` and `departed` may still tell of it. */
  readonly seat: number | undefined;
  /** The moves that they may make now. */
  readonly moves: readonly MoveOption[];
}

function withSecrets(seat: SeatView, { last = seat.last, shown }: OwnView): SeatView {
  return {
    ...seat,
    last,
    shown: {
      numbers: { ...seat.shown?.numbers, ...shown?.numbers },
      cards: { ...seat.shown?.cards, ...shown?.cards },
      hands: { ...seat.shown?.hands, ...shown?.hands },
    },
  };
}

/** What one connection has been told. */
export class Seating {
  #tables: ReadonlyMap<string, Table> = new Map();
  /** Of tables that were left too, so that a late message cannot bring one back. */
  readonly #revisions = new Map<string, number>();

  get tables(): ReadonlyMap<string, Table> {
    return this.#tables;
  }

  /** Gives the table as it is now, or nothing if the message is outdated. */
  take({ revision, table: view, own }: TableMessage): Table | undefined {
    if (revision < (this.#revisions.get(view.code) ?? 0)) return undefined;
    this.#revisions.set(view.code, revision);
    const seats = view.seats.map((seat) => (seat.seat === own?.seat ? withSecrets(seat, own) : seat));
    const last = this.#tables.get(view.code)?.seat;
    const seat = own?.seat ?? (seats.some((taken) => taken.seat === last) ? undefined : last);
    const mine = seats.find((taken) => taken.seat === seat);
    const table = { ...view, seats, seat, own: mine, moves: own?.moves ?? [] };
    const tables = new Map(this.#tables);
    if (own) tables.set(view.code, table);
    else tables.delete(view.code);
    this.#tables = tables;
    return table;
  }
}
