// The shared tables that are open, and each as its players saw it.

import { type Child, el } from "../page/dom.js";
import { call } from "./api.js";
import type { Shown, TableLine } from "./calls.js";
import { advice, type Change, offer } from "./forms.js";
import { amount, box, facts, heading, later, link, listed, pill, playerLink, table, time, words } from "./parts.js";
import type { Screen } from "./shell.js";

function close(code: string): Change {
  return {
    title: `Close table ${code}`,
    body: [advice("The round is void. Each player takes home the stack that they began it with.")],
    verb: "Close the table",
    async send() {
      await call("DELETE /v1/tables/{code}", { code });
      return `Closed table ${code}.`;
    },
  };
}

const closeButton = (code: string, look?: string) =>
  offer("DELETE /v1/tables/{code}", "Close", () => close(code), look);

const faceUp = (shown?: Shown) =>
  Object.values(shown?.cards ?? {})
    .flat()
    .join(" ")
    .trim();

function event({ at, what, ended }: TableLine): Child {
  const results = (ended?.results ?? []).map(({ seat, what, amount, of = "" }) =>
    el("small", "", words(`seat ${seat} ${what} ${amount} ${of}`)),
  );
  return el("div", "event", words(what), ...results, el("small", "", time(at)));
}

async function replay(code: string): Promise<Child[]> {
  const { table: view, escrow, lines } = await call("GET /v1/tables/{code}", { code });
  const seats = table(
    view.seats.filter(({ name }) => name),
    {
      Seat: ({ seat }) => String(seat),
      Player: ({ name = "" }) => playerLink(name),
      "Face up": ({ shown }) => faceUp(shown),
      "Stack#": ({ stack }) => amount(stack),
    },
    "Nobody sits here.",
  );
  const state = facts({
    Kind: view.kind,
    Status: pill(view.status, view.status === "closed" ? "" : "good"),
    Round: String(view.round),
    "In escrow": amount(escrow),
    "Face up": faceUp(view.shown),
  });
  const history = table(lines.toReversed(), {
    Revision: ({ revision }) => String(revision),
    Event: event,
  });
  return [box("Now", [state, seats]), box("History", [history])];
}

async function open(): Promise<Child[]> {
  return [
    table(
      await call("GET /v1/tables"),
      {
        Code: ({ code }) => link(code, "tables", code),
        Kind: ({ kind }) => kind,
        Players: ({ players }) => listed(players.map((player) => playerLink(player))),
        "": ({ code }) => closeButton(code),
      },
      "No table is open.",
    ),
  ];
}

export const tables: Screen = {
  id: "tables",
  title: "Tables",
  icon: "M9 4h10v14H9zM9 7 4 8.5l3.5 12.5 8-2.5",
  show: (code) =>
    code
      ? [heading(`Table ${code}`, closeButton(code, "plain")), later(() => replay(code))]
      : [heading("Tables"), box("Open tables", [later(open)])],
};
