// Ending a running action, of which neither the cost nor the progress comes back.

import { type Entry, formatDuration } from "../src/index.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { isolate } from "./words.js";

/** Less progress than this, in something free, is not worth a question. */
const WORTH_ASKING = 60_000;

/** Runs `end` at once if the running action holds nothing of worth, and otherwise after a yes. */
function confirmEnd({ client }: Context, { id, about, state }: Entry, verb: string, end: () => unknown): void {
  const { done = 0, left = state.duration ?? 0 } = client.progress(id) ?? {};
  const spent = done * (state.duration ?? left);
  if (!state.price && spent < WORTH_ASKING) return void end();
  const lost = `${state.price ? "what you paid for it, and " : ""}${formatDuration(spent)} of progress`;
  const agree = () => {
    dialog.close();
    end();
  };
  const warning = el("p", "", `You lose ${lost}. It has ${formatDuration(left)} to go.`);
  const dialog = openDialog(`Stop ${isolate(about.name)}?`, "Let it run", [warning], button("primary", agree, verb));
}

export function stopAction(page: Context, id: string): void {
  const entry = page.client.getSnapshot().entries.get(id);
  if (entry) confirmEnd(page, entry, "Stop it", () => page.client.toggle(id, false));
}

/** Starting an action ends the one that runs in its group, or that will once the server hears of it. */
export function startAction(page: Context, { id, about: { group } }: Entry, start: () => unknown): void {
  const entries = group ? [...page.client.getSnapshot().entries.values()] : [];
  const busy = (entry: Entry) => entry.state.on || page.client.waiting(entry.id).at(-1)?.command.op === "act";
  const rival = entries.find((entry) => entry.about.group === group && entry.id !== id && busy(entry));
  if (rival) confirmEnd(page, rival, "Stop it, and start this", start);
  else start();
}
