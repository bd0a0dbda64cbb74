// Dialogs that ask for something, send it, and say what went wrong.

import { AccountError } from "../src/index.js";
import { closeDialogs, openDialog } from "./dialog.js";
import { button, type Child, el, form, idOf, setText } from "./dom.js";
import { t } from "./language.js";

export interface Field {
  /** Before translation. */
  readonly label: string;
  readonly autocomplete: "username" | "current-password" | "new-password" | "off";
  /** Makes it a text of several lines to edit, which may be emptied. */
  readonly draft?: string;
}

export interface Question<Name extends string> {
  readonly title: string;
  readonly before: Child[];
  readonly fields: Partial<Record<Name, Field>>;
  readonly after?: Child[];
  readonly verb: string;
  /** What to do if no answer comes, when the server may have acted all the same. */
  readonly unanswered?: string;
  send(answers: Record<Name, string>): Promise<unknown>;
}

/** A line that says what went wrong, and that a screen reader speaks at once. */
export const troubleLine = (): HTMLElement => Object.assign(el("p", "trouble"), { role: "alert" });

/** A place for the message of an account call that fails. */
export function troubleSpot(unanswered?: string) {
  const root = troubleLine();
  /** Says whether the work succeeded. */
  const attempt = async (work: () => Promise<unknown>): Promise<boolean> => {
    setText(root, "");
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof AccountError)) throw error;
      setText(
        root,
        error.code === "unreachable" && unanswered ? `${t("No answer came.")} ${unanswered}` : t(error.message),
      );
      return false;
    }
  };
  return { root, attempt };
}

function input(name: string, { label, autocomplete, draft }: Field): HTMLElement {
  if (draft !== undefined) {
    return el("label", "", t(label), Object.assign(el("textarea", "field"), { name, value: draft, dir: "auto" }));
  }
  const type = autocomplete.endsWith("password") ? "password" : "text";
  const plain = { required: true, spellcheck: false, autocapitalize: "none" };
  return el("label", "", t(label), Object.assign(el("input", "field"), { name, type, autocomplete, ...plain }));
}

/** Takes the place of any open dialog, and stays until the answers are taken or the player gives up. */
export function ask<Name extends string>(question: Question<Name>): void {
  const { title, before, fields, after = [], verb, unanswered, send } = question;
  const trouble = troubleSpot(unanswered);
  const inputs = Object.entries<Field | undefined>(fields).flatMap(([name, field]) =>
    field ? input(name, field) : [],
  );
  const deliver = async () => {
    const answers = Object.fromEntries(new FormData(sheet)) as Record<Name, string>;
    submit.disabled = true;
    const taken = await trouble.attempt(() => send(answers));
    submit.disabled = false;
    if (taken) dialog.close();
  };
  const sheet = form("ask", deliver, ...before, ...inputs, trouble.root, ...after);
  const submit = submitter(sheet, verb);
  closeDialogs();
  const dialog = openDialog(title, t("Cancel"), [sheet], submit);
  sheet.querySelector<HTMLElement>("input, textarea")?.focus();
}

/** A form's button that can stand outside it. */
export function submitter(sheet: HTMLFormElement, verb: string): HTMLButtonElement {
  const submit = el("button", "primary", verb);
  submit.setAttribute("form", idOf(sheet));
  return submit;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const minor = (label: string, press: () => unknown) => button("minor", press, label);
