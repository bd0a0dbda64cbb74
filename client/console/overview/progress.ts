// Where players get to and where they stop, beside the bots of a simulation.

import { button, type Child, el } from "../../page/dom.js";
import { formatDuration } from "../../src/index.js";
import { call, callRaw } from "../api.js";
import type { Milestone, Progress } from "../calls.js";
import { box, columns, pill, quiet, table, whole, words } from "../parts.js";
import { refresh } from "../shell.js";
import { lengths, percents, places } from "./axes.js";
import { csvButton, footnote, percent, searchable, tile, tiles } from "./parts.js";
import { type Plot, plot, type Series } from "./plot.js";

/** These stay while the console is open. */
const chosen: { version: number; simulation?: Blob; bot: number } = { version: 0, bot: 0 };

const duration = (seconds: number) => formatDuration(seconds * 1000);
const scaled = (seconds?: number | null) => (seconds == null ? null : Math.log10(Math.max(seconds, 1)));
const botTime = (milestone: Milestone): number | undefined => milestone.bots?.[chosen.bot] ?? undefined;

function select(label: string, options: readonly string[], field: "version" | "bot"): HTMLElement {
  const root = el("select", "field", ...options.map((text) => el("option", "", text)));
  Object.assign(root, { ariaLabel: label, selectedIndex: chosen[field] });
  root.addEventListener("change", () => {
    chosen[field] = root.selectedIndex;
    refresh();
  });
  return root;
}

function simulationTools({ bots }: Progress): Child[] {
  const compareWith = (simulation?: Blob) => {
    Object.assign(chosen, { simulation, bot: 0 });
    refresh();
  };
  if (bots.length > 0) {
    const names = bots.map(({ bot, habit }) => `${bot}, ${habit}`);
    return [select("Bot", names, "bot"), button("minor", () => compareWith(), "Remove the bots")];
  }
  const file = Object.assign(el("input"), { type: "file", accept: ".json", hidden: true });
  file.addEventListener("change", () => compareWith(file.files?.[0]));
  const pick = button("minor", () => file.click(), "Compare with bots");
  pick.title = "Choose a file from: contentc sim --json FILE";
  return [file, pick];
}

function inOrder(milestones: readonly Milestone[]): Pick<Plot, "xs" | "x" | "title"> {
  return { xs: milestones.map((_, i) => i + 1), x: places, title: (i) => `${i + 1}. ${milestones[i]?.name}` };
}

function sharePlot({ players }: Progress, milestones: readonly Milestone[]): Child {
  const bars = (label: string, field: "reached" | "stopped", tone: number): Series => ({
    label,
    tone,
    shape: "bars",
    values: milestones.map((milestone) => (100 * milestone[field]) / Math.max(players, 1)),
    tell: (i) => percent(milestones[i]?.[field] ?? 0, players),
  });
  return plot({
    ...inOrder(milestones),
    summary: "The share of players who reached each milestone, and who stopped there. The table below has the figures.",
    y: percents,
    series: [bars("Reached it", "reached", 1), bars("Stopped there", "stopped", 3)],
  });
}

function timePlot({ bots }: Progress, milestones: readonly Milestone[]): Child {
  const spread = (field: "p25" | "median" | "p75") => milestones.map(({ seconds }) => seconds?.[field]);
  const [quick, median, slow, bot] = [spread("p25"), spread("median"), spread("p75"), milestones.map(botTime)];
  const series: Series[] = [
    {
      label: "Middle half of players",
      tone: 1,
      values: slow.map(scaled),
      floor: quick.map(scaled),
      tell: (i) => `${duration(quick[i] ?? 0)} to ${duration(slow[i] ?? 0)}`,
    },
    { label: "Median player", tone: 1, values: median.map(scaled), tell: (i) => duration(median[i] ?? 0) },
  ];
  if (bots.length > 0)
    series.push({ label: "Bot", tone: 0, shape: "dots", values: bot.map(scaled), tell: (i) => duration(bot[i] ?? 0) });
  return plot({
    ...inOrder(milestones),
    summary: "The time to reach each milestone. The table below has the figures.",
    y: lengths,
    series,
  });
}

/** Says how the median player stands to the bot, and stands out where they are far apart. */
function beside(milestone: Milestone): Child {
  const [bot, median] = [botTime(milestone), milestone.seconds?.median];
  if (bot === undefined || median === undefined)
    return bot === median ? "" : pill(bot === undefined ? "alone here" : "not here yet", "gold");
  const ratio = Math.max(median, 1) / Math.max(bot, 1);
  const times = Math.max(ratio, 1 / ratio);
  if (times < 1.25) return "alike";
  const text = `${times < 10 ? times.toFixed(1) : whole(Math.round(times))}× ${ratio > 1 ? "slower" : "faster"}`;
  return times < 5 ? text : pill(text, "gold");
}

