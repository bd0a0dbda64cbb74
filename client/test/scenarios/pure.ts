// The calls on `sdk` in a scenario, for the TypeScript SDK.

import { applyView } from "../../src/entries.js";
import { allowanceAt, amountAt, cooldownAt, counterAt, progressAt } from "../../src/estimate.js";
import * as sdk from "../../src/index.js";
import { Seating } from "../../src/seating.js";
import { NOBODY } from "../../src/store.js";

const calls = {
  ...sdk,
  formatDuration: (milliseconds: string | number) => sdk.formatDuration(Number(milliseconds)),
  ratio: (a: string, b: string) => (Number.isFinite(sdk.ratio(a, b)) ? sdk.ratio(a, b) : String(sdk.ratio(a, b))),
  fill: (text: string, numbers: string[]) =>
    sdk.fillText(text, (place) => ({ text: sdk.format(numbers[place]), count: Number(numbers[place]) })),
  /** What is known of an entry at a moment, after these views. */
  estimate(views, id: string, now: number) {
    const scene = views.reduce(applyView, NOBODY);
    const entry = scene.entries.get(id);
    return {
      amount: amountAt(scene, id, now),
      counter: counterAt(scene, id, now),
      progress: entry && progressAt(entry, now),
      cooldown: entry && cooldownAt(entry, now),
      allowance: entry?.about.perSecond && allowanceAt(entry, scene.game.tick, now),
      ids: scene.ids,
      log: scene.log,
      german: entry && sdk.translate(scene.translations, "de", entry.about.name),
    };
  },
  /** The codes of the tables at which the player sits, after these messages. */
  seated(messages) {
    const seating = new Seating();
    for (const message of messages) seating.take(message);
    return [...seating.tables.keys()];
  },
};

export function callPure(method: string, args: unknown[]): unknown {
  try {
    return calls[method](...args);
  } catch (error) {
    if (error instanceof RangeError) return { ok: false, code: "not_an_amount" };
    throw error;
  }
}
