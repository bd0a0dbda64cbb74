// What the two faces of the guild tab share.

import { AccountError, type Gift, type Outcome } from "../../src/index.js";
import type { Context } from "../context.js";
import { type Child, el } from "../dom.js";
import { ask } from "../forms.js";
import { named } from "../language.js";

export interface Hall {
  readonly page: Context;
  /** Waits for a command's answer, shows a refusal, and looks at the guild again. */
  send(command: () => Promise<Outcome>): void;
  lookAgain(): void;
}

export function row(title: Child, note: string, ...rest: Child[]): HTMLElement {
  return el("li", "", el("div", "", el("b", "name", title), el("small", "note", note)), ...rest);
}

export function list(heading: string, rows: HTMLElement[]): Child[] {
  return rows.length > 0 ? [el("h3", "", heading), el("ul", "", ...rows)] : [];
}

export function listPrice({ words }: Context, price: readonly Gift[] = []): string {
  return price.map(({ name, amount }) => `${words.price(amount)}\u00a0${named(name)}`).join(", ");
}

/** Keeps a question open, with a reason. */
export function refuse(message: string): never {
  throw new AccountError({ code: "bad_request", message, retryable: false });
}

/** Asks for a text, and stays open with the reason if the command is refused. The label is not yet translated. */
export function askFor(
  hall: Hall,
  { label, draft, ...question }: { title: string; before: Child[]; label: string; verb: string; draft?: string },
  command: (text: string) => Promise<Outcome>,
): void {
  const send = async ({ text }: { text: string }) => {
    const outcome = await command(text);
    hall.lookAgain();
    if (!outcome.ok) refuse(outcome.message);
  };
  ask({ ...question, fields: { text: { label, autocomplete: "off", draft } }, send });
}
