// The main action, and the cards of all others.

import { allowanceAt } from "../../src/estimate.js";
import { type Entry, formatDuration } from "../../src/index.js";
import type { Context } from "../context.js";
import { button, decorative, el, idOf, setAttribute, setText, show } from "../dom.js";
import { float, pop } from "../motion.js";
import { allows } from "../places.js";
import { confirmReset } from "../reset.js";
import type { Card } from "../stage.js";
import { startAction, stopAction } from "../stop.js";
import { iconOf } from "../words.js";
import { Frame } from "./frame.js";
import { Offer } from "./offer.js";

/** A press that would wait over a second for its allowance only holds up what comes next. Offline, all are kept. */
function outrunsAllowance({ client }: Context, id: string): boolean {
  const { status, game, entries } = client.getSnapshot();
  const entry = entries.get(id);
  if (status !== "online" || !game || !entry?.about.perSecond) return false;
  const waiting = client.waiting(id).reduce((sum, { times }) => sum + times, 0);
  return waiting > allowanceAt(entry, game.tick, client.now()) + Number(entry.about.perSecond);
}

export function mainAction(page: Context, first: Entry): Card {
  const { id, about } = first;
  const icon = decorative(el("span", "emblem", iconOf(about)));
  const gain = el("button", "gain name");
  let figure = "";
  const press = (event: MouseEvent) => {
    if (outrunsAllowance(page, id))
      return page.news.say("unfinished", about.name, "That is as fast as it goes.", first);
    void page.client.act(id, 1, { maxPrice: {} });
    float(figure, event);
    pop(icon, 0.8);
  };
  const orb = button("orb", press, icon, el("span", "name", about.name));
  const description = el("p", "description name", about.description ?? "");
  orb.setAttribute("aria-describedby", `${idOf(gain)} ${idOf(description)}`);
  page.tooltip.attach(gain, id);
  return {
    root: el("li", "", orb, el("div", "", gain, description)),
    draw({ state }) {
      figure = page.words.lines("+", state.gain)[0]?.[1] ?? "";
      setText(gain, page.words.flows("+", state.gain).join(", "));
    },
  };
}

function verbOf({ about, state }: Entry): string {
  if (about.resets) return "Reset…";
  return state.duration === undefined ? "Go" : "Start";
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
  const stop = button("minor", () => stopAction(page, id), "Stop");
  setAttribute(stop, "aria-label", `Stop: ${about.name}`);
  frame.tools.prepend(stop);
  return {
    root: frame.root,
    moving: ({ state }) => state.on === true,
    draw(entry, onScreen) {
      const { gain, duration, on } = entry.state;
      const drawn = news.draws.get(id);
      const chance = drawn ? `Last drawn: ${drawn}` : "Left to chance";
      const gains = [...words.flows("+", gain), ...(about.random ? [chance] : [])].join(", ");
      const takes = duration && `${about.repeats ? "every" : "takes"} ${formatDuration(duration)}`;
      figure = duration ? "" : (words.lines("+", gain)[0]?.[1] ?? "");
      setText(frame.facts, [gains, takes].filter(Boolean).join(" · "));
      show(stop, on && allows(entry, "toggle"));
      frame.draw(entry);
      offer.draw(entry, onScreen);
    },
  };
}
