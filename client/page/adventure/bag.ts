// The bag: its items as tiles by category, and the card of the one that is chosen.

import type { Entry } from "../../src/index.js";
import { tile } from "../cards/tile.js";
import type { Context } from "../context.js";
import { arrange, el, setText, show } from "../dom.js";
import { named, t } from "../language.js";
import { type Holder, Shelf } from "../shelf.js";
import { itemCard } from "./item.js";

interface Group {
  readonly root: HTMLElement;
  readonly heading: HTMLElement;
  readonly shelf: Shelf;
}

export class Bag implements Holder {
  readonly root: HTMLElement;
  entries: readonly Entry[] = [];
  readonly #groups = new Map<string, Group>();
  readonly #list = el("div", "groups");
  readonly #hint = el("p", "hint", t("Choose an item to see what can be done with it."));
  readonly #chosen: Shelf;
  #id: string | undefined;

  constructor(private readonly page: Context) {
    this.#chosen = new Shelf(page, "chosen", { card: itemCard });
    this.root = el("section", "bag tiled", this.#list, this.#chosen.root, this.#hint);
  }

  hold(entries: readonly Entry[]): void {
    this.entries = entries;
    const byCategory = Map.groupBy(entries, ({ about }) => about.category ?? "");
    const categories = [...byCategory.keys()].sort((a, b) => Number(a === "") - Number(b === ""));
    const groups = categories.map((category) => this.#group(category));
    for (const [category, { shelf }] of this.#groups) shelf.hold(byCategory.get(category) ?? []);
    for (const [i, { heading }] of groups.entries()) {
      setText(heading, named(categories[i]) || t("Other"));
      show(heading, groups.length > 1);
    }
    arrange(
      this.#list,
      groups.map(({ root }) => root),
    );
    show(this.root, entries.length > 0);
    this.#choose(this.#id);
  }

  draw(inSight: boolean): void {
    for (const { shelf } of this.#groups.values()) shelf.draw(inSight);
    this.#chosen.draw(inSight);
  }

  #group(category: string): Group {
    const known = this.#groups.get(category);
    if (known) return known;
    const choice = {
      has: (id: string) => id === this.#id,
      make: (id: string) => this.#choose(id === this.#id ? undefined : id),
    };
    const shelf = new Shelf(this.page, "tiles", { card: (page, entry) => tile(page, entry, choice) });
    const heading = el("h2", "heading name");
    const group = { root: el("div", "", heading, shelf.root), heading, shelf };
    this.#groups.set(category, group);
    return group;
  }

  /** No other item takes the place of one that is gone, or a second press would sell that too. */
  #choose(id: string | undefined): void {
    const chosen = this.entries.filter((entry) => entry.id === id);
    this.#id = id;
    this.#chosen.hold(chosen);
    show(this.#hint, chosen.length === 0);
  }
}
