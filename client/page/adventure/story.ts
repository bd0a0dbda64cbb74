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
    this.#lines.addEventListener("scroll", () => this.#lines.classList.toggle("cut", this.#lines.scrollTop > 0));
    new ResizeObserver(() => this.#extent === "latest" && requestAnimationFrame(() => this.#showLatest())).observe(
      this.root,
    );
  }

  draw({ log }: Snapshot): void {
    if (log === this.#log) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#lines;
    const readsBack = this.#extent === "all" && scrollTop + clientHeight < scrollHeight - 8;
    const isNews = this.#log !== undefined && this.#log.length > 0 && log.at(-1)?.times === "1";
    this.#log = log;
    this.#shown = new Map(log.map((line) => [line, this.#shown.get(line) ?? lineElement(this.page.words, line)]));
    arrange(this.#lines, [...this.#shown.values()]);
    show(this.root, log.length > 0);
    if (!readsBack) this.#open(this.#extent === "all" ? "all" : "latest");
    if (isNews) this.#tellIfUnseen();
  }

  #tellIfUnseen(): void {
    const latest = this.#lines.lastElementChild;
    const { top = 0, bottom = 0 } = latest?.getBoundingClientRect() ?? {};
    if (latest && (top < 0 || bottom > innerHeight)) this.page.news.say("line", t("Story"), latest.textContent ?? "");
  }

  #open(extent: Extent): void {
    this.#extent = extent;
    this.root.dataset.extent = extent;
    setText(this.#more, extent === "all" ? t("Show less") : t("Show all"));
    setText(this.#away, extent === "none" ? t("Show") : t("Hide"));
    show(this.#more, extent !== "none" && this.#shown.size > 1);
    show(this.#lines, extent !== "none");
    this.#showLatest();
  }

  /** The box grows for a line that would not fit. */
  #showLatest(): void {
    this.#lines.style.minHeight = `calc(${this.#lines.lastElementChild?.clientHeight ?? 0}px + 0.6rem)`;
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
