// One table at which the player sits: its top, their moves, and what they can do about their seat.

import { type Amount, compare, formatDuration, subtract, type Table, type TableKind } from "../../src/index.js";
import type { Context } from "../context.js";
import { openDialog } from "../dialog.js";
import { button, el, form, glyph, setText, show } from "../dom.js";
import { submitter } from "../forms.js";
import { AmountInput, clamp, mostPayable } from "./amount.js";
import { Felt } from "./felt.js";
import { invite } from "./invitation.js";
import { Moves } from "./moves.js";
import { inRound, spacedCode, Wording } from "./wording.js";

const URGENT = 5000;

export interface RoomOwner {
  showLobby(): void;
  /** Removes the room. */
  dismiss(): void;
}

export class Room {
  readonly root: HTMLElement;
  readonly #wording: Wording;
  readonly #felt: Felt;
  readonly #moves: Moves;
  readonly #status = Object.assign(el("b", "name"), { ariaLive: "polite" });
  readonly #clock = Object.assign(el("span", "clock"), { role: "timer" });
  readonly #story = Object.assign(el("p", "unseen"), { ariaLive: "polite" });
  readonly #topUp = button("minor", () => this.#askTopUp());
  readonly #leave = button("minor", () => this.#askLeave(), "Leave");
  readonly #invite = button("minor", () => invite(this.table.code), "Invite");
  readonly #back: HTMLElement;
  readonly #dock: HTMLElement;
  #table: Table;
  #drawn: Table | undefined;
  /** When the present deadline was first seen. */
  #since = 0;
  /** A top-up that waits for the round's end. */
  #promised: Amount | undefined;
  #leftByChoice = false;

  constructor(
    private readonly page: Context,
    readonly kind: TableKind,
    first: Table,
    private readonly owner: RoomOwner,
  ) {
    this.#table = first;
    this.#wording = new Wording(kind, page.words);
    this.#felt = new Felt(this.#wording);
    this.#moves = new Moves(page.client, this.#wording);
    this.#back = button("primary", () => owner.dismiss(), "Back to the lobby");
    const code = el("small", "code", `${spacedCode(first.code)}${first.private ? " · private" : ""}`);
    const title = el("div", "", el("h2", "name", kind.name), code);
    const lobby = Object.assign(
      button("tool", () => owner.showLobby(), glyph("m15 5-7 7 7 7")),
      { ariaLabel: "Lobby" },
    );
    const head = el("header", "", lobby, title, this.#invite, this.#topUp, this.#leave);
    this.#dock = el("div", "dock", el("p", "turn", this.#status, " ", this.#clock), this.#moves.root, this.#back);
    this.root = el("section", "room", head, this.#felt.root, this.#story, this.#dock);
    Object.assign(this.root, { ariaLabel: kind.name, tabIndex: -1 });
  }

  get table(): Table {
    return this.#table;
  }

  /** Takes a view, even while nothing is drawn. */
  take(table: Table): void {
    if (table.due !== this.#table.due || !this.#since) this.#since = this.page.client.now();
    this.#table = table;
    if (!table.own && this.#leftByChoice) this.owner.dismiss();
    this.#keepPromise();
  }

  draw(): void {
    const table = this.#table;
    if (table !== this.#drawn) this.#redraw(table);
    const left = table.due && table.own ? Math.max(table.due - this.page.client.now(), 0) : undefined;
    const timed = left !== undefined && (table.status === "pausing" || table.seats.some(({ moving }) => moving));
    setText(this.#clock, timed ? formatDuration(left) : "");
    this.#clock.classList.toggle("urgent", timed && table.moves.length > 0 && left < URGENT);
    this.#felt.tick(timed ? left / ((table.due ?? 0) - this.#since) : undefined);
    setText(this.#topUp, this.#promised ? `+${this.page.words.exact(this.#promised)} after this round` : "Top up");
  }

  #redraw(table: Table): void {
    const story = this.#wording.changes(this.#drawn, table);
    const called = table.moves.length > 0 && table.turn !== this.#drawn?.turn;
    this.#drawn = table;
    if (story.length > 0) setText(this.#story, story.join(" "));
    this.#felt.draw(table);
    this.#moves.draw(table);
    setText(this.#status, this.#wording.status(table));
    this.#dock.classList.toggle("yours", table.moves.length > 0);
    const staying = table.own && !table.own.leaving;
    for (const control of [this.#invite, this.#leave]) show(control, staying);
    show(this.#topUp, staying && compare(this.#room, 0) > 0);
    show(this.#back, !table.own);
    // On a small screen, the moves would cover the player's own cards.
    const covered = () => this.#felt.root.getBoundingClientRect().bottom > this.#dock.getBoundingClientRect().top;
    if (called && covered()) this.root.scrollIntoView({ block: "end" });
  }

  /** How many more chips the stack may hold. */
  get #room(): Amount {
    return subtract(this.kind.maxBuyIn, this.#table.own?.stack ?? 0);
  }

  #askTopUp(): void {
    const amount = new AmountInput("Top up by");
    const most = mostPayable(this.page.client, this.kind.stake, "1", this.#room);
    amount.offer("1", most, most);
    const promise = (chips: Amount | undefined) => {
      this.#promised = chips;
      this.#keepPromise();
      dialog.close();
    };
    const limit = `A stack can be topped up to ${this.#wording.chips(this.kind.maxBuyIn)}, between rounds.`;
    const fields = form("ask", () => amount.take() && promise(amount.value), el("p", "", limit), amount.root);
    const undo = this.#promised ? [button("plain", () => promise(undefined), "Add nothing")] : [];
    const dialog = openDialog("Top up", "Cancel", [fields], ...undo, submitter(fields, "Top up"));
  }

  #keepPromise(): void {
    const chips = this.#promised;
    if (!chips || inRound(this.#table)) return;
    this.#promised = undefined;
    if (!this.#table.own || compare(this.#room, 0) <= 0) return;
    void this.page.client.tables.topUp(this.#table.code, clamp(chips, "1", this.#room));
  }

  #askLeave(): void {
    const leave = () => {
      this.#leftByChoice = !inRound(this.#table);
      this.#promised = undefined;
      void this.page.client.tables.leave(this.#table.code);
    };
    if (!inRound(this.#table)) {
      leave();
      return;
    }
    const terms =
      "Your moves are made for you, and what you have staked stays in the pot. The rest comes home after it.";
    const confirm = button("primary", leave, "Leave");
    const dialog = openDialog("Leave during this round?", "Stay", [el("p", "", terms)], confirm);
    confirm.addEventListener("click", () => dialog.close());
  }
}
