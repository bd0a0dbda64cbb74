// Names, icons and numbers, as the page writes them.

import { type About, type Amounts, type Client, format, formatBalance, formatPrice } from "../src/index.js";
import { decorative, el } from "./dom.js";
import type { Preferences } from "./preferences.js";

const letters = new Intl.Segmenter();
const grouped = new Intl.NumberFormat("en-US");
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

/** A line of a list of gains or losses. */
export type Line = readonly [id: string, figure: string];

export class Words {
  constructor(
    private readonly client: Client,
    private readonly preferences: Preferences,
  ) {}

  /** A quantity that is not in view is named by the entries that cost or give it. */
  name(id: string): string {
    const name = this.#about(id)?.name;
    if (name !== undefined) return name;
    for (const { about } of this.client.getSnapshot().entries.values()) {
      if (about.names && Object.hasOwn(about.names, id)) return about.names[id] ?? id;
    }
    return id;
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

  inOrder(amounts: Amounts | undefined): [string, string][] {
    const order = (id: string) => this.#about(id)?.order ?? Number.MAX_SAFE_INTEGER;
    return Object.entries(amounts ?? {}).sort(([a], [b]) => order(a) - order(b));
  }

  /** A headed list, or nothing if it has no lines. */
  tally(heading: string, look: string, lines: readonly Line[]): HTMLElement[] {
    const rows = lines.map(([id, figure]) => {
      const about = this.#about(id);
      return el("li", "", about ? emblem(about) : "", el("span", "name", this.name(id)), " ", el("b", "", figure));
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
