// What the cards for producers, upgrades, actions and controls have in common.

import type { Entry } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, el, glyph, setAttribute, show } from "../dom.js";
import { t } from "../language.js";
import { setProse } from "../prose.js";
import { emblem, nameOf } from "../words.js";

const NEW_FOR = 30_000;

export class Frame {
  readonly root: HTMLElement;
  readonly emblem: HTMLElement;
  readonly count = el("span", "count");
  readonly facts = el("p", "facts");
  readonly body: HTMLElement;
  /** Holds the card's main control. */
  readonly lead = el("div", "lead");
  readonly tools = el("div", "tools");
  readonly #fresh = el("span", "new", t("New"));
  readonly #description = el("p", "description name");
  #fading: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly page: Context,
    { id, about }: Entry,
  ) {
    this.emblem = emblem(about);
    const title = el("h3", "", el("span", "name", nameOf(about)), " ", this.count, " ", this.#fresh);
    this.body = el("div", "body", title, this.#description, this.facts);
    const info = el("button", "tool", glyph("M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8v.01"));
    info.ariaLabel = t("About {name}", { name: nameOf(about) });
    page.tooltip.attach(info, id);
    this.tools.append(info);
    this.root = el("li", "card", this.emblem, this.body, this.lead, this.tools);
    this.root.addEventListener("click", () => page.news.fresh.delete(id));
  }

  draw(entry: Entry): void {
    const { id, state } = entry;
    setProse(this.#description, this.page.words.description(entry));
    const { fresh } = this.page.news;
    if (fresh.has(id)) this.#fading ??= setTimeout(() => fresh.delete(id), NEW_FOR);
    show(this.#fresh, fresh.has(id));
    this.root.classList.toggle("locked", state.locked === true);
  }
}

/**
 * A switch asks for the opposite of what it shows, so that two tabs cannot undo each other.
 * Until the server has answered, it shows what was last asked for.
 */
export function switchFor({ client }: Context, { id, about }: Entry) {
  const flip = () => {
    const on = root.ariaChecked !== "true";
    void client.toggle(id, on);
    setAttribute(root, "aria-checked", on);
  };
  const draw = ({ state }: Entry) => {
    const asked = client.waiting(id).findLast(({ command }) => command.op === "toggle")?.command.on;
    setAttribute(root, "aria-checked", asked ?? state.on === true);
    root.classList.toggle("waiting", asked !== undefined);
  };
  const root = button("switch", flip);
  root.role = "switch";
  root.ariaLabel = nameOf(about);
  return { root, draw };
}
