import { button, type Child, el, idOf } from "./dom.js";

/** Closes the dialogs, and so the forms in them, but for one that shows what cannot be had again. */
export function closeDialogs(): void {
  for (const open of document.querySelectorAll<HTMLDialogElement>("dialog:not(.lasting)")) open.close();
}

/** Opens a modal dialog, which is removed when it closes. The button that changes nothing has the focus. */
export function openDialog(title: string, dismiss: string, body: Child[], ...buttons: HTMLElement[]) {
  const heading = el("h2", "name", title);
  const leave = button(buttons.length > 0 ? "plain" : "primary", () => dialog.close(), dismiss);
  const contents = el("div", "contents", ...body);
  const dialog = el("dialog", "", heading, contents, el("footer", "", leave, ...buttons));
  leave.autofocus = true;
  dialog.setAttribute("aria-labelledby", idOf(heading));
  dialog.setAttribute("aria-describedby", idOf(contents));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

interface Warning {
  readonly title: string;
  readonly text: string;
  /** The labels of the two buttons. */
  readonly yes: string;
  readonly no: string;
}

/** Calls `go` if the player agrees, once the dialog has closed. */
export function warn({ title, text, yes, no }: Warning, go: () => unknown): void {
  const agree = () => {
    dialog.close();
    go();
  };
  const dialog = openDialog(title, no, [el("p", "", text)], button("primary", agree, yes));
}
