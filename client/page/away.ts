// The summary of an absence.

import { type Away, type Balance, formatDuration, type Stop, subtract } from "../src/index.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { type Line, percent, type Words } from "./words.js";

/** A reload or a dropped connection is not worth a dialog. */
const SHORTEST = 60_000;

/** The causes in the order in which they are told, with their words. */
const CAUSES = new Map([
  ["made", "made"],
  ["drawn", "drawn"],
  ["rewarded", "in rewards"],
  ["bought", "bought"],
  ["granted", "given to you"],
  ["used", "used"],
  ["spent", "spent"],
  ["table", "at tables"],
  ["set", "set by an action"],
  ["reset", "in resets"],
  ["updated", "in an update"],
  ["restored", "in a restore"],
]);

/** Opens the summary of each absence once. It does not wait for a frame, since a later absence may take its place before that. */
export function tellOfAbsences({ client, words }: Context): void {
  let told: Away | undefined;
  client.subscribe(() => {
    const { away, status, game } = client.getSnapshot();
    if (!away || away === told || status !== "online") return;
    told = away;
    const news = sections(words, away);
    if (away.for < SHORTEST || news.length === 0) return;
    const differs = Math.abs(away.for - away.credited) > Math.max(1000, game?.tick ?? 0);
    const [length, credited] = [away.for, away.credited].map((time) => formatDuration(time - (time % 1000)));
    const summary = `You were gone for ${length}${differs ? `, which counted as ${credited}` : ""}.`;
    openDialog("While you were away", "Continue", [el("p", "", summary), ...news]);
  });
}

function sections(words: Words, away: Away): HTMLElement[] {
  const plain = (ids: readonly string[] = []) => ids.map((id): Line => [id, ""]);
  const isNews = ({ causes }: Balance) => Object.keys(causes).join() !== "bought";
  const balances = words.inOrder(away.balances).filter(([, balance]) => isNews(balance));
  return [
    ...words.tally(
      "Changes",
      "",
      balances.map(([id, balance]) => balanceLine(words, id, balance)),
    ),
    ...words.tally("Held up", "", away.stopped?.map((stop) => stopLine(words, stop)) ?? []),
    ...words.tally("Bought for you", "", words.lines("×", away.bought)),
    ...words.tally("Completed", "", words.lines("×", away.completed)),
    ...words.tally("Began", "", words.lines("×", away.started)),
    ...words.tally("Ended", "", plain(away.ended)),
    ...words.tally("Achievements", "", plain(away.won)),
  ];
}

function balanceLine(words: Words, id: string, { from, to, causes, spilled }: Balance): Line {
  const parts = [...CAUSES].flatMap(([cause, text]) => {
    const by = causes[cause];
    return by ? [`${words.signed(by)} ${text}`] : [];
  });
  if (spilled) parts.push(`no room for ${words.number(spilled)} more`);
  const change = subtract(to, from);
  return [id, change === "0" ? "no change" : words.signed(change), parts.join(", ")];
}

function stopLine(words: Words, { id, why, of, pace }: Stop): Line {
  return [id, pace ? `at ${percent(pace)}` : "stopped", words.hindrance(why, of)];
}
