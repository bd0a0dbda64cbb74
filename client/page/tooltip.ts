// The tooltip that says why an entry's numbers are what they are.

import type { Client, Detail, Entry } from "../src/index.js";
import { blowsText } from "./adventure/foe.js";
import type { Details } from "./details.js";
import { el, idOf, refiller } from "./dom.js";
import { dateLocale, formatDuration, learn, t } from "./language.js";
import { stopWithPage, whilePageLasts } from "./lifetime.js";
import { spendPress } from "./presses.js";
import { prose } from "./prose.js";
import { isUsedUp, type Reasons, type Row } from "./reasons.js";
import type { Words } from "./words.js";
import { nameOf } from "./words.js";

const HOVER_DELAY = 250;
const MARGIN = 8;
const narrow = matchMedia("(width < 46rem)");

export class Tooltip {
  readonly root = el("div", "tooltip");
  #anchor: HTMLElement | undefined;
  /** One that was opened by a press stays when the pointer leaves. */
  #pinned = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unfollow: (() => void) | undefined;
  readonly #fill = refiller(this.root, ([name, description, tables, note]: [string, string, Row[][], string]) => [
    el("b", "name", name),
    el("p", "name", ...prose(description)),
    ...tables.map((rows) => el("table", "", ...rows.map(tableRow))),
    el("p", "", note),
  ]);

  constructor(
    private readonly client: Client,
    private readonly words: Words,
    private readonly reasons: Reasons,
    private readonly details: Details,
  ) {
    this.root.role = "tooltip";
    this.root.popover = "manual";
    this.root.addEventListener("pointerenter", () => clearTimeout(this.#timer));
    this.root.addEventListener("pointerleave", () => this.#leave());
    stopWithPage(() => this.#close());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#close(), whilePageLasts());
    addEventListener("scroll", () => this.#position(), { capture: true, passive: true, ...whilePageLasts() });
    const pressed = ({ target }: Event) => {
      if ([this.root, this.#anchor].some((part) => part?.contains(target as Node))) return;
      if (this.#pinned && !(target as Element).closest("[data-explains], [role=tab]")) spendPress();
      this.#close();
    };
    addEventListener("pointerdown", pressed, whilePageLasts());
  }

  /** Makes a button show an entry's tooltip when it is pressed or pointed at. */
  attach(anchor: HTMLElement, id: string): void {
    anchor.dataset.explains = id;
    anchor.addEventListener("click", () => {
      if (this.#pinned && anchor === this.#anchor) return this.#close();
      this.#open(anchor, id);
      this.#pinned = true;
    });
    anchor.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse" && !this.#pinned) this.#soon(() => this.#open(anchor, id));
    });
    anchor.addEventListener("pointerleave", () => this.#leave());
    anchor.addEventListener("blur", () => anchor === this.#anchor && !this.root.matches(":hover") && this.#close());
  }

  #soon(act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, HOVER_DELAY);
  }

  #leave(): void {
    if (!this.#pinned) this.#soon(() => this.#close());
  }

  #open(anchor: HTMLElement, id: string): void {
    this.#close();
    this.#anchor = anchor;
    const draw = (detail?: Detail) => {
      const { entries, status } = this.client.getSnapshot();
      const entry = entries.get(id);
      if (!entry || !anchor.isConnected) return this.#close();
      const note = status === "online" ? "" : t("Its numbers come from the server, and there is no connection.");
      this.#fill([nameOf(entry.about), this.words.description(entry), detail ? this.#tables(entry, detail) : [], note]);
      this.#position();
    };
    this.root.showPopover();
    this.#unfollow = this.details.follow(id, true, (detail) => {
      draw(detail);
      // A screen reader speaks a description when it is set, so that waits for the numbers.
      this.#anchor?.setAttribute("aria-describedby", idOf(this.root));
    });
    draw();
  }

  #close(): void {
    clearTimeout(this.#timer);
    this.#unfollow?.();
    this.#anchor?.removeAttribute("aria-describedby");
    this.#anchor = undefined;
    this.#pinned = false;
    this.root.togglePopover(false);
  }

  /** Goes beside the anchor, clear of the buttons under it, or else below or above it. On a phone it clears the whole list or card. */
  #position(): void {
    if (!this.#anchor) return;
    const around = narrow.matches ? this.#anchor.closest(".sidebar ul, .card") : null;
    const anchor = (around ?? this.#anchor).getBoundingClientRect();
    const { width, height } = this.root.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    const side = document.dir === "rtl" ? anchor.left - width - MARGIN : anchor.right + MARGIN;
    const beside = side >= MARGIN && side + width + MARGIN <= clientWidth;
    const below = anchor.bottom + height + MARGIN <= innerHeight;
    const centred = Math.min(anchor.left + (anchor.width - width) / 2, clientWidth - width - MARGIN);
    const [x, y] = beside
      ? [side, Math.min(anchor.top, innerHeight - height - MARGIN)]
      : [centred, below ? anchor.bottom + MARGIN : anchor.top - height - MARGIN];
    this.root.style.translate = `${Math.round(Math.max(x, MARGIN))}px ${Math.round(Math.max(y, MARGIN))}px`;
  }

  #tables(
    { id, about, state }: Entry,
    { breakdowns = [], odds, rolls, needs, refund, fight, translations }: Detail,
  ): Row[][] {
    learn(translations);
    const { words, reasons } = this;
    const telling = breakdowns.filter(({ total, factors, parts }) => total !== "0" || factors || parts);
    const tables = telling.map((why) => reasons.breakdown(why));
    if (rolls) tables.unshift(reasons.odds(t("Each by its own chance"), rolls));
    if (odds) tables.unshift(reasons.odds(t("Odds"), odds));
    if (fight?.you) tables.unshift([[t("You"), blowsText(words, fight.you)]]);
    if (needs && !isUsedUp(id, needs)) tables.unshift([[t("Needs"), reasons.needs(needs)]]);
    if (refund) tables.push([[t("Selling one gives"), words.flows("+", refund).join(", ")]]);
    if (about.once && state.readyAt && state.readyAt > this.client.now())
      tables.push([[t("Ready again"), moment(state.readyAt)]]);
    if (state.startsAt) tables.push([[t("Starts"), moment(state.startsAt)]]);
    if (about.kind === "buff" && state.endsAt) tables.push([[t("Ends"), moment(state.endsAt)]]);
    if (state.cooldown && !about.once) tables.push([[t("Rests for"), formatDuration(state.cooldown)]]);
    if (state.bought && state.produces) tables.push([[t("Bought"), words.number(state.bought)]]);
    return tables;
  }
}

function moment(time: number): string {
  return new Date(time).toLocaleString(dateLocale(), { dateStyle: "medium", timeStyle: "short" });
}

function tableRow([label, figure]: Row): HTMLElement {
  return el("tr", "", Object.assign(el("th", "name", label), { scope: "row" }), el("td", "name", figure));
}
