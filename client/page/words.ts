// Names, icons and numbers, as the page writes them.

import {
  type About,
  type Amounts,
  type Client,
  type Entry,
  fillText,
  format,
  formatBalance,
  formatPrice,
  type Snapshot,
  type State,
} from "../src/index.js";
import { decorative, el, isolate } from "./dom.js";
import { picture } from "./files.js";
import { locale, localNumber, named, numberFormat, t } from "./language.js";
import type { Preferences } from "./preferences.js";

const letters = new Intl.Segmenter();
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

export function nameOf({ name }: Pick<About, "name">): string {
  return named(name);
}

/** What others see of a player who shows no name. */
export function byNumber(player: string): string {
  return t("Player #{number}", { number: player });
}

/** An entry's picture or icon, or else its initial on a tint. */
export function emblem(about: About): HTMLElement {
  if (about.look?.picture) return decorative(el("span", "emblem", picture("", about.look.picture)));
  const icon = iconOf(about);
  const look = icon ? "emblem" : `emblem initial tint${about.order % 6}`;
  return decorative(el("span", look, icon || firstLetter(nameOf(about).trim()).toUpperCase()));
}

/** A share from 0 to 1. One that is not quite all never reads as all. */
export function percent(share: string): string {
  return numberFormat({ style: "percent", maximumSignificantDigits: 3, roundingMode: "trunc" }).format(Number(share));
}

const givenNames = new WeakMap<Snapshot["entries"], Map<string, string>>();

function namesGivenBy(entries: Snapshot["entries"]): Map<string, string> {
  const namesOf = ({ about, state }: Entry) => Object.entries({ ...about.names, ...state.names });
  const names = givenNames.get(entries) ?? new Map([...entries.values()].flatMap(namesOf));
  givenNames.set(entries, names);
  return names;
}

/** A line of a list of gains or losses. */
export type Line = readonly [id: string, figure: string, note?: string];

type Yields = Pick<State, "gain" | "gainUpTo" | "gainsMore" | "takes" | "takesUpTo">;

export class Words {
  /** A fight's loot stays on screen after new content or another tab's visit has taken its names from the snapshot. */
  readonly #lastNames = new Map<string, string>();

  constructor(
    private readonly client: Client,
    private readonly preferences: Preferences,
  ) {}

  /** A quantity that is not in view is named by the entries that take or give it, and what was in view by the last absence. */
  name(id: string): string {
    const { entries, names, away } = this.client.getSnapshot();
    const mentioned = () => [names, away?.names].find((list) => list && Object.hasOwn(list, id))?.[id];
    const name = this.#about(id)?.name ?? namesGivenBy(entries).get(id) ?? mentioned() ?? this.#lastNames.get(id) ?? id;
    this.#lastNames.set(id, name);
    return named(name);
  }

  /** An entry's description with its numbers in it, for prose(). */
  description({ about, state: { numbers } }: Entry): string {
    return numbers ? this.filled(about.description, numbers) : named(about.description);
  }

  /** One of the game's texts, with numbers in place of {0}, {1} and so on. */
  filled(text: string | undefined, numbers: readonly string[]): string {
    const figureOf = (place: string) => {
      const amount = numbers[Number(place)] ?? "0";
      return { text: this.number(amount), count: Number(format(amount, { notation: "scientific", digits: 5 })) };
    };
    return fillText(named(text), figureOf, locale());
  }

  perSecond(amount: string): string {
    return t("{amount}/s", { amount });
  }

  /** Why a generator or an action does less than it could. */
  hindrance(why = "", of?: string): string {
    const name = of ? isolate(this.name(of)) : t("something");
    if (why === "short") return t("short of {name}", { name });
    if (why === "full" && !of && this.client.getSnapshot().bag) return t("no room in the bag");
    if (why === "full") return t("no room for {name}", { name });
    return why === "locked" ? t("no longer available") : why === "resting" ? t("had to rest") : t("was interrupted");
  }

  number(amount: string): string {
    return this.#write(format, amount);
  }

  /** With every digit, where a difference of one matters. */
  exact(amount: string): string {
    return /^-?\d{1,12}$/.test(amount) ? numberFormat().format(Number(amount)) : this.number(amount);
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
    if (moving && size >= 1 && size < 100) return localNumber(Number(formatBalance(amount)).toFixed(size < 10 ? 2 : 1));
    return this.#write(formatBalance, amount, moving && size >= 1000 ? 4 : 3);
  }

  /** A figure with the name of what it counts, such as "5 Ore". */
  counted(figure: string, id: string): string {
    return `${figure}\u00a0${isolate(this.name(id))}`;
  }

  /** Such as "+2 Ore" and "+1 Gem". */
  flows(sign: string, amounts: Amounts | undefined): string[] {
    return this.lines(sign, amounts).map(([id, figure]) => this.counted(figure, id));
  }

  /** Such as "2–6", or just "2". */
  span(least: string, most = least): string {
    return most === least ? this.number(least) : `${this.number(least)}–${this.number(most)}`;
  }

  /** What an action or a draw gains and takes, such as "+2–6 Ore" and "−1 Health". */
  yields({ gain, gainUpTo, gainsMore, takes, takesUpTo }: Yields): string[] {
    const spans = (sign: string, least: Amounts | undefined, most: Amounts = {}) =>
      this.inOrder(least).flatMap(([id, amount]) => {
        const top = Object.hasOwn(most, id) ? most[id] : amount;
        return top === "0" ? [] : this.counted(sign + this.span(amount, top), id);
      });
    return [...spans("+", gain, gainUpTo), ...(gainsMore ? [t("something new")] : []), ...spans("−", takes, takesUpTo)];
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
    if (notation !== "suffix" || size < 1000 || size >= 1e5) return localNumber(round(amount, { notation, digits }));
    return numberFormat().format(Number(round(amount, { notation: "scientific", digits: size < 1e4 ? 4 : 5 })));
  }
}
