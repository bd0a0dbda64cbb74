// The summary of an absence.

import { type Away, type Balance, compare, type Snapshot, type Stop, subtract } from "../src/index.js";
import { lineElement } from "./adventure/story.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { formatDuration, learn, mark, t } from "./language.js";
import { followClient } from "./lifetime.js";
import { type Line, percent, type Words } from "./words.js";

/** A reload or a dropped connection is not worth a dialog. */
const SHORTEST = 60_000;

/** The causes in the order in which they are told, with their words. */
const CAUSES = new Map([
  ["made", mark("{amount} made")],
  ["drawn", mark("{amount} drawn")],
  ["rewarded", mark("{amount} in rewards")],
  ["bought", mark("{amount} bought")],
  ["granted", mark("{amount} given to you")],
  ["used", mark("{amount} used")],
  ["spent", mark("{amount} spent")],
  ["table", mark("{amount} at tables")],
  ["set", mark("{amount} set by an action")],
  ["reset", mark("{amount} in resets")],
  ["updated", mark("{amount} in an update")],
  ["restored", mark("{amount} in a restore")],
]);

let told: Away | undefined;

/** Opens the summary of each absence once. It does not wait for a frame, since a later absence may take its place before that. */
export function tellOfAbsences({ client, words }: Context): void {
  followClient(client, ({ away, status, game, log }) => {
    if (!away || away === told || status !== "online") return;
    told = away;
    learn(away.translations);
    const news = [...fights(words, away), ...sections(words, away), ...story(words, away, log)];
    if (away.for < SHORTEST || news.length === 0) return;
    const differs = Math.abs(away.for - away.credited) > Math.max(1000, game?.tick ?? 0);
    const [time = "", credited = ""] = [away.for, away.credited].map((length) =>
      formatDuration(length - (length % 1000)),
    );
    const summary = differs
      ? t("You were gone for {time}, which counted as {credited}.", { time, credited })
      : t("You were gone for {time}.", { time });
    openDialog(t("While you were away"), t("Continue"), [el("p", "", summary), ...news]);
  });
}

function fights(words: Words, { beaten, defeats }: Away): HTMLElement[] {
  const lost = defeats ? [el("p", "defeats", t("You lost {count} [fight|fights].", { count: Number(defeats) }))] : [];
  return [...lost, ...words.tally(t("Beaten"), "", words.lines("×", beaten))];
}

function story(words: Words, { firstLine }: Away, log: Snapshot["log"]): HTMLElement[] {
  const lines = firstLine ? log.filter(({ turn }) => compare(turn, firstLine) >= 0) : [];
  const told = el("div", "told", ...lines.map((line) => lineElement(words, line)));
  return lines.length > 0 ? [el("h3", "", t("Story")), told] : [];
}

function sections(words: Words, away: Away): HTMLElement[] {
  const plain = (ids: readonly string[] = []) => ids.map((id): Line => [id, ""]);
  const isNews = ({ causes }: Balance) => Object.keys(causes).join() !== "bought";
  const balances = words.inOrder(away.balances).filter(([, balance]) => isNews(balance));
  const others = balances.filter(([, { item }]) => !item);
  const items = balances.filter(([, { item, causes }]) => item && Object.keys(causes).length > 0);
  const lost = balances.flatMap(([id, { item, spilled }]): Line[] =>
    item && spilled ? [[id, words.exact(spilled)]] : [],
  );
  return [
    ...words.tally(
      t("Changes"),
      "",
      others.map(([id, balance]) => balanceLine(words, id, balance)),
    ),
    ...words.tally(
      t("Items"),
      "",
      items.map(([id, balance]) => itemLine(words, id, balance)),
    ),
    ...words.tally(t("Lost for lack of room"), "losses", lost),
    ...words.tally(t("Held up"), "", away.stopped?.map((stop) => stopLine(words, stop)) ?? []),
    ...words.tally(t("Bought for you"), "", words.lines("×", away.bought)),
    ...words.tally(t("Completed"), "", words.lines("×", away.completed)),
    ...words.tally(t("Used"), "", words.lines("×", away.used)),
    ...words.tally(t("Began"), "", words.lines("×", away.started)),
    ...words.tally(t("Ended"), "", plain(away.ended)),
    ...words.tally(t("Achievements"), "", plain(away.won)),
  ];
}

function balanceLine(words: Words, id: string, { from, to, causes, spilled }: Balance): Line {
  const parts = [...CAUSES].flatMap(([cause, text]) => {
    const by = causes[cause];
    const told = cause === "granted" && by?.startsWith("-") ? mark("{amount} taken back") : text;
    return by ? [t(told, { amount: words.signed(by) })] : [];
  });
  if (spilled) parts.push(t("no room for {amount} more", { amount: words.number(spilled) }));
  const change = subtract(to, from);
  return [id, change === "0" ? t("no change") : words.signed(change), parts.join(", ")];
}

/** A list of loot is long, so an item tells of its causes only if some came and some went. */
function itemLine(words: Words, id: string, balance: Balance): Line {
  const [, change, causes] = balanceLine(words, id, { ...balance, spilled: undefined });
  const directions = new Set(Object.values(balance.causes).map((by) => by.startsWith("-")));
  return [id, change, directions.size > 1 ? causes : ""];
}

function stopLine(words: Words, { id, why, of, pace }: Stop): Line {
  return [id, pace ? t("at {share}", { share: percent(pace) }) : t("stopped"), words.hindrance(why, of)];
}
