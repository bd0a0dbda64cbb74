// How a player signs in, and whether they may.

import type { Child } from "../../page/dom.js";
import { call } from "../api.js";
import type { Profile } from "../calls.js";
import { advice, type Change, input, offer, reportSecret } from "../forms.js";
import { box, facts, quiet, table, time, words } from "../parts.js";
import type { Subject } from "./subject.js";

export function ban({ player, label }: Subject): Change {
  return {
    title: `Ban ${label}`,
    body: [
      advice("Their connections close, and they leave the leaderboards."),
      input("reason", "Reason, which they are not told", { required: true }),
    ],
    verb: "Ban",
    async send({ reason = "" }) {
      await call("POST /v1/players/{player}/ban", { player, body: { reason } });
      return `Banned ${label}.`;
    },
  };
}

export function unban({ player, label }: Subject): Change {
  return {
    title: `Lift the ban of ${label}`,
    body: [advice("They come back with the sessions and scores that they had.")],
    verb: "Lift the ban",
    async send() {
      await call("DELETE /v1/players/{player}/ban", { player });
      return `Lifted the ban of ${label}.`;
    },
  };
}

function signOut({ player, label }: Subject, guest: boolean): Change {
  return {
    title: `Sign out ${label}`,
    body: [advice(guest ? "They are a guest, so only a new token will let them back in." : "All their sessions end.")],
    verb: "Sign out everywhere",
    async send() {
      await call("DELETE /v1/players/{player}/sessions", { player });
      return `Signed out ${label}.`;
    },
  };
}

function token({ player, label }: Subject): Change {
  return {
    title: `A token for ${label}`,
    body: [advice("Whoever has it plays as them, so be sure who is asking.")],
    verb: "Make a token",
    async send() {
      const { token } = await call("POST /v1/players/{player}/tokens", { player });
      reportSecret(`The token for ${label}`, "Pass it to them.", token);
      return `Made a token for ${label}.`;
    },
  };
}

function recoveryCode({ player, label }: Subject): Change {
  return {
    title: `A recovery code for ${label}`,
    body: [advice("Whoever has it can set their password, so be sure who is asking. Their other codes stop working.")],
    verb: "Make a code",
    async send() {
      const { code } = await call("POST /v1/players/{player}/recovery-codes", { player });
      reportSecret(`The recovery code for ${label}`, "Pass it to them.", code);
      return `Made a recovery code for ${label}.`;
    },
  };
}

export function accountBox(subject: Subject, account?: Profile): Child {
  if (!account) return box("Account", [quiet("It cannot be read. Verify says why.")]);
  const ways = facts({
    "Signs in": account.guest ? "By a token alone" : account.name && words(account.name),
    Identity: account.subject && words(`${account.subject} of ${account.issuer}`),
    "Recovery codes": account.name && String(account.codesLeft),
  });
  const sessions = table(
    account.sessions.toReversed(),
    { Device: ({ device }) => words(device ?? "Not known"), Began: (s) => time(s.created), Used: (s) => time(s.used) },
    "No device is signed in.",
  );
  return box(
    "Account",
    [ways, sessions],
    offer("POST /v1/players/{player}/tokens", "Token", () => token(subject)),
    account.name ? offer("POST /v1/players/{player}/recovery-codes", "Recovery code", () => recoveryCode(subject)) : "",
    offer("DELETE /v1/players/{player}/sessions", "End sessions", () => signOut(subject, account.guest)),
  );
}
