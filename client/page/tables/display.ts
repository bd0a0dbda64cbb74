// The cards, hands and numbers of a table or of a seat.

import type { Shown, TablePart } from "../../src/index.js";
import { el, refiller, show } from "../dom.js";
import { named } from "../language.js";
import { iconOf, nameOf } from "../words.js";
import { seatName, splitCard, spokenCard, styleOf, type Wording } from "./wording.js";

function playingCard(card: string): HTMLElement {
  const [rank, suit] = splitCard(card);
  const looks = [card ? "up" : "down", /[♥♦]/.test(card) && "red", !suit && [...rank].length > 2 && "worded"];
  const face = el("span", `playing-card ${looks.filter(Boolean).join(" ")}`, el("bdi", "", rank), el("i", "", suit));
  return Object.assign(face, { role: "img", ariaLabel: spokenCard(card) });
}

/** Replaces only the cards that differ, so that only those are seen to arrive. */
function zone(part: TablePart) {
  const name = nameOf(part);
  const root = Object.assign(el("div", "zone"), { role: "group", ariaLabel: name, title: name });
  let held: readonly string[] = [];
  const draw = (cards: readonly string[]) => {
    for (const [i, card] of cards.entries()) {
      if (i >= held.length) root.append(playingCard(card));
      else if (card !== held[i]) root.children[i]?.replaceWith(playingCard(card));
    }
    for (const extra of [...root.children].slice(cards.length)) extra.remove();
    show(root, cards.length > 0);
    held = cards;
  };
  return { root, draw };
}

export function figure(label: string, value: string): HTMLElement {
  return el("span", "figure", el("span", "name", label), " ", el("b", "", value));
}

export class Display {
  readonly cards = el("div", "zones");
  readonly figures = el("div", "readings");
  readonly #zones = new Map<string, ReturnType<typeof zone>>();
  readonly #fill = refiller(this.figures, ({ hands, numbers }: { hands: string[]; numbers: [string, string][] }) => [
    ...hands.map((hand) => el("span", "hand name", hand)),
    ...numbers.map(([label, value]) => figure(label, value)),
  ]);

  /** `marksSeats` says that numbers of seats are drawn at those seats, and not here. */
  constructor(
    private readonly wording: Wording,
    private readonly marksSeats = false,
  ) {
    for (const part of wording.kind.parts) if (part.part === "zone") this.#zones.set(part.id, zone(part));
    this.cards.append(...[...this.#zones.values()].map(({ root }) => root));
  }

  draw(shown: Shown | undefined, own = false): void {
    const { wording } = this;
    const cards = new Map(Object.entries(shown?.cards ?? {}));
    for (const [id, { draw }] of this.#zones) draw(cards.get(id) ?? []);
    this.#fill({
      hands: wording.held("ranking", shown?.hands).map(([, category]) => named(category)),
      numbers: wording.numbers(shown).flatMap(([part, amount]): [string, string][] => {
        const [label, style] = [`${iconOf(part)} ${nameOf(part)}`.trim(), styleOf(part)];
        if (style === "own" && !own) return [];
        if (style === "flag" || style === "out") return [[label, ""]];
        if (style === "seat") return this.marksSeats ? [] : [[label, seatName({ seat: Number(amount) })]];
        return [[label, wording.words.exact(amount)]];
      }),
    });
  }
}
