// Giving a player something, and taking it back.

import { type Child, el } from "../../page/dom.js";
import { call } from "../api.js";
import type { Receipt, TakenPart } from "../calls.js";
import { advice, amountInputs, amountsOf, type Change, input, offer, report, tick } from "../forms.js";
import { nameOf } from "../game.js";
import { amount, box, counted, later, listed, pill, playerLink, table, time, words } from "../parts.js";
import type { Subject } from "./subject.js";

export function grant({ player, label }: Subject): Change {
  return {
    title: `Grant to ${label}`,
    body: [
      amountInputs(true),
      input("key", "Ticket or order", { required: true, title: "A grant is made once for each" }),
      input("note", "Note, for operators"),
      input("message", "Message, for their inbox"),
      tick("perishable", "Even if a reset can wipe it"),
    ],
    verb: "Grant",
    unanswered: "Press Grant again: the same ticket is never paid twice.",
    async send(answers) {
      const { key = "", note, message } = answers;
      const body = { key: key.trim(), note, message, amounts: amountsOf(answers), perishable: "perishable" in answers };
      const { replayed, revision } = await call("POST /v1/players/{player}/grants", { player, body });
      return `${replayed ? "That was granted before" : "Granted"} to ${label}, at revision ${revision}.`;
    },
  };
}

const things = (amounts: readonly (readonly [id: string, exact: string])[]): Child =>
  listed(amounts.map(([id, exact]) => counted(exact, nameOf(id))));

function partsTable(parts: readonly TakenPart[]): Child {
  return table(parts, {
    Entry: ({ id }) => words(nameOf(id)),
    "Taken#": ({ taken }) => amount(taken),
    "Had been spent#": ({ spent }) => amount(spent),
  });
}

/** Without a receipt, it asks for the grant's key. */
export function takeBack(receipt?: Receipt): Change {
  return {
    title: "Take back a grant",
    body: [
      advice("The player loses what it gave, as far as they still have it. That cannot be undone."),
      receipt
        ? advice(words(receipt.key), ": ", things(Object.entries(receipt.amounts)))
        : input("key", "Ticket or order", { required: true }),
      input("note", "Note, for operators"),
    ],
    verb: "Take back",
    async send({ key = "", note }) {
      const { player, parts, replayed } = await call("POST /v1/take-backs", {
        body: { key: receipt?.key ?? key.trim(), note },
      });
      const done = replayed ? "That was taken back before" : "Taken back";
      report(done, advice("From ", playerLink(player), "."), partsTable(parts));
      return `${done}, from player ${player}.`;
    },
  };
}

function fate(receipt: Receipt): Child {
  if (receipt.takenBack) {
    const spent = receipt.takenBack.parts.filter((part) => part.spent !== "0");
    const rest = things(spent.map((part) => [part.id, part.spent]));
    return el(
      "div",
      "event",
      pill("Taken back", "bad"),
      spent.length > 0 ? el("small", "", rest, " had been spent") : "",
    );
  }
  if (receipt.owed) return pill("Owed", "gold");
  return receipt.key ? offer("POST /v1/take-backs", "Take back", () => takeBack(receipt)) : "";
}

export function grantsBox({ player }: Subject): Child {
  const receipts = async () => [
    table(
      (await call("GET /v1/players/{player}/grants", { player })).toReversed(),
      {
        "When (UTC)": ({ at }) => time(at),
        What: ({ amounts }) => things(Object.entries(amounts)),
        Key: ({ key, note }) => el("div", "event", words(key), note ? el("small", "", words(note)) : ""),
        By: ({ by }) => words(by),
        "": fate,
      },
      "Nothing has been granted.",
    ),
  ];
  return box("Grants", [later(receipts)]);
}
