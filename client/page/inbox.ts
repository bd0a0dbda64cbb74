// The tab of letters. It is offered while there are any.

import type { Gift, Letter, Snapshot } from "../src/index.js";
import type { Context } from "./context.js";
import { arrange, button, el, setText } from "./dom.js";
import { troubleLine } from "./forms.js";
import { dateLocale, formatDuration, named, t } from "./language.js";
import type { Tab, Tabs } from "./tabs.js";

/** Such as "+5 Gems, +1 Hat". */
export function listGifts({ words }: Context, gifts: readonly Gift[] = []): string {
  return gifts.map(({ name, amount }) => `${words.signed(amount)}\u00a0${named(name)}`).join(", ");
}

function textOf({ for: reason, text, rank = 0 }: Letter): string {
  if (reason === "goal") return t("Your guild has reached its goal: {goal}.", { goal: named(text) });
  return reason === "prize" ? t("You were number {rank} in {board}.", { rank, board: named(text) }) : text;
}

class Card {
  readonly root: HTMLElement;
  readonly #timing = el("small", "note");
  readonly #gifts = el("b", "gifts");
  readonly #trouble = troubleLine();
  readonly #claim: HTMLButtonElement;

  constructor(
    private readonly page: Context,
    letter: Letter,
  ) {
    const verb = letter.gifts ? t("Claim") : t("Dismiss");
    this.#claim = button(letter.gifts ? "primary" : "plain", () => void this.#send(letter), verb);
    const text = Object.assign(el("p", "text", textOf(letter)), { dir: "auto" });
    this.root = el("li", "letter", text, el("footer", "", this.#timing, this.#gifts, this.#claim), this.#trouble);
  }

  draw({ sent, expires, gifts }: Letter, now: number): void {
    const date = () => new Date(sent).toLocaleDateString(dateLocale(), { dateStyle: "medium" });
    setText(this.#timing, expires ? t("Expires in {time}.", { time: formatDuration(expires - now) }) : date());
    setText(this.#gifts, listGifts(this.page, gifts));
  }

  async #send({ number }: Letter): Promise<void> {
    if (this.#claim.ariaDisabled === "true") return;
    this.#claim.ariaDisabled = "true";
    const outcome = await this.page.client.claim(number);
    if (outcome.ok) return;
    this.#claim.ariaDisabled = "false";
    setText(this.#trouble, t(outcome.message));
  }
}

export class Inbox {
  readonly #tab: Tab;
  readonly #list = el("ul", "letters");
  #cards = new Map<string, Card>();
  #shown: readonly Letter[] | undefined;
  #drawAt = 0;

  constructor(
    private readonly page: Context,
    tabs: Tabs,
  ) {
    this.#tab = tabs.add("inbox", t("Inbox"), "M3 6h18v12H3zM3 7l9 7 9-7");
    this.#tab.panel.append(this.#list);
  }

  draw({ letters, player }: Snapshot, frame: number): void {
    if (letters === this.#shown && frame < this.#drawAt) return;
    this.#shown = letters;
    this.#drawAt = frame + 1000;
    const now = this.page.client.now();
    const cards = new Map<string, Card>();
    for (const letter of letters.filter(({ expires }) => !expires || expires > now).reverse()) {
      const key = `${player} ${letter.number} ${letter.sent}`;
      const card = this.#cards.get(key) ?? new Card(this.page, letter);
      card.draw(letter, now);
      cards.set(key, card);
    }
    this.#cards = cards;
    arrange(
      this.#list,
      [...cards.values()].map(({ root }) => root),
    );
    this.#tab.offered = cards.size > 0;
    this.#tab.mark(cards.size, false);
  }
}
