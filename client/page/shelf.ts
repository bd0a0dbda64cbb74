// A headed list of cards. It holds elements only while it can be seen.

import type { Entry } from "../src/index.js";
import type { Context } from "./context.js";
import { el, idOf, setText, show } from "./dom.js";
import { numberFormat, t } from "./language.js";
import { placeOf } from "./places.js";
import type { Card } from "./stage.js";

export interface ShelfPlan {
  /** Its heading, before translation. One within a section has none. */
  readonly title?: string;
  readonly card: (page: Context, entry: Entry) => Card;
  /** It stays shut until the player opens it. */
  readonly folded?: boolean;
  /** The order of its cards, if not the designer's. */
  readonly sort?: (a: Entry, b: Entry) => number;
}

/** A long list is built over several frames. */
const CARDS_PER_FRAME = 24;

function sharesCard(entry: Entry, other: Entry | undefined): boolean {
  return entry === other || (entry.about === other?.about && placeOf(entry) === placeOf(other));
}

/** A part of a tab that shows some entries. */
export interface Holder {
  readonly root: HTMLElement;
  readonly entries: readonly Entry[];
  hold(entries: readonly Entry[], note?: string): void;
  draw(inSight: boolean): void;
}

export class Shelf implements Holder {
  readonly root: HTMLElement;
  entries: readonly Entry[] = [];
  readonly #list = el("ul");
  readonly #note = el("span", "note");
  /** Each card with its entry as it first was, so that a new price does not move it from under the pointer. */
  readonly #cards = new Map<string, { card: Card; first: Entry }>();
  #done = true;
  #open = false;

  constructor(
    private readonly page: Context,
    className: string,
    private readonly plan: ShelfPlan,
  ) {
    this.root = el(plan.folded ? "details" : plan.title ? "section" : "div", `shelf ${className}`, this.#list);
    if (plan.title) {
      const heading = el(plan.folded ? "summary" : "h2", "heading", t(plan.title), " ", this.#note);
      this.root.prepend(heading);
      this.#list.setAttribute("aria-labelledby", idOf(heading));
    }
    show(this.root, false);
  }

  hold(entries: readonly Entry[], note = this.plan.folded ? numberFormat().format(entries.length) : ""): void {
    const old = this.entries;
    this.#done &&= entries.length === old.length && entries.every((entry, i) => sharesCard(entry, old[i]));
    this.entries = entries;
    setText(this.#note, note);
  }

  /** Brings the cards in line with the entries, or drops them while the shelf is out of sight. */
  draw(inSight: boolean): void {
    const open = inSight && (!this.plan.folded || this.root.hasAttribute("open"));
    if (this.#done && open === this.#open) return;
    this.#open = open;
    const focused = [...this.#list.children].findIndex((card) => card.contains(document.activeElement));
    const wanted = open ? this.entries : [];
    this.#dropAllBut(wanted);
    this.#done = this.#build(wanted);
    show(this.root, this.entries.length > 0);
    if (focused >= 0 && !this.#list.contains(document.activeElement)) this.#refocus(focused);
  }

  #dropAllBut(entries: readonly Entry[]): void {
    const kept = new Map(entries.map((entry) => [entry.id, entry]));
    for (const [id, { card, first }] of this.#cards) {
      if (sharesCard(first, kept.get(id))) continue;
      this.page.stage.remove(card);
      this.#cards.delete(id);
    }
  }

  /** Says whether every card is there. */
  #build(entries: readonly Entry[]): boolean {
    const ordered = entries.map((entry) => this.#cards.get(entry.id)?.first ?? entry);
    if (this.plan.sort) ordered.sort(this.plan.sort);
    let allowance = CARDS_PER_FRAME;
    let next = this.#list.firstElementChild;
    for (const entry of ordered) {
      if (!this.#cards.has(entry.id) && allowance-- === 0) return false;
      const { root } = this.#cards.get(entry.id)?.card ?? this.#add(entry);
      if (root === next) next = root.nextElementSibling;
      else this.#list.insertBefore(root, next);
    }
    return true;
  }

  #add(entry: Entry): Card {
    const card = this.plan.card(this.page, entry);
    card.root.dataset.entry = entry.id;
    card.root.dataset.place = placeOf(entry);
    this.#cards.set(entry.id, { card, first: entry });
    this.page.stage.add(card, entry);
    return card;
  }

  /** The focus goes to the card that took the place of its own, but not to a button, which a held key would press. */
  #refocus(index: number): void {
    const heir = this.#list.children[index] ?? this.#list.lastElementChild ?? this.root.closest("[role=tabpanel]");
    if (!(heir instanceof HTMLElement)) return;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}
