// Names, icons and numbers, as the page writes them.

import { type About, type Amounts, type Client, format, formatBalance, formatPrice } from "../src/index.js";
import { decorative, el } from "./dom.js";
import type { Preferences } from "./preferences.js";

const letters = new Intl.Segmenter();
const grouped = new Intl.NumberFormat("en-US");
const percentages = new Intl.NumberFormat("en-US", {
  style: "percent",
  maximumSignificantDigits: 3,
  roundingMode: "trunc",
});
const icons = new WeakMap<object, string>();

/** An entry's `meta.icon`, if that is a single character such as an emoji. */
export function iconOf(about: Pick<About, "meta">): string {
  let icon = icons.get(about);
  if (icon === undefined) {
    const given = (about.meta as { icon?: unknown } | null | undefined)?.icon;
    icon = typeof given === "string" && firstLetter(given) === given ? given : "";
    icons.set(about, icon);
  }
  return icon;
}

function firstLetter(text: string): string {
  return letters.segment(text).containing(0)?.segment ?? "";
}

/** An entry's icon, or else its initial on a tint. */
export function emblem(about: About): HTMLElement {
  const icon = iconOf(about);
  const look = icon ? "emblem" : `emblem initial tint${about.order % 6}`;
  return decorative(el("span", look, icon || firstLetter(about.name.trim()).toUpperCase()));
}

/** Keeps a name's direction from reordering the words around it. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}

/** A share from 0 to 1. One that is not quite all never reads as all. */
export function percent(share: string): string {
  return percentages.format(Number(share));
}

/** A line of a list of gains or losses. */
export type Line = readonly [id: string, figure: string, note?: string];

export class Words {
  constructor(
    private readonly client: Client,
    private readonly preferences: Preferences,
  ) {}

  /** A quantity that is not in view is named by the entries that take or give it, and what was in view by the last absence. */
  name(id: string): string {
    const name = this.#about(id)?.name;
    if (name !== undefined) return name;
    const { entries, away } = this.client.getSnapshot();
    const lists = [...entries.values()].flatMap(({ about, state }) => [about.names, state.names]);
    return [...lists, away?.names].find((names) => names && Object.hasOwn(names, id))?.[id] ?? id;
  }

  /** Why a generator or an action does less than it could. */
  hindrance(why = "", of?: string): string {
    const quantity = of ? isolate(this.name(of)) : "something";
    if (why === "short") return `short of ${quantity}`;
    if (why === "full") return `no room for ${quantity}`;
    return why === "locked" ? "no longer available" : why === "resting" ? "had to rest" : "was interrupted";
  }

  number(amount: string): string {
    return this.#write(format, amount);
  }

  /** With every digit, where a difference of one matters. */
  exact(amount: string): string {
    return /^-?\d{1,12}$/.test(amount) ? grouped.format(Number(amount)) : this.number(amount);
  }

  signed(amount: string): string {
    return amount.startsWith("-") ? `−${this.number(amount.slice(1))}` : `+${this.number(amount)}`;
  }

  price(amount: string): string {
    return this.#write(formatPrice, amount);
  }

  /** One that is moving keeps its trailing zeros, so that its width holds still. */
  balance(amount: string, moving = false): string {
    const size = Number(amount);
    const text = this.#write(formatBalance, amount, moving && size >= 1000 ? 4 : 3);
    return moving && size >= 1 && size < 100 ? Number(text).toFixed(size < 10 ? 2 : 1) : text;
  }

  /** Such as "+2 Ore" and "+1 Gem". */
  flows(sign: string, amounts: Amounts | undefined, unit = ""): string[] {
    return this.lines(sign, amounts).map(([id, figure]) => `${figure}\u00a0${isolate(this.name(id))}${unit}`);
  }

  /** The amounts that are not 0, in the designer's order. */
  lines(sign: string, amounts: Amounts | undefined): Line[] {
    return this.inOrder(amounts)
      .filter(([, amount]) => amount !== "0")
      .map(([id, amount]) => [id, sign === "+" ? this.signed(amount) : sign + this.number(amount)]);
  }

  inOrder<T>(amounts: Readonly<Record<string, T>> | undefined): [string, T][] {
    const order = (id: string) => this.#about(id)?.order ?? Number.MAX_SAFE_INTEGER;
    return Object.entries(amounts ?? {}).sort(([a], [b]) => order(a) - order(b));
  }

  /** A headed list, or nothing if it has no lines. */
  tally(heading: string, look: string, lines: readonly Line[]): HTMLElement[] {
    const rows = lines.map(([id, figure, note]) => {
      const about = this.#about(id);
      const name = el("span", "name", this.name(id));
      return el(
        "li",
        "",
        about ? emblem(about) : "",
        name,
        " ",
        el("b", "", figure),
        note ? el("small", "", ` ${note}`) : "",
      );
    });
    return rows.length > 0 ? [el("h3", "", heading), el("ul", `tally ${look}`, ...rows)] : [];
  }

  #about(id: string): About | undefined {
    return this.client.getSnapshot().entries.get(id)?.about;
  }

  /** Thousands read better in full, as in 12,345. */
  #write(round: typeof format, amount: string, digits = 3): string {
    const notation = this.preferences.get("notation");
    const size = Math.abs(Number(amount));
    if (notation !== "suffix" || size < 1000 || size >= 1e5) return round(amount, { notation, digits });
    return grouped.format(Number(round(amount, { notation: "scientific", digits: size < 1e4 ? 4 : 5 })));
  }
}
