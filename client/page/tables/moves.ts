// The buttons for the moves that the player may make. They are built once, so that no update takes their focus.

import type { Amount, Client, Table, TablePart } from "../../src/index.js";
import { el, form, setAttribute, setText, show } from "../dom.js";
import { named, t } from "../language.js";
import { AmountInput } from "./amount.js";
import type { Wording } from "./wording.js";

interface Control {
  readonly id: string;
  readonly root: HTMLElement;
  readonly press: HTMLElement;
  readonly amount: AmountInput;
}

export class Moves {
  readonly root = Object.assign(el("div", "moves"), { role: "group", ariaLabel: t("Your moves"), tabIndex: -1 });
  readonly #controls: Control[];
  /** The view on the screen, which is the one that a press answers. */
  #seen: Table | undefined;
  #sending = false;

  constructor(
    private readonly client: Client,
    private readonly wording: Wording,
  ) {
    this.#controls = wording.kind.parts.filter(({ part }) => part === "move").map((part) => this.#control(part));
    this.root.append(...this.#controls.map(({ root }) => root));
  }

  draw(table: Table): void {
    if (table.turn !== this.#seen?.turn) for (const { amount } of this.#controls) amount.reset();
    this.#seen = table;
    for (const control of this.#controls) {
      const option = table.moves.find(({ move }) => move === control.id);
      // From here, Tab leads to the first of the next turn's moves.
      if (!option && control.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
      show(control.root, option);
      show(control.amount.root, option?.min !== option?.max);
      control.amount.offer(option?.min ?? "0", option?.max ?? "0");
      this.#label(control);
    }
  }

  #control({ id, name, description = "" }: TablePart): Control {
    const amount = new AmountInput(t("{move}: amount", { move: named(name) }));
    const press = Object.assign(el("button", "primary name"), { title: named(description) });
    // The second half of a double click would answer a turn that the player has not seen.
    press.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    const control: Control = { id, amount, press, root: form("move", () => this.#make(control), amount.root, press) };
    control.root.addEventListener("input", () => this.#label(control));
    return control;
  }

  #option({ id }: Control) {
    return this.#seen?.moves.find(({ move }) => move === id);
  }

  /** With no choice of amounts there is no field to read. */
  #amount(control: Control): Amount | undefined {
    const option = this.#option(control);
    return option?.min === option?.max ? option?.min : control.amount.value;
  }

  #label(control: Control): void {
    const option = this.#option(control);
    const amount = this.#amount(control);
    const label = this.wording.move({ move: control.id, amount: amount ?? option?.chips });
    setText(control.press, option?.allIn && amount === option.max ? `${label}\n${t("All in")}` : label);
    setAttribute(control.press, "aria-disabled", this.#sending);
  }

  async #make(control: Control): Promise<void> {
    const option = this.#option(control);
    if (!this.#seen || !option || this.#sending) return;
    if (option.min !== option.max && control.amount.take() === undefined) return;
    const answer = this.client.tables.move(this.#seen, control.id, this.#amount(control));
    this.#mark(true);
    await answer;
    this.#mark(false);
  }

  #mark(sending: boolean): void {
    this.#sending = sending;
    for (const control of this.#controls) this.#label(control);
  }
}
