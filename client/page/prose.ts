// Descriptions with *emphasis* and **strong words**. All else in them stays text.

import { type Child, el } from "./dom.js";

/** A star within a word or a sum, or beside a space, is only a star. */
const EMPHASIS = /(?<![A-Za-z0-9*])(\*\*?)(?!\s)([^*]+)(?<!\s)\1(?![A-Za-z0-9*])/;

export function prose(text: string): Child[] {
  const parts = text.split(EMPHASIS);
  return parts.flatMap((part, i): Child[] => {
    if (i % 3 === 2) return [el(parts[i - 1] === "*" ? "em" : "strong", "", part)];
    return i % 3 === 0 && part ? [part] : [];
  });
}

const written = new WeakMap<Element, string>();

/** As setText, for a description. */
export function setProse(element: Element, text: string): void {
  if (written.get(element) !== text) element.replaceChildren(...prose(text));
  written.set(element, text);
}
