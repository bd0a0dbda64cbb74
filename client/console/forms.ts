// The forms with which an operator changes something. Each is a dialog of the playing page's.

import { openDialog } from "../page/dialog.js";
import { button, type Child, el, idOf } from "../page/dom.js";
import { ask } from "../page/forms.js";
import { type Call, failure, may } from "./api.js";
import { game } from "./game.js";
import { announce, refresh } from "./shell.js";

/** What was typed, by the name of each field. A box that is not ticked is missing. */
export type Answers = Readonly<Record<string, string | undefined>>;

/** Properties of a field's element, such as `required`. */
type Settings = Readonly<Record<string, string | number | boolean>>;

export interface Change {
  readonly title: string;
  readonly body: Child[];
  readonly verb: string;
  /** What to do if no answer comes, when the server may have acted all the same. */
  readonly unanswered?: string;
  /** Returns what to announce. */
  send(answers: Answers): Promise<string>;
}

export function openForm({ title, body, verb, unanswered = "Send it again: it is safe to repeat.", send }: Change) {
  const deliver = async (answers: Answers) => {
    announce(await send(answers));
    refresh();
  };
  ask({ title, before: body, fields: {}, verb, unanswered, send: deliver });
  document.querySelector<HTMLElement>("dialog[open] :is(input, textarea, select)")?.focus();
}

/** A button that opens a form, or nothing if the key does not allow the form's call. */
export function offer(route: Call, label: string, change: () => Change, look = "minor"): Child {
  return may(route) ? button(look, () => openForm(change()), label) : "";
}

/** Shows what must be read or copied, and stays until it is dismissed. */
export function report(title: string, ...body: Child[]): void {
  openDialog(title, "Done", body).classList.add("lasting");
}

export function reportSecret(title: string, advice: string, secret: string): void {
  report(title, el("p", "", `${advice} It is shown only this once.`), el("div", "codes name", secret));
}

export const advice = (...text: Child[]): HTMLElement => el("p", "", ...text);

export function input(name: string, label: string, settings: Settings = {}): HTMLElement {
  return el("label", "", label, Object.assign(el("input", "field"), { name, autocomplete: "off", ...settings }));
}

export function textBox(name: string, label: string, settings: Settings = {}): HTMLElement {
  return el("label", "", label, Object.assign(el("textarea", "field"), { name, rows: 4, dir: "auto", ...settings }));
}

export function tick(name: string, label: string, settings: Settings = {}): HTMLElement {
  return el("label", "tick", Object.assign(el("input"), { name, type: "checkbox", ...settings }), label);
}

/** Takes the label of each value. */
export function choice(name: string, label: string, options: Readonly<Record<string, string>>): HTMLElement {
  const list = el("select", "field", ...Object.entries(options).map(([value, text]) => new Option(text, value)));
  return el("label", "", label, Object.assign(list, { name }));
}

export const timeInput = (name: string, label: string, settings: Settings = {}): HTMLElement =>
  input(name, `${label} (UTC)`, { type: "datetime-local", step: "1", max: "9999-12-31T23:59", ...settings });

/** Reads a timeInput. */
export const momentOf = (typed?: string): string | undefined =>
  typed ? new Date(`${typed}Z`).toISOString() : undefined;

/** Rows of an entry and an amount, with a button for one more. */
export function amountInputs(required: boolean): HTMLElement {
  const givable = [...game.entries.values()].filter(({ kind }) => /^(resource|generator|upgrade)$/.test(kind));
  const known = el("datalist", "", ...givable.map(({ id, name }) => new Option(name, id)));
  const rows = el("div", "amounts");
  const addRow = () => {
    const row = rows.children.length / 2;
    const needed = required && row === 0;
    const entry = input(`entry${row}`, "Entry", { required: needed });
    entry.querySelector("input")?.setAttribute("list", idOf(known));
    rows.append(entry, input(`amount${row}`, "Amount", { required: needed }));
  };
  addRow();
  return el("div", "ask", known, rows, button("minor", addRow, "Add another"));
}

/** Reads amountInputs. An entry may be typed by its name. */
export function amountsOf(answers: Answers): Record<string, string> {
  const amounts = new Map<string, string>();
  for (let row = 0; `entry${row}` in answers; row++) {
    const [typed = "", amount = ""] = [answers[`entry${row}`]?.trim(), answers[`amount${row}`]?.trim()];
    const named = [...game.entries.values()].filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
    const id = (!game.entries.has(typed) && named.length === 1 && named[0]?.id) || typed;
    if (amounts.has(id)) throw failure(`${typed} is listed twice.`);
    if (id || amount) amounts.set(id, amount);
  }
  return Object.fromEntries(amounts);
}

/** Names what one form sends, so that sending it again changes nothing more. */
export const freshKey = (): string => `console-${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;
