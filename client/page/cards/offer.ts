// The button that buys or does something, with its price and how far off that is.

import { scaled } from "../../src/command.js";
import { type Amounts, type Client, compare, type Entry, type Purchase, ratio, subtract } from "../../src/index.js";
import { isFight } from "../adventure/foe.js";
import type { Context } from "../context.js";
import { decorative, el, idOf, refiller, setAttribute, setBar, setText, show } from "../dom.js";
import { formatDuration, mark, t } from "../language.js";
import { pop } from "../motion.js";
import { allows, asksFirst } from "../places.js";
import { control } from "../presses.js";
import { isUsedUp } from "../reasons.js";
import { nameOf } from "../words.js";
import type { Frame } from "./frame.js";

export type Obstacle =
  "unoffered" | "locked" | "full" | "running" | "cooling" | "dear" | "packed" | "waiting" | "unpriced";

/** What the view says against buying or doing something now. The server has the last word. */
export function obstacle(client: Client, entry: Entry, price: Amounts | undefined): Obstacle | undefined {
  const { id, about, state } = entry;
  if (about.kind === "action" && state.on) return "running";
  if (!allows(entry, "buy") && !allows(entry, "act") && about.form !== "use") return "unoffered";
  if (state.locked) return "locked";
  if (state.atMax) return "full";
  if (client.cooldown(id)) return "cooling";
  if (!client.canAfford(price)) return "dear";
  return lacksRoom(client, entry) ? "packed" : undefined;
}

/** Says whether an action would bring more new kinds of item than the bag has places for. A fight is never refused for its loot. */
function lacksRoom(client: Client, entry: Entry): boolean {
  const { about, state } = entry;
  const { bag, entries } = client.getSnapshot();
  if (!bag || about.resets || isFight(entry)) return false;
  const isNew = (item: Entry | undefined) => !item || (item.about.form === "item" && item.amount === "0");
  const kinds = Object.keys(state.gain ?? {}).filter((id) => isNew(entries.get(id))).length;
  return kinds > 0 && Number(bag.used) + kinds - 1 >= Number(bag.size);
}

/** Says whether the choice of 1, 10, 100 or max applies. */
export function takesAmount(entry: Entry): boolean {
  const { about, state } = entry;
  return Boolean(about.bulk && state.price && state.max !== "1" && !asksFirst(entry) && !about.perSecond);
}

/** The next price that is told may be a second old, and one that drifts must not be refused for that. */
const SLACK = "1.05";

/** The most that a press may pay, when it is offered at a price. */
export function promised({ about }: Entry, price: Amounts = {}): Amounts {
  return about.priceDrifts ? scaled(price, SLACK) : price;
}

/** What a press asks for, which is what the button shows. */
export interface Order {
  readonly count: string;
  readonly maxPrice: Amounts;
}

interface Deal {
  /** The amount that the player has chosen, as far as it applies. */
  readonly chosen: string;
  /** How many that is and what they cost, unless the server has yet to say. */
  readonly lot: Purchase | undefined;
}

const LABELS: Partial<Record<Obstacle, string>> = {
  locked: mark("Locked"),
  full: mark("Maxed"),
  packed: mark("Bag full"),
  running: mark("Running"),
  waiting: mark("Waiting"),
};
const FIGHTING = mark("Fighting");
const DONE = mark("Done");
/** A paid press that has had no answer for this long says so, and takes no more until it has. */
const SLOW_ANSWER = 700;

export class Offer {
  readonly #button: HTMLButtonElement;
  readonly #label = el("span");
  readonly #wait = el("small");
  readonly #bar = el("progress");
  readonly #showPrice: (parts: [string, string, boolean][]) => void;
  readonly #needs = el("p", "facts needs");
  #order: Order = { count: "1", maxPrice: {} };
  #waitingSince: number | undefined;

