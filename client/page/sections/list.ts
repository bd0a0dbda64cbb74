// A section as a list of cards, with its own fold for what is bought.

import type { Entry } from "../../src/index.js";
import type { Context } from "../context.js";
import { inDesignersOrder, placeOf } from "../places.js";
import { Shelf } from "../shelf.js";
import { cardInSection, cheapestFirst, SHELVES } from "../shelves.js";
import type { Layout } from "./section.js";

/** Upgrades that one tag or kind has brought are ordered as on their usual shelf. */
function inOrder(a: Entry, b: Entry): number {
  const upgrades = a.about.kind === "upgrade" && b.about.kind === "upgrade";
  return inDesignersOrder(a, b) || (upgrades ? cheapestFirst(a, b) : 0);
}

export function listLayout(page: Context): Layout {
  const cards = new Shelf(page, "cards", { card: cardInSection, sort: inOrder });
  const bought = new Shelf(page, "owned", SHELVES.owned);
  return {
    parts: [cards.root, bought.root],
    hold(entries) {
      cards.hold(entries.filter((entry) => placeOf(entry) !== "owned"));
      bought.hold(entries.filter((entry) => placeOf(entry) === "owned"));
    },
    draw(inSight) {
      cards.draw(inSight);
      bought.draw(inSight);
    },
  };
}
