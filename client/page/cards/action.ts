// The main action, and the cards of all others.

import { allowanceAt } from "../../src/estimate.js";
import type { Entry } from "../../src/index.js";
import { foeText, isFight } from "../adventure/foe.js";
import { queueButton } from "../adventure/queue.js";
import { onceText } from "../adventure/terms.js";
import type { Context } from "../context.js";
import { button, decorative, el, idOf, setAttribute, setText, show } from "../dom.js";
import { formatDuration, t } from "../language.js";
import { float, pop } from "../motion.js";
import { allows, asksFirst } from "../places.js";
import { control } from "../presses.js";
import { setProse } from "../prose.js";
import { confirmReset } from "../reset.js";
import type { Card } from "../stage.js";
import { startAction, stopAction } from "../stop.js";
import { emblem, iconOf, nameOf, type Words } from "../words.js";
import { Frame } from "./frame.js";
import { Offer, obstacle, promised } from "./offer.js";

/** A press that would wait over a second for its allowance only holds up what comes next. Offline, all are kept. */
function outrunsAllowance({ client }: Context, id: string): boolean {
  const { status, game, entries } = client.getSnapshot();
  const entry = entries.get(id);
  if (status !== "online" || !game || !entry?.about.perSecond) return false;
  const waiting = client.waiting(id).reduce((sum, { times }) => sum + times, 0);
  return waiting > allowanceAt(entry, game.tick, client.now()) + Number(entry.about.perSecond);
}

/** The first amount that a press is sure to gain. That of a range comes with the answer. */
function sureFigure(words: Words, { state }: Entry): string {
  return words.lines("+", state.gain).find(([id]) => !Object.hasOwn(state.gainUpTo ?? {}, id))?.[1] ?? "";
}

/** The big button. It is mostly free and instant, but a game may give it to any action. */
export function mainAction(page: Context, first: Entry): Card {
  const { client, words } = page;
  const { id, about } = first;
  const icon = about.look?.picture ? emblem(about) : decorative(el("span", "emblem", iconOf(about)));
  const gain = el("button", "gain name");
  const wait = el("small", "wait");
  let shown = first;
  const press = (event: MouseEvent) => {
    if (outrunsAllowance(page, id))
      return page.news.say("unfinished", nameOf(about), t("That is as fast as it goes."), first);
    if (asksFirst(first)) return confirmReset(page, first);
    const { price, duration } = shown.state;
    startAction(page, first, () => client.act(id, 1, { maxPrice: promised(shown, price) }));
    if (!duration) float(sureFigure(words, shown), event);
    pop(icon, 0.8);
  };
  const orb = control("orb", press, icon, el("span", "name", nameOf(about)), decorative(wait));
  const stop = stopButton(page, first);
  const description = el("p", "description name");
  orb.setAttribute("aria-describedby", `${idOf(gain)} ${idOf(description)} ${idOf(wait)}`);
  page.tooltip.attach(gain, id);
  return {
    root: el("li", "", orb, el("div", "", gain, description, about.ops?.includes("toggle") ? stop : "")),
    draw(entry) {
      const { state } = entry;
      const price = words.inOrder(promised(entry, state.price));
      const paid = price.map(([of, amount]) => words.counted(`−${words.price(amount)}`, of));
      const timer = client.progress(id) ?? client.cooldown(id);
      shown = entry;
      setText(gain, [...words.yields(state), ...paid].join(", "));
      setText(wait, timer ? formatDuration(timer.left) : "");
      setAttribute(orb, "aria-disabled", obstacle(client, entry, state.price) !== undefined);
      show(stop, state.on);
      setProse(description, words.description(entry));
    },
  };
}

function stopButton(page: Context, entry: Entry): HTMLElement {
  const name = nameOf(entry.about);
  const stop = button("minor", () => stopAction(page, entry.id), isFight(entry) ? t("Flee") : t("Stop"));
  stop.ariaLabel = isFight(entry) ? t("Flee: {name}", { name }) : t("Stop: {name}", { name });
  return stop;
}

function verbOf(entry: Entry): string {
  const { about, state } = entry;
  if (asksFirst(entry)) return t("Reset…");
  if (about.form === "foe") return t("Fight");
  if (about.form === "dungeon") return t("Enter");
  return state.duration === undefined ? t("Go") : t("Start");
}

export function actionCard(page: Context, first: Entry): Card {
  const { client, words, news } = page;
  const { id, about } = first;
  const frame = new Frame(page, first);
  let figure = "";
  const offer = new Offer(page, frame, verbOf(first), ({ count, maxPrice }, event) => {
    if (asksFirst(first)) return confirmReset(page, first);
    startAction(page, first, () => client.act(id, count, { maxPrice }));
    if (count === "1") float(figure, event);
  });
  const stop = stopButton(page, first);
  const foe = el("p", "description");
  frame.tools.prepend(stop, allows(first, "queue") ? queueButton(page, first) : "");
  frame.facts.before(foe);
  return {
    root: frame.root,
    moving: ({ state }) => state.on === true,
    draw(entry, onScreen) {
      const { duration, on } = entry.state;
      const drawn = news.draws.get(id);
      const sure = words.yields(entry.state);
      const undrawn = sure.length > 0 ? t("maybe more") : t("Left to chance");
      const chance = drawn ? t("Last drawn: {prize}", { prize: drawn }) : undrawn;
      const gains = [...sure, ...(about.random || drawn ? [chance] : [])].join(", ");
      const time = formatDuration(duration ?? 0);
      const takes = duration && (about.repeats ? t("every {time}", { time }) : t("takes {time}", { time }));
      figure = duration || isFight(entry) ? "" : sureFigure(words, entry);
      setText(frame.facts, [gains, takes, onceText(entry)].filter(Boolean).join(" · "));
      setText(foe, isFight(entry) ? foeText(page, entry, onScreen) : "");
      show(stop, on && allows(entry, "toggle"));
      frame.draw(entry);
      offer.draw(entry, onScreen);
    },
  };
}