  constructor(
    private readonly page: Context,
    private readonly frame: Frame,
    private readonly verb: string,
    press: (order: Order, event: MouseEvent) => void,
  ) {
    const pressed = (event: MouseEvent) => {
      pop(frame.emblem);
      press(this.#order, event);
    };
    const price = el("p", "price");
    this.#showPrice = refiller(price, (parts) =>
      parts.map(([figure, name, short]) =>
        el("span", short ? "short" : "", el("b", "", figure), " ", el("span", "name", name), " "),
      ),
    );
    this.#button = control("offer", pressed, this.#label, this.#wait);
    this.#button.setAttribute("aria-describedby", `${idOf(price)} ${idOf(this.#needs)} ${idOf(this.#wait)}`);
    frame.body.append(price, this.#needs);
    frame.lead.append(this.#button);
    frame.root.append(decorative(this.#bar));
  }

  draw(entry: Entry, onScreen: boolean): void {
    const { client, details, reasons, words } = this.page;
    const { chosen, lot } = this.#deal(entry);
    const price = lot?.price;
    const why =
      this.#overdue(entry) ?? obstacle(client, entry, price ?? entry.state.price) ?? (lot ? undefined : "unpriced");
    if (onScreen) this.#keepFresh(entry, chosen, why);
    this.#order = { count: lot?.count ?? "1", maxPrice: promised(entry, price) };

    const count = lot?.count ?? chosen;
    const many = count === "max" ? t("max") : words.number(count);
    const unmet = why === "locked" ? details.of(entry.id)?.needs : undefined;
    const done = isUsedUp(entry.id, unmet);
    const held = done ? DONE : why === "running" && isFight(entry) ? FIGHTING : why && LABELS[why];
    const label = held ? t(held) : count === "1" ? this.verb : t("{verb} {count}", { verb: this.verb, count: many });
    setText(this.#label, label);
    setAttribute(this.#button, "aria-label", `${label}: ${nameOf(entry.about)}`);
    setAttribute(this.#button, "aria-disabled", why !== undefined);
    show(this.#button, why !== "unoffered");
    this.frame.root.classList.toggle("ready", !why);
    this.frame.root.classList.toggle("running", why === "running");

    const parts = words.inOrder(why === "running" ? undefined : price);
    const short = (id: string, needed: string) => why !== undefined && !client.canAfford({ [id]: needed });
    const figure = (id: string) => {
      const amount = words.price(this.#order.maxPrice[id] ?? "0");
      return entry.about.priceDrifts ? t("up to {amount}", { amount }) : amount;
    };
    this.#showPrice(parts.map(([id, needed]) => [figure(id), words.name(id), short(id, needed)]));
    const needs = !done && unmet;
    setText(this.#needs, needs ? t("Needs {needs}", { needs: reasons.needs(needs) }) : "");
    show(this.#needs, needs);
    const timer = client.progress(entry.id) ?? client.cooldown(entry.id);
    const saved = why === "dear" ? parts.map(([id, needed]) => ratio(client.counter(id), needed)) : [];
    setBar(this.#bar, timer?.done ?? (saved.length > 0 ? Math.min(...saved.filter(Number.isFinite)) : undefined));
    setText(this.#wait, timer ? formatDuration(timer.left) : why === "dear" ? this.#outlook(entry, parts) : "");
  }

  #overdue({ id, state }: Entry): Obstacle | undefined {
    const waits = state.price && this.page.client.waiting(id).some(({ command }) => command.op !== "toggle");
    const now = performance.now();
    this.#waitingSince = waits ? (this.#waitingSince ?? now) : undefined;
    return now - (this.#waitingSince ?? now) > SLOW_ANSWER ? "waiting" : undefined;
  }

  #deal(entry: Entry): Deal {
    const { price, max, bought = "0" } = entry.state;
    const { client, details, preferences } = this.page;
    const chosen = takesAmount(entry) ? preferences.get("amount") : "1";
    const one = { count: "1", price };
    if (chosen === "1") return { chosen, lot: one };
    const detail = details.of(entry.id);
    if (chosen === "max" || (max !== undefined && compare(subtract(max, bought), chosen) < 0)) {
      // What was the most a moment ago may have been spent since.
      const most = client.canAfford(detail?.most?.price) ? detail?.most : undefined;
      return { chosen: "max", lot: client.canAfford(price) && !entry.state.locked ? most : one };
    }
    const lotPrice = detail?.prices?.[chosen];
    return { chosen, lot: lotPrice && { count: chosen, price: lotPrice } };
  }

  #keepFresh(entry: Entry, chosen: string, why: Obstacle | undefined): void {
    const { details } = this.page;
    const known = details.of(entry.id);
    const drifts = why === "locked" ? known?.needs?.length !== 1 : chosen === "max" && why !== "dear";
    if (why === "unpriced" && known?.most) details.hurry(entry.id);
    else if (chosen !== "1" || why === "dear" || why === "locked") details.want(entry, drifts);
  }

  /** The server tells when one can be had, which says nothing of a lot. */
  #outlook({ id }: Entry, price: [string, string][]): string {
    const { client, details } = this.page;
    const { entries } = client.getSnapshot();
    const overCap = ([purse, needed]: [string, string]) => compare(needed, entries.get(purse)?.state.cap ?? needed) > 0;
    if (price.some(overCap)) return t("needs room");
    const left = (details.of(id)?.possibleAt ?? 0) - client.now();
    return left > 0 && this.#order.count === "1" ? t("in {time}", { time: formatDuration(left) }) : "";
  }
}
