// Tells the player, by sight and by screen reader, what is new and what was refused.

import { type Client, type Drawn, type Entry, isAtTable, type Snapshot } from "../src/index.js";
import { el } from "./dom.js";
import { mark, t } from "./language.js";
import { stopWithPage } from "./lifetime.js";
import { isWithheld, placeOf } from "./places.js";
import type { Reasons } from "./reasons.js";
import type { Sound } from "./sound.js";
import { emblem, nameOf } from "./words.js";

const SHOWN_FOR = 4500;
const MOST_SHOWN = 3;
const MOST_NAMED = 2;

/** Each kind of news, with its words for one entry and for many, and its sound. */
const HEADLINES = {
  won: [mark("Achievement"), mark("{count} achievements"), "win"],
  begun: [mark("Now active"), mark("{count} effects are active"), undefined],
  found: [mark("New"), mark("{count} new things"), "unlock"],
} as const;

type Headline = keyof typeof HEADLINES;

function headlineOf(entry: Entry): Headline | undefined {
  const place = placeOf(entry);
  if (place === "won") return "won";
  if (place === "effects") return "begun";
  const quiet =
    entry.state.locked ||
    place === "machinery" ||
    place === "within" ||
    place === "questions" ||
    place === "owned" ||
    place === "goals";
  return quiet ? undefined : "found";
}

export class News {
  readonly root = el("div", "news");
  /** The entries that have come into play and that the player has not looked at. */
  readonly fresh = new Set<string>();
  /** What each action last drew, in words. */
  readonly draws = new Map<string, string>();
  readonly #told = new Set<string>();
  /** The active buffs, which are news again each time they begin. */
  readonly #buffs = new Set<string>();
  #player: string | undefined;

  constructor(
    private readonly client: Client,
    private readonly reasons: Reasons,
    private readonly sound: Sound,
  ) {
    this.root.role = "log";
    this.root.ariaLabel = t("News");
    stopWithPage(client.onDraw((id, drawn) => this.#drew(id, drawn, false)));
    const stop = client.onAnswer((outcome, command) => {
      if (outcome.ok && outcome.drawn) this.#drew(command.target ?? "", outcome.drawn, true);
      if (outcome.ok && !outcome.unfinished) return;
      if (command.op === "guild" || command.op === "claim") return; // Their tabs say why.
      const target = isAtTable(command) ? undefined : command.target;
      const entry = client.getSnapshot().entries.get(target ?? "");
      const heading = entry ? nameOf(entry.about) : (target ?? t("Tables"));
      if (outcome.ok) this.say("unfinished", heading, t("That was the most at one go. Press again for more."), entry);
      else this.say("refusal", heading, t(outcome.message), entry);
    });
    stopWithPage(stop);
  }

  /** What repeats by itself shows its draws only on its card, or there would be no other news. */
  #drew(id: string, drawn: Drawn, pressed: boolean): void {
    const { entries, log } = this.client.getSnapshot();
    const entry = entries.get(id);
    const prizes = this.reasons.drawn(drawn);
    // A fight shows its own loot. A blank is no news beside a sure gain, or where the story may tell of it.
    if (drawn.result || (!prizes && (entry?.state.gain || log.length > 0))) return;
    const text = prizes || t("Nothing to show");
    const repeats = entry && (entry.about.repeats || !entry.state.duration);
    this.draws.set(id, text);
    if (pressed || !repeats) this.say("drawn", entry ? nameOf(entry.about) : t("By chance"), text, entry);
  }

  /** Announces what has appeared since the last snapshot. What a reset takes away is not new when it returns. */
  read({ entries, player, game, look }: Snapshot): void {
    if (!game) return;
    const first = player !== this.#player;
    this.#player = player;
    if (first) for (const ids of [this.#told, this.fresh, this.draws]) ids.clear();
    const found: Record<Headline, Entry[]> = { found: [], begun: [], won: [] };
    for (const entry of entries.values()) {
      const headline = this.#told.has(entry.id) || isWithheld(entry, look) ? undefined : headlineOf(entry);
      if (headline) found[headline].push(entry);
      if (headline) this.#told.add(entry.id);
    }
    for (const id of this.#buffs) {
      if (!entries.get(id)?.state.on) for (const ids of [this.#told, this.#buffs]) ids.delete(id);
    }
    for (const { id } of found.begun) this.#buffs.add(id);
    if (first) return;
    for (const [headline, news] of Object.entries(found)) this.#announce(headline as Headline, news);
  }

  #announce(headline: Headline, news: Entry[]): void {
    const [one, many, event] = HEADLINES[headline];
    if (headline !== "begun") for (const { id } of news) this.fresh.add(id);
    if (!news[0]) return;
    const names = news
      .slice(0, MOST_NAMED)
      .map(({ about }) => nameOf(about))
      .join(", ");
    const text =
      news.length > MOST_NAMED ? t("{names} and {count} more", { names, count: news.length - MOST_NAMED }) : names;
    this.say(headline, news[1] ? t(many, { count: news.length }) : t(one), text, news[0]);
    this.sound.play(event, headline === "found" ? undefined : news[0]);
  }

  say(look: string, heading: string, text: string, entry?: Entry): void {
    const words = el("div", "", el("small", "name", heading), " ", el("b", "name", text));
    const toast = el("div", `toast ${look}`, entry ? emblem(entry.about) : "", words);
    if ([...this.root.children].some((shown) => shown.textContent === toast.textContent)) return;
    this.root.append(toast);
    if (this.root.children.length > MOST_SHOWN) this.root.firstElementChild?.remove();
    setTimeout(() => toast.remove(), SHOWN_FOR);
  }
}
