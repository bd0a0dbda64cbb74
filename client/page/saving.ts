// The state of an exported game: a badge at all times, and a notice when the player should know more.

import type { Client, Saves, Snapshot } from "../src/index.js";
import { button, el, setAttribute, setBar, setText, show } from "./dom.js";
import { t } from "./language.js";
import { SavesDialog } from "./saves.js";

/** An engine that is back within this time, as after a sleep, was never worth a notice. */
const GRACE = 1200;

function label({ status, storageProblem }: Snapshot): string {
  if (storageProblem) return t("Not saving");
  if (status === "online") return t("Saved");
  if (status === "catching-up") return t("Catching up");
  return status === "refused" ? t("Stopped") : t("Loading");
}

function explain({ status, problem, storageProblem }: Snapshot): string {
  if (status === "catching-up") return t("Working out what happened while you were away…");
  if (problem?.code === "outdated") return t("Another version of this game has been opened. Reload to go on.");
  if (problem?.code === "save_damaged") return t("Your save cannot be read. You can load a copy, or start over.");
  if (storageProblem === "full") return t("This browser's storage is full. The game waits until you free some space.");
  if (storageProblem === "failing") return t("This browser's storage is failing. The game waits until it can save.");
  if (status === "offline") return t("The game cannot start. Check your connection, or try a newer browser.");
  if (status === "connecting") return t("Loading the game…");
  return storageProblem ? t("This browser is not storing anything. Download your save before you leave.") : "";
}

/** It takes the place of the connection's badge and notice. */
export class SavingNotice {
  readonly badge = Object.assign(el("span", "link"), { role: "status" });
  readonly notice: HTMLElement;
  readonly #text = Object.assign(el("p"), { role: "alert" });
  readonly #bar = el("progress");
  readonly #reload = button("primary", () => location.reload());
  readonly #saves: HTMLElement;
  /** Blocked storage lasts all through play, so once the player has seen to it only the badge tells. */
  #warned = false;
  #onlineAt = Number.NEGATIVE_INFINITY;

  constructor(client: Client, saves: Saves) {
    this.#saves = button("plain", () => {
      this.#warned = true;
      new SavesDialog(client, saves);
    });
    this.notice = el("aside", "notice", this.#text, this.#bar, this.#reload, this.#saves);
  }

  draw(snapshot: Snapshot, now: number): void {
    const { status, problem, storageProblem, caughtUp } = snapshot;
    if (status === "online") this.#onlineAt = now;
    const passing = (status === "offline" || status === "connecting") && now - this.#onlineAt < GRACE;
    const known = this.#warned && storageProblem === "blocked" && status === "online";
    const text = known || (passing && !storageProblem) ? "" : explain(snapshot);
    setText(this.badge, label(snapshot));
    setAttribute(this.badge, "data-status", storageProblem ? "offline" : status);
    show(this.notice, text);
    setText(this.#text, text);
    setAttribute(this.#bar, "aria-label", label(snapshot));
    setBar(this.#bar, status === "catching-up" ? caughtUp : undefined);
    setText(this.#reload, t("Reload"));
    show(this.#reload, problem?.code === "outdated");
    setText(this.#saves, t("Your save"));
    show(this.#saves, storageProblem || problem?.code === "save_damaged");
  }
}
