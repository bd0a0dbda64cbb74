// A whole number within a range, typed or dragged.

import { type Amount, type Client, compare } from "../../src/index.js";
import { el, setAttribute, show } from "../dom.js";
import { numberFormat, t, typedNumber } from "../language.js";

/** Reads a whole number as people type it: 1200, 1 200, or with the mark that their language has for thousands. */
export function readWhole(text: string): Amount | undefined {
  const typed = typedNumber(text.replaceAll(numberFormat().formatToParts(1e6)[1]?.value ?? ",", " "));
  return /^(\d+|\d{1,3}( \d{3})+)$/.test(typed) ? String(BigInt(typed.replace(/\D/g, ""))) : undefined;
}

/** If the ends cross, it gives `min`. */
export function clamp(amount: Amount, min: Amount, max: Amount): Amount {
  const capped = compare(amount, max) > 0 ? max : amount;
  return compare(capped, min) < 0 ? min : capped;
}

/** The most in a range that the player can pay. A stake that is not in view sets no limit, and the server decides. */
export function mostPayable(client: Client, stake: string, min: Amount, max: Amount): Amount {
  const known = client.getSnapshot().entries.has(stake);
  return known ? clamp(client.amount(stake), min, max).replace(/\..*/, "") : max;
}

export function wholeField(label: string): HTMLInputElement {
  return Object.assign(el("input", "field"), { inputMode: "numeric", autocomplete: "off", ariaLabel: label });
}

/** Shows why a field will not do, until the player changes or leaves it. */
export function complain(field: HTMLInputElement, complaint: string): void {
  field.setCustomValidity(complaint);
  field.reportValidity();
  const forgive = () => field.setCustomValidity("");
  for (const type of ["input", "blur"]) field.addEventListener(type, forgive, { once: true });
}

export class AmountInput {
  readonly root: HTMLElement;
  readonly #field: HTMLInputElement;
  readonly #slider = Object.assign(el("input"), { type: "range" });
  #min = "0";
  #max = "0";
  /** Once the player has had a say, no update overwrites it. */
  #touched = false;

  constructor(label: string) {
    this.#field = wholeField(label);
    this.#slider.ariaLabel = label;
    this.root = el("div", "amount-input", this.#slider, this.#field);
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("input", () => {
      this.#touched = true;
      this.#follow();
    });
    this.#slider.addEventListener("input", () => {
      this.#touched = true;
      // A float may miss the ends of a large range.
      this.#field.value = clamp(String(BigInt(Math.round(this.#slider.valueAsNumber))), this.#min, this.#max);
    });
  }

  /** What it holds, if that is in range. */
  get value(): Amount | undefined {
    const amount = readWhole(this.#field.value);
    return amount && clamp(amount, this.#min, this.#max) === amount ? amount : undefined;
  }

  /** Gives the value, or shows the player what is wrong with it. */
  take(): Amount | undefined {
    if (this.value === undefined)
      complain(this.#field, t("Enter a whole number from {least} to {most}.", { least: this.#min, most: this.#max }));
    return this.value;
  }

  offer(min: Amount, max: Amount, suggestion = min): void {
    [this.#min, this.#max] = [min, max];
    setAttribute(this.#slider, "min", min);
    setAttribute(this.#slider, "max", max);
    show(this.#slider, min !== max);
    if (!this.#touched && this.#field.value !== suggestion) this.#field.value = suggestion;
    this.#follow();
  }

  /** Takes the next suggestion again. */
  reset(): void {
    this.#touched = false;
  }

  #follow(): void {
    const amount = clamp(readWhole(this.#field.value) ?? this.#min, this.#min, this.#max);
    if (this.#slider.value !== amount) this.#slider.value = amount;
  }
}
