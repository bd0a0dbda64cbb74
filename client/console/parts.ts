// What the screens are built from. A string only ever becomes text.

import { button, type Child, decorative, el } from "../page/dom.js";
import { format } from "../src/index.js";

/** How many rows of a list the server gives at once. */
export const PAGE = 100;

export const addressOf = (...path: string[]): string => `#${path.map(encodeURIComponent).join("/")}`;

export function link(text: Child, ...path: string[]): HTMLElement {
  return Object.assign(el("a", "", text), { href: addressOf(...path) });
}

/** A text that a player or a designer chose. It may be long, or run right to left. */
export const words = (text = ""): HTMLElement => el("bdi", "name", text);

export const searchField = (placeholder: string, ariaLabel = placeholder): HTMLInputElement =>
  Object.assign(el("input", "field"), { type: "search", placeholder, ariaLabel });

export function playerLink(player: string, name?: string): HTMLElement {
  return link(name ? words(name) : `Player ${player}`, "players", player);
}

const TINTS = 6;

/** The first letter of a name, in a colour that stays with its player or guild. */
export function initial(id: string, name = "#"): HTMLElement {
  const tint = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TINTS;
  return decorative(el("span", `emblem initial tint${tint}`, [...name][0]?.toUpperCase() ?? ""));
}

/** A line of a list: an initial, and beside it what names and describes someone. */
export const person = (emblem: Child, ...text: Child[]): HTMLElement =>
  el("div", "person", emblem, el("div", "event", ...text));

/** Buttons that a phone has no room for, and that the row's own page has too. */
export const shortcuts = (...buttons: Child[]): HTMLElement => el("span", "shortcuts", ...buttons);

export const quiet = (...children: Child[]): HTMLElement => el("p", "quiet", ...children);

export const pill = (text: string, tone: "" | "good" | "bad" | "gold" = ""): HTMLElement =>
  el("span", `pill ${tone}`, text);

/** Puts a comma between things. */
export const listed = (things: readonly Child[]): HTMLElement =>
  el("span", "", ...things.flatMap((thing, i) => (i > 0 ? [", ", thing] : [thing])));

export const whole = (number: number): string => number.toLocaleString("en-US");

export function count(number: number, thing: string): string {
  return `${whole(number)} ${thing}${number === 1 ? "" : "s"}`;
}

/** Writes a moment in UTC, as the commands and the server's log do. */
export function utc(moment: string | number): string {
  return new Date(moment).toISOString().slice(0, 19).replace("T", " ");
}

export function time(moment: string | number, exactTo: "second" | "day" = "second"): HTMLElement {
  return Object.assign(el("time", "", utc(moment).slice(0, exactTo === "day" ? 10 : undefined)), {
    title: new Date(moment).toString(),
  });
}

/** Writes an amount in full while that is short. The exact one is its tooltip. */
export function amount(exact: string, signed = false): HTMLElement {
  const plain = /^-?\d{1,15}(\.\d+)?$/.test(exact) && Math.abs(Number(exact)) >= 1;
  const text = plain
    ? Number(exact).toLocaleString("en-US", { maximumFractionDigits: 2 })
    : format(exact, { notation: "scientific", digits: 4 });
  const sign = signed && !exact.startsWith("-") ? "+" : "";
  const tone = signed ? (sign ? "gain" : "loss") : "";
  return Object.assign(el("span", `amount ${tone}`, sign + text), { title: exact });
}

/** Such as "5 Gems". */
export const counted = (exact: string, name: string): HTMLElement => el("span", "", amount(exact), " ", words(name));

/** A screen's title, with what can be done there. */
export function heading(title: Child, ...tools: Child[]): HTMLElement {
  return el("header", "title", el("h1", "", title), el("div", "tools", ...tools));
}

export function box(title: string, body: Child[], ...tools: Child[]): HTMLElement {
  const section = el("section", "box", el("header", "", el("h2", "", title), el("div", "tools", ...tools)), ...body);
  section.ariaLabel = title;
  return section;
}

/** Sets boxes side by side where there is room. */
export const columns = (...boxes: Child[]): HTMLElement => el("div", "columns", ...boxes);

export function problem(error: unknown, retry: () => unknown): HTMLElement {
  const root = el("p", "problem", error instanceof Error ? error.message : String(error));
  root.role = "alert";
  root.append(button("minor", retry, "Try again"));
  return root;
}

/** A place that fills itself, and shows its own failure, so that the rest of a screen need not wait for it. */
export function later(build: () => Promise<Child[]>): HTMLElement & { reload(): Promise<void> } {
  const root = el("div", "later");
  let latest = 0;
  const reload = async (): Promise<void> => {
    const mine = ++latest;
    root.ariaBusy = "true";
    const children = await build().catch((error) => [problem(error, reload)]);
    if (mine !== latest) return;
    root.replaceChildren(...children);
    root.ariaBusy = "false";
  };
  reload();
  return Object.assign(root, { reload });
}

/** A column's heading, and what it shows of a row. A heading that ends in # is that of numbers. */
export type Columns<Row> = Readonly<Record<string, (row: Row) => Child | undefined>>;

/** On a phone, each row of a table with over three columns becomes a block. */
export function table<Row>(rows: readonly Row[], columns: Columns<Row>, none = "None."): HTMLElement {
  if (rows.length === 0) return quiet(none);
  const all = Object.entries(columns).map(([label, show]) => ({
    label: label.replace(/#$/, ""),
    align: label.endsWith("#") ? "number" : "",
    show,
  }));
  const head = el("tr", "", ...all.map(({ label, align }) => (label ? el("th", align, label) : el("td"))));
  const cellsOf = (row: Row) =>
    all.map(({ label, align, show }) => {
      const cell = el("td", align, show(row) ?? "");
      cell.dataset.label = label;
      return cell;
    });
  const body = el("tbody", "", ...rows.map((row) => el("tr", "", ...cellsOf(row))));
  const root = el(
    "div",
    "scrolls",
    el("table", all.filter(({ label }) => label).length > 3 ? "wide" : "", el("thead", "", head), body),
  );
  root.tabIndex = 0;
  return root;
}

/** Labelled values. One that is empty is left out. */
export function facts(all: Readonly<Record<string, Child | undefined | false>>): HTMLElement {
  const pairs = Object.entries(all).flatMap(([label, value]) =>
    value ? el("div", "", el("dt", "", label), el("dd", "", value)) : [],
  );
  return el("dl", "facts", ...pairs);
}

/** A list that is read from its newest end, with a button for older rows. */
export function paged<Row>(
  load: (oldest?: Row) => Promise<{ rows: readonly Row[]; more: boolean }>,
  show: (rows: Row[]) => Child[],
): HTMLElement {
  const rows: Row[] = [];
  const list = later(async () => {
    const page = await load(rows.at(-1));
    rows.push(...page.rows);
    const older = button(
      "minor",
      () => {
        older.disabled = true;
        list.reload();
      },
      "Older",
    );
    return [...show(rows), page.more ? older : ""];
  });
  return list;
}
