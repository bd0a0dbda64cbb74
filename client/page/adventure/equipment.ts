// The equipment screen: the loadouts, what is worn in each slot, and all that fits the slot that is chosen.

import type { Entry, Slot } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, decorative, el, isolate, refiller, setAttribute, setText, show } from "../dom.js";
import { named, t } from "../language.js";
import { type Holder, Shelf } from "../shelf.js";
import { emblem, nameOf } from "../words.js";
import { optionPicker } from "./choices.js";
import { gearCard } from "./item.js";

export class Equipment implements Holder {
  readonly root: HTMLElement;
  entries: readonly Entry[] = [];
  readonly #loadouts = el("div", "loadouts");
  readonly #heading = el("h2", "heading name");
  readonly #none = el("p", "hint", t("You have nothing that goes there."));
  readonly #fitting: Shelf;
  readonly #showSlots: (slots: readonly Slot[]) => void;
  readonly #slots = new Map<string, () => void>();
  #picker: { about: Entry["about"]; draw(entry: Entry): void } | undefined;
  #chosen: string | undefined;

  constructor(private readonly page: Context) {
    const slots = el("ul", "slots");
    this.#showSlots = refiller(slots, (all) => {
      this.#slots.clear();
      return all.map((slot) => this.#slot(slot));
    });
    this.#fitting = new Shelf(page, "fitting", { card: gearCard });
    const worn = el("h2", "heading", t("Worn"));
    this.root = el("section", "equipment", this.#loadouts, worn, slots, this.#heading, this.#fitting.root, this.#none);
  }

  hold(entries: readonly Entry[]): void {
    const slots = this.page.client.getSnapshot().game?.slots ?? [];
    const filled = slots.find(({ id }) => entries.some(({ about }) => about.slot === id));
    const chosen = slots.find(({ id }) => id === this.#chosen) ?? filled;
    const fitting = entries.filter(({ about }) => about.slot === chosen?.id);
    this.entries = entries;
    this.#chosen = chosen?.id;
    this.#showSlots(slots);
    for (const draw of this.#slots.values()) draw();
    this.#fitting.hold(fitting);
    setText(this.#heading, t("For: {slot}", { slot: isolate(named(chosen?.name)) }));
    show(this.#none, fitting.length === 0);
    show(this.root, entries.length > 0);
  }

  draw(inSight: boolean): void {
    this.#fitting.draw(inSight);
    if (inSight) this.#drawLoadouts();
  }

  #drawLoadouts(): void {
    const { game, entries } = this.page.client.getSnapshot();
    const setting = entries.get(game?.loadouts ?? "");
    show(this.#loadouts, setting);
    if (setting && setting.about !== this.#picker?.about) {
      const { root, draw } = optionPicker(this.page, setting);
      this.#picker = { about: setting.about, draw };
      this.#loadouts.replaceChildren(el("h2", "heading name", nameOf(setting.about)), root);
    }
    if (setting) this.#picker?.draw(setting);
  }

  #slot({ id, name }: Slot): HTMLElement {
    const face = button("slot", () => {
      this.#chosen = id;
      this.hold(this.entries);
      this.draw(true);
      this.#fitting.root.querySelector("li")?.scrollIntoView({ block: "nearest" });
    });
    const fill = refiller(face, ([about, count]: [Entry["about"] | undefined, number]) => [
      about ? emblem(about) : decorative(el("span", "emblem vacant")),
      el("small", "name", named(name)),
      " ",
      el("b", "name", about ? nameOf(about) : count > 0 ? t("{count} to choose", { count }) : t("Empty")),
    ]);
    this.#slots.set(id, () => {
      const fitting = this.entries.filter(({ about }) => about.slot === id);
      const worn = fitting.find(({ state }) => state.on);
      fill([worn?.about, fitting.length]);
      face.classList.toggle("worn", worn !== undefined);
      setAttribute(face, "aria-pressed", id === this.#chosen);
    });
    const root = el("li", "", face);
    root.dataset.slot = id;
    return root;
  }
}
