// One table at which the player sits: its top, their moves, and what they can do about their seat.

import type { SeatView, Table, TableKind } from "../../src/index.js";
import type { Context } from "../context.js";
import { openDialog, warn } from "../dialog.js";
import { button, el, glyph, setText, show } from "../dom.js";
import { formatDuration, named, t } from "../language.js";
import { prose } from "../prose.js";
import { nameOf } from "../words.js";
import { Felt } from "./felt.js";
import { invite } from "./invitation.js";
import { Moves } from "./moves.js";
import { TopUp } from "./topup.js";
import { inRound, seatsInView, spacedCode, Wording } from "./wording.js";

const URGENT = 5000;

export interface RoomOwner {
  showLobby(): void;
  /** Removes the room. */
  dismiss(): void;
  /** Removes the room, and offers its table in the lobby. */
  rejoin(): void;
}

export class Room {
  readonly root: HTMLElement;
  readonly #wording: Wording;
  readonly #felt: Felt;
  readonly #moves: Moves;
  readonly #status = Object.assign(el("b", "name"), { ariaLive: "polite" });
  readonly #clock = Object.assign(el("span", "clock"), { role: "timer" });
  readonly #story = Object.assign(el("p", "unseen"), { ariaLive: "polite" });
  readonly #note = Object.assign(el("p", "note"), { ariaLive: "polite" });
  readonly #topUp: TopUp;
  readonly #sitOut = button("minor", () => this.page.client.tables.sitOut(this.table.code), t("Sit out"));
  readonly #sitIn = button("primary", () => this.page.client.tables.sitIn(this.table.code));
  readonly #leave = button("minor", () => this.#askLeave(), t("Leave"));
  readonly #invite = button("minor", () => invite(this.table.code), t("Invite"));
  readonly #back = button("primary", () => this.owner.dismiss(), t("Back to the lobby"));
  readonly #again = button("plain", () => this.owner.rejoin(), t("Sit down again"));
  readonly #dock: HTMLElement;
  #table: Table;
  #drawn: Table | undefined;
  /** When the present deadline was first seen. */
  #since = 0;
  /** The player's seat as it was last seen. */
  #seat: SeatView | undefined;
  #leftByChoice = false;

  constructor(
    private readonly page: Context,
    readonly kind: TableKind,
    first: Table,
    private readonly owner: RoomOwner,
  ) {
    this.#table = first;
    this.#wording = new Wording(kind, page);
    this.#felt = new Felt(this.#wording);
    this.#moves = new Moves(page.client, this.#wording);
    this.#topUp = new TopUp(page, this.#wording, first);
    const code = el("small", "code", `${spacedCode(first.code)}${first.private ? ` · ${t("private")}` : ""}`);
    const title = el("div", "heading", el("h2", "name", nameOf(kind)), code);
    const lobby = Object.assign(
      button("tool back", () => owner.showLobby(), glyph("m15 5-7 7 7 7")),
      { ariaLabel: t("Lobby") },
    );
    const rules = button("minor", () => this.#showRules(), t("Rules"));
    const controls = el("div", "seat-controls", rules, this.#invite, this.#topUp.root, this.#sitOut, this.#leave);
    const head = el("header", "", lobby, title, controls);
    const turn = el("p", "turn", this.#status, " ", this.#clock);
    const ways = el("div", "ways", this.#sitIn, this.#again, this.#back);
    this.#dock = el("div", "dock", turn, this.#note, this.#moves.root, ways);
    this.root = el("section", "room", head, this.#felt.root, this.#story, this.#dock);
    Object.assign(this.root, { ariaLabel: nameOf(kind), tabIndex: -1 });
  }

  get table(): Table {
    return this.#table;
  }

  /** Takes a view, even while nothing is drawn. */
  take(table: Table): void {
    if (table.due !== this.#table.due || !this.#since) this.#since = this.page.client.now();
    this.#table = table;
    this.#seat = seatsInView(table).find(({ seat }) => seat === table.seat) ?? this.#seat;
    if (!table.own && this.#leftByChoice) this.owner.dismiss();
    this.#topUp.take(table);
  }

  draw(): void {
    const table = this.#table;
    if (table !== this.#drawn) this.#redraw(table);
    const left = table.due && table.own ? Math.max(table.due - this.page.client.now(), 0) : undefined;
    const timed = left !== undefined && (table.status === "pausing" || table.seats.some(({ moving }) => moving));
    setText(this.#clock, timed ? formatDuration(left) : "");
    this.#clock.classList.toggle("urgent", timed && table.moves.length > 0 && left < URGENT);
    this.#felt.tick(timed ? left / ((table.due ?? 0) - this.#since) : undefined);
    this.#topUp.draw();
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
    this.#drawSeat(table);
    // On a small screen, the moves would cover the player's own cards.
    const covered = () => this.#felt.root.getBoundingClientRect().bottom > this.#dock.getBoundingClientRect().top;
    if (called && covered()) this.root.scrollIntoView({ block: "end" });
  }

  /** Draws what the player can do about their seat, and what they should know of it. */
  #drawSeat(table: Table): void {
    const { own, status } = table;
    const staying = own && !own.leaving;
    for (const control of [this.#invite, this.#leave]) show(control, staying);
    show(this.#sitOut, staying && this.kind.sitOut);
    // Were it hidden, Leave would slide under the finger.
    this.#sitOut.disabled = own?.outUntil !== undefined;
    show(this.#sitIn, own?.leaving || own?.outUntil);
    setText(this.#sitIn, own?.leaving ? t("Keep my seat") : t("Deal me in"));
    show(this.#back, !own);
    show(this.#again, !own && status !== "closed");
    const lost = !own && status !== "closed" && this.#seat;
    setText(this.#note, lost ? this.#wording.loss(lost, this.page.client.now()) : this.#wording.warning(table));
  }

  #showRules(): void {
    const rules = [named(this.kind.description), this.#wording.seatRules].map((text) =>
      el("p", "name", ...prose(text)),
    );
    openDialog(nameOf(this.kind), t("Done"), rules);
  }

  #askLeave(): void {
    const leave = () => {
      this.#leftByChoice = !inRound(this.#table);
      this.#topUp.cancel();
      void this.page.client.tables.leave(this.#table.code);
    };
    if (!inRound(this.#table)) {
      leave();
      return;
    }
    const terms = t(
      "The moves that you have made bind you, and any others are made for you. What you have staked stays in the pot. Your stack comes home after the round.",
    );
    warn({ title: t("Leave during this round?"), text: terms, yes: t("Leave"), no: t("Stay") }, leave);
  }
}
