// A question, with a button for each answer in view.

import type { Entry } from "../../src/index.js";
import { obstacle, promised } from "../cards/offer.js";
import type { Context } from "../context.js";
import { arrange, el, idOf, setAttribute, setText } from "../dom.js";
import { t } from "../language.js";
import { asksFirst } from "../places.js";
import { control } from "../presses.js";
import { setProse } from "../prose.js";
import { confirmReset } from "../reset.js";
import type { Card } from "../stage.js";
import { emblem, iconOf, nameOf } from "../words.js";
import { hindranceText, priceText } from "./terms.js";

/** A question can appear under a finger that was on its way to something else, and an answer cannot be taken back. */
const DEAF_FOR = 600;

function answerButton(page: Context, { id, about }: Entry, isAnswering: () => boolean) {
  const { client, words } = page;
  const madeAt = performance.now();
  const root = control("answer", () => {
    const entry = client.getSnapshot().entries.get(id);
    if (entry && asksFirst(entry)) confirmReset(page, entry);
    else if (entry) void client.act(id, 1, { maxPrice: promised(entry, entry.state.price) });
  });
  const [description, gains, terms] = [el("small", "name"), el("small", "facts"), el("small", "conditions")];
  root.append(el("b", "name", nameOf(about)), " ", description, " ", gains, " ", terms);
  root.dataset.entry = id;
  const draw = (entry: Entry) => {
    const why = obstacle(client, entry, entry.state.price);
    setProse(description, words.description(entry));
    const { gain, gainUpTo, takes, takesUpTo } = entry.state;
    const losses = words.yields({ takes, takesUpTo }).join(", ");
    setText(gains, words.yields({ gain, gainUpTo }).join(", "));
    setText(terms, [priceText(words, entry), losses, hindranceText(page, entry, why)].filter(Boolean).join(" · "));
    setAttribute(root, "aria-disabled", why !== undefined || isAnswering() || performance.now() - madeAt < DEAF_FOR);
    root.classList.toggle("barred", why !== undefined);
  };
  return { root, about, draw };
}

export function questionCard(page: Context, { id, about }: Entry): Card {
  const { client, words } = page;
  const heading = el("h3");
  const description = el("p", "name");
  const list = el("div", "answers");
  heading.appendChild(el("span", "name", nameOf(about))).role = "alert";
  list.role = "group";
  list.setAttribute("aria-labelledby", idOf(heading));
  const buttons = new Map<string, ReturnType<typeof answerButton>>();
  const isAnswering = () => [...buttons.keys()].some((answer) => client.waiting(answer).length > 0);
  const picture = about.look?.picture || iconOf(about) ? emblem(about) : "";
  const askedAt = performance.now();
  let noticed = false;
  return {
    root: el("li", "question", picture, el("div", "", heading, description), list),
    draw(entry, onScreen) {
      // A toast would cover the answers of one that is in sight.
      const missed = !noticed && !onScreen && performance.now() - askedAt > DEAF_FOR;
      if (missed) page.news.say("found", t("A question waits"), nameOf(about), entry);
      noticed ||= onScreen || missed;
      const { ids, entries } = client.getSnapshot();
      const answers = ids.flatMap((each) => entries.get(each) ?? []).filter((each) => each.about.parent === id);
      const roots = answers.map((answer) => {
        const known = buttons.get(answer.id);
        const made = known?.about === answer.about ? known : answerButton(page, answer, isAnswering);
        buttons.set(answer.id, made);
        made.draw(answer);
        return made.root;
      });
      setProse(description, words.description(entry));
      arrange(list, roots);
    },
  };
}