function shareBar(part: number, all: number): Child {
  const bar = Object.assign(el("progress"), { max: Math.max(all, 1), value: part, ariaHidden: "true" });
  return el("span", "share", bar, el("b", "", percent(part, all)), el("small", "quiet", whole(part)));
}

function milestoneTable({ players, bots, milestones }: Progress, rows: readonly Milestone[]): Child {
  const ofBot = {
    "Bot#": (milestone: Milestone) => (botTime(milestone) === undefined ? "" : duration(botTime(milestone) ?? 0)),
    "Players are#": beside,
  };
  return table(rows, {
    Milestone: (milestone) => {
      const place = el("small", "quiet place", String(milestones.indexOf(milestone) + 1));
      return el("span", "", place, words(milestone.name), " ", el("small", "quiet", milestone.kind));
    },
    "Reached by": ({ reached }) => shareBar(reached, players),
    "Stopped there#": ({ stopped, reached }) =>
      stopped > 0 ? el("span", "", percent(stopped, reached), " ", el("small", "quiet", whole(stopped))) : "",
    "Median time#": ({ seconds }) => seconds && duration(seconds.median),
    "Middle 80%#": ({ seconds }) =>
      seconds && el("span", "quiet", `${duration(seconds.p10)} to ${duration(seconds.p90)}`),
    ...(bots.length > 0 ? ofBot : {}),
  });
}

function headline({ players, stopped, milestones }: Progress): HTMLElement {
  const allStopped = milestones.reduce((total, milestone) => total + milestone.stopped, stopped);
  const [worst] = milestones.filter(({ stopped }) => stopped > 0).sort((a, b) => b.stopped - a.stopped);
  const reached = milestones.filter(({ reached }) => reached > 0).length;
  return tiles(
    tile("Began", whole(players), players > 0 ? `${percent(allStopped, players)} have stopped` : "nobody yet", "lead"),
    tile("Stopped early", percent(stopped, players), `${whole(stopped)} before any milestone`),
    tile(
      "Most stop after",
      worst ? words(worst.name) : "–",
      worst ? `${percent(worst.stopped, worst.reached)} of those who reach it` : "nobody has yet",
      "worded",
    ),
    tile("Milestones reached", whole(reached), `of ${whole(milestones.length)}, by anybody`),
  );
}

/** A file that is refused is dropped, and the page says why. */
async function read(): Promise<[Progress, refusal: string]> {
  const query = { version: chosen.version };
  let refusal = "";
  if (chosen.simulation) {
    try {
      return [await call("POST /v1/stats/progress", { query, body: chosen.simulation }), ""];
    } catch (error) {
      refusal = (error as Error).message;
      chosen.simulation = undefined;
    }
  }
  return [await call("GET /v1/stats/progress", { query }), refusal];
}

export async function progressPage(): Promise<Child[]> {
  const [progress, refusal] = await read();
  const plotted = progress.milestones.slice(
    0,
    1 + progress.milestones.findLastIndex((milestone) => milestone.reached > 0 || botTime(milestone) !== undefined),
  );
  const orNone = (draw: typeof timePlot) =>
    plotted.length > 0 ? draw(progress, plotted) : quiet("Nobody has reached a milestone yet.");
  const groups = ["All players", ...progress.versions.map(({ number }) => `Began under version ${number}`)];
  const { list, field } = searchable(progress.milestones, "Find a milestone", (rows) => milestoneTable(progress, rows));
  const details = { query: { version: chosen.version }, body: chosen.simulation };
  const csv = () => callRaw(chosen.simulation ? "POST /v1/stats/progress.csv" : "GET /v1/stats/progress.csv", details);
  return [
    el("div", "tools filters", select("Whose progress", groups, "version"), ...simulationTools(progress)),
    refusal && Object.assign(el("p", "problem", refusal), { role: "alert" }),
    headline(progress),
    columns(box("How far players get", [orNone(sharePlot)]), box("How long it takes them", [orNone(timePlot)])),
    box("Achievements, upgrades and resets", [list], field, csvButton("progress", csv)),
    footnote(
      progress,
      "A player has stopped after a week away. Times include absences. Imported players are left out.",
    ),
  ];
}
