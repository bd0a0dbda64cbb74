// How full the bag is.

import { type Bag, compare, ratio, type Snapshot } from "../../src/index.js";
import { decorative, el, setBar, setText, show } from "../dom.js";
import { t } from "../language.js";
import type { Words } from "../words.js";

function isFull(bag: Bag | undefined): boolean {
  return bag !== undefined && compare(bag.used, bag.size) >= 0;
}

/** It is hidden in a game whose bag has no limit. */
export function bagGauge(words: Words) {
  const figure = el("b");
  const bar = decorative(el("progress"));
  const root = el("p", "gauge", el("span", "", t("Bag")), " ", figure, bar);
  const draw = ({ bag }: Snapshot) => {
    show(root, bag);
    if (!bag) return;
    const counts = { used: words.exact(bag.used), size: words.exact(bag.size) };
    setText(figure, isFull(bag) ? t("{used} of {size}, full", counts) : t("{used} of {size} kinds", counts));
    setBar(bar, ratio(bag.used, bag.size));
    root.classList.toggle("full", isFull(bag));
  };
  return { root, draw };
}
