// One section of a game's own tab.

import type { Entry, LookSection } from "../../src/index.js";
import type { Context } from "../context.js";
import { el, show } from "../dom.js";
import { named } from "../language.js";
import { inDesignersOrder } from "../places.js";
import { prose } from "../prose.js";
import { listLayout } from "./list.js";
import { gridLayout, treeLayout } from "./tiles.js";

/** A way to draw a section's entries. */
export interface Layout {
  readonly parts: readonly HTMLElement[];
  /** Takes the entries in the order shown, whenever one of them has changed. */
  hold(entries: readonly Entry[]): void;
  /** Is called at each frame. It need hold no elements while it is out of sight. */
  draw(inSight: boolean): void;
}

const LAYOUTS: Record<string, (page: Context) => Layout> = { list: listLayout, grid: gridLayout, tree: treeLayout };

export class Section {
  readonly root: HTMLElement;
  entries: readonly Entry[] = [];
  readonly #layout: Layout;

  constructor(
    page: Context,
    readonly plan: LookSection,
  ) {
    const { id = "", name, description, layout, folded } = plan;
    this.#layout = (LAYOUTS[layout] ?? listLayout)(page);
    const heading = name || folded ? el(folded ? "summary" : "h2", "heading name", named(name)) : "";
    const intro = description ? el("p", "description name", ...prose(named(description))) : "";
    this.root = el(folded ? "details" : "section", `section ${layout}`, heading, intro, ...this.#layout.parts);
    this.root.dataset.section = id;
  }

  hold(entries: readonly Entry[]): void {
    this.entries = entries;
    this.#layout.hold(entries.toSorted(inDesignersOrder));
    show(this.root, entries.length > 0);
  }

  draw(inSight: boolean): void {
    this.#layout.draw(inSight && (!this.plan.folded || this.root.hasAttribute("open")));
  }
}
