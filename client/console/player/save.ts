// What an operator does to a player's save.

import { button, type Child, el } from "../../page/dom.js";
import { download } from "../../page/forms.js";
import { call, callRaw, failure } from "../api.js";
import { advice, type Change, input, momentOf, report, timeInput } from "../forms.js";
import { forgetGame } from "../game.js";
import { count, later } from "../parts.js";
import { go } from "../shell.js";
import type { Subject } from "./subject.js";

export function restore({ player, label }: Subject, revision?: number): Change {
  return {
    title: `Restore ${label}`,
    body: [
      advice("They go back to how they were, and keep what was granted since. Another restore can undo it."),
      input("revision", "To revision", { type: "number", min: "1", value: String(revision ?? "") }),
      timeInput("at", "Or to a time"),
      input("note", "Note, for operators"),
    ],
    verb: "Restore",
    unanswered: "See in their history whether it was done.",
    async send({ revision, at, note }) {
      if (!revision === !at) throw failure("Give either a revision or a time to go back to.");
      const body = { revision: Number(revision) || undefined, at: momentOf(at), note };
      const done = await call("POST /v1/players/{player}/restores", { player, body });
      const gifts = [
        ...done.kept.map((gift) => `Kept ${gift}`),
        ...done.unplaced.map((gift) => `Could not keep ${gift}`),
      ];
      if (gifts.length > 0) report("What they were given since", ...gifts.map((gift) => el("p", "name", gift)));
      return `Restored ${label} to revision ${done.from}, as revision ${done.revision}${done.estimated ? ", by an estimate" : ""}.`;
    },
  };
}

export function verifyButton({ player, label }: Subject): Child {
  const verdict = async () => {
    const { events } = await call("GET /v1/players/{player}/verify", { player });
    return [advice(`Their ${count(events, "event")} replay to the stored save.`)];
  };
  return button("minor", () => report(`Verify ${label}`, later(verdict)), "Verify");
}

export function exportData({ player, label }: Subject): Change {
  return {
    title: `Export ${label}`,
    body: [advice("The file holds all that is kept about them. The log will say that you made it.")],
    verb: "Download",
    async send() {
      const response = await callRaw("GET /v1/players/{player}/export", { player });
      const text = await response.text().catch(() => Promise.reject(failure("The export broke off.")));
      download(`player-${player}.json`, text);
      return `Exported ${label}.`;
    },
  };
}

export function erase({ player, label }: Subject): Change {
  return {
    title: `Erase ${label}`,
    body: [
      advice("Their account, save and history are removed. Only a backup brings them back."),
      input("number", "Type their number to go on", { required: true, pattern: player }),
    ],
    verb: "Erase for good",
    async send() {
      await call("DELETE /v1/players/{player}", { player });
      forgetGame();
      go("players");
      return `Erased player ${player}.`;
    },
  };
}
