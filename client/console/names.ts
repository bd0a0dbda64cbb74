// Hiding a player's name, and keeping names from all players.

import { type Child, el } from "../page/dom.js";
import { call } from "./api.js";
import type { Profile, Reservation } from "./calls.js";
import { type Answers, advice, type Change, input, offer, tick } from "./forms.js";
import { box, later, pill, table, utc, words } from "./parts.js";
import { type Subject, subjectOf } from "./player/subject.js";

export function seenAs({ player, name, alias, unlisted }: Profile): string {
  return alias ?? (name && !unlisted ? name : `Player #${player}`);
}

/** What an operator has done to an account. */
export function marksOf(account?: Profile): Child[] {
  const until = account?.banEnds ? ` until ${utc(account.banEnds).slice(0, 16)} UTC` : "";
  return [
    account?.banned ? pill(`Banned${until}`, "bad") : "",
    account?.hidden ? pill(account.alias ? "Name changed" : "Name hidden", "gold") : "",
  ];
}

export const alsoReserve = (): Child => tick("reserve", "Also keep others from taking that name");

/** Reads alsoReserve. */
export async function reserveIfAsked(answers: Answers, name: string): Promise<void> {
  if ("reserve" in answers) await call("POST /v1/reserved-names", { body: { name } });
}

export function hideName({ player, label }: Subject, name?: string): Change {
  return {
    title: `Hide the name of ${label}`,
    body: [
      advice("They sign in as before, and may choose another name, but not this one."),
      input("alias", "What others see in its place", { placeholder: `Player #${player}` }),
      name ? alsoReserve() : "",
    ],
    verb: "Hide the name",
    async send(answers) {
      const alias = answers.alias?.trim();
      await call("POST /v1/players/{player}/hidden-name", { player, body: { alias } });
      await reserveIfAsked(answers, name ?? "");
      return `Others now see player ${player} as ${alias || `Player #${player}`}.`;
    },
  };
}

function showName({ player, label }: Subject): Change {
  return {
    title: `Show the name of ${label}`,
    body: [advice("Others see the name with which they sign in again.")],
    verb: "Show the name",
    async send() {
      await call("DELETE /v1/players/{player}/hidden-name", { player });
      return `The name of ${label} is no longer hidden.`;
    },
  };
}

export function nameButtons({ player, name, hidden }: Profile): Child[] {
  const subject = subjectOf(player, name);
  if (!name) return [];
  return [
    offer("POST /v1/players/{player}/hidden-name", hidden ? "Alias" : "Hide name", () => hideName(subject, name)),
    hidden ? offer("DELETE /v1/players/{player}/hidden-name", "Show name", () => showName(subject)) : "",
  ];
}

function reserve(): Change {
  return {
    title: "Reserve a name",
    body: [
      advice("No player or guild can then take it, or one that looks like it. Whoever has it already keeps it."),
      input("name", "Name", { required: true }),
      tick("anywhere", "Also every name that has it inside"),
    ],
    verb: "Reserve",
    async send(answers) {
      await call("POST /v1/reserved-names", { body: { name: answers.name ?? "", anywhere: "anywhere" in answers } });
      return `Reserved ${answers.name}.`;
    },
  };
}

function release({ name }: Reservation): Change {
  return {
    title: "Release a name",
    body: [advice("Anyone can then take ", words(name), ".")],
    verb: "Release",
    async send() {
      await call("DELETE /v1/reserved-names", { query: { name } });
      return `Released ${name}.`;
    },
  };
}

export function reservedBox(): Child {
  const list = async () => [
    table(
      await call("GET /v1/reserved-names"),
      {
        Name: ({ name, anywhere, by }) =>
          el(
            "div",
            "event",
            words(name),
            " ",
            anywhere ? pill("anywhere in a name") : "",
            el("small", "", "by ", words(by)),
          ),
        "": (reservation) => offer("DELETE /v1/reserved-names", "Release", () => release(reservation)),
      },
      "No name is reserved.",
    ),
  ];
  return box("Reserved names", [later(list)], offer("POST /v1/reserved-names", "Reserve a name", reserve));
}
