// A player's revisions, newest first, and their totals by cause.

import { type Child, el, form } from "../../page/dom.js";
import { call } from "../api.js";
import type { Change, Line } from "../calls.js";
import { offer, tick } from "../forms.js";
import { game, nameOf } from "../game.js";
import { amount, box, PAGE, paged, quiet, searchField, shortcuts, table, time, words } from "../parts.js";
import { restore } from "./save.js";
import type { Subject } from "./subject.js";

const TYPING_PAUSE = 250;

const causeOf = ({ cause, estimated }: Change) => (estimated ? `${cause}, estimated` : cause);

function changes(list: readonly Change[] = []): Child {
  const row = (c: Change) =>
    el("li", "", amount(c.by, true), " ", words(nameOf(c.quantity)), " ", el("small", "", causeOf(c)));
  return list.length > 0 ? el("ul", "changes", ...list.map(row)) : "";
}

function event({ kind, what = "", by, note, problem }: Line): Child {
  // A command's second word is the id of its entry.
  const named = what.replace(/^(\w+) (\w+)/, (all, op, id) => (game.entries.has(id) ? `${op} ${nameOf(id)}` : all));
  // The changes beside a take-back say what it took.
  const told = kind === "command" ? named : kind === "taken back" ? kind : `${kind} ${what}`;
  const small = [by && `by ${by}`, note, problem].flatMap((text) => (text ? el("small", "", words(text)) : []));
  return el("div", "event", words(told), ...small);
}

export function historyBoxes(subject: Subject): { history: Child; totals: Child } {
  const filter = searchField("Filter");
  const folding = tick("fold", "Fold runs", { checked: true });
  const [list, totals] = [el("div"), el("div")];
  let pruned = 0;

  const show = (lines: Line[]) => [
    table(
      lines,
      {
        Revision: ({ first, revision }) => (first ? `${first}–${revision}` : String(revision)),
        "When (UTC)": ({ at }) => time(at),
        Event: event,
        Changes: (line) => changes(line.changes),
        "By time": (line) => changes(line.before),
        "": (line) =>
          shortcuts(offer("POST /v1/players/{player}/restores", "Go back here", () => restore(subject, line.revision))),
      },
      "No revision matches.",
    ),
    pruned > 0 ? quiet(`Revisions up to ${pruned} have been pruned, and count in the totals.`) : "",
  ];
  const search = () => {
    const query = { match: filter.value, fold: folding.querySelector("input")?.checked };
    const load = async (oldest?: Line) => {
      const before = oldest?.first ?? oldest?.revision;
      const found = await call("GET /v1/players/{player}/history", { ...subject, query: { ...query, before } });
      pruned = found.pruned;
      if (!oldest) totals.replaceChildren(totalsTable(found.totals));
      return { rows: found.lines.toReversed(), more: found.lines.length === PAGE };
    };
    list.replaceChildren(paged(load, show));
  };

  let pause: ReturnType<typeof setTimeout>;
  const controls = form("tools", search, filter, folding);
  controls.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(search, TYPING_PAUSE);
  });
  search();
  return { history: box("History", [list], controls), totals: box("Totals by cause", [totals]) };
}

function totalsTable(totals: readonly Change[]): Child {
  return table(totals, {
    Entry: ({ quantity }) => words(nameOf(quantity)),
    Cause: causeOf,
    "Total#": ({ by }) => amount(by, true),
  });
}
