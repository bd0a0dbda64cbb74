// What a registry would change, and what it would do to the stored players.

import { button, type Child, el } from "../../page/dom.js";
import { call, type Details, may } from "../api.js";
import type { Diff, Section, Trial } from "../calls.js";
import { game, nameOf } from "../game.js";
import { amount, box, count, later, listed, pill, playerLink, quiet, table, whole, words } from "../parts.js";
import { whileShown } from "../shell.js";

/** A trial reads every save, so in a larger game it waits to be asked for. */
const TRIED_UNASKED = 10_000;

const side = (text: string) => words(text || "(none)");

function section({ title, harmful, lines = [], rows = [] }: Section): Child {
  const list = el("ul", "", ...lines.map((line) => el("li", "", words(line))));
  const changes = table(rows, {
    Entry: ({ subject }) => words(nameOf(subject)),
    What: ({ what }) => words(what),
    Before: ({ before }) => el("span", "was", side(before)),
    After: ({ after, remark }) => el("span", "", el("b", "", side(after)), " ", remark ? pill(remark) : ""),
  });
  return el("div", harmful ? "section harmful" : "section", el("h3", "", title), rows.length > 0 ? changes : list);
}

export function diffBox(title: string, { sections }: Diff): Child {
  return box(title, sections.length > 0 ? sections.map(section) : [quiet("Nothing changes for players.")]);
}

function outcome({ players, losses }: Trial): Child[] {
  if (losses.length === 0) {
    return [
      el(
        "p",
        "",
        pill("No losses", "good"),
        ` Tried on ${count(players, "save")}: none loses anything that it has now.`,
      ),
    ];
  }
  return [
    quiet(`Tried on ${count(players, "save")}.`),
    table(losses, {
      Entry: ({ id }) => id && words(nameOf(id)),
      What: ({ what, intended }) =>
        el("span", "", words(what), " ", intended ? pill("intended") : pill("not declared", "bad")),
      "Players#": ({ players }) => whole(players),
      "In all#": ({ total }) => amount(total),
      "Such as": ({ examples }) => listed(examples.map((player) => playerLink(player))),
    }),
  ];
}

/** Takes a file, or the query that names a stored registry. */
export function trialBox(registry: Details<"POST /v1/content/try">): Child {
  if (!may("POST /v1/content/try")) return "";
  const signal = whileShown();
  const place = el("div", "later");
  const start = () =>
    place.replaceChildren(later(async () => outcome(await call("POST /v1/content/try", { ...registry, signal }))));
  if (game.players <= TRIED_UNASKED) start();
  else
    place.append(
      quiet("It changes nothing, and may take minutes."),
      button("plain", start, `Try it on ${count(game.players, "save")}`),
    );
  return box("Trial on real saves", [place]);
}
