// Decides which cards are drawn in a frame, so that its cost follows the screen and not the game.

import type { Entry, Snapshot } from "../src/index.js";

/** One entry's element. */
export interface Card {
  readonly root: HTMLElement;
  draw(entry: Entry, onScreen: boolean): void;
  /** Says whether something in it moves with every frame. */
  moving?(entry: Entry): boolean;
}

interface Placed {
  readonly card: Card;
  entry: Entry;
}

const STILL_CARDS_EVERY = 100;
/** Cards off screen take turns, because a screen reader or a search can still reach them. */
const OFF_SCREEN_TURNS = 20;

export class Stage {
  readonly #placed = new Map<Element, Placed>();
  readonly #onScreen = new Set<Placed>();
  #turns = this.#placed.values();
  #sweptAt = 0;
  readonly #observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const placed = this.#placed.get(target);
      if (placed) this.#onScreen[isIntersecting ? "add" : "delete"](placed);
    }
  });

  add(card: Card, entry: Entry): void {
    this.#placed.set(card.root, { card, entry });
    this.#observer.observe(card.root);
    card.draw(entry, false);
  }

  remove({ root }: Card): void {
    const placed = this.#placed.get(root);
    if (placed) this.#onScreen.delete(placed);
    this.#placed.delete(root);
    this.#observer.unobserve(root);
    root.remove();
  }

  draw({ entries }: Snapshot, now: number): void {
    const draw = (placed: Placed) => {
      placed.entry = entries.get(placed.entry.id) ?? placed.entry;
      placed.card.draw(placed.entry, this.#onScreen.has(placed));
    };
    const sweep = now - this.#sweptAt >= STILL_CARDS_EVERY;
    for (const placed of this.#onScreen) {
      const { card, entry } = placed;
      if (sweep || entry !== entries.get(entry.id) || card.moving?.(entry)) draw(placed);
    }
    if (!sweep) return;
    this.#sweptAt = now;
    for (let turn = 0; turn < OFF_SCREEN_TURNS; turn++) {
      const next = this.#turns.next().value;
      if (!next) {
        this.#turns = this.#placed.values();
        return;
      }
      if (!this.#onScreen.has(next)) draw(next);
    }
  }
}
