// The tab of tables: the lobby, a room for each table at which the player sits, and the call to their turn.

import type { Lobby, Snapshot, Table } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, el, setAttribute, show } from "../dom.js";
import { learn, t } from "../language.js";
import { stopWithPage } from "../lifetime.js";
import type { Tab, Tabs } from "../tabs.js";
import { nameOf } from "../words.js";
import { isInvited, takeInvitation } from "./invitation.js";
import { LobbyView } from "./lobby.js";
import { Room } from "./room.js";

/** The waits between questions: while the lobby is in view or play may unlock it, after other entries
 * have come into view, and otherwise. */
const WATCHED = 3000;
const PROMPTED = 1000;
const IDLE = 15_000;
/** A new connection is told of the player's tables within this time. Until then their rooms stay as they are. */
const GRACE = 2000;
const LOBBY = "";

export class TablesTab {
  readonly #tab: Tab;
  readonly #picker = Object.assign(el("div", "picker"), { role: "group", ariaLabel: t("Table") });
  readonly #floor = el("div", "tables", this.#picker);
  readonly #lobby: LobbyView;
  readonly #rooms = new Map<string, { room: Room; choice: HTMLElement; knownAt: number }>();
  /** The last turn of which the player was told, by table. */
  readonly #called = new Map<string, number>();
  #kinds: Lobby["kinds"] = [];
  /** Until the player chooses, the first room is shown. */
  #chosen: string | undefined;
  #asked: { at: number; during?: Snapshot; answered: boolean } = { at: Number.NEGATIVE_INFINITY, answered: true };
  #player: string | undefined;

