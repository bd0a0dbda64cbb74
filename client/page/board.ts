// The layout: the sidebar, the game's own tabs, and the usual tabs for all that those do not hold.

import type { Entry, Snapshot } from "../src/index.js";
import { Arena } from "./adventure/arena.js";
import { Bag } from "./adventure/bag.js";
import { Equipment } from "./adventure/equipment.js";
import { bagGauge } from "./adventure/gauge.js";
import { QueueList } from "./adventure/queue.js";
import { Story } from "./adventure/story.js";
import { obstacle, takesAmount } from "./cards/offer.js";
import type { Context } from "./context.js";
import { el, show } from "./dom.js";
import { mark, t } from "./language.js";
import { whilePageLasts } from "./lifetime.js";
import { pictureHolder } from "./masthead.js";
import { chooser } from "./options.js";
import { bigButton, leadingResource, type Place, placeOf, sectionOf } from "./places.js";
import type { Section } from "./sections/section.js";
import { OwnTabs } from "./sections/tabs.js";
import { type Holder, Shelf } from "./shelf.js";
import { SHELVES, SIDEBAR } from "./shelves.js";
import { type Tab, Tabs } from "./tabs.js";

const FOR_SALE: Place[] = ["producers", "upgrades", "actions", "resets"];

interface TabPlan {
  readonly id: string;
  readonly label: string;
  readonly outline: string;
  /** Its columns of shelves. A wide screen has room for all that is for sale in one tab. */
  readonly narrow: Place[][];
  readonly wide?: Place[][];
}

const TABS: TabPlan[] = [
  {
    id: "shop",
    label: mark("Shop"),
    outline: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
    narrow: [["producers"]],
    wide: [["producers"], ["resets", "actions", "upgrades", "owned"]],
  },
  {
    id: "upgrades",
    label: mark("Upgrades"),
    outline: "M6 12l6-6 6 6M6 18l6-6 6 6",
    narrow: [["upgrades", "owned"]],
    wide: [],
  },
  {
    id: "actions",
    label: mark("Actions"),
    outline: "M13 3 5 14h6l-1 7 9-11h-6z",
    narrow: [["actions", "resets"]],
    wide: [],
  },
  {
    id: "fights",
    label: mark("Fights"),
    outline: "M20 4l-1 4-9 9-3-3 9-9zM5 12l7 7M8.5 15.5 4 20",
    narrow: [["foes", "dungeons"]],
  },
  {
    id: "bag",
    label: mark("Bag"),
    outline: "M9 8 7 4h10l-2 4M9 8h6c3 2 5 5 5 8s-2 4-4 4H8c-2 0-4-1-4-4s2-6 5-8",
    narrow: [["items"]],
  },
  {
    id: "equipment",
    label: mark("Equipment"),
    outline: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
    narrow: [["equipment"]],
  },
  {
    id: "controls",
    label: mark("Controls"),
    outline: "M4 8h16M4 16h16M9 5v6M15 13v6",
    narrow: [["settings", "automations"]],
  },
  {
    id: "achievements",
    label: mark("Achievements"),
    outline: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v6M8 20h8",
    narrow: [["won", "goals"]],
  },
];

const MARKS_EVERY = 500;

export class Board {
  readonly root: HTMLElement;
  readonly tabs = new Tabs();
  readonly #shelves = {} as Record<Place, Holder>;
  readonly #usual = new Map<Tab, Holder[]>();
  readonly #own: OwnTabs;
  readonly #banner = pictureHolder("banner");
  readonly #amount: HTMLElement;
  /** What is shown whichever tab is open, and holds no entries. */
  readonly #fixtures: { draw(snapshot: Snapshot): void }[];
  /** Each tab with what holds its entries. */
  #homes = new Map<Tab, (Holder | Section)[]>();
  #sorted: Snapshot | undefined;
  #current: Tab | undefined;
  #markedAt = 0;

