// Tabs that come and go. They know nothing of what their panels hold.

import { button, decorative, el, glyph, idOf, setAttribute, setText, show } from "./dom.js";

export class Tab {
  readonly panel = el("div", "panel");
  readonly button: HTMLButtonElement;
  readonly #badge = decorative(el("span", "badge"));

  constructor(
    private readonly label: string,
    outline: string,
    select: (tab: Tab) => void,
  ) {
    this.button = button("tab", () => select(this), glyph(outline), el("span", "", label), " ", this.#badge);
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
    setText(this.#badge, ready > 99 ? "99+" : String(ready || ""));
    this.#badge.classList.toggle("fresh", fresh);
    const label = [this.label, ready > 0 && `${ready} ready`, fresh && "something new"];
    setAttribute(this.button, "aria-label", label.filter(Boolean).join(", "));
  }
}

export class Tabs {
  readonly list = el("div", "tabs");
  readonly panels = el("div", "panels");
  readonly #all: Tab[] = [];
  #chosen: Tab | undefined;

  constructor() {
    this.list.role = "tablist";
    this.list.addEventListener("keydown", (event) => this.#move(event));
  }

  add(label: string, outline: string): Tab {
    const tab = new Tab(label, outline, (chosen) => this.choose(chosen));
    this.#all.push(tab);
    this.list.append(tab.button);
    this.panels.append(tab.panel);
    return tab;
  }

  /** Shows the chosen tab, or else the first that is offered, and returns it. */
  draw(): Tab | undefined {
    const offered = this.#offered;
    const current = this.#chosen?.offered ? this.#chosen : offered[0];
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
    this.#chosen = tab;
    this.draw();
    if (this.panels.getBoundingClientRect().top < 0) this.panels.scrollIntoView();
  }

  #move(event: KeyboardEvent): void {
    const offered = this.#offered;
    const at = offered.findIndex((tab) => tab.button === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % offered.length, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : offered.at(to);
    if (!tab) return;
    event.preventDefault();
    this.choose(tab);
    tab.button.focus();
  }
}
