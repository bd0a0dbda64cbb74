// The button that buys or does something, with its price and how far off that is.

import { type Amounts, type Client, compare, type Entry, formatDuration, ratio, subtract } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, decorative, el, idOf, refiller, setAttribute, setBar, setText, show } from "../dom.js";
import { pop, shake } from "../motion.js";
import { allows } from "../places.js";
import type { Frame } from "./frame.js";

export type Obstacle = "unoffered" | "locked" | "full" | "running" | "cooling" | "dear" | "waiting";

/** What the view says against buying or doing something now. The server has the last word. */
export function obstacle(client: Client, entry: Entry, price: Amounts | undefined): Obstacle | undefined {
  const { id, about, state } = entry;
  if (about.kind === "action" && state.on) return "running";
  if (!allows(entry, "buy") && !allows(entry, "act")) return "unoffered";
  if (state.locked) return "locked";
  if (state.atMax) return "full";
  if (client.cooldown(id)) return "cooling";
  return client.canAfford(price) ? undefined : "dear";
}

/** Says whether the choice of 1, 10, 100 or max applies. */
export function takesAmount({ about, state }: Entry): boolean {
  return Boolean(about.bulk && state.price && state.max !== "1" && !about.resets && !about.perSecond);
}

interface Deal {
  /** What the command asks for, and how many that is, if known. */
  readonly count: string;
  readonly units: string | undefined;
  readonly price: Amounts | undefined;
}

const LABELS: Partial<Record<Obstacle, string>> = {
  locked: "Locked",
  full: "Maxed",
  running: "Running",
  waiting: "Waiting",
};
/** A paid press that has had no answer for this long says so, and takes no more until it has. */
const SLOW_ANSWER = 700;

export class Offer {
  readonly #button: HTMLButtonElement;
  readonly #label = el("span");
  readonly #wait = el("small");
  readonly #bar = el("progress");
  readonly #showPrice: (parts: [string, string, boolean][]) => void;
  #count = "1";
  #waitingSince: number | undefined;

  constructor(
    private readonly page: Context,
    private readonly frame: Frame,
    private readonly verb: string,
    press: (count: string, event: MouseEvent) => void,
  ) {
    const pressed = (event: MouseEvent) => {
      if (this.#button.ariaDisabled === "true") return shake(this.#button);
      pop(frame.emblem);
      press(this.#count, event);
    };
    const price = el("p", "price");
    this.#showPrice = refiller(price, (parts) =>
      parts.map(([figure, name, short]) =>
        el("span", short ? "short" : "", el("b", "", figure), " ", el("span", "name", name), " "),
      ),
    );
    this.#button = button("offer", pressed, this.#label, this.#wait);
    this.#button.setAttribute("aria-describedby", `${idOf(price)} ${idOf(this.#wait)}`);
    frame.body.append(price);
    frame.lead.append(this.#button);
    frame.root.append(decorative(this.#bar));
  }

  draw(entry: Entry, onScreen: boolean): void {
    const { client, details, words } = this.page;
    const { count, units, price } = this.#deal(entry);
    // The price of one decides for max, and for a lot whose own price has not arrived.
    const why = this.#overdue(entry) ?? obstacle(client, entry, (count !== "max" && price) || entry.state.price);
    if (onScreen && (count !== "1" || why === "dear")) details.want(entry, count === "max" && !why);
    this.#count = count;

    const many = units === undefined ? " max" : units === "1" ? "" : ` ${words.number(units)}`;
    const label = (why && LABELS[why]) ?? this.verb + many;
    setText(this.#label, label);
    setAttribute(this.#button, "aria-label", `${label}: ${entry.about.name}`);
    setAttribute(this.#button, "aria-disabled", why !== undefined);
    show(this.#button, why !== "unoffered");
    this.frame.root.classList.toggle("ready", !why);
    this.frame.root.classList.toggle("running", why === "running");

    const parts = words.inOrder(why === "running" ? undefined : price);
    const short = (id: string, needed: string) => why !== undefined && !client.canAfford({ [id]: needed });
    this.#showPrice(parts.map(([id, needed]) => [words.price(needed), words.name(id), short(id, needed)]));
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
    const chosen = takesAmount(entry) ? this.page.preferences.get("amount") : "1";
    if (chosen === "1") return { count: chosen, units: chosen, price };
    const detail = this.page.details.of(entry.id);
    if (chosen === "max" || (max !== undefined && compare(subtract(max, bought), chosen) < 0)) {
      const most = this.page.client.canAfford(price) ? detail?.most : { count: "1", price };
      return { count: "max", units: most?.count, price: most?.price ?? price };
    }
    return { count: chosen, units: chosen, price: detail?.prices?.[chosen] };
  }

  /** The server tells when one can be had, which says nothing of a lot. */
  #outlook({ id }: Entry, price: [string, string][]): string {
    const { client, details } = this.page;
    const { entries } = client.getSnapshot();
    const overCap = ([purse, needed]: [string, string]) => compare(needed, entries.get(purse)?.state.cap ?? needed) > 0;
    if (price.some(overCap)) return "needs room";
    const left = (details.of(id)?.possibleAt ?? 0) - client.now();
    return left > 0 && (this.#count === "1" || this.#count === "max") ? `in ${formatDuration(left)}` : "";
  }
}
