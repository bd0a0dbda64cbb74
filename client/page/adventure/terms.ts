// What an action asks and brings, in words.

import type { Cause, Effect, Entry } from "../../src/index.js";
import type { Obstacle } from "../cards/offer.js";
import type { Context } from "../context.js";
import { isolate } from "../dom.js";
import { formatDuration, mark, t } from "../language.js";
import type { Words } from "../words.js";

const ONCE = new Map([
  ["day", mark("once a day")],
  ["week", mark("once a week")],
  ["month", mark("once a month")],
]);

export function onceText({ about }: Entry): string {
  const text = ONCE.get(about.once ?? "");
  return text ? t(text) : "";
}

/** Such as "Costs 5 Gold". An item's use does not list the item itself, unless it takes several. */
export function priceText(words: Words, { about, state }: Entry): string {
  const isPlain = ([id, amount]: [string, string]) => amount === "0" || (id === about.parent && amount === "1");
  const parts = words.inOrder(state.price).filter((part) => !isPlain(part));
  const price = parts.map(([id, amount]) => words.counted(words.price(amount), id)).join(", ");
  return price && t("Costs {price}", { price });
}

/** What keeps a use or an answer from the player, where its price does not say so. */
export function hindranceText(page: Context, entry: Entry, why: Obstacle | undefined): string {
  const timer = page.client.cooldown(entry.id);
  if (why === "cooling" && timer) return t("Ready in {time}", { time: formatDuration(timer.left) });
  if (why === "packed") return t("Bag full");
  return why === "locked" ? needsText(page, entry) : "";
}

export function needsText({ details, reasons }: Context, entry: Entry): string {
  if (!entry.state.locked) return "";
  details.want(entry, false);
  const needs = details.of(entry.id)?.needs;
  return needs ? t("Needs {needs}", { needs: reasons.needs(needs) }) : t("Locked");
}

const ASPECTS = new Map([
  ["cost", mark("price of {name}")],
  ["consumes", mark("upkeep of {name}")],
  ["cap", mark("room for {name}")],
  ["duration", mark("time for {name}")],
]);

const MOST_TARGETS = 3;

/** Such as "+3 Might, ×0.9 time for Chop". Effects that do the same to many entries are told together. */
export function effectsText(words: Words, effects: readonly Effect[] = []): string {
  const shown = effects.filter(({ on }) => on);
  const alike = Map.groupBy(shown, ({ field, add, mul, pow }) => [field, add, mul, pow].join());
  const texts = [...alike.values()].map((group) => {
    const { field = "", add, mul, pow } = group[0] ?? {};
    const listed = group.length > MOST_TARGETS ? group.slice(0, MOST_TARGETS - 1) : group;
    const names = listed.map(({ on = "" }) => isolate(words.name(on))).join(", ");
    const name =
      listed === group ? names : t("{names} and {count} more", { names, count: group.length - listed.length });
    const changes = [add && words.signed(add), mul && `×${words.number(mul)}`, pow && `^${words.number(pow)}`];
    return `${changes.filter(Boolean).join(" ")}\u00a0${t(ASPECTS.get(field) ?? "{name}", { name })}`;
  });
  return texts.join(" · ");
}

const CAUSES = new Map([
  ["completion", mark("after {name}")],
  ["start", mark("when {name} begins")],
  ["end", mark("when {name} ends")],
  ["day", mark("each new day")],
  ["week", mark("each new week")],
  ["month", mark("each new month")],
]);

/** What a reaction follows, such as "Acts after Chop, each new day". */
export function causesText(words: Words, causes: readonly Cause[] | undefined): string {
  const parts = causes?.map(({ event, id }) =>
    t(CAUSES.get(event) ?? event, { name: id ? isolate(words.name(id)) : t("something") }),
  );
  return parts ? t("Acts {causes}", { causes: parts.join(", ") }) : "";
}
