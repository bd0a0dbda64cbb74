// A field for a whole number from 1.

import { el } from "../dom.js";
import { t, typedNumber } from "../language.js";

export function countField(label: string) {
  const root = Object.assign(el("input", "field"), {
    value: "1",
    inputMode: "numeric",
    pattern: String.raw`0*[1-9]\d{0,14}`,
    required: true,
    title: t("A whole number, from 1"),
    ariaLabel: label,
  });
  root.addEventListener("focus", () => root.select());
  /** Gives the count, or else says what is wrong with it. */
  const read = (): string | undefined => {
    root.value = typedNumber(root.value);
    return root.reportValidity() ? root.value : undefined;
  };
  return { root, read };
}
