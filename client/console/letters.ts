// The forms for a letter to one player, and to everyone.

import { call } from "./api.js";
import {
  type Answers,
  advice,
  amountInputs,
  amountsOf,
  type Change,
  freshKey,
  input,
  momentOf,
  textBox,
  tick,
  timeInput,
} from "./forms.js";
import { game } from "./game.js";
import { count, utc } from "./parts.js";
import type { Subject } from "./player/subject.js";

const letterInputs = () => [
  textBox("text", "Text", { required: true }),
  amountInputs(false),
  tick("perishable", "Send the gift even if a reset can wipe it"),
  timeInput("expires", "Gone after, if ever"),
];

const letterOf = (key: string, answers: Answers) => ({
  key,
  text: answers.text ?? "",
  amounts: amountsOf(answers),
  expires: momentOf(answers.expires),
  perishable: "perishable" in answers,
});

export function letterTo({ player, label }: Subject): Change {
  const key = freshKey();
  return {
    title: `Write to ${label}`,
    body: letterInputs(),
    verb: "Send",
    async send(answers) {
      await call("POST /v1/players/{player}/letters", { player, body: letterOf(key, answers) });
      return `The letter is in the inbox of ${label}.`;
    },
  };
}

export function letterToAll(): Change {
  const key = freshKey();
  return {
    title: "Write to everyone",
    body: [
      advice(`It goes to up to ${count(game.players, "player")}, and cannot be called back.`),
      ...letterInputs(),
      input("when", "Only to those who meet this formula, if any"),
    ],
    verb: "Send to everyone",
    async send(answers) {
      const { at } = await call("POST /v1/letters", { body: { ...letterOf(key, answers), when: answers.when } });
      return `The letter arrives at ${utc(at)} UTC.`;
    },
  };
}
