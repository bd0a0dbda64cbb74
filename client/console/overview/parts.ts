// What the overview's pages share.

import { button, type Child, el } from "../../page/dom.js";
import { download } from "../../page/forms.js";
import type { Players } from "../calls.js";
import { searchField, utc, whole } from "../parts.js";
import { announce } from "../shell.js";
import { DAY, days, fullDate, secondsOf } from "./axes.js";
import type { Plot } from "./plot.js";

export type Scope = Pick<Players, "since" | "now" | "waiting" | "versions">;

/** How many days the pages show. It stays while the console is open. */
export const period = { days: 30 };

export function percent(part: number, all: number): string {
  const share = (100 * part) / all;
  // Some must not look like none, nor most like all.
  if (part > 0 && share < 0.1) return "<0.1%";
  if (part < all && share > 99) return ">99%";
  return all > 0 ? `${share.toFixed(share > 0 && share < 10 ? 1 : 0)}%` : "–";
}

export function tile(label: string, figure: Child, note: Child, tone = ""): HTMLElement {
  return el("div", `tile ${tone}`, el("dt", "", label), el("dd", "figure", figure), el("dd", "quiet", note));
}

export const tiles = (...all: HTMLElement[]): HTMLElement => el("dl", "figures", ...all);

/** Buttons of which one is pressed. */
export function choices<Value>(
  name: string,
  all: Readonly<Record<string, Value>>,
  chosen: Value,
  choose: (value: Value) => void,
) {
  const buttons = Object.entries(all).map(([label, value]) =>
    Object.assign(
      button("", () => choose(value), label),
      { ariaPressed: String(value === chosen) },
    ),
  );
  return Object.assign(el("div", "segments", ...buttons), { role: "group", ariaLabel: name });
}

export function csvButton(name: string, get: () => Promise<Response>): HTMLElement {
  const save = async () => {
    // Reading it as text would drop the mark by which Excel knows UTF-8.
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await (await get()).arrayBuffer());
    download(`${name}.csv`, text);
  };
  const press = () => save().catch((error) => announce(`The download failed. ${error.message}`));
  return Object.assign(button("minor", press, "CSV"), { ariaLabel: `CSV of ${name}` });
}

export function footnote({ since, waiting }: Scope, rule = ""): HTMLElement {
  const behind = waiting > 1000 ? ` ${whole(waiting)} reports of players are not counted yet.` : "";
  return el(
    "p",
    "quiet footnote",
    `Counted since ${utc(since).slice(0, 16)}. Days and times are those of UTC.${behind} ${rule}`,
  );
}

export function versionMarks({ versions }: Scope): Plot["marks"] {
  return versions.slice(1).map(({ number, since }) => ({ at: secondsOf(since), label: `v${number}` }));
}

/** The parts of a plot whose points are days. */
export function byDay(dates: readonly string[], scope: Scope): Pick<Plot, "xs" | "x" | "marks" | "title"> {
  const xs = dates.map((date) => secondsOf(date) + DAY / 2);
  const title = (i: number) => fullDate(xs[i] ?? 0) + (scope.now.startsWith(dates[i] ?? "") ? ", so far" : "");
  return { xs, x: days, marks: versionMarks(scope), title };
}

const ROWS_AT_FIRST = 40;

/** Shows the first of many things, with a field that searches all of them by name or id. */
export function searchable<Row extends { id: string; name: string }>(
  rows: readonly Row[],
  label: string,
  draw: (rows: Row[]) => Child,
) {
  const list = el("div", "later");
  const field = searchField("Find", label);
  const fill = (most: number) => {
    const typed = field.value.trim().toLowerCase();
    const found = rows.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(typed));
    const more = button("minor", () => fill(most * 5), `More of the ${whole(found.length)}`);
    list.replaceChildren(draw(found.slice(0, most)), found.length > most ? more : "");
  };
  field.addEventListener("input", () => fill(ROWS_AT_FIRST));
  fill(ROWS_AT_FIRST);
  return { list, field: rows.length > 10 ? field : "" };
}
