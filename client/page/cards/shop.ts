// Producers and upgrades.

import type { Entry } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, setAttribute, setText, show } from "../dom.js";
import { t } from "../language.js";
import { allows } from "../places.js";
import type { Card } from "../stage.js";
import { nameOf } from "../words.js";
import { Frame, switchFor } from "./frame.js";
import { Offer } from "./offer.js";

function shopFrame(page: Context, first: Entry) {
  const { client, words } = page;
  const { id, about } = first;
  const frame = new Frame(page, first);
  const offer = new Offer(page, frame, t("Buy"), ({ count, maxPrice }) => client.buy(id, count, { maxPrice }));
  const sell = button("minor", () => client.sell(id), t("Sell"));
  setAttribute(sell, "aria-label", t("Sell one: {name}", { name: nameOf(about) }));
  frame.tools.prepend(sell);
  const draw = (entry: Entry, onScreen: boolean) => {
    const { max, bought = "0" } = entry.state;
    const amount = client.counter(id);
    const limit = max === undefined || bought !== amount ? "" : ` / ${words.number(max)}`;
    setText(frame.count, amount === "0" ? "" : words.balance(amount, entry.rate !== "0") + limit);
    show(sell, allows(entry, "sell") && amount !== "0");
    frame.draw(entry);
    offer.draw(entry, onScreen);
  };
  return { frame, draw };
}

export function upgradeCard(page: Context, first: Entry): Card {
  const { frame, draw } = shopFrame(page, first);
  return { root: frame.root, draw };
}

export function producerCard(page: Context, first: Entry): Card {
  const { words, preferences } = page;
  const { frame, draw } = shopFrame(page, first);
  const power = switchFor(page, first);
  frame.tools.prepend(power.root);
  return {
    root: frame.root,
    draw(entry, onScreen) {
      const { produces, consumes, on } = entry.state;
      const flows = [...words.flows("+", produces), ...words.flows("−", consumes)].map((flow) => words.perSecond(flow));
      setText(frame.facts, flows.length > 0 ? t("{flows} each", { flows: flows.join(", ") }) : "");
      // Few would switch off what costs nothing to run.
      const useful = !on || (entry.amount !== "0" && (consumes || preferences.get("switches") === "all"));
      show(power.root, allows(entry, "toggle") && (useful || document.activeElement === power.root));
      frame.root.classList.toggle("off", !on);
      power.draw(entry);
      draw(entry, onScreen);
    },
  };
}
