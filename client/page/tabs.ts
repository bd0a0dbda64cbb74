// Tabs that come and go. They know nothing of what their panels hold.

import { arrange, button, decorative, el, glyph, idOf, setAttribute, setText, show } from "./dom.js";
import { localNumber, t } from "./language.js";

export class Tab {
  readonly panel = el("div", "panel");
  readonly button: HTMLButtonElement;
  readonly #badge = decorative(el("span", "badge"));

  constructor(
    readonly id: string,
    private readonly label: string,
    icon: Element,
    select: (tab: Tab) => void,
  ) {
    this.button = button("tab", () => select(this), icon, el("span", "", label), " ", this.#badge);
    for (const part of [this.button, this.panel]) part.dataset.tab = id;
    this.button.role = "tab";
    this.button.setAttribute("aria-controls", idOf(this.panel));
    this.panel.role = "tabpanel";
    this.panel.setAttribute("aria-labelledby", idOf(this.button));
    this.offered = false;
  }

  get offered(): boolean {
    return !this.button.hidden;
  }

  set offered(offered: boolean) {
    show(this.button, offered);
  }

  /** Shows how many things in it can be done now, and whether any is new. */
  mark(ready: number, fresh: boolean): void {
    show(this.#badge, ready > 0 || fresh);
    setText(this.#badge, localNumber(ready > 99 ? "99+" : String(ready || "")));
    this.#badge.classList.toggle("fresh", fresh);
    const label = [this.label, ready > 0 && t("{count} ready", { count: ready }), fresh && t("something new")];
    setAttribute(this.button, "aria-label", label.filter(Boolean).join(", "));
  }
}

/** It outlasts its tab, so that a change of language or of the look leaves the player where they were. */
let chosen: Tab | undefined;

export class Tabs {
  readonly list = el("div", "tabs");
  readonly panels = el("div", "panels");
  readonly #usual: Tab[] = [];
  #all: Tab[] = [];

  constructor() {
    this.list.role = "tablist";
    this.list.addEventListener("keydown", (event) => this.#move(event));
  }

  /** Adds one of the page's own tabs at the end. Its id is for style sheets. */
  add(id: string, label: string, outline: string): Tab {
    const tab = this.make(id, label, glyph(outline));
    this.#usual.push(tab);
    this.#arrange([...this.#all, tab]);
    return tab;
  }

  /** Makes a tab for `lead`. */
  make(id: string, label: string, icon: Element): Tab {
    return new Tab(id, label, icon, (tab) => this.choose(tab));
  }

  /** Puts these before the page's own tabs, in place of those that were there. */
  lead(tabs: readonly Tab[]): void {
    this.#arrange([...tabs, ...this.#usual]);
  }

  #arrange(all: Tab[]): void {
    this.#all = all;
    arrange(
      this.list,
      all.map(({ button }) => button),
    );
    arrange(
      this.panels,
      all.map(({ panel }) => panel),
    );
  }

  /** Shows the chosen tab, or else the first that is offered, and returns it. */
  draw(): Tab | undefined {
    const offered = this.#offered;
    const current = offered.find((tab) => tab === chosen) ?? offered.find(({ id }) => id === chosen?.id) ?? offered[0];
    show(this.list, offered.length > 1);
    for (const tab of this.#all) {
      show(tab.panel, tab === current);
      setAttribute(tab.button, "aria-selected", tab === current);
      setAttribute(tab.button, "tabindex", tab === current ? "0" : "-1");
    }
    return current;
  }

  get #offered(): Tab[] {
    return this.#all.filter((tab) => tab.offered);
  }

  choose(tab: Tab): void {
    chosen = tab;
    this.draw();
    // On a phone, a story or a fight can fill the screen above the panel.
    const { top } = this.panels.getBoundingClientRect();
    const below = top > 0.7 * innerHeight && getComputedStyle(this.list).position === "fixed";
    if (top < 0 || below) this.panels.scrollIntoView();
  }

  #move(event: KeyboardEvent): void {
    const offered = this.#offered;
    const at = offered.findIndex((tab) => tab.button === event.target);
    const [back, on] = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const to = { [back]: at - 1, [on]: (at + 1) % offered.length, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : offered.at(to);
    if (!tab) return;
    event.preventDefault();
    this.choose(tab);
    tab.button.focus();
  }
}
