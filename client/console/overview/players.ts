// How many play, and how many come back.

import { type Child, el } from "../../page/dom.js";
import { call, callRaw } from "../api.js";
import type { Online, Players, PlayersDay } from "../calls.js";
import { box, columns, link, quiet, table, whole } from "../parts.js";
import { clock, counts, moments, percents, secondsOf, shortDate } from "./axes.js";
import { concerns } from "./health.js";
import { byDay, csvButton, footnote, percent, period, tile, tiles, versionMarks } from "./parts.js";
import { plot } from "./plot.js";

const RETURNS = [
  { field: "back1", label: "1 day", tone: 0 },
  { field: "back7", label: "7 days", tone: 1 },
  { field: "back30", label: "30 days", tone: 2 },
] as const;

/** A day's newcomers are known to have come back only so many days later, so the figures reach further back than the period. */
const LOOK_BACK = 31;
const ONLINE_DAYS = 7;
/** More than these would only blur the line. */
const ONLINE_POINTS = 7 * 24;

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function headline({ online, days }: Players): HTMLElement {
  const [today, yesterday] = [days.at(-1), days.at(-2)];
  const compared = (field: "active" | "new") =>
    yesterday ? `${whole(yesterday[field])} yesterday` : "on the first day";
  const returns = RETURNS.map(({ field, label }) => {
    const known = days.filter((day) => day[field] !== undefined).slice(-period.days);
    const [back, all] = [sum(known.map((day) => day[field] ?? 0)), sum(known.map((day) => day.new))];
    return tile(
      `Back after ${label}`,
      percent(back, all),
      all > 0 ? `${whole(back)} of ${whole(all)}` : "too early to tell",
    );
  });
  return tiles(
    tile("Online now", whole(online), `${whole(Math.max(online, today?.mostOnline ?? 0))} at most today`, "lead"),
    tile("Active today", whole(today?.active ?? 0), compared("active")),
    tile("New today", whole(today?.new ?? 0), compared("new")),
    ...returns,
  );
}

function onlinePlot(online: Online): Child {
  const first = secondsOf(online.from);
  const skipped = Math.max(0, Math.floor((secondsOf(online.since) - first) / online.step));
  const all = online.counts.slice(skipped);
  if (all.length === 0) return quiet("Players are counted every five minutes. The first count is yet to come.");
  const together = Math.ceil(all.length / ONLINE_POINTS);
  const values = all.flatMap((_, i) => (i % together === 0 ? Math.max(...all.slice(i, i + together)) : []));
  const xs = values.map((_, i) => first + (skipped + i * together) * online.step);
  const label = together > 1 ? `Most online in ${(together * online.step) / 60} minutes` : "Online";
  return plot({
    summary: `Players online, of whom there were ${whole(Math.max(...values))} at most`,
    xs,
    x: moments,
    y: counts,
    marks: versionMarks(online),
    title: (i) => `${shortDate(xs[i] ?? 0)}, ${clock(xs[i] ?? 0)}`,
    series: [{ label, values, tone: 0, shape: "area", tell: (i) => whole(values[i] ?? 0) }],
  });
}

function activePlot(players: Players, days: readonly PlayersDay[]): Child {
  const bars = (label: string, field: "active" | "new", tone: number) => {
    const values = days.map((day) => day[field]);
    return { label, values, tone, shape: "bars", tell: (i: number) => whole(values[i] ?? 0) } as const;
  };
  return plot({
    ...byDay(
      days.map(({ day }) => day),
      players,
    ),
    summary: "Active and new players by day. The table below has the figures.",
    y: counts,
    series: [bars("Active", "active", 1), bars("New", "new", 0)],
  });
}

function returnsPlot(players: Players): Child {
  const days = players.days.slice(-period.days - LOOK_BACK, -2);
  if (!days.some((day) => day.new > 0)) return quiet("The first figure comes when a newcomer's second day has ended.");
  return plot({
    ...byDay(
      days.map(({ day }) => day),
      players,
    ),
    summary: "The share of each day's newcomers who came back. The table below has the figures.",
    y: percents,
    series: RETURNS.map(({ field, label, tone }) => ({
      label: `After ${label}`,
      tone,
      values: days.map((day) => (day[field] === undefined || day.new === 0 ? null : (100 * day[field]) / day.new)),
      tell: (i) => `${percent(days[i]?.[field] ?? 0, days[i]?.new ?? 0)} of ${whole(days[i]?.new ?? 0)}`,
    })),
  });
}

function dayTable(days: readonly PlayersDay[]): Child {
  const back = (field: (typeof RETURNS)[number]["field"]) => (day: PlayersDay) =>
    day[field] === undefined || day.new === 0
      ? ""
      : el("span", "", percent(day[field], day.new), " ", el("small", "quiet", whole(day[field])));
  const root = table(days.toReversed(), {
    Day: ({ day }) => el("time", "", day),
    "Active#": ({ active }) => whole(active),
    "New#": (day) => whole(day.new),
    "Most online#": ({ mostOnline }) => whole(mostOnline),
    ...Object.fromEntries(RETURNS.map(({ field, label }) => [`After ${label}#`, back(field)])),
  });
  root.classList.add("short", "grid");
  return root;
}

export async function playersPage(): Promise<Child[]> {
  const [players, online, health] = await Promise.all([
    call("GET /v1/stats/players", { query: { days: period.days + LOOK_BACK } }),
    call("GET /v1/stats/online", { query: { days: ONLINE_DAYS } }),
    call("GET /v1/stats/health", { query: { days: 2 } }),
  ]);
  const days = players.days.slice(-period.days);
  const troubles = concerns(health);
  const query = { days: period.days };
  return [
    troubles.length > 0
      ? el("p", "concerns", el("span", "", troubles.join(" ")), link("See health", "overview", "health"))
      : "",
    headline(players),
    box(
      "Online in the last week",
      [onlinePlot(online)],
      csvButton("online", () => callRaw("GET /v1/stats/online.csv", { query })),
    ),
    columns(box("Active and new", [activePlot(players, days)]), box("Newcomers who came back", [returnsPlot(players)])),
    box(
      "Day by day",
      [dayTable(days)],
      csvButton("players", () => callRaw("GET /v1/stats/players.csv", { query })),
    ),
    footnote(players),
  ];
}
