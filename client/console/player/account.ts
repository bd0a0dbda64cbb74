// How a player signs in, and whether they may.

import { button, type Child, el } from "../../page/dom.js";
import { call } from "../api.js";
import type { Profile } from "../calls.js";
import { advice, type Change, input, momentOf, offer, reportSecret, timeInput } from "../forms.js";
import { nameButtons, seenAs } from "../names.js";
import { box, facts, quiet, table, time, utc, words } from "../parts.js";
import type { Subject } from "./subject.js";

const DAY = 86_400_000;
const LENGTHS = { "1 day": DAY, "3 days": 3 * DAY, "1 week": 7 * DAY, "30 days": 30 * DAY };

export function ban({ player, label }: Subject): Change {
  const until = timeInput("until", "Until, if it is to end");
  const endIn = (length: number) => {
    const field = until.querySelector("input");
    if (field) field.value = new Date(Date.now() + length).toISOString().slice(0, 16);
  };
  const lengths = Object.entries(LENGTHS).map(([text, length]) => button("minor", () => endIn(length), text));
  return {
    title: `Ban ${label}`,
    body: [
      advice("Their connections close, and they leave the leaderboards."),
      input("reason", "Reason, which they are not told", { required: true }),
      until,
      el("div", "tools", ...lengths),
    ],
    verb: "Ban",
    async send({ reason = "", until }) {
      const end = momentOf(until);
      await call("POST /v1/players/{player}/ban", { player, body: { reason, until: end } });
      return end ? `Banned ${label} until ${utc(end)} UTC.` : `Banned ${label}.`;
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
    "Others see": account.name && words(seenAs(account)),
    Identity: account.subject && words(`${account.subject} of ${account.issuer}`),
    "Recovery codes": account.name && String(account.codesLeft),
  });
  const sessions = table(
    account.sessions.toReversed(),
    {
      Device: ({ device }) => words(device ?? "Not known"),
      Began: (s) => time(s.created, "day"),
      Used: (s) => time(s.used, "day"),
    },
    "No device is signed in.",
  );
  const help = el(
    "div",
    "tools",
    offer("POST /v1/players/{player}/tokens", "New token", () => token(subject)),
    account.name ? offer("POST /v1/players/{player}/recovery-codes", "Recovery code", () => recoveryCode(subject)) : "",
    offer("DELETE /v1/players/{player}/sessions", "End sessions", () => signOut(subject, account.guest)),
  );
  return box("Account", [ways, sessions, help], ...nameButtons(account));
}
