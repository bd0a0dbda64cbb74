// The layout: which shelves there are, and which tab holds each.

import { compare, type Entry, type Snapshot } from "../src/index.js";
import { actionCard, mainAction } from "./cards/action.js";
import { automationCard, settingCard } from "./cards/control.js";
import { obstacle, takesAmount } from "./cards/offer.js";
import { effectChip, figureChip, keepsake, machinePart, resourceCounter } from "./cards/reading.js";
import { producerCard, upgradeCard } from "./cards/shop.js";
import type { Context } from "./context.js";
import { el, show } from "./dom.js";
import { chooser } from "./options.js";
import { type Place, placeOf } from "./places.js";
import { Shelf, type ShelfPlan } from "./shelf.js";
import { type Tab, Tabs } from "./tabs.js";

const SHELVES: Record<Place, ShelfPlan> = {
  main: { title: "Main action", card: mainAction },
  resources: { title: "Resources", card: resourceCounter },
  effects: { title: "Active effects", card: effectChip },
  figures: { title: "Figures", card: figureChip },
  producers: { title: "Producers", card: producerCard },
  upgrades: { title: "Upgrades", card: upgradeCard, sort: cheapestFirst },
  owned: { title: "Bought", card: keepsake, folded: true },
  actions: { title: "Actions", card: actionCard },
  resets: { title: "Begin again", card: actionCard },
  settings: { title: "Settings", card: settingCard },
  automations: { title: "Automations", card: automationCard },
  won: { title: "Won", card: keepsake },
  goals: { title: "Still to win", card: keepsake },
  machinery: { title: "Behind the scenes", card: machinePart, folded: true },
};

const SIDEBAR: Place[] = ["resources", "main", "effects", "figures"];
const FOR_SALE: Place[] = ["producers", "upgrades", "actions", "resets"];

interface TabPlan {
  readonly label: string;
  readonly outline: string;
  /** Its columns of shelves. A wide screen has room for all that is for sale in one tab. */
  readonly narrow: Place[][];
  readonly wide?: Place[][];
}

const TABS: TabPlan[] = [
  {
    label: "Shop",
    outline: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
    narrow: [["producers"]],
    wide: [["producers"], ["resets", "actions", "upgrades", "owned"]],
  },
  { label: "Upgrades", outline: "M6 12l6-6 6 6M6 18l6-6 6 6", narrow: [["upgrades", "owned"]], wide: [] },
  { label: "Actions", outline: "M13 3 5 14h6l-1 7 9-11h-6z", narrow: [["actions", "resets"]], wide: [] },
  { label: "Controls", outline: "M4 8h16M4 16h16M9 5v6M15 13v6", narrow: [["settings", "automations"]] },
  {
    label: "Achievements",
    outline: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
    narrow: [["won", "goals"]],
  },
];

const MARKS_EVERY = 500;

/** Prices in different resources cannot be compared, so upgrades are grouped by what they cost. */
function cheapestFirst(a: Entry, b: Entry): number {
  const first = ({ state }: Entry) => Object.entries(state.price ?? {})[0] ?? (["", "0"] as const);
  const [[purseA, priceA], [purseB, priceB]] = [first(a), first(b)];
  return purseA === purseB ? compare(priceA, priceB) : purseA < purseB ? -1 : 1;
}

export class Board {
  readonly root: HTMLElement;
  readonly tabs = new Tabs();
  readonly #shelves = {} as Record<Place, Shelf>;
  readonly #homes = new Map<Tab, Place[]>();
  readonly #amount: HTMLElement;
  #entries: Snapshot["entries"] | undefined;
  #current: Tab | undefined;
  #markedAt = 0;

