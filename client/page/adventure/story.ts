// The log: the story so far, with its latest lines in sight.

import { compare, type Line, type Snapshot } from "../../src/index.js";
import type { Context } from "../context.js";
import { arrange, button, el, idOf, setAttribute, setText, show } from "../dom.js";
import { t } from "../language.js";
import { prose } from "../prose.js";
import type { Words } from "../words.js";

export function lineElement(words: Words, { text, numbers = [], times }: Line): HTMLElement {
  const repeats = compare(times, 1) > 0 ? [" ", el("span", "count", `×${words.exact(times)}`)] : [];
  return el("p", "name", ...prose(words.filled(text, numbers)), ...repeats);
}

export class Story {
  readonly root: HTMLElement;
  readonly #lines = el("div", "lines");
  readonly #more = button("minor", () => this.#unfold(!this.root.classList.contains("unfolded")));
  #shown = new Map<Line, HTMLElement>();
  #log: Snapshot["log"] | undefined;

  constructor(private readonly page: Context) {
    const heading = el("h2", "heading", t("Story"));
    this.#lines.role = "log";
    this.#lines.tabIndex = 0;
    this.#lines.setAttribute("aria-labelledby", idOf(heading));
    this.root = el("section", "story", el("header", "", heading, this.#more), this.#lines);
    this.#unfold(false);
  }

  draw({ log }: Snapshot): void {
    if (log === this.#log) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#lines;
    const readsBack = this.root.classList.contains("unfolded") && scrollTop + clientHeight < scrollHeight - 8;
    this.#log = log;
    this.#shown = new Map(log.map((line) => [line, this.#shown.get(line) ?? lineElement(this.page.words, line)]));
    arrange(this.#lines, [...this.#shown.values()]);
    show(this.root, log.length > 0);
    show(this.#more, log.length > 1);
    if (!readsBack) this.#showLatest();
  }

  #unfold(open: boolean): void {
    this.root.classList.toggle("unfolded", open);
    setText(this.#more, open ? t("Show less") : t("Show all"));
    setAttribute(this.#more, "aria-expanded", open);
    this.#showLatest();
  }

  /** A line that is taller than the box is shown from its start. */
  #showLatest(): void {
    const last = this.#lines.lastElementChild;
    if (last instanceof HTMLElement) this.#lines.scrollTop = last.offsetTop;
  }
}
