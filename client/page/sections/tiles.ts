// A section as small tiles, in a grid or a tree. The one that is chosen has its whole card below them.

import type { Entry } from "../../src/index.js";
import { Bag } from "../adventure/bag.js";
import { tile } from "../cards/tile.js";
import type { Context } from "../context.js";
import { el } from "../dom.js";
import { placeOf } from "../places.js";
import { Shelf } from "../shelf.js";
import { cardInSection } from "../shelves.js";
import type { Layout } from "./section.js";
import { Tree } from "./tree.js";

class Tiles implements Layout {
  readonly parts: readonly HTMLElement[];
  readonly #tiles: Shelf;
  readonly #chosen: Shelf;
  #id: string | undefined;

  constructor(
    page: Context,
    private readonly tree?: Tree,
  ) {
    const choice = { has: (id: string) => id === this.#id, make: (id: string) => this.#choose(id) };
    const card = (page: Context, entry: Entry) => {
      const made = tile(page, entry, choice);
      tree?.position(made.root, entry);
      return made;
    };
    this.#tiles = new Shelf(page, "tiles", { card });
    this.#chosen = new Shelf(page, "chosen", { card: cardInSection });
    if (tree) this.#tiles.root.prepend(tree.links);
    const tiles = tree ? el("div", "scroller", this.#tiles.root) : this.#tiles.root;
    this.parts = [el("div", "tiled", tiles, this.#chosen.root)];
  }

  hold(entries: readonly Entry[]): void {
    this.#tiles.hold(entries);
    this.tree?.arrange(entries, this.#tiles.root);
    const open = (entry: Entry) => !entry.state.locked && placeOf(entry) !== "owned";
    this.#choose((entries.find(({ id }) => id === this.#id) ?? entries.find(open) ?? entries[0])?.id);
  }

  draw(inSight: boolean): void {
    this.#tiles.draw(inSight);
    this.#chosen.draw(inSight);
  }

  #choose(id: string | undefined): void {
    this.#id = id;
    this.#chosen.hold(this.#tiles.entries.filter((entry) => entry.id === id));
  }
}

/** Items in a grid are shown as in the bag, below any other entries. */
export function gridLayout(page: Context): Layout {
  const [tiles, bag] = [new Tiles(page), new Bag(page)];
  return {
    parts: [...tiles.parts, bag.root],
    hold(entries) {
      tiles.hold(entries.filter((entry) => placeOf(entry) !== "items"));
      bag.hold(entries.filter((entry) => placeOf(entry) === "items"));
    },
    draw(inSight) {
      tiles.draw(inSight);
      bag.draw(inSight);
    },
  };
}

export const treeLayout = (page: Context): Layout => new Tiles(page, new Tree());