  constructor(private readonly page: Context) {
    for (const place of Object.keys(SHELVES) as Place[]) this.#shelves[place] = new Shelf(page, place, SHELVES[place]);
    this.#amount = chooser(page, "amount", "Buy", ["1", "10", "100", "Max"]);
    const toolbar = el("div", "toolbar", this.tabs.list, this.#amount);
    const floor = el("div", "floor", toolbar, this.tabs.panels, this.#shelves.machinery.root);
    this.root = el("main", "board", el("div", "sidebar", ...this.#roots(SIDEBAR)), floor);

    const wide = matchMedia("(min-width: 68rem)");
    const tabs = TABS.map((plan) => [this.tabs.add(plan.label, plan.outline), plan] as const);
    const arrange = () => {
      for (const [tab, plan] of tabs) this.#furnish(tab, (wide.matches && plan.wide) || plan.narrow);
    };
    wide.addEventListener("change", arrange);
    arrange();
  }

  draw(snapshot: Snapshot, now: number): void {
    show(this.root, snapshot.game && snapshot.status !== "refused");
    const changed = snapshot.entries !== this.#entries;
    if (changed) this.#sort(snapshot);
    const current = this.tabs.draw();
    const turned = current !== this.#current;
    if (turned) for (const { id } of this.#within(this.#current)) this.page.news.fresh.delete(id);
    this.#current = current;
    for (const place of [...SIDEBAR, "machinery" as const]) this.#shelves[place].draw(true);
    for (const [tab, places] of this.#homes) for (const place of places) this.#shelves[place].draw(tab === current);
    if (turned || now - this.#markedAt >= MARKS_EVERY) this.#mark(now);
  }

  #furnish(tab: Tab, columns: Place[][]): void {
    tab.panel.replaceChildren(...columns.map((places) => el("div", "column", ...this.#roots(places))));
    this.#homes.set(tab, columns.flat());
    this.#entries = undefined;
  }

  #roots(places: Place[]): HTMLElement[] {
    return places.map((place) => this.#shelves[place].root);
  }

  #within(tab: Tab | undefined, only?: Place[]): Entry[] {
    const places = (tab && this.#homes.get(tab)) ?? [];
    return places.flatMap((place) => (!only || only.includes(place) ? this.#shelves[place].entries : []));
  }

  #sort({ entries, ids, game }: Snapshot): void {
    this.#entries = entries;
    const sorted = new Map((Object.keys(SHELVES) as Place[]).map((place) => [place, [] as Entry[]]));
    for (const entry of ids.flatMap((id) => entries.get(id) ?? [])) {
      const place = placeOf(entry);
      sorted.get(place === "main" && sorted.get(place)?.length ? "actions" : place)?.push(entry);
    }
    // Entries come in the order of their files' names, so the first resource need not be the chief one.
    const earned = sorted.get("main")?.[0]?.state.gain ?? {};
    const resources = sorted.get("resources") ?? [];
    const chief = resources.findIndex(({ id }) => Object.hasOwn(earned, id));
    if (chief > 0) resources.unshift(...resources.splice(chief, 1));
    for (const [place, held] of sorted) {
      this.#shelves[place].hold(held, place === "won" ? `${held.length} of ${game?.achievements}` : undefined);
    }
    for (const [tab, places] of this.#homes) tab.offered = places.some((place) => sorted.get(place)?.length);
  }

  #mark(now: number): void {
    this.#markedAt = now;
    const { client, news } = this.page;
    for (const tab of this.#homes.keys()) {
      const elsewhere = tab !== this.#current;
      // A free job is always possible, so it is no reason to look.
      const worthIt = (entry: Entry) => entry.state.price || entry.state.cooldown;
      const offers = elsewhere ? this.#within(tab, FOR_SALE).filter(worthIt) : [];
      const ready = offers.filter((entry) => !obstacle(client, entry, entry.state.price));
      tab.mark(ready.length, elsewhere && this.#within(tab).some(({ id }) => news.fresh.has(id)));
    }
    show(this.#amount, this.#within(this.#current, FOR_SALE).some(takesAmount));
  }
}
