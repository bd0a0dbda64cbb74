// Ending a running action, of which neither the cost nor the progress comes back.

import type { Entry } from "../src/index.js";
import type { Context } from "./context.js";
import { warn } from "./dialog.js";
import { isolate } from "./dom.js";
import { formatDuration, t } from "./language.js";
import { nameOf } from "./words.js";

/** Less progress than this, in something free, is not worth a question. */
const WORTH_ASKING = 60_000;

/** Runs `end` at once if the running action holds nothing of worth, and otherwise after a yes. */
export function confirmEnd({ client }: Context, { id, about, state }: Entry, verb: string, end: () => unknown): void {
  const { done = 0, left = state.duration ?? 0 } = client.progress(id) ?? {};
  const spent = done * (state.duration ?? left);
  if (!state.price && spent < WORTH_ASKING) return void end();
  const times = { spent: formatDuration(spent), left: formatDuration(left) };
  const lost = !state.duration
    ? t("You lose what you paid for it.")
    : state.price
      ? t("You lose what you paid for it, and {spent} of progress. It has {left} to go.", times)
      : t("You lose {spent} of progress. It has {left} to go.", times);
  warn({ title: t("Stop {name}?", { name: isolate(nameOf(about)) }), text: lost, yes: verb, no: t("Let it run") }, end);
}

export function stopAction(page: Context, id: string): void {
  const entry = page.client.getSnapshot().entries.get(id);
  if (entry) confirmEnd(page, entry, t("Stop it"), () => page.client.toggle(id, false));
}

/** Starting an action ends the one that runs in its group, or that will once the server hears of it. */
export function startAction(page: Context, { id, about: { group } }: Entry, start: () => unknown): void {
  const entries = group ? [...page.client.getSnapshot().entries.values()] : [];
  const busy = (entry: Entry) => entry.state.on || page.client.waiting(entry.id).at(-1)?.command.op === "act";
  const rival = entries.find((entry) => entry.about.group === group && entry.id !== id && busy(entry));
  if (rival) confirmEnd(page, rival, t("Stop it, and start this"), start);
  else start();
}
