// The cards that are only read. Each is a button that explains it.

import { compare, type Entry, ratio } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, type Child, decorative, el, setBar, setText } from "../dom.js";
import { formatDuration, t } from "../language.js";
import { pop } from "../motion.js";
import { allows } from "../places.js";
import { setProse } from "../prose.js";
import type { Card } from "../stage.js";
import { emblem, nameOf } from "../words.js";

function reading(page: Context, { id, about }: Entry, look: string, ...parts: Child[]): HTMLElement {
  const spaced = parts.flatMap((part) => [" ", part]);
  const face = el("button", look, el("span", "label", emblem(about), el("span", "name", nameOf(about))), ...spaced);
  page.tooltip.attach(face, id);
  return el("li", "", face);
}

export function resourceCounter(page: Context, first: Entry): Card {
  const { client, words } = page;
  const [balance, limit, pace] = [el("b", "balance"), el("span", "cap"), el("span", "rate")];
  const bar = decorative(el("progress"));
  const root = reading(page, first, "counter", el("span", "holding", balance, " ", limit), pace, bar);
  let last = { amount: first.amount, revision: client.getSnapshot().revision };
  return {
    root,
    moving: ({ rate }) => rate !== "0",
    draw({ id, rate, state: { cap } }) {
      const [amount, { revision }] = [client.counter(id), client.getSnapshot()];
      const full = cap !== undefined && compare(amount, cap) >= 0;
      const falling = rate.startsWith("-");
      if (revision !== last.revision && ratio(amount, last.amount) > 1.002) pop(balance, 1.08);
      last = { amount, revision };
      setText(balance, words.balance(amount, rate !== "0" && !full));
      setText(limit, cap === undefined ? "" : `/ ${words.balance(cap)}`);
      setText(pace, full && !falling ? t("full") : rate === "0" ? "" : words.perSecond(words.signed(rate)));
      setBar(bar, cap === undefined ? undefined : ratio(amount, cap));
      root.classList.toggle("full", full);
      root.classList.toggle("falling", falling);
    },
  };
}

/** A chip with one changing text. */
function chip(page: Context, first: Entry, text: (entry: Entry) => string): Card {
  const figure = el("b");
  return { root: reading(page, first, "chip", figure), draw: (entry) => setText(figure, text(entry)) };
}

/** How long until a scheduled buff starts, if it is to come. */
export function timeToStart({ client }: Context, { state: { startsAt } }: Entry): string {
  return startsAt ? formatDuration(Math.max(startsAt - client.now(), 0)) : "";
}

function timeLeft(page: Context, entry: Entry): string {
  const [timer, time] = [page.client.progress(entry.id), timeToStart(page, entry)];
  return timer ? formatDuration(timer.left) : time && t("in {time}", { time });
}

export function effectChip(page: Context, first: Entry): Card {
  return chip(page, first, (entry) => timeLeft(page, entry));
}

export function figureChip(page: Context, first: Entry): Card {
  return chip(page, first, ({ state }) => page.words.number(state.value ?? "0"));
}

export function machinePart(page: Context, first: Entry): Card {
  return chip(page, first, (entry) => {
    const { value } = entry.state;
    return value === undefined ? timeLeft(page, entry) : page.words.number(value);
  });
}

/** An achievement, or an upgrade with nothing left to buy. */
export function keepsake(page: Context, first: Entry): Card {
  const { id, about } = first;
  const level = el("b");
  const description = el("small", "name");
  const root = reading(page, first, "keepsake", level, description);
  if (allows(first, "sell")) {
    root.appendChild(button("minor", () => page.client.sell(id), t("Sell"))).ariaLabel = t("Sell one: {name}", {
      name: nameOf(about),
    });
  }
  return {
    root,
    draw(entry) {
      const { amount } = entry;
      setProse(description, page.words.description(entry));
      setText(level, compare(amount, 1) > 0 ? `×${page.words.number(amount)}` : "");
      root.classList.toggle("fresh", page.news.fresh.has(id));
    },
  };
}
