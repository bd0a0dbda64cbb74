// The log: the story so far, with its latest lines in sight.

import { compare, type Line, type Snapshot } from "../../src/index.js";
import type { Context } from "../context.js";
import { arrange, button, el, idOf, setText, show } from "../dom.js";
import { t } from "../language.js";
import { prose } from "../prose.js";
import type { Words } from "../words.js";

export function lineElement(words: Words, { text, numbers = [], times }: Line): HTMLElement {
  const repeats = compare(times, 1) > 0 ? [" ", el("span", "count", `×${words.exact(times)}`)] : [];
  return el("p", "name", ...prose(words.filled(text, numbers)), ...repeats);
}

/** How much of the story is in sight. One that the player has put away comes back with its next line. */
type Extent = "none" | "latest" | "all";

export class Story {
  readonly root: HTMLElement;
  readonly #lines = el("div", "lines");
  readonly #more = button("minor", () => this.#open(this.#extent === "all" ? "latest" : "all"));
  readonly #away = button("minor", () => this.#open(this.#extent === "none" ? "latest" : "none"));
  #extent: Extent = "latest";
  #shown = new Map<Line, HTMLElement>();
  #log: Snapshot["log"] | undefined;

  constructor(private readonly page: Context) {
    const heading = el("h2", "heading", t("Story"));
    this.#lines.role = "log";
    this.#lines.tabIndex = 0;
    this.#lines.setAttribute("aria-labelledby", idOf(heading));
    this.root = el("section", "story", el("header", "", heading, this.#more, this.#away), this.#lines);
  }

  draw({ log }: Snapshot): void {
    if (log === this.#log) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#lines;
    const readsBack = this.#extent === "all" && scrollTop + clientHeight < scrollHeight - 8;
    this.#log = log;
    this.#shown = new Map(log.map((line) => [line, this.#shown.get(line) ?? lineElement(this.page.words, line)]));
    arrange(this.#lines, [...this.#shown.values()]);
    show(this.root, log.length > 0);
    if (!readsBack) this.#open(this.#extent === "all" ? "all" : "latest");
  }

  #open(extent: Extent): void {
    this.#extent = extent;
    this.root.dataset.extent = extent;
    setText(this.#more, extent === "all" ? t("Show less") : t("Show all"));
    setText(this.#away, extent === "none" ? t("Show") : t("Hide"));
    show(this.#more, extent !== "none" && this.#shown.size > 1);
    show(this.#lines, extent !== "none");
    // A line that is taller than the box is shown from its start.
    const last = this.#lines.lastElementChild;
    if (last instanceof HTMLElement) this.#lines.scrollTop = last.offsetTop;
  }
}
