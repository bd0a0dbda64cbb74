// Where each resource comes from and where it goes.

import { type Child, el } from "../../page/dom.js";
import { add, format, ratio, subtract } from "../../src/index.js";
import { call, callRaw } from "../api.js";
import type { Cause, Flows, Quantity } from "../calls.js";
import { amount, box, columns, link, quiet, table, words } from "../parts.js";
import { counts, logarithm, magnitudes, percents } from "./axes.js";
import { byDay, csvButton, footnote, percent, period, searchable, tile, tiles } from "./parts.js";
import { plot } from "./plot.js";

/** A cause has one colour for every resource. */
const TONES: Readonly<Record<string, number>> = {
  production: 0,
  purchase: 1,
  action: 2,
  reset: 3,
  consumption: 4,
  reward: 5,
  grant: 6,
};
const OTHER_TONE = 7;

const labelOf = ({ cause }: Cause) => cause.charAt(0).toUpperCase() + cause.slice(1);

const toneOf = ({ cause }: Cause) => TONES[cause] ?? OTHER_TONE;
const causesOf = ({ causes }: Flows, sinks: boolean) => causes.filter(({ sink }) => sink === sinks);
const shortAmount = (exact: string) => Object.assign(el("span", "amount", format(exact)), { title: exact });

/** Adds up some causes for each day. */
function dailySums({ days }: Flows, causes: readonly Cause[]): string[] {
  return days.map((_, day) => causes.reduce((sum, { amounts }) => add(sum, amounts[day] ?? "0"), "0"));
}

function totalsPlot(flows: Flows): Child {
  const [sources, sinks] = [dailySums(flows, causesOf(flows, false)), dailySums(flows, causesOf(flows, true))];
  const powers = [...sources, ...sinks].flatMap((sum) => logarithm(sum) ?? []);
  if (powers.length === 0) return quiet("Nothing came or went in these days.");
  const [least, most] = [Math.min(...powers), Math.max(...powers)];
  const linear = least >= 0 && most < 14 && most - least < 2.5;
  const figures = (sums: readonly string[]) => ({
    values: sums.map(linear ? Number : logarithm),
    tell: (day: number) => amount(sums[day] ?? "0"),
  });
  return plot({
    ...byDay(flows.days, flows),
    summary: `What came in and went out of ${flows.quantity.name} by day`,
    y: linear ? counts : magnitudes,
    series: [
      { label: "Came in", tone: 0, ...figures(sources) },
      { label: "Went out", tone: 1, shape: "dashes", ...figures(sinks) },
    ],
  });
}

/** However small an amount is beside another, it is more than nothing. */
const shareOf = (part: string, all: string) => (part === "0" ? 0 : Math.max(ratio(part, all), Number.MIN_VALUE));

/** Each cause's bar stands on those of the smaller ones, so the largest, which is drawn first, reaches 100%. */
function sharesPlot(flows: Flows, causes: readonly Cause[]): Child {
  const all = dailySums(flows, causes);
  return plot({
    ...byDay(flows.days, flows),
    summary: "Each cause's share by day. The table below has their totals.",
    y: percents,
    series: causes.map((cause, i) => ({
      label: labelOf(cause),
      tone: toneOf(cause),
      shape: "bars",
      values: dailySums(flows, causes.slice(i)).map((sum, day) =>
        sum === "0" ? null : 100 * shareOf(sum, all[day] ?? sum),
      ),
      tell: (day) => amount(cause.amounts[day] ?? "0"),
    })),
  });
}

function causesBox(flows: Flows, sinks: boolean): Child {
  const [causes, all] = [causesOf(flows, sinks), sinks ? flows.quantity.sinks : flows.quantity.sources];
  const totals = table(causes, {
    Cause: labelOf,
    "Amount#": ({ total }) => amount(total),
    "Share#": ({ total }) => percent(shareOf(total, all), 1),
  });
  return box(sinks ? "Sinks" : "Sources", [causes.length > 1 ? sharesPlot(flows, causes) : "", totals]);
}

/** A difference that is smaller than this share of two sums lies in the digits that they have rounded. */
const ROUNDING = 1e-30;

function headline({ name, sources, sinks }: Quantity): HTMLElement {
  const net = subtract(sources, sinks);
  const [fell, size] = [net.startsWith("-"), net.replace(/^-/, "")];
  const share = sources === "0" || fell ? "to all sinks" : `${percent(shareOf(sinks, sources), 1)} of what came in`;
  const unknown = sources !== "0" && shareOf(size, sources) < ROUNDING;
  return tiles(
    tile("Came in", shortAmount(sources), words(name), "lead"),
    tile("Went out", shortAmount(sinks), share),
    unknown
      ? tile("Difference", "≈ 0", "beside these sums")
      : tile("Difference", el("span", "", fell ? "−" : "+", shortAmount(size)), "in what players hold"),
  );
}

export async function economyPage(id?: string): Promise<Child[]> {
  const query = { days: period.days };
  const economy = await call("GET /v1/stats/economy", { query });
  const { quantities } = economy;
  const shown = id || (quantities.find(({ sources }) => sources !== "0") ?? quantities[0])?.id;
  if (!shown) return [quiet("The game has no resources.")];
  const flows = await call("GET /v1/stats/flows", { query: { ...query, id: shown } });
  const { list, field } = searchable(quantities, "Find a resource", (rows) =>
    table(rows, {
      Name: ({ id, name, kind }) =>
        el(
          "span",
          "",
          id === shown ? el("b", "", words(name)) : link(words(name), "overview", "economy", id),
          " ",
          kind === "resource" ? "" : el("small", "quiet", kind),
        ),
      "In#": ({ sources }) => shortAmount(sources),
      "Out#": ({ sinks }) => shortAmount(sinks),
    }),
  );
  const csv = (id?: string) => () => callRaw("GET /v1/stats/flows.csv", { query: { ...query, id } });
  return [
    el(
      "div",
      "economy",
      el(
        "div",
        "later",
        headline(flows.quantity),
        box(`${flows.quantity.name} by day`, [totalsPlot(flows)], csvButton(shown, csv(shown))),
        columns(causesBox(flows, false), causesBox(flows, true)),
      ),
      box("Resources", [list], field, csvButton("flows", csv())),
    ),
    footnote(economy, "What an absence made counts on the day that it ended, or that a new version cut it."),
  ];
}
