// An item's card, with all that can be done to it.

import { compare, type Entry, subtract } from "../../src/index.js";
import { Frame } from "../cards/frame.js";
import { obstacle, promised } from "../cards/offer.js";
import type { Context } from "../context.js";
import { el, form, glyph, setAttribute, setText, show } from "../dom.js";
import { named, t } from "../language.js";
import { pop } from "../motion.js";
import { allows, asksFirst } from "../places.js";
import { control } from "../presses.js";
import { setProse } from "../prose.js";
import { confirmReset } from "../reset.js";
import type { Card } from "../stage.js";
import { nameOf } from "../words.js";
import { countField } from "./count.js";
import { effectsText, hindranceText, needsText, onceText, priceText } from "./terms.js";

type Part = (page: Context, first: Entry, frame: Frame) => (entry: Entry) => void;

function label(target: HTMLElement, verb: string, { about }: Entry, disabled: boolean): void {
  setText(target, verb);
  setAttribute(target, "aria-label", `${verb}: ${nameOf(about)}`);
  setAttribute(target, "aria-disabled", disabled);
}

const wearing: Part = (page, { id }, frame) => {
  const { client, details, words } = page;
  let worn = false;
  const wear = control("deed", () => client.toggle(id, !worn));
  const needs = el("p", "facts needs");
  frame.body.append(needs);
  frame.lead.append(wear);
  return (entry) => {
    const { state, amount } = entry;
    worn = state.on === true;
    details.want(entry, false);
    setText(frame.facts, effectsText(words, details.of(id)?.effects));
    setText(needs, worn ? "" : needsText(page, entry));
    label(wear, worn ? t("Take off") : t("Equip"), entry, !worn && (state.locked || amount === "0"));
    wear.classList.toggle("undo", worn);
    frame.root.classList.toggle("worn", worn);
    frame.root.classList.toggle("locked", !worn && state.locked === true);
  };
};

const using: Part = (page, { id, about }, frame) => {
  const { client, words } = page;
  const current = () => client.getSnapshot().entries.get(about.use ?? "");
  const use = control("deed", () => {
    const entry = current();
    if (entry && asksFirst(entry)) return confirmReset(page, entry);
    if (entry) void client.act(id, 1, { maxPrice: promised(entry, entry.state.price) });
    pop(frame.emblem);
  });
  const [description, gains, notes] = [el("p", "description name"), el("p", "facts"), el("p", "facts needs")];
  const info = el("button", "tool", glyph("M5 5h14v14H5zM9 9v.01M15 9v.01M12 12v.01M9 15v.01M15 15v.01"));
  info.ariaLabel = t("Odds: {name}", { name: nameOf(about) });
  page.tooltip.attach(info, about.use ?? "");
  frame.body.append(description, gains, notes);
  frame.lead.append(use);
  frame.tools.prepend(info);
  return (item) => {
    const entry = current();
    if (!entry) return;
    const why = obstacle(client, entry, entry.state.price);
    const { charges } = item.state;
    const left = charges && t("{count} [use|uses] left in the open one", { count: Number(charges) });
    const each = about.charges && t("{count} [use|uses] each", { count: Number(about.charges) });
    const parts = [priceText(words, entry), left ?? each, onceText(entry), hindranceText(page, entry, why)];
    setProse(description, words.description(entry));
    setText(gains, words.yields(entry.state).join(", "));
    setText(notes, parts.filter(Boolean).join(" · "));
    label(use, t("Use"), item, why !== undefined);
    show(info, entry.about.random);
  };
};

const selling: Part = ({ client, words }, { id, about }, frame) => {
  let spare = "0";
  const count = countField(t("How many to sell: {name}", { name: nameOf(about) }));
  const some = el("button", "minor");
  const all = control("minor", () => client.sell(id, spare));
  const price = el("p", "price");
  const sell = () => {
    const wanted = count.read();
    if (wanted) void client.sell(id, wanted);
  };
  const controls = el("div", "", count.root, some, all);
  frame.root.append(form("sale", sell, price, controls));
  return (entry) => {
    const { sells, kept } = entry.state;
    spare = subtract(entry.amount, kept ? 1 : 0);
    const each = t("Sells for {price}", { price: words.flows("", sells).join(", ") || t("nothing") });
    setText(price, kept ? `${each} · ${t("One is kept for wearing")}` : each);
    label(some, t("Sell"), entry, false);
    label(all, t("Sell all {count}", { count: words.exact(spare) }), entry, false);
    show(controls, spare !== "0");
    show(all, compare(spare, 1) > 0);
  };
};

function cardWith(page: Context, first: Entry, parts: readonly Part[]): Card {
  const frame = new Frame(page, first);
  const slot = page.client.getSnapshot().game?.slots?.find(({ id }) => id === first.about.slot);
  if (slot && parts.length > 1) frame.count.after(" ", el("small", "note name", named(slot.name)));
  frame.root.classList.add("item");
  const draws = parts.map((part) => part(page, first, frame));
  return {
    root: frame.root,
    draw(entry) {
      const { cap } = entry.state;
      frame.draw(entry);
      setText(frame.count, page.words.exact(entry.amount) + (cap ? ` / ${page.words.exact(cap)}` : ""));
      for (const draw of draws) draw(entry);
    },
  };
}

export function itemCard(page: Context, first: Entry): Card {
  const parts = { toggle: wearing, act: using, sell: selling };
  return cardWith(
    page,
    first,
    Object.entries(parts).flatMap(([op, part]) => (allows(first, op) ? [part] : [])),
  );
}

/** The card of the equipment screen, where nothing can be sold by a slip. */
export function gearCard(page: Context, first: Entry): Card {
  return cardWith(page, first, [wearing]);
}
