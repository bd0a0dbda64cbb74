// The small tile of a grid or a tree, and the card of what is only held.

import type { Entry } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, el, setAttribute, setText } from "../dom.js";
import { formatDuration, t } from "../language.js";
import { allows, placeOf } from "../places.js";
import type { Card } from "../stage.js";
import { emblem, nameOf } from "../words.js";
import { Frame } from "./frame.js";
import { obstacle } from "./offer.js";
import { timeToStart } from "./reading.js";

/** The one number that says most of an entry, if it has one. */
function figureOf(page: Context, entry: Entry): string {
  const { client, words } = page;
  const { id, about, state, rate } = entry;
  if (state.startsAt) return t("in {time}", { time: timeToStart(page, entry) });
  const timer = client.progress(id) ?? client.cooldown(id);
  if (timer) return formatDuration(timer.left);
  if (state.value !== undefined && !about.form) return words.number(state.value);
  const amount = client.counter(id);
  if (state.max === "1" || (amount === "0" && about.kind !== "resource")) return "";
  const limit = state.cap ?? (about.kind === "upgrade" ? state.max : undefined);
  return words.balance(amount, rate !== "0") + (limit === undefined ? "" : `/${words.balance(limit)}`);
}

/** Which tile of a section is chosen. */
export interface Choice {
  has(id: string): boolean;
  make(id: string): void;
}

export function tile(page: Context, { id, about }: Entry, choice: Choice): Card {
  const count = el("b", "count");
  const choose = () => {
    choice.make(id);
    page.news.fresh.delete(id);
  };
  const face = button("tile", choose, emblem(about), el("span", "name", nameOf(about)), " ", count);
  face.title = nameOf(about);
  return {
    root: el("li", "", face),
    draw(entry) {
      const { state } = entry;
      const place = placeOf(entry);
      const offered = allows(entry, "buy") || (allows(entry, "act") && place !== "items");
      const looks = {
        ready: offered && !obstacle(page.client, entry, state.price),
        locked: state.locked === true || place === "goals",
        done: place === "owned" || place === "won" || (place === "items" && state.on === true),
        running: about.kind === "action" && state.on === true,
        fresh: page.news.fresh.has(id),
      };
      for (const [look, on] of Object.entries(looks)) face.classList.toggle(look, on);
      setAttribute(face, "aria-pressed", choice.has(id));
      setText(count, figureOf(page, entry));
    },
  };
}

function timing(page: Context, entry: Entry): string {
  if (entry.state.startsAt) return t("Starts in {time}", { time: timeToStart(page, entry) });
  const timer = page.client.progress(entry.id);
  return timer ? t("Ends in {time}", { time: formatDuration(timer.left) }) : "";
}

/** A resource, a value, or a buff that is active or to come, in a section. */
export function holdingCard(page: Context, first: Entry): Card {
  const frame = new Frame(page, first);
  return {
    root: frame.root,
    draw(entry) {
      const pace = entry.rate === "0" ? "" : page.words.perSecond(page.words.signed(entry.rate));
      const isBuff = entry.about.kind === "buff";
      setText(frame.count, isBuff ? "" : figureOf(page, entry));
      setText(frame.facts, isBuff ? timing(page, entry) : pace);
      frame.draw(entry);
    },
  };
}
