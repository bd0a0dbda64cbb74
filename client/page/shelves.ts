// The usual shelves, and the card that each gives an entry.

import { compare, type Entry } from "../src/index.js";
import { itemCard } from "./adventure/item.js";
import { questionCard } from "./adventure/question.js";
import { actionCard, mainAction } from "./cards/action.js";
import { automationCard, settingCard } from "./cards/control.js";
import { effectChip, figureChip, keepsake, machinePart, resourceCounter } from "./cards/reading.js";
import { producerCard, upgradeCard } from "./cards/shop.js";
import { holdingCard } from "./cards/tile.js";
import type { Context } from "./context.js";
import { mark } from "./language.js";
import { type Place, placeOf } from "./places.js";
import type { ShelfPlan } from "./shelf.js";
import type { Card } from "./stage.js";

export const SHELVES: Record<Place, ShelfPlan> = {
  main: { title: mark("Main action"), card: mainAction },
  resources: { title: mark("Resources"), card: resourceCounter },
  effects: { title: mark("Active effects"), card: effectChip },
  figures: { title: mark("Figures"), card: figureChip },
  producers: { title: mark("Producers"), card: producerCard },
  upgrades: { title: mark("Upgrades"), card: upgradeCard, sort: cheapestFirst },
  owned: { title: mark("Bought"), card: keepsake, folded: true },
  actions: { title: mark("Actions"), card: actionCard },
  resets: { title: mark("Begin again"), card: actionCard },
  settings: { title: mark("Settings"), card: settingCard },
  automations: { title: mark("Automations"), card: automationCard },
  won: { title: mark("Won"), card: keepsake },
  goals: { title: mark("Still to win"), card: keepsake },
  items: { card: itemCard },
  equipment: { card: itemCard },
  foes: { title: mark("Foes"), card: actionCard },
  dungeons: { title: mark("Dungeons"), card: actionCard },
  questions: { title: mark("Questions"), card: questionCard },
  within: { card: machinePart },
  machinery: { title: mark("Behind the scenes"), card: machinePart, folded: true },
};

export const SIDEBAR: Place[] = ["resources", "main", "effects", "figures"];

/** The cards of the sidebar do not fit among others. */
export function cardInSection(page: Context, entry: Entry): Card {
  const place = placeOf(entry);
  return (SIDEBAR.includes(place) || place === "machinery" ? holdingCard : SHELVES[place].card)(page, entry);
}

/** Prices in different resources cannot be compared, so upgrades are grouped by what they cost. */
export function cheapestFirst(a: Entry, b: Entry): number {
  const first = ({ state }: Entry) => Object.entries(state.price ?? {})[0] ?? (["", "0"] as const);
  const [[purseA, priceA], [purseB, priceB]] = [first(a), first(b)];
  return purseA === purseB ? compare(priceA, priceB) : purseA < purseB ? -1 : 1;
}
