// Links that lead to a table. One only fills in the code: sitting down is the player's own act.

import { openDialog } from "../dialog.js";
import { button, el, setText } from "../dom.js";
import { t } from "../language.js";
import { spacedCode } from "./wording.js";

const PREFIX = "#table=";

export function invite(code: string): void {
  const link = new URL(PREFIX + code, location.href).href;
  const copy = button("primary", () => {
    navigator.clipboard.writeText(link).then(
      () => setText(copy, t("Copied")),
      () => setText(copy, t("Not allowed: select the link")),
    );
  });
  setText(copy, t("Copy the link"));
  const body = [el("p", "", t("Anyone with this code or link can join.")), el("p", "codes code", spacedCode(code))];
  // A page that is not served over HTTPS has no clipboard.
  openDialog(t("Invite"), t("Done"), [...body, el("p", "codes name", link)], ...(isSecureContext ? [copy] : []));
}

export function isInvited(): boolean {
  return location.hash.startsWith(PREFIX);
}

/** Gives the code in the page's address, once. */
export function takeInvitation(): string | undefined {
  if (!isInvited()) return undefined;
  const code = codeIn(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
  return code;
}

/** Takes a code or a whole link. */
export function codeIn(text: string): string {
  return (text.split(PREFIX).at(-1) ?? "").trim();
}
