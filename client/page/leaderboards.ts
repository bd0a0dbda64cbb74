// The tab of leaderboards. It asks the server only while it can be seen.

import type { Leaderboard, Prize, Rank, Ranks, Snapshot } from "../src/index.js";
import type { Context } from "./context.js";
import { button, el, idOf, setAttribute, setText, show } from "./dom.js";
import { listGifts } from "./inbox.js";
import { formatDuration, named, numberFormat, t } from "./language.js";
import { setProse } from "./prose.js";
import type { Tab, Tabs } from "./tabs.js";
import { byNumber, iconOf, nameOf } from "./words.js";

const REFRESH = 3000;
const TOP = 10;
const AROUND = 2;

export class Leaderboards {
  readonly #tab: Tab;
  readonly #picker = el("div", "picker");
  readonly #title = el("h2");
  readonly #description = el("p", "note");
  readonly #status = el("p", "note standing");
  readonly #period = button("minor", () => this.#choose(this.#chosen, !this.#previous));
  readonly #list = el("ol", "ranks");
  readonly #prizes = el("ul", "note prizes");
  #boards: readonly Leaderboard[] | undefined;
  #chosen: Leaderboard | undefined;
  #previous = false;
  #player: string | undefined;
  /** Rises with each choice, so that an answer to an earlier one is dropped. */
  #choice = 0;
  #askAt = 0;

  constructor(
    private readonly page: Context,
    tabs: Tabs,
  ) {
    this.#tab = tabs.add("ranks", t("Ranks"), "M9 20V6h6v14M3 20v-8h6M15 15h6v5M2 20h20");
    this.#tab.mark(0, false);
    this.#picker.role = "group";
    this.#picker.ariaLabel = t("Leaderboard");
    this.#list.setAttribute("aria-labelledby", idOf(this.#title));
    const head = el("header", "", el("div", "", this.#title, this.#description), this.#period);
    this.#tab.panel.append(el("section", "leaderboard", this.#picker, head, this.#list, this.#status, this.#prizes));
  }

  draw({ game, status, player }: Snapshot, now: number): void {
    if (game?.leaderboards !== this.#boards || player !== this.#player) this.#offer(game?.leaderboards, player);
    if (this.#chosen && !this.#tab.panel.hidden && status === "online" && now >= this.#askAt)
      void this.#ask(this.#chosen);
  }

  #offer(boards: readonly Leaderboard[] | undefined, player: string | undefined): void {
    this.#boards = boards;
    this.#player = player;
    this.#tab.offered = Boolean(boards?.length);
    const buttons = (boards ?? []).map((board) =>
      button("plain", () => this.#choose(board, false), `${iconOf(board)} `.trimStart(), el("bdi", "", nameOf(board))),
    );
    this.#picker.replaceChildren(...buttons);
    show(this.#picker, buttons.length > 1);
    const same = boards?.find(({ id }) => id === this.#chosen?.id);
    this.#choose(same ?? boards?.[0], Boolean(same?.repeats) && this.#previous);
  }

  #choose(board: Leaderboard | undefined, previous: boolean): void {
    this.#chosen = board;
    this.#previous = previous;
    this.#choice++;
    this.#askAt = 0;
    for (const [i, choice] of [...this.#picker.children].entries()) {
      setAttribute(choice, "aria-pressed", this.#boards?.[i] === board);
    }
    setText(this.#title, named(board?.name));
    setProse(this.#description, named(board?.description));
    setText(this.#period, previous ? t("This round") : t("Last round"));
    show(this.#period, board?.repeats);
    setText(this.#status, t("Loading…"));
    this.#list.replaceChildren();
    this.#prizes.replaceChildren(...(board?.prizes ?? []).map((prize) => el("li", "", this.#prize(prize))));
  }

  async #ask(board: Leaderboard): Promise<void> {
    const choice = this.#choice;
    this.#askAt = Number.POSITIVE_INFINITY;
    const query = { top: TOP, around: AROUND, previous: this.#previous };
    // It is refused only if new content has just removed the board, and then a new list is on its way.
    const ranks = await this.page.client.ranks(board.id, query).catch(() => undefined);
    if (choice !== this.#choice) return;
    this.#askAt = performance.now() + (ranks ? REFRESH : REFRESH / 3);
    if (ranks) this.#fill(board, ranks);
  }

  #fill(board: Leaderboard, ranks: Ranks): void {
    const below = ranks.around.filter(({ player }) => !ranks.top.some((line) => line.player === player));
    const lines = [...ranks.top, ...below].map((line) => this.#line(board, line));
    const apart = below.length === ranks.around.length && (below[0]?.rank ?? 0) > TOP + 1;
    lines[ranks.top.length]?.classList.toggle("apart", apart);
    this.#list.replaceChildren(...lines);
    setText(this.#status, `${standing(ranks, board.guilds)} ${this.#timing(ranks)}`.trim());
  }

  #line(board: Leaderboard, { rank, player, name, score, you }: Rank): HTMLElement {
    const who = el("bdi", name ? "name" : "name nameless", name ?? byNumber(player));
    const figure = board.format === "duration" ? clock(Number(score)) : undefined;
    const parts = [
      el("span", "place", numberFormat().format(rank)),
      " ",
      who,
      you ? el("span", "new", ` ${t("You")}`) : "",
    ];
    return el("li", you ? "you" : "", ...parts, " ", el("b", "score", figure ?? this.page.words.number(score)));
  }

  #prize({ rank, share, gifts }: Prize): string {
    const prize = listGifts(this.page, gifts);
    if (rank === 1) return t("The first wins {prize}.", { prize });
    if (rank) return t("The best {count} win {prize}.", { count: rank, prize });
    const part = numberFormat({ style: "percent", maximumFractionDigits: 3 }).format(Number(share));
    return t("The best {share} win {prize}.", { share: part, prize });
  }

  #timing({ from, until, settling }: Ranks): string {
    if (settling) return t("Prizes are being worked out. Scores to go: {count}.", { count: settling });
    const now = this.page.client.now();
    if (from === undefined || until === undefined) return "";
    if (now < from) return t("Begins in {time}.", { time: formatDuration(from - now) });
    return now < until
      ? t("Ends in {time}.", { time: formatDuration(until - now) })
      : t("Ended {time} ago.", { time: formatDuration(now - until) });
  }
}

function standing({ players, around }: Ranks, ofGuilds = false): string {
  const own = around.find(({ you }) => you);
  if (ofGuilds) return own ? t("Your guild is number {rank} of {count}.", { rank: own.rank, count: players }) : "";
  if (own) return t("You are number {rank} of {count}.", { rank: own.rank, count: players });
  return players > 0 ? t("You are not on this board.") : t("Nobody is on this board.");
}

/** Such as 1:02:03.4, since a race can turn on a tick. Nothing for what is no length of time. */
function clock(seconds: number): string | undefined {
  if (!(seconds >= 0 && seconds < 1e11)) return undefined;
  const millis = Math.round(seconds * 1000);
  const part = (size: number, most: number) => String(Math.floor(millis / size) % most).padStart(2, "0");
  const days = millis >= 86_400_000 ? `${formatDuration(millis - (millis % 86_400_000))} ` : "";
  const time = `${Math.floor(millis / 3_600_000) % 24}:${part(60_000, 60)}:${part(1000, 60)}`;
  return days + time + String((millis % 1000) / 1000).slice(1);
}
