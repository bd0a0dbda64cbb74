// What a player can do about shared tables.

import type { Outcome } from "./command.js";
import type { Connection } from "./connection.js";
import type { Numeric } from "./decimal.js";
import type { Table } from "./seating.js";
import type { Lobby } from "./wire.js";

const LONGEST_CODE = 100;

/** A buy-in or an amount is a whole number, and the least that is allowed unless given. */
export class Tables {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Asks where the player could sit. It gives nothing while the server cannot answer.
   * With a code, as a player typed it, the answer has that table as `found` if it is open to them. */
  async lobby(code?: string): Promise<Lobby | undefined> {
    const answer = await this.#connection.ask({
      type: "lobby",
      table: code?.slice(0, LONGEST_CODE).replace(/\p{Cs}/gu, "?"),
    });
    return answer?.type === "tables" ? answer.lobby : undefined;
  }

  /** Opens a table of a kind, and sits down. The outcome's `table` is its code. A private one is in no lobby. */
  open(kind: string, options: { readonly buyIn?: Numeric; readonly private?: boolean } = {}): Promise<Outcome> {
    return this.#connection.submit({ op: "open", target: kind, value: options.buyIn, private: options.private });
  }

  /** Sits down. The code may be as a player typed it: in either case, and with spaces or dashes. */
  join(code: string, buyIn?: Numeric): Promise<Outcome> {
    return this.#connection.submit({ op: "join", table: code, value: buyIn });
  }

  /** Adds to the player's stack between rounds. It is a join, so it seats a player who has left meanwhile. */
  topUp(code: string, amount: Numeric): Promise<Outcome> {
    return this.join(code, amount);
  }

  leave(code: string): Promise<Outcome> {
    return this.#connection.submit({ op: "leave", table: code });
  }

  /** Keeps the seat, but is not dealt in from the next round on. Only a kind that has `sitOut` allows it. */
  sitOut(code: string): Promise<Outcome> {
    return this.#connection.submit({ op: "sitOut", table: code });
  }

  /** Comes back from sitting out, or keeps a seat that was to be left as the round ends. */
  sitIn(code: string): Promise<Outcome> {
    return this.#connection.submit({ op: "sitIn", table: code });
  }

  /** Answers the turn of `seen`, the view that the player acted on. Once that turn is over it gets `stale_turn`. */
  move(seen: Pick<Table, "code" | "turn">, move: string, amount?: Numeric): Promise<Outcome> {
    return this.#connection.submit({ op: "move", table: seen.code, turn: seen.turn, target: move, value: amount });
  }

  /** Hears each view of a table, once the snapshot has it, and also the last one, which has no `own`. */
  onChange(listener: (table: Table) => void): () => void {
    return this.#connection.tableListeners.add(listener);
  }
}
