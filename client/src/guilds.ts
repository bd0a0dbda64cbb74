// What a player can do about guilds.

import type { Outcome, Request } from "./command.js";
import type { Connection } from "./connection.js";
import type { Numeric } from "./decimal.js";
import type { GuildHall } from "./wire.js";

const LONGEST_SEARCH = 100;

/** A member is named by their `player`. Perks reach the snapshot by themselves, two seconds after what brings them. */
export class Guilds {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Asks for the player's guild or, if they have none, for those with a text in their name. It gives nothing while the server cannot answer. */
  async look(search = ""): Promise<GuildHall | undefined> {
    const text = search.slice(0, LONGEST_SEARCH).replace(/\p{Cs}/gu, "?");
    const answer = await this.#connection.ask({ type: "guild", text });
    return answer?.type === "hall" ? answer.hall : undefined;
  }

  /** Pays the price, and leads a new guild that is open to all. */
  found(name: string): Promise<Outcome> {
    return this.#send({ do: "found", text: name });
  }

  /** Takes a guild's code or an invitation. With the code of a closed guild, the player applies. */
  join(guild: string): Promise<Outcome> {
    return this.#send({ do: "join", guild });
  }

  /** Also withdraws an application. */
  leave(): Promise<Outcome> {
    return this.#send({ do: "leave" });
  }

  /** Gives a whole amount to one of the guild's resources or goals. A goal takes no more than it needs. */
  donate(target: string, amount: Numeric): Promise<Outcome> {
    return this.#send({ do: "donate", target, value: amount });
  }

  /** Buys the next level. With `level` it is refused as `too_dear` if another member has bought that one meanwhile. */
  buy(upgrade: string, level?: Numeric): Promise<Outcome> {
    return this.#send({ do: "buy", target: upgrade, value: level });
  }

  /** Removing an applicant turns them down. The leader can hand the guild over to an officer. */
  manage(how: "accept" | "remove" | "promote" | "handOver" | "demote", member: string): Promise<Outcome> {
    return this.#send({ do: how, member });
  }

  /** Replaces the notice. */
  post(text: string): Promise<Outcome> {
    return this.#send({ do: "post", text });
  }

  setClosed(closed: boolean): Promise<Outcome> {
    return this.#send({ do: closed ? "close" : "open" });
  }

  /** Makes a new invitation. The old one stops working. */
  renewInvitation(): Promise<Outcome> {
    return this.#send({ do: "renew" });
  }

  #send(request: Omit<Request, "op">): Promise<Outcome> {
    return this.#connection.submit({ op: "guild", ...request });
  }
}