  constructor(
    private readonly page: Context,
    private readonly tabs: Tabs,
  ) {
    this.#tab = tabs.add("tables", t("Tables"), "M10 4h10v14H10zM10 7 4 9l4 12 9-3M15 9l1.5 2-1.5 2-1.5-2z");
    this.#lobby = new LobbyView(page, (code) => this.#choose(code));
    this.#floor.append(this.#lobby.root);
    this.#tab.panel.append(this.#floor);
    stopWithPage(page.client.tables.onChange((table) => this.#take(table)));
  }

  draw(snapshot: Snapshot, now: number): void {
    if (snapshot.player !== this.#player) for (const code of this.#rooms.keys()) this.#dismiss(code);
    this.#player = snapshot.player;
    this.#tidy(snapshot, now);
    this.#tab.offered = this.#kinds.length > 0 || this.#rooms.size > 0;
    this.#tab.mark(this.#tab.panel.hidden ? turnsIn(snapshot) : 0, false);
    if (this.#due(snapshot, now)) void this.#ask(snapshot, now);
    if (!this.#tab.panel.hidden) this.#show();
  }

  get #current(): Room | undefined {
    return this.#rooms.get(this.#chosen ?? this.#rooms.keys().next().value ?? LOBBY)?.room;
  }

  #show(): void {
    const current = this.#current;
    show(this.#picker, this.#rooms.size > (current ? 1 : 0));
    show(this.#lobby.root, !current);
    for (const { room, choice } of this.#rooms.values()) {
      show(room.root, room === current);
      setAttribute(choice, "aria-pressed", room === current);
      show(choice.lastElementChild as Element, room !== current && room.table.moves.length > 0);
    }
    (current ?? this.#lobby).draw();
  }

  /** That may hide what has the focus, so the focus goes to what is shown. */
  #choose(code: string): void {
    const focused = this.#floor.contains(document.activeElement);
    this.#chosen = code;
    if (this.#floor.getBoundingClientRect().top < 0) this.#floor.scrollIntoView();
    this.#show();
    if (focused) (this.#current ?? this.#lobby).root.focus({ preventScroll: true });
  }

  #take(table: Table): void {
    const kind = this.#kinds.find(({ id }) => id === table.kind);
    const old = this.#rooms.get(table.code)?.room;
    if (kind && table.own && JSON.stringify(kind) !== JSON.stringify(old?.kind)) {
      this.#remove(table.code);
      const dismiss = () => this.#dismiss(table.code);
      const rejoin = () => {
        dismiss();
        this.#follow(table.code);
      };
      const owner = { showLobby: () => this.#choose(LOBBY), dismiss, rejoin };
      this.#add(new Room(this.page, kind, table, owner));
    }
    const room = this.#rooms.get(table.code)?.room;
    if (!room) return;
    room.take(table);
    if (table.moves.length === 0 || this.#called.get(table.code) === table.turn) return;
    this.#called.set(table.code, table.turn);
    this.page.sound.play("turn");
    if (this.#tab.panel.hidden || room !== this.#current) this.page.news.say("won", nameOf(room.kind), t("Your turn"));
  }

  #add(room: Room): void {
    const { code } = room.table;
    const label = [el("bdi", "", nameOf(room.kind)), " ", el("small", "code", code.slice(0, 5)), " "];
    const choice = button("plain", () => this.#choose(code), ...label, el("span", "new", t("Your turn")));
    this.#rooms.set(code, { room, choice, knownAt: performance.now() });
    show(room.root, false);
    this.#picker.append(choice);
    this.#floor.append(room.root);
  }

  #remove(code: string): void {
    this.#rooms.get(code)?.room.root.remove();
    this.#rooms.get(code)?.choice.remove();
    this.#rooms.delete(code);
  }

  #dismiss(code: string): void {
    if (this.#current?.table.code === code) this.#choose(LOBBY);
    this.#remove(code);
    this.#called.delete(code);
  }

  /** A table that was lost while there was no connection sends no last view. */
  #tidy({ tables, status }: Snapshot, now: number): void {
    for (const [code, kept] of this.#rooms) {
      const { room } = kept;
      if (tables.has(code) || status !== "online") kept.knownAt = now;
      else if (room.table.own && now - kept.knownAt > GRACE) room.take({ ...room.table, own: undefined, moves: [] });
    }
  }

  #due(snapshot: Snapshot, now: number): boolean {
    const { at, during, answered } = this.#asked;
    if (snapshot.status !== "online" || !answered || !(snapshot.game?.tables || this.#tab.offered)) return false;
    const changed = snapshot.ids !== during?.ids || snapshot.game !== during.game || snapshot.player !== during.player;
    const roomless = [...snapshot.tables.keys()].some((code) => !this.#rooms.has(code));
    const watched = this.#tab.offered
      ? !this.#tab.panel.hidden && !this.#current
      : snapshot.revision !== during?.revision;
    return now - at >= (changed || roomless || isInvited() ? PROMPTED : watched ? WATCHED : IDLE);
  }

  async #ask(snapshot: Snapshot, now: number): Promise<void> {
    this.#asked = { at: now, answered: false };
    const lobby = await this.page.client.tables.lobby();
    this.#asked = { at: now, answered: true, during: lobby && snapshot };
    if (!lobby) return;
    this.#kinds = lobby.kinds;
    for (const kind of lobby.kinds) learn(kind.translations);
    this.#lobby.fill(lobby);
    this.#tab.offered ||= lobby.kinds.length > 0;
    for (const table of this.page.client.getSnapshot().tables.values()) this.#take(table);
    this.#follow(takeInvitation());
  }

  #follow(code: string | undefined): void {
    if (code === undefined) return;
    if (!this.#tab.offered) {
      this.#lobby.propose(code);
      this.page.news.say("refusal", t("Invitation"), t("No table is open to you yet."));
      return;
    }
    this.tabs.choose(this.#tab);
    this.#choose(this.#rooms.has(code) ? code : LOBBY);
    if (!this.#current) this.#lobby.propose(code);
  }
}

/** At how many tables it is the player's turn. */
export function turnsIn({ tables }: Snapshot): number {
  return [...tables.values()].filter(({ moves }) => moves.length > 0).length;
}
