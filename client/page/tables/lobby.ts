// Where a player opens a table, or finds one.

import type { Lobby, Outcome, TableKind, TableListing } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, el, form, setAttribute, setText, show } from "../dom.js";
import { named, t } from "../language.js";
import { prose } from "../prose.js";
import { iconOf, nameOf } from "../words.js";
import { AmountInput, mostPayable } from "./amount.js";
import { Finder } from "./finder.js";
import { spacedCode, span, Wording } from "./wording.js";

/** Sends a command that seats the player, unless one is on its way. */
export type Sit = (send: () => Promise<Outcome>) => void;

/** One kind of table, with those of it that have room. */
class Offer {
  readonly root: HTMLElement;
  readonly #buyIn = new AmountInput(t("Buy-in"));
  readonly #terms = el("p", "terms");
  readonly #list = el("div", "listings");
  readonly #none = el("p", "terms", t("No open table has room just now."));
  readonly #rows = new Map<string, { root: HTMLElement; seated: HTMLElement }>();

  constructor(
    private readonly page: Context,
    readonly kind: TableKind,
    private readonly sit: Sit,
  ) {
    const hidden = Object.assign(el("input"), { type: "checkbox" });
    const open = () => this.#buy((buyIn) => page.client.tables.open(kind.id, { buyIn, private: hidden.checked }));
    const buyIn = el("div", "buy-in", el("span", "", t("Buy-in")), this.#buyIn.root);
    const ways = el(
      "div",
      "choices",
      el("button", "primary", t("Open a table")),
      el("label", "", hidden, t("Private")),
    );
    const title = el("h2", "name", `${iconOf(kind)} ${nameOf(kind)}`.trim());
    const about = [title, el("p", "description name", ...prose(named(kind.description))), this.#terms];
    this.root = el("section", "venue", ...about, form("", open, buyIn, ways), this.#list, this.#none);
    this.root.ariaLabel = nameOf(kind);
  }

  draw(): void {
    const { client, words } = this.page;
    const { stake, minSeats, maxSeats, minBuyIn, maxBuyIn } = this.kind;
    this.#buyIn.offer(minBuyIn, mostPayable(client, stake, minBuyIn, maxBuyIn));
    const players = span(String(minSeats), String(maxSeats));
    const { buyIn, seatRules } = new Wording(this.kind, this.page);
    const poor = client.getSnapshot().entries.has(stake) && !client.canAfford({ [stake]: minBuyIn });
    const short = poor ? ` · ${t("you have only {amount}", { amount: words.balance(client.amount(stake)) })}` : "";
    setText(
      this.#terms,
      `${t("{players} at a table", { players })} · ${t("bring {chips}", { chips: buyIn })}${short}. ${seatRules}`,
    );
    for (const [code, { root }] of this.#rows) show(root, !client.getSnapshot().tables.has(code));
  }

  /** Rows stay where they are, so that none moves under a finger or loses the focus. */
  list(tables: readonly TableListing[]): void {
    for (const [code, { root }] of this.#rows) {
      if (tables.some((table) => table.code === code)) continue;
      root.remove();
      this.#rows.delete(code);
    }
    for (const { code, seated } of tables) {
      setText(
        (this.#rows.get(code) ?? this.#add(code)).seated,
        t("{count} of {seats} seated", { count: seated, seats: this.kind.maxSeats }),
      );
    }
    show(this.#none, tables.length === 0);
  }

  #add(code: string) {
    const join = button("plain", () => this.#buy((buyIn) => this.page.client.tables.join(code, buyIn)), t("Join"));
    join.ariaLabel = t("Join {code}", { code: spacedCode(code) });
    const seated = el("span", "terms");
    const row = { root: el("div", "", el("b", "code", spacedCode(code)), " ", seated, join), seated };
    this.#rows.set(code, row);
    this.#list.append(row.root);
    return row;
  }

  #buy(send: (buyIn: string) => Promise<Outcome>): void {
    const buyIn = this.#buyIn.take();
    if (buyIn !== undefined) this.sit(() => send(buyIn));
  }
}

export class LobbyView {
  readonly root: HTMLElement;
  readonly #venues = el("div", "venues");
  readonly #finder: Finder;
  #offers: Offer[] = [];
  #sitting = false;

  constructor(
    private readonly page: Context,
    private readonly seated: (code: string) => void,
  ) {
    this.#finder = new Finder(
      page,
      (send) => this.#sit(send),
      (code) => this.#enter(code),
    );
    this.root = Object.assign(el("div", "lobby", this.#venues, this.#finder.root), { tabIndex: -1 });
  }

  /** Lists no table at which the player sits. */
  fill({ kinds, tables }: Lobby): void {
    if (JSON.stringify(kinds) !== JSON.stringify(this.#offers.map(({ kind }) => kind))) {
      this.#offers = kinds.map((kind) => new Offer(this.page, kind, (send) => this.#sit(send)));
      this.draw();
      this.#venues.replaceChildren(...this.#offers.map(({ root }) => root));
    }
    const own = this.page.client.getSnapshot().tables;
    for (const offer of this.#offers)
      offer.list(tables.filter(({ kind, code }) => kind === offer.kind.id && !own.has(code)));
  }

  draw(): void {
    for (const offer of this.#offers) offer.draw();
    setAttribute(this.root, "aria-busy", this.#sitting);
  }

  propose(code: string): void {
    this.root.prepend(this.#finder.root);
    this.#finder.propose(code);
  }

  #enter(code: string): void {
    this.#finder.clear();
    this.seated(code);
  }

  async #sit(send: () => Promise<Outcome>): Promise<void> {
    if (this.#sitting) return;
    this.#sitting = true;
    const outcome = await send();
    this.#sitting = false;
    if (outcome.ok && outcome.table) this.#enter(outcome.table);
  }
}
