// The game's own tabs, kept in line with its look.

import type { LookTab } from "../../src/index.js";
import type { Context } from "../context.js";
import { arrange, el, glyph } from "../dom.js";
import { picture } from "../files.js";
import { named } from "../language.js";
import type { Tab, Tabs } from "../tabs.js";
import { Section } from "./section.js";

const DIAMOND = "M12 4l7 8-7 8-7-8z";

/** Keeps what was made of each plan for as long as the plan stays the same. */
function reuse<Plan, Made>(old: Map<string, Made>, kept: Map<string, Made>, plan: Plan, make: () => Made): Made {
  const key = JSON.stringify(plan);
  const made = old.get(key) ?? make();
  old.delete(key);
  kept.set(key, made);
  return made;
}

export class OwnTabs {
  /** Each tab with its sections. */
  readonly homes = new Map<Tab, Section[]>();
  #plans: readonly LookTab[] | undefined;
  #tabs = new Map<string, { tab: Tab; column: HTMLElement }>();
  #sections = new Map<string, Section>();

  constructor(
    private readonly page: Context,
    private readonly tabs: Tabs,
  ) {}

  follow(plans: readonly LookTab[] | undefined): void {
    if (plans === this.#plans) return;
    this.#plans = plans;
    const [oldTabs, oldSections] = [this.#tabs, this.#sections];
    this.#tabs = new Map();
    this.#sections = new Map();
    this.homes.clear();
    for (const { sections: sectionPlans, ...head } of plans ?? []) {
      const { tab, column } = reuse(oldTabs, this.#tabs, head, () => this.#make(head));
      const sections = sectionPlans.map((plan) =>
        reuse(oldSections, this.#sections, plan, () => new Section(this.page, plan)),
      );
      arrange(
        column,
        sections.map(({ root }) => root),
      );
      this.homes.set(tab, sections);
    }
    for (const section of oldSections.values()) section.draw(false);
    this.tabs.lead([...this.homes.keys()]);
  }

  #make({ id, name, picture: path }: Omit<LookTab, "sections">) {
    const tab = this.tabs.make(id, named(name), path ? picture("", path) : glyph(DIAMOND));
    return { tab, column: tab.panel.appendChild(el("div", "column")) };
  }
}
