// The forms of an account: making one, getting into it, and changing or deleting it.

import type { Client, Profile } from "../src/index.js";
import { openDialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { ask, download, type Field, minor } from "./forms.js";
import { mark, t } from "./language.js";
import { seatsHeld } from "./tables/parting.js";

const name: Field = { label: mark("Name"), autocomplete: "username" };
const password: Field = { label: mark("Password"), autocomplete: "current-password" };
const newPassword: Field = { label: mark("New password"), autocomplete: "new-password" };
const WHO_SEES = mark("Other players see the name, unless it has an @.");
const say = (text: string) => [el("p", "", text)];

export function register({ account }: Client): void {
  ask({
    title: t("Create an account"),
    before: say(`${t("Your progress stays, and you can play it on any device.")} ${t(WHO_SEES)}`),
    fields: { name, password: { label: mark("Password"), autocomplete: "new-password" } },
    verb: t("Create"),
    unanswered: t("The account may have been made. Press Create again with the same name and password."),
    send: async (answers) => showCodes(await account.register(answers)),
  });
}

export function signIn(client: Client): void {
  const guest = client.getSnapshot().name === undefined;
  ask({
    title: t("Sign in"),
    before: [
      ...(guest ? say(t("The guest game on this device is kept. You return to it when you sign out.")) : []),
      ...seatsHeld(client, t("Leave first, or the others must wait while you miss your turns.")),
    ],
    fields: { name, password },
    after: [minor(t("I forgot my password"), () => recover(client))],
    verb: t("Sign in"),
    send: (answers) => client.account.signIn(answers),
  });
}

function recover({ account }: Client): void {
  ask({
    title: t("Recover your account"),
    before: say(t("Use one of the codes that you were given with your password. Other devices are signed out.")),
    fields: { name, code: { label: mark("Recovery code"), autocomplete: "off" }, newPassword },
    verb: t("Recover"),
    unanswered: t("The password may have changed. Try to sign in with the new one before you use another code."),
    send: (answers) => account.recover(answers),
  });
}

export function rename({ account }: Client): void {
  ask({
    title: t("Change your name"),
    before: say(`${t("You sign in with the new name from then on.")} ${t(WHO_SEES)}`),
    fields: { name: { label: mark("New name"), autocomplete: "username" }, password },
    verb: t("Change"),
    unanswered: t("The name may have changed. Press Change again to be sure."),
    send: (answers) => account.rename(answers),
  });
}

export function changePassword({ account }: Client): void {
  ask({
    title: t("Change your password"),
    before: say(t("Other devices are signed out, and you get new recovery codes.")),
    fields: { password, newPassword },
    verb: t("Change"),
    unanswered: t(
      "The password may have changed. If this device is signed out, it has: sign in with the new one, and ask for New codes. If not, try again.",
    ),
    send: async (answers) => showCodes(await account.changePassword(answers)),
  });
}

export function renewCodes({ account }: Client): void {
  ask({
    title: t("New recovery codes"),
    before: say(t("The codes that you have now will stop working.")),
    fields: { password },
    verb: t("Replace"),
    unanswered: t("Your old codes may have stopped working. Press Replace again to be sure of good ones."),
    send: async (answers) => showCodes(await account.newRecoveryCodes(answers)),
  });
}

export function erase(client: Client, profile: Profile): void {
  ask<"password">({
    title: t("Delete this game"),
    before: [
      ...say(t("Your progress and all that is kept about you are removed from the server. This cannot be undone.")),
      ...seatsHeld(client, t("You leave at once, and what you have there is lost with the rest.")),
    ],
    fields: profile.name ? { password } : {},
    verb: t("Delete for good"),
    unanswered: t("The game may have been deleted. If it still plays once you are online, it was not."),
    send: (answers) => client.account.erase(answers),
  });
}

function showCodes(codes: readonly string[]): void {
  const save = button("primary", () => download("recovery-codes.txt", `${codes.join("\n")}\n`), t("Save as a file"));
  const why = t(
    "If you forget your password, only one of these gets you back in. Each works once. They are not shown again.",
  );
  const list = el("ul", "codes", ...codes.map((code) => el("li", "", code)));
  openDialog(t("Your recovery codes"), t("I have kept them"), [...say(why), list], save).classList.add("lasting");
}
