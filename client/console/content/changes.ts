// The forms that change the content.

import { AccountError } from "../../src/index.js";
import { call, failure } from "../api.js";
import type { Plan, Version } from "../calls.js";
import { advice, type Change, momentOf, tick, timeInput } from "../forms.js";
import { forgetGame } from "../game.js";
import { utc } from "../parts.js";
import { go } from "../shell.js";

const ACCEPT = "Go ahead even though players lose something";

/** The server's refusal ends with a flag of the command line, which here is a box to tick. */
function inPagesWords(error: unknown): never {
  if (!(error instanceof AccountError) || error.code !== "losses") throw error;
  throw failure(`${error.message.replace(/\. [^.]*--accept-losses$/, "")}. To go ahead all the same, tick the box.`);
}

function served({ number }: Version): string {
  forgetGame();
  go("content");
  return `Version ${number} serves.`;
}

export function pushNow(name: string, body: Blob): Change {
  return {
    title: `Push ${name}`,
    body: [advice("It takes over on every server within two seconds. No connection drops."), tick("accept", ACCEPT)],
    verb: "Push",
    async send(answers) {
      const query = { acceptLosses: "accept" in answers };
      return served(await call("POST /v1/content", { body, query }).catch(inPagesWords));
    },
  };
}

export function pushLater(name: string, body: Blob): Change {
  return {
    title: `Plan to push ${name}`,
    body: [
      advice("It is checked again when it is due. If no server runs then, the first to start pushes it."),
      timeInput("at", "At", { required: true }),
      tick("accept", ACCEPT),
    ],
    verb: "Plan the push",
    async send(answers) {
      const query = { at: momentOf(answers.at), acceptLosses: "accept" in answers };
      const { at } = await call("POST /v1/content/plans", { body, query }).catch(inPagesWords);
      go("content");
      return `The push is planned for ${utc(at)} UTC.`;
    },
  };
}

export function cancel({ at, failure }: Plan): Change {
  return {
    title: `Cancel the push at ${utc(at)}`,
    body: [advice(failure ? "It has failed, and this takes it off the list." : "The content stays as it is.")],
    verb: "Cancel the push",
    async send() {
      await call("DELETE /v1/content/plans/{at}", { at });
      go("content");
      return "The push is cancelled.";
    },
  };
}

export function revert(version: number): Change {
  return {
    title: `Go back to version ${version}`,
    body: [
      advice("Its registry takes over as a new version. Entries that it lacks lie dormant."),
      tick("accept", ACCEPT),
    ],
    verb: "Revert",
    async send(answers) {
      const body = { version, acceptLosses: "accept" in answers };
      return served(await call("POST /v1/content/reverts", { body }).catch(inPagesWords));
    },
  };
}
