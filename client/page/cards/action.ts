// The main action, and the cards of all others.

import { allowanceAt } from "../../src/estimate.js";
import type { Entry } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, decorative, el, idOf, setAttribute, setText, show } from "../dom.js";
import { formatDuration, t } from "../language.js";
import { float, pop, shake } from "../motion.js";
import { allows } from "../places.js";
import { setProse } from "../prose.js";
import { confirmReset } from "../reset.js";
import type { Card } from "../stage.js";
import { startAction, stopAction } from "../stop.js";
import { emblem, iconOf, isolate, nameOf } from "../words.js";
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

/** The big button. It is mostly free and instant, but a game may give it to any action. */
export function mainAction(page: Context, first: Entry): Card {
  const { client, words } = page;
  const { id, about } = first;
  const icon = about.look?.picture ? emblem(about) : decorative(el("span", "emblem", iconOf(about)));
  const gain = el("button", "gain name");
  const wait = el("small", "wait");
  let shown = first;
  const press = (event: MouseEvent) => {
    if (orb.ariaDisabled === "true") return shake(orb);
    if (outrunsAllowance(page, id))
      return page.news.say("unfinished", nameOf(about), t("That is as fast as it goes."), first);
    const { price, gain, duration } = shown.state;
    startAction(page, first, () => client.act(id, 1, { maxPrice: promised(shown, price) }));
    if (!duration) float(words.lines("+", gain)[0]?.[1] ?? "", event);
    pop(icon, 0.8);
  };
  const orb = button("orb", press, icon, el("span", "name", nameOf(about)), decorative(wait));
  const stop = stopButton(page, first);
  const description = el("p", "description name");
  orb.setAttribute("aria-describedby", `${idOf(gain)} ${idOf(description)} ${idOf(wait)}`);
  page.tooltip.attach(gain, id);
  return {
    root: el("li", "", orb, el("div", "", gain, description, about.ops?.includes("toggle") ? stop : "")),
    draw(entry) {
      const { state } = entry;
      const price = words.inOrder(promised(entry, state.price));
      const paid = price.map(([of, amount]) => `−${words.price(amount)}\u00a0${isolate(words.name(of))}`);
      const timer = client.progress(id) ?? client.cooldown(id);
      shown = entry;
      setText(gain, [...words.flows("+", state.gain), ...paid].join(", "));
      setText(wait, timer ? formatDuration(timer.left) : "");
      setAttribute(orb, "aria-disabled", obstacle(client, entry, state.price) !== undefined);
      show(stop, state.on);
      setProse(description, words.description(entry));
    },
  };
}

function stopButton(page: Context, { id, about }: Entry): HTMLElement {
  const stop = button("minor", () => stopAction(page, id), t("Stop"));
  stop.ariaLabel = t("Stop: {name}", { name: nameOf(about) });
  return stop;
}

function verbOf({ about, state }: Entry): string {
  if (about.resets) return t("Reset…");
  return state.duration === undefined ? t("Go") : t("Start");
}

export function actionCard(page: Context, first: Entry): Card {
  const { client, words, news } = page;
  const { id, about } = first;
  const frame = new Frame(page, first);
  let figure = "";
  const offer = new Offer(page, frame, verbOf(first), ({ count, maxPrice }, event) => {
    if (about.resets) return confirmReset(page, first);
    startAction(page, first, () => client.act(id, count, { maxPrice }));
    if (count === "1") float(figure, event);
  });
  const stop = stopButton(page, first);
  frame.tools.prepend(stop);
  return {
    root: frame.root,
    moving: ({ state }) => state.on === true,
    draw(entry, onScreen) {
      const { gain, duration, on } = entry.state;
      const drawn = news.draws.get(id);
      const chance = drawn ? t("Last drawn: {prize}", { prize: drawn }) : t("Left to chance");
      const gains = [...words.flows("+", gain), ...(about.random ? [chance] : [])].join(", ");
      const time = formatDuration(duration ?? 0);
      const takes = duration && (about.repeats ? t("every {time}", { time }) : t("takes {time}", { time }));
      figure = duration ? "" : (words.lines("+", gain)[0]?.[1] ?? "");
      setText(frame.facts, [gains, takes].filter(Boolean).join(" · "));
      show(stop, on && allows(entry, "toggle"));
      frame.draw(entry);
      offer.draw(entry, onScreen);
    },
  };
}
