// The fight in progress, with what it has brought so far, and how the last one ended.

import {
  type About,
  type Amounts,
  add,
  type Drawn,
  type Fighter,
  ratio,
  type Snapshot,
  type Struck,
} from "../../src/index.js";
import type { Context } from "../context.js";
import { button, decorative, el, glyph, idOf, isolate, refiller, setAttribute, setBar, setText, show } from "../dom.js";
import { t } from "../language.js";
import { stopWithPage } from "../lifetime.js";
import { pop, shake } from "../motion.js";
import { stopAction } from "../stop.js";
import { emblem, nameOf } from "../words.js";
import { blowsText } from "./foe.js";

const FIGURE = "M12 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M5 21c0-4.5 3-7 7-7s7 2.5 7 7";
const BLOW_SHOWN_FOR = 1200;

class Side {
  readonly root: HTMLElement;
  readonly #face = el("div", "face");
  readonly #health = el("b", "health");
  readonly #healthBar = decorative(el("progress", "life"));
  readonly #timer = decorative(el("progress", "timer"));
  readonly #blows = el("p", "description");
  readonly #blow = decorative(el("span", "blow"));
  readonly #fill = refiller(this.#face, (about: About | null) => [
    about ? emblem(about) : el("span", "emblem", glyph(FIGURE)),
    el("h3", "name", about ? nameOf(about) : t("You")),
  ]);
  #struckAt = 0;

  constructor(
    private readonly page: Context,
    className: string,
  ) {
    const health = el("p", "", el("span", "unseen", `${t("Health")} `), this.#health, this.#blow);
    this.root = el("div", `fighter ${className}`, this.#face, health, this.#healthBar, this.#timer, this.#blows);
  }

  draw(fighter: Fighter, about: About | null): void {
    const { client, words } = this.page;
    const { resource, attackTime, strikesAt = 0 } = fighter;
    const health = resource ? client.amount(resource) : (fighter.health ?? "0");
    const most = resource ? client.getSnapshot().entries.get(resource)?.state.cap : fighter.maxHealth;
    const share = most ? ratio(health, most) : undefined;
    this.#fill(about);
    setText(this.#health, words.balance(health) + (most ? ` / ${words.balance(most)}` : ""));
    setBar(this.#healthBar, share);
    setBar(this.#timer, 1 - (strikesAt - client.now()) / attackTime);
    setText(this.#blows, blowsText(words, fighter));
    show(this.#blow, performance.now() - this.#struckAt < BLOW_SHOWN_FOR);
    this.root.classList.toggle("failing", (share ?? 1) <= 0.25);
  }

  /** Shows what the other side's blows have done. */
  suffer(struck: Struck | undefined): void {
    if (!struck) return;
    const hurt = struck.damage !== "0";
    this.#struckAt = performance.now();
    setText(this.#blow, hurt ? `−${this.page.words.number(struck.damage)}` : t("unhurt"));
    this.#blow.classList.toggle("hurt", hurt);
    pop(this.#blow, 1.5);
    if (hurt) shake(this.#face);
  }
}

function sum(all: Amounts, more: Amounts = {}): Amounts {
  const total = new Map(Object.entries(all));
  for (const [id, amount] of Object.entries(more)) total.set(id, add(total.get(id) ?? 0, amount));
  return Object.fromEntries(total);
}

/** What one fight has brought since this page began to watch it. */
interface Haul {
  /** The foe or the dungeon. */
  readonly id: string;
  gain: Amounts;
  spilled: Amounts;
  taken: Amounts;
  wins: string;
  /** What the update that ended it told of, unless the player left it. */
  ending?: string;
  lost?: boolean;
  over?: boolean;
}

export class Arena {
  readonly root: HTMLElement;
  readonly #title = el("h2", "name");
  readonly #note = el("p", "note");
  readonly #you: Side;
  readonly #enemy: Side;
  readonly #sides: HTMLElement;
  readonly #leave = button("minor", () => this.#fleeOrClose());
  readonly #showLoot: (parts: [look: string, text: string][]) => void;
  #haul: Haul | undefined;
  #player: string | undefined;
  #away: Snapshot["away"];
  /** The player has just begun the fight, and wants to see it. */
  #wanted = false;

  constructor(private readonly page: Context) {
    const { client } = page;
    this.#you = new Side(page, "player");
    this.#enemy = new Side(page, "enemy");
    this.#sides = el("div", "sides", this.#you.root, this.#enemy.root);
    const loot = el("p", "loot");
    this.#showLoot = refiller(loot, (parts) =>
      parts.flatMap(([look, text]) => [el("span", `name ${look}`, text), " "]),
    );
    this.root = el("section", "arena", el("header", "", this.#title, this.#note, this.#leave), this.#sides, loot);
    this.root.setAttribute("aria-labelledby", idOf(this.#title));
    stopWithPage(client.subscribe(() => this.#follow()));
    stopWithPage(client.onDraw((id, drawn) => this.#hear(id, drawn)));
    stopWithPage(
      client.onBlows(({ you, enemy }) => {
        this.#enemy.suffer(you);
        this.#you.suffer(enemy);
      }),
    );
    stopWithPage(
      client.onAnswer(({ ok }, { op, target }) => {
        this.#wanted ||= ok && op === "act" && target === this.#haul?.id;
      }),
    );
    this.#follow();
  }

  /** A snapshot comes before the draws of its update, which may be the last of the fight before. So this is done straight after those. */
  #follow(): void {
    const { fight, player, away } = this.page.client.getSnapshot();
    queueMicrotask(() => {
      const id = fight?.dungeon ?? fight?.foe;
      // An absence has a summary of its own.
      if (player !== this.#player || away !== this.#away) this.#haul = undefined;
      this.#player = player;
      this.#away = away;
      if (id && (id !== this.#haul?.id || this.#haul.over)) {
        this.#haul = { id, gain: {}, spilled: {}, taken: {}, wins: "0" };
      }
      if (id && this.#haul) this.#haul.ending = undefined;
      else if (this.#haul?.ending) this.#haul.over = true;
      else this.#haul = undefined;
    });
  }

  #hear(id: string, { result, count, gain, spilled, taken }: Drawn): void {
    const haul = this.#haul;
    const { words, news } = this.page;
    if (result === "lost") news.say("refusal", words.name(id), t("You lost the fight."));
    if (!result || !haul || haul.over) return;
    haul.gain = sum(haul.gain, gain);
    haul.spilled = sum(haul.spilled, spilled);
    haul.taken = sum(haul.taken, taken);
    if (id === haul.id) haul.wins = add(haul.wins, count);
    if (result === "lost") Object.assign(haul, { ending: words.name(id), lost: true });
    else if (id === haul.id) haul.ending ??= t("Victory");
  }

  #fleeOrClose(): void {
    if (this.#haul?.over) this.#haul = undefined;
    else if (this.#haul) stopAction(this.page, this.#haul.id);
  }

  draw({ fight, entries }: Snapshot): void {
    const haul = this.#haul;
    const { words } = this.page;
    show(this.root, haul);
    if (!haul) return;
    const name = isolate(words.name(haul.id));
    const rooms = entries.get(haul.id)?.about.rooms;
    const notes = [
      fight?.room && rooms && t("Room {room} of {rooms}", { room: fight.room, rooms }),
      haul.wins !== "0" && t("Beaten ×{count}", { count: words.exact(haul.wins) }),
    ];
    setText(this.#title, haul.over ? `${isolate(haul.ending ?? "")}: ${name}` : name);
    setText(this.#note, notes.filter(Boolean).join(" · "));
    setText(this.#leave, haul.over ? t("Close") : t("Flee"));
    show(this.#leave, haul.over || entries.get(haul.id)?.about.ops?.includes("toggle"));
    setAttribute(this.root, "data-ending", haul.over ? (haul.lost ? "lost" : "won") : "");
    show(this.#sides, fight);
    if (fight) {
      this.#you.draw(fight.you, null);
      this.#enemy.draw(fight.enemy, fight.about ?? entries.get(fight.foe)?.about ?? null);
    }
    this.#drawLoot(haul);
    if (this.#wanted) this.root.scrollIntoView({ block: "nearest" });
    this.#wanted = false;
  }

  #drawLoot({ gain, spilled, taken, over }: Haul): void {
    const { words } = this.page;
    const parts = [
      ...words.flows("", spilled).map((name): [string, string] => ["lost", t("no room for {name}", { name })]),
      ...words.flows("+", gain).map((text): [string, string] => ["gained", text]),
      ...words.flows("−", taken).map((text): [string, string] => ["lost", text]),
    ];
    this.#showLoot(parts.length > 0 ? parts : [["", over ? t("No loot") : t("No loot yet")]]);
  }
}
