// The forms of an account: making one, getting into it, and changing or deleting it.

import type { Client, Profile } from "../src/index.js";
import { openDialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { ask, download, type Field, minor } from "./forms.js";
import { seatsHeld } from "./tables/parting.js";

const name: Field = { label: "Name", autocomplete: "username" };
const password: Field = { label: "Password", autocomplete: "current-password" };
const newPassword: Field = { label: "New password", autocomplete: "new-password" };
const WHO_SEES = "Other players see the name, unless it has an @.";
const say = (text: string) => [el("p", "", text)];

export function register({ account }: Client): void {
  ask({
    title: "Create an account",
    before: say(`Your progress stays, and you can play it on any device. ${WHO_SEES}`),
    fields: { name, password: { label: "Password", autocomplete: "new-password" } },
    verb: "Create",
    unanswered: "The account may have been made. Press Create again with the same name and password.",
    send: async (answers) => showCodes(await account.register(answers)),
  });
}

export function signIn(client: Client): void {
  const guest = client.getSnapshot().name === undefined;
  ask({
    title: "Sign in",
    before: [
      ...(guest ? say("The guest game on this device is kept. You return to it when you sign out.") : []),
      ...seatsHeld(client, "Leave first, or the others must wait while you miss your turns."),
    ],
    fields: { name, password },
    after: [minor("I forgot my password", () => recover(client))],
    verb: "Sign in",
    send: (answers) => client.account.signIn(answers),
  });
}

function recover({ account }: Client): void {
  ask({
    title: "Recover your account",
    before: say("Use one of the codes that you were given with your password. Other devices are signed out."),
    fields: { name, code: { label: "Recovery code", autocomplete: "off" }, newPassword },
    verb: "Recover",
    unanswered: "The password may have changed. Try to sign in with the new one before you use another code.",
    send: (answers) => account.recover(answers),
  });
}

export function rename({ account }: Client): void {
  ask({
    title: "Change your name",
    before: say(`You sign in with the new name from then on. ${WHO_SEES}`),
    fields: { name: { label: "New name", autocomplete: "username" }, password },
    verb: "Change",
    unanswered: "The name may have changed. Press Change again to be sure.",
    send: (answers) => account.rename(answers),
  });
}

export function changePassword({ account }: Client): void {
  ask({
    title: "Change your password",
    before: say("Other devices are signed out, and you get new recovery codes."),
    fields: { password, newPassword },
    verb: "Change",
    unanswered:
      "The password may have changed. If this device is signed out, it has: sign in with the new one, and ask for New codes. If not, try again.",
    send: async (answers) => showCodes(await account.changePassword(answers)),
  });
}

export function renewCodes({ account }: Client): void {
  ask({
    title: "New recovery codes",
    before: say("The codes that you have now will stop working."),
    fields: { password },
    verb: "Replace",
    unanswered: "Your old codes may have stopped working. Press Replace again to be sure of good ones.",
    send: async (answers) => showCodes(await account.newRecoveryCodes(answers)),
  });
}

export function erase(client: Client, profile: Profile): void {
  ask<"password">({
    title: "Delete this game",
    before: [
      ...say("Your progress and all that is kept about you are removed from the server. This cannot be undone."),
      ...seatsHeld(client, "You leave at once, and what you have there is lost with the rest."),
    ],
    fields: profile.name ? { password } : {},
    verb: "Delete for good",
    unanswered: "The game may have been deleted. If it still plays once you are online, it was not.",
    send: (answers) => client.account.erase(answers),
  });
}

function showCodes(codes: readonly string[]): void {
  const save = button("primary", () => download("recovery-codes.txt", `${codes.join("\n")}\n`), "Save as a file");
  const why =
    "If you forget your password, only one of these gets you back in. Each works once. They are not shown again.";
  const list = el("ul", "codes", ...codes.map((code) => el("li", "", code)));
  openDialog("Your recovery codes", "I have kept them", [...say(why), list], save).classList.add("lasting");
}