  constructor(private readonly page: Context) {
    for (const place of Object.keys(SHELVES) as Place[]) this.#shelves[place] = new Shelf(page, place, SHELVES[place]);
    this.#shelves.items = new Bag(page);
    this.#shelves.equipment = new Equipment(page);
    const [story, arena, queue, gauge] = [new Story(page), new Arena(page), new QueueList(page), bagGauge(page.words)];
    this.#fixtures = [story, arena, queue, gauge];
    this.#own = new OwnTabs(page, this.tabs);
    this.#amount = chooser(page, "amount", t("Buy"), [...["1", "10", "100"].map((n) => page.words.exact(n)), t("Max")]);
    const toolbar = el("div", "toolbar", this.tabs.list, this.#amount);
    const happenings = el("div", "happenings", story.root, this.#shelves.questions.root, arena.root);
    const sidebar = el("div", "sidebar", ...this.#roots(SIDEBAR), gauge.root, queue.root);
    const floor = el("div", "floor", happenings, toolbar, this.tabs.panels, this.#shelves.machinery.root);
    this.root = el("main", "board", this.#banner.root, sidebar, floor);

    const wide = matchMedia("(min-width: 68rem)");
    const tabs = TABS.map((plan) => [this.tabs.add(plan.id, t(plan.label), plan.outline), plan] as const);
    const arrange = () => {
      for (const [tab, plan] of tabs) this.#furnish(tab, (wide.matches && plan.wide) || plan.narrow);
    };
    wide.addEventListener("change", arrange, whilePageLasts());
    arrange();
  }

  draw(snapshot: Snapshot, now: number): void {
    show(this.root, snapshot.game && snapshot.status !== "refused");
    if (snapshot.entries !== this.#sorted?.entries || snapshot.look !== this.#sorted.look) this.#sort(snapshot);
    const current = this.tabs.draw();
    const turned = current !== this.#current;
    if (turned) for (const { id } of this.#within(this.#current)) this.page.news.fresh.delete(id);
    this.#current = current;
    for (const place of [...SIDEBAR, "questions", "machinery"] as const) this.#shelves[place].draw(true);
    for (const fixture of this.#fixtures) fixture.draw(snapshot);
    for (const [tab, holders] of this.#homes) for (const holder of holders) holder.draw(tab === current);
    if (turned || now - this.#markedAt >= MARKS_EVERY) this.#mark(now);
  }

  #furnish(tab: Tab, columns: Place[][]): void {
    const column = (places: Place[]) => {
      const made = el("div", "column", ...this.#roots(places));
      if (places.includes("upgrades")) made.dataset.empty = t("No upgrades are for sale just now.");
      return made;
    };
    tab.panel.replaceChildren(...columns.map(column));
    this.#usual.set(
      tab,
      columns.flat().map((place) => this.#shelves[place]),
    );
    this.#sorted = undefined;
  }

  #roots(places: Place[]): HTMLElement[] {
    return places.map((place) => this.#shelves[place].root);
  }

  #within(tab: Tab | undefined, only?: Place[]): Entry[] {
    const entries = (tab && this.#homes.get(tab)?.flatMap((holder) => holder.entries)) ?? [];
    return only ? entries.filter((entry) => only.includes(placeOf(entry))) : entries;
  }

  #sort(snapshot: Snapshot): void {
    const { entries, ids, game, look } = snapshot;
    this.#sorted = snapshot;
    this.#banner.draw(look?.banner ?? "");
    this.#own.follow(look?.tabs);
    this.#homes = new Map<Tab, (Holder | Section)[]>([...this.#own.homes, ...this.#usual]);

    const all = ids.flatMap((id) => entries.get(id) ?? []);
    const button = bigButton(all, look);
    const leader = leadingResource(all, button);
    const held = new Map<Place | number, Entry[]>([
      ["main", button ? [button] : []],
      ["resources", leader ? [leader] : []],
      ["equipment", all.filter(({ about }) => about.slot && about.ops?.includes("toggle"))],
    ]);
    for (const entry of all) {
      if (entry === button || entry === leader || entry.id === game?.loadouts) continue;
      const home = sectionOf(entry) ?? placeOf(entry);
      if (!held.has(home)) held.set(home, []);
      held.get(home)?.push(entry);
    }
    for (const place of Object.keys(SHELVES) as Place[]) {
      const here = held.get(place) ?? [];
      const won = () => all.filter((entry) => placeOf(entry) === "won").length;
      const note = place === "won" ? t("{part} of {all}", { part: won(), all: game?.achievements ?? 0 }) : undefined;
      this.#shelves[place].hold(here, note);
    }
    for (const section of [...this.#own.homes.values()].flat()) section.hold(held.get(section.plan.number) ?? []);
    for (const [tab, holders] of this.#homes) tab.offered = holders.some((holder) => holder.entries.length > 0);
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
